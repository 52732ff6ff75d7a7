#include "xml/parser/digest.hpp"

#include <xercesc/framework/XMLRefInfo.hpp>
#include <xercesc/internal/ValidationContextImpl.hpp>

#include "xml/parser/shapes.hpp"
#include "xml/parser/xerces.hpp"

namespace daekit::parser {
namespace {

/// Xerces reads these wherever they stand, but loads no schema for them.
bool is_plain_schema_hint(const xml::Attribute& attribute) {
  if (attribute.value.find('<') != std::string_view::npos) return false;
  return attribute.name->is("noNamespaceSchemaLocation") ||
         (attribute.name->is("schemaLocation") && split_words(attribute.value).size() % 2 == 0);
}

/// Each function that returns a bool gives false if only Xerces's parser can tell. If `E` is not const, its
/// values are normalised.
template <class E>
class DigestJudge {
 public:
  DigestJudge(xercesc::XMLGrammarPool& pool, std::optional<std::string_view> uri,
              const BuildProgress& progress)
      : shapes_(pool, ids_, uri), progress_(progress) {}

  std::vector<SchemaFault> faults;

  bool judge(E& root) {
    ElementType* type = shapes_.type_of(root.full_name(), nullptr);
    if (!type) return false;
    for (E* at = &root;;) {
      if (progress_ && ++judged_ % 1024 == 0) progress_(judged_);
      if (!(type ? enter(*at, *type) : pass_over(*at))) return false;
      if (open_.size() == deepest_nesting) return false;
      open_.push_back({type, type ? &type->no_children : nullptr});
      E* next = at->first_child();
      while (!next) {
        if (!leave(*at)) return false;
        if (at == &root) return true;
        next = at->next();
        if (!may_hold(at->tail())) return false;
        if (!next) at = at->parent();
      }
      at = next;
      Open& parent = open_.back();
      if (parent.type) add_child(parent, at->full_name());
      type = parent.type ? parent.children->child : nullptr;
      if (!type && parent.type && parent.type->content == Content::elements) return false;
    }
  }

  [[nodiscard]] bool has_dangling_reference() {
    for (xercesc::RefHashTableOfEnumerator<xercesc::XMLRefInfo> all(ids_.getIdRefList());
         all.hasMoreElements();) {
      if (!all.nextElement().getDeclared()) return true;
    }
    return false;
  }

 private:
  using Content = ElementType::Content;

  struct Open {
    ElementType* type;  ///< Null in content that is not validated.
    Shape* children;
    std::uint32_t repeats = 0;  ///< Of the name of its last child.
  };

  /// Past so many repeats of a name, the rest are only counted, and become one step of the shape.
  static constexpr std::uint32_t repeats_in_steps = 8;

  void end_repeats(Open& parent) {
    if (const std::uint32_t repeats = std::exchange(parent.repeats, 0); repeats > repeats_in_steps)
      parent.children = &shapes_.with_repeats(*parent.children, repeats - repeats_in_steps);
  }

  void add_child(Open& parent, const xml::Name& name) {
    if (parent.children->name != &name) {
      end_repeats(parent);
    } else if (++parent.repeats > repeats_in_steps) {
      return;
    }
    parent.children = &shapes_.with_child(*parent.type, *parent.children, name);
  }

  /// Whether the open element may have this text beside its children.
  [[nodiscard]] bool may_hold(std::string_view text) const {
    const ElementType* type = open_.back().type;
    return text.empty() || !type || type->is_mixed || trim(text).empty();
  }

  /// Xerces normalises the ids even of an element that it does not validate, if it knows the name.
  static bool pass_over(const xml::Element& element) {
    return std::ranges::all_of(element.attributes(), [](const xml::Attribute& attribute) {
      return attribute.name->uri == xsi_namespace ? is_plain_schema_hint(attribute)
                                                  : xml::is_collapsed(attribute.value);
    });
  }

  bool enter(E& element, ElementType& type) {
    if (type.content == Content::unusual || (element.first_child() && type.content < Content::elements))
      return false;
    if (type.content == Content::undeclared)
      faults.push_back(
          {&element, shapes_.message(xercesc::XMLValid::ElementNotDefined, type.declaration->getFullName())});
    Shape* shape = &type.no_attributes;
    for (const xml::Attribute& attribute : element.attributes()) {
      shape = &shapes_.with_attribute(type, *shape, *attribute.name);
      if (!shape->attribute_type) {
        if (!judge_undeclared(element, type, attribute, *shape)) return false;
      } else if (!shape->attribute_type->is_plain(attribute.value)) {
        judge_attribute(element, attribute, *shape);
      }
    }
    if (shape->is_sound) return true;
    const std::vector<std::string> missing = shapes_.missing_attributes(type, *shape);
    for (const std::string& message : missing) faults.push_back({&element, message});
    shape->is_sound = missing.empty();
    return true;
  }

