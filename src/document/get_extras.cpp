// Finding, validating and binding typed extras.
#include <fmt/core.h>

#include <unordered_map>

#include "bindings/provenance.hpp"
#include "bindings/read_extra.hpp"
#include "diagnostics/codes/reading.hpp"
#include "document/document_state.hpp"
#include "document/technique_content.hpp"
#include "rules/profile_check.hpp"
#include "support/text.hpp"
#include "xml/parser/revalidate.hpp"
#include "xml/prefixes.hpp"

namespace daekit {
namespace {

/// An element of a technique's content, for the `Reporter`.
struct InTechnique {
  const TechniqueContent& content;
  const xml::Element& element;

  friend Location locate(const InTechnique& place) { return place.content.locate(place.element); }
};

bool is_at_or_below(const xml::Element* element, const xml::Element* ancestor) {
  while (element && element != ancestor) element = element->parent();
  return element != nullptr;
}

/// Binds the extras of one name.
class ExtraBinder {
 public:
  ExtraBinder(const ExtraName& name, const detail::ExtraReader& reader)
      : name_(name), reader_(reader), bindings_(bindings_for(name, reader.type)) {
    if (bindings_) {
      compiled_ = bindings_->grammar();
      for (const auto& [place, message] : compiled_->errors())
        reporter_.add(codes::bad_profile_schema, place, message);
      if (compiled_->grammar()) loan_.emplace(*compiled_->grammar());
    } else if (name.uri == msim_namespace) {
      loan_.emplace(msim_grammar());
    }
  }

  /// With `at_any_depth`, also the elements inside the technique's children; with an `id`, only those that
  /// have it.
  void bind_all(const Technique& technique, bool at_any_depth, const std::string* id) {
    const TechniqueContent content(technique);
    if (!content.problem().empty()) {
      reporter_.add(codes::cannot_bind, InTechnique{content, content.root()},
                    "the content is not well-formed XML: " + content.problem());
    }
    validated_ = nullptr;
    xml::walk(std::as_const(content.root()), [&](const xml::Element& element) {
      if (&element == &content.root()) return true;
      if (is_named(element, name_, bindings_) && (!id || element.attribute("id") == *id))
        bind(content, element);
      return at_any_depth;
    });
  }

  void hand_over(Diagnostics& faults) {
    for (Diagnostic& fault : reporter_.take()) faults.push_back(std::move(fault));
  }

 private:
  /// The namespace in which the schema declares the element, if it does.
  [[nodiscard]] std::optional<std::string_view> declared_uri(const xml::Element& element) const {
    const std::string_view own = element.full_name().uri;
    if (bindings_ && bindings_->element(own, element.name())) return own;
    if (loan_ && declares(loan_->pool(), name_.uri, element.name())) return name_.uri;
    return std::nullopt;
  }

  /// An element at depth may be a local one, which only the global one around it can judge.
  [[nodiscard]] const xml::Element* outermost_declared(const xml::Element& element) const {
    const xml::Element* outermost = nullptr;
    for (const xml::Element* at = &element; at->parent(); at = at->parent()) {
      if (declared_uri(*at)) outermost = at;
    }
    return outermost;
  }

  void validate(const xml::Element& root, std::string_view uri) {
    if (std::exchange(validated_, &root) == &root) return;
    // Its values may use prefixes from around it.
    xml::walk(const_cast<xml::Element&>(root), [](xml::Element& element) {
      for (const xml::Declaration& used : xml::declarations_in_values(element)) xml::declare(element, used);
      return true;
    });
    normal_.clear();
    const auto namespace_of = [&](const xml::Element& element) {
      return element.full_name().uri == root.full_name().uri ? uri : element.full_name().uri;
    };
    faults_ = revalidate({&validated_, 1}, namespace_of, loan_->pool(),
                         [&](const xml::Element& original, const xml::Element& normalised) {
                           NormalValues& values = normal_[&original];
                           values.text = normalised.text();
                           for (const xml::Attribute& attribute : normalised.attributes())
                             values.attributes.emplace_back(attribute.value);
                         });
    std::erase_if(faults_, [](const SchemaFault& fault) { return !fault.missing_id.empty(); });
  }

  /// Reports the faults in the extra, and in the elements that hold it.
  bool is_valid(const TechniqueContent& content, const xml::Element& extra) {
    bool is_valid = true;
    for (SchemaFault& fault : faults_) {
      if (!is_at_or_below(fault.element, &extra) && !is_at_or_below(&extra, fault.element)) continue;
      is_valid = false;
      if (fault.message.empty()) continue;
      reporter_.add(codes::invalid_extra, InTechnique{content, *fault.element}, describe_extra_fault(fault));
      fault.message.clear();  // Another extra in the same element does not report it again.
    }
    return is_valid;
  }