  bool judge_undeclared(const xml::Element& element, const ElementType& type, const xml::Attribute& attribute,
                        const Shape& shape) {
    if (attribute.name->uri == xsi_namespace) return is_plain_schema_hint(attribute);
    if (shape.attribute || type.takes_any_attribute || !attribute.name->uri.empty()) return false;
    faults.push_back(
        {&element, shapes_.message(xercesc::XMLValid::AttNotDefinedForElement,
                                   widen(attribute.name->local).c_str(), type.declaration->getFullName())});
    return true;
  }

  void judge_attribute(E& element, const xml::Attribute& attribute, const Shape& shape) {
    const std::optional<std::string> normal = shape.attribute_type->normalised(attribute.value);
    const std::string_view value = normal ? *normal : attribute.value;
    if (value.empty() && shape.attribute->getType() != xercesc::XMLAttDef::Simple) {
      faults.push_back({&element, shapes_.message(xercesc::XMLValid::InvalidEmptyAttValue,
                                                  shape.attribute->getFullName())});
    } else {
      judge_value(element, *shape.attribute_type, value);
    }
    if constexpr (!std::is_const_v<E>) {
      if (normal) element.set_attribute(attribute.name, *normal);
    }
  }

  void judge_value(const xml::Element& element, SimpleType& type, std::string_view value) {
    if (const std::string_view fault = type.fault_in(value); !fault.empty())
      faults.push_back({&element, shapes_.message(xercesc::XMLValid::DatatypeError, widen(fault).c_str())});
  }

  static void set_text([[maybe_unused]] E& element, [[maybe_unused]] std::string_view text) {
    if constexpr (!std::is_const_v<E>) element.set_text(text);
  }

  void judge_text(E& element, const ElementType& type) {
    const XMLCh* fallback = type.declaration->getDefaultValue();
    if (type.value->is_plain(element.text()) && !(fallback && element.text().empty())) return;
    const std::optional<std::string> normal = type.value->normalised(element.text());
    const std::string_view value = normal ? *normal : element.text();
    if (value.empty() && fallback) return set_text(element, to_utf8(fallback));
    judge_value(element, *type.value, value);
    if (normal) set_text(element, *normal);
  }

  bool leave(E& element) {
    end_repeats(open_.back());
    const ElementType* type = open_.back().type;
    Shape* children = open_.back().children;
    const bool may_have_text = !type || type->content == Content::value || may_hold(element.text());
    open_.pop_back();
    if (!type || !may_have_text) return may_have_text;
    if (type->content == Content::empty) return element.text().empty();
    if (type->content == Content::value) {
      judge_text(element, *type);
      return true;
    }
    if (!element.text().empty() && !type->is_mixed && !is_in_open_content(element)) set_text(element, {});
    if (children->is_sound || type->content == Content::blank || type->content == Content::undeclared)
      return true;
    std::optional<std::string> misfit = shapes_.misfit(*type, *children, element.is_empty_tag);
    children->is_sound = !misfit;
    if (misfit) faults.push_back({&element, std::move(*misfit)});
    return !misfit || type->content == Content::elements;
  }

  static bool is_in_open_content(const xml::Element& element) {
    const xml::Element* at = &element;
    while (at && !xml::has_open_content(*at)) at = at->parent();
    return at != nullptr;
  }

  xercesc::ValidationContextImpl ids_;
  Shapes shapes_;
  const BuildProgress& progress_;
  std::vector<Open> open_;
  std::size_t judged_ = 0;
};

}  // namespace
}  // namespace daekit::parser

namespace daekit {

std::optional<std::vector<SchemaFault>> judge_digest(xml::Tree& tree, xercesc::XMLGrammarPool& pool,
                                                     const BuildProgress& progress) {
  return with_bad_alloc([&]() -> std::optional<std::vector<SchemaFault>> {
    parser::DigestJudge<xml::Element> judge(pool, std::nullopt, progress);
    if (!judge.judge(*tree.root) || judge.has_dangling_reference()) return std::nullopt;
    return std::move(judge.faults);
  });
}

bool digest_is_valid(std::span<const xml::Element* const> roots, std::optional<std::string_view> uri,
                     xercesc::XMLGrammarPool& pool) {
  return with_bad_alloc([&] {
    const BuildProgress silent;
    parser::DigestJudge<const xml::Element> judge(pool, uri, silent);
    const auto is_valid = [&](const xml::Element* root) {
      return judge.judge(*root) && judge.faults.empty();
    };
    return std::ranges::all_of(roots, is_valid) && !judge.has_dangling_reference();
  });
}

}  // namespace daekit