  /// Whether the reader's class is one of a profile, and is not that of the element.
  [[nodiscard]] bool is_other_class(const xml::Element& extra,
                                    const xs::detail::ProfileElement& declared) const {
    const std::type_info* actual = declared.handle->id;
    if (const xml::Attribute* type = xml::find_attribute(extra, "type", xsi_namespace)) {
      const std::vector<std::string_view> parts = split(trim(type->value), ':');
      const auto uri = xml::namespace_of_prefix(extra, parts.size() > 1 ? parts.front() : "");
      const auto* named =
          bindings_->complex_type(uri == extra.full_name().uri ? name_.uri : uri.value_or(""), parts.back());
      if (named) actual = named->handle->id;
    }
    return find_profile_class(reader_.type).entry && !is_same_or_base(reader_.type, *actual);
  }

  void bind(const TechniqueContent& content, const xml::Element& extra) {
    const auto fail = [&](const Code& code, const xml::Element& place, std::string message,
                          std::string hint = {}) {
      reporter_.add(code, InTechnique{content, place}, std::move(message), std::move(hint));
    };
    const xml::Element* root = outermost_declared(extra);
    if (!root && bindings_) {
      return fail(codes::unknown_extra, extra, describe_undeclared_extra(name_.profile, extra));
    }
    const std::string_view uri = root ? *declared_uri(*root) : name_.uri;
    if (root && loan_) {
      validate(*root, uri);
      if (!is_valid(content, extra)) return;
    } else {
      validated_ = nullptr;
      normal_.clear();
    }
    const auto* declared = bindings_ && root == &extra ? bindings_->element(uri, extra.name()) : nullptr;
    if (declared && is_other_class(extra, *declared)) {
      return fail(codes::cannot_bind, extra,
                  fmt::format("<{}> is not of the class that was asked for", extra.name()),
                  "Ask for the class of the element's type, or for a base of it.");
    }
    if (says_nil(extra) && !reader_.can_be_nil) {
      return fail(codes::cannot_bind, extra,
                  fmt::format("<{}> is nil, which a plain value cannot be", extra.name()),
                  "Ask for a daekit::Boxed<T> or an xs::string, and call is_nil.");
    }
    const ExtraSource source{content.tree(),
                             extra,
                             (root ? *root : extra).full_name().uri,
                             uri,
                             normal_,
                             declared ? declared->nil_text : nullptr};
    if (const auto failure =
            read_extra(source, reader_.construct, with_xsi_type(reader_.write_last, reader_.type, declared)))
      fail(codes::cannot_bind, *failure->element, "in <" + name_.element + ">: " + failure->message);
  }

  const ExtraName& name_;
  const detail::ExtraReader& reader_;
  const Bindings* bindings_;
  std::shared_ptr<const ProfileGrammar> compiled_;
  std::optional<Grammar::Loan> loan_;
  Reporter reporter_;

  const xml::Element* validated_ = nullptr;  ///< The last that was, which the next two are about.
  std::vector<SchemaFault> faults_;
  std::unordered_map<const xml::Element*, NormalValues> normal_;
};

}  // namespace

void detail::read_extras(const Technique& technique, const ExtraName& name, const ExtraReader& reader,
                         Diagnostics& faults) {
  if (technique.profile() != name.profile) return;
  ExtraBinder binder(name, reader);
  binder.bind_all(technique, false, nullptr);
  binder.hand_over(faults);
}

void detail::read_extras(const Document& document, const ExtraName& name, const std::string* id,
                         const ExtraReader& reader, Diagnostics& faults) {
  ExtraBinder binder(name, reader);
  const Lookup lookup(document);
  xml::for_each_element(lookup.index().root(), [&](const xml::Element& technique) {
    if (!technique.is("technique") || technique.attribute("profile") != name.profile) return;
    const auto* typed = dynamic_cast<const Technique*>(technique.bound);
    if (!typed) return;
    bool may_hold_it = !technique.first_child();  // Its content may not be well formed.
    xml::walk(technique, [&](const xml::Element& element) {
      may_hold_it |= element.is(name.element) && (!id || element.attribute("id") == *id);
      return !may_hold_it;
    });
    if (may_hold_it) binder.bind_all(*typed, true, id);
  });
  binder.hand_over(faults);
}

}  // namespace daekit
