#include "lods/vocabulary.hpp"

#include <fmt/format.h>

#include <daekit/bindings/lods.hpp>
#include <set>

#include "diagnostics/codes/live.hpp"
#include "diagnostics/findings.hpp"
#include "document/reading.hpp"
#include "lods/checking.hpp"
#include "script/languages.hpp"
#include "support/lasting.hpp"

namespace daekit {

namespace lods {

std::string_view embedded_scene_vocabulary();  ///< Defined by embed.py.

namespace {

constexpr std::size_t longest_chain = 100;

using Model = Vocabulary::Model;

bool comes_before(const xs::type* first, const xs::type* second) {
  const auto [a, b] = std::pair(first->source_position(), second->source_position());
  return std::pair(a.line, a.column) < std::pair(b.line, b.column);
}

/// Maps the typed tree to the model, and reports what the schema cannot say.
class Mapper {
 public:
  Mapper(const typed::vocabulary_type& given, const xml::Element& root, Reporter& reporter)
      : given_(given), elements_(root), reporter_(reporter) {}

  Model map() {
    for (const typed::alias_type& alias : given_.typedef_()) declare(alias.def(), alias);
    for (const typed::interface_type& interface : given_.interface()) declare(interface.meaning(), interface);
    for (const typed::alias_type& alias : given_.typedef_()) add_typedef(alias);
    for (const typed::interface_type& interface : given_.interface()) add_interface(interface);
    for (const typed::alias_type& alias : given_.typedef_()) check_chain(alias.def(), alias, "is defined by");
    for (const typed::interface_type& interface : given_.interface()) {
      if (check_chain(interface.meaning(), interface, "inherits from")) check_inherited(interface);
    }
    if (!reporter_.has_errors()) {
      for (const typed::alias_type& alias : given_.typedef_()) check_values(alias);
    }
    return std::move(model_);
  }

 private:
  [[nodiscard]] Location at(const xs::type& object) const {
    return elements_.locate(object.source_position());
  }

  void declare(const std::string& name, const xs::type& place) {
    const auto [first, is_new] = declared_.emplace(name, &place);
    if (is_built_in(name)) {
      reporter_.add(codes::invalid_vocabulary, at(place), quote(name) + " is a built-in type");
    } else if (!is_new) {
      const auto [earlier, later] = std::minmax({first->second, &place}, comes_before);
      reporter_.add(
          codes::invalid_vocabulary, at(*later),
          fmt::format("{} is already defined on line {}", quote(name), earlier->source_position().line));
    }
  }

  Type type_of(const std::string& text, const xs::type& place) {
    std::string problem;
    const std::optional<Type> type = parse_type(text, problem);
    if (!type) {
      reporter_.add(codes::type_syntax, at(place), fmt::format("in the type {}: {}", quote(text), problem));
    } else if (!is_built_in(type->name) && !declared_.contains(type->name)) {
      reporter_.add(codes::undefined_type, at(place), "the type " + quote(type->name) + " is not defined");
    }
    return type.value_or(Type{{}, "var"});
  }

  void add_typedef(const typed::alias_type& given) {
    Typedef made{type_of(given.type(), given)};
    for (const typed::labelled_type& value : given.value()) made.values.push_back({value.label(), value});
    if (!is_built_in(made.type.name) && declared_.at(given.def()) == &given)
      next_[given.def()] = made.type.name;
    model_.typedefs.emplace(given.def(), std::move(made));
  }

  void add_interface(const typed::interface_type& given) {
    if (const auto [first, is_new] = iids_.emplace(given.iid(), &given); !is_new)
      reporter_.add(codes::duplicate_iid, at(given),
                    fmt::format("the iid {} of {} is already that of {}, on line {}", given.iid(),
                                quote(given.meaning()), quote(first->second->meaning()),
                                first->second->source_position().line));
    Interface made{given.iid()};
    if (const auto& base = given.inherit()) {
      const auto found = declared_.find(*base);
      if (found == declared_.end() || !dynamic_cast<const typed::interface_type*>(found->second)) {
        reporter_.add(codes::undefined_type, at(given), "the interface " + quote(*base) + " is not defined");
      } else if (declared_.at(given.meaning()) == &given) {
        next_[given.meaning()] = made.base = *base;
      }
    }
    Members& members = members_[&given];
    std::vector<const typed::property_type*> properties;
    made.rules = group_of(given, Group::Kind::all, made, properties);
    std::sort(properties.begin(), properties.end(), comes_before);
    for (const typed::property_type* property : properties) {
      report_clash(*property, members);
      members.by_pid.emplace(property->pid(), property);
      members.by_meaning.emplace(property->meaning(), property);
    }
    model_.interfaces.emplace(given.meaning(), std::move(made));
  }

  Group group_of(const typed::group_type& given, Group::Kind kind, Interface& owner,
                 std::vector<const typed::property_type*>& properties) {
    Group group{kind};
    for (const auto* list : {&given.property(), &given.list()}) {
      for (const typed::property_type& property : *list) {
        properties.push_back(&property);
        group.meanings.push_back(property.meaning());
        owner.properties.emplace(
            property.meaning(),
            Property{property.pid(), type_of(property.type(), property), list == &given.list()});
      }
    }
    for (const typed::group_type& inner : given.required())
      group.groups.push_back(group_of(inner, Group::Kind::all, owner, properties));
    for (const typed::group_type& inner : given.optional())
      group.groups.push_back(group_of(inner, Group::Kind::any, owner, properties));
    for (const typed::switch_type& choice : given.switch_()) {
      Group cases{Group::Kind::one};
      for (const typed::group_type& inner : choice.case_())
        cases.groups.push_back(group_of(inner, Group::Kind::all, owner, properties));
      group.groups.push_back(std::move(cases));
    }
    return group;
  }

  struct Members {
    std::map<std::uint32_t, const typed::property_type*> by_pid;
    std::map<std::string_view, const typed::property_type*> by_meaning;
  };

  void report_clash(const typed::property_type& property, const Members& others) {
    if (const auto first = others.by_pid.find(property.pid()); first != others.by_pid.end())
      reporter_.add(codes::duplicate_pid, at(property),
                    fmt::format("the pid {} of {} is already that of {}, on line {}", property.pid(),
                                quote(property.meaning()), quote(first->second->meaning()),
                                first->second->source_position().line));
    if (const auto first = others.by_meaning.find(property.meaning()); first != others.by_meaning.end())
      reporter_.add(codes::invalid_vocabulary, at(property),
                    fmt::format("the property {} is already defined on line {}", quote(property.meaning()),
                                first->second->source_position().line));
  }

  /// Whether the definitions that this one rests on come to an end. A cycle is reported once.
  bool check_chain(const std::string& name, const xs::type& place, std::string_view verb) {
    std::vector<std::string_view> chain{name};
    for (auto next = next_.find(name); next != next_.end(); next = next_.find(next->second)) {
      if (in_cycle_.contains(next->first)) return false;
      const bool returns = next->second == name;
      if (!returns && std::find(chain.begin(), chain.end(), next->second) != chain.end()) return false;
      chain.emplace_back(next->second);
      if (returns) {
        reporter_.add(codes::definition_cycle, at(place),
                      fmt::format("{} {} itself: {}", quote(name), verb, fmt::join(chain, " → ")));
      } else if (chain.size() > longest_chain) {
        reporter_.add(
            codes::invalid_vocabulary, at(place),
            fmt::format("{} {} more than {} others in a row", quote(name), verb, longest_chain - 1));
      } else {
        continue;
      }
      in_cycle_.insert(chain.begin(), chain.end());
      return false;
    }
    return true;
  }

  void check_inherited(const typed::interface_type& given) {
    if (declared_.at(given.meaning()) != &given) return;
    for (auto base = next_.find(given.meaning()); base != next_.end(); base = next_.find(base->second)) {
      for (const auto& [pid, property] : members_.at(&given).by_pid)
        report_clash(*property, members_.at(declared_.at(base->second)));
    }
  }

  void check_values(const typed::alias_type& given) {
    std::set<std::string_view> labels;
    for (const typed::labelled_type& value : given.value()) {
      if (!labels.insert(value.label()).second)
        reporter_.add(codes::invalid_vocabulary, at(value),
                      "the label " + quote(value.label()) + " is given twice");
      if (!spells_value(model_, model_.typedefs.at(given.def()).type, value))
        reporter_.add(codes::invalid_vocabulary, at(value),
                      fmt::format("{} is no value of the type {}", quote(value), quote(given.type())));
    }
  }

  const typed::vocabulary_type& given_;
  script::ElementsByPosition elements_;
  Reporter& reporter_;
  Model model_;
  std::map<std::string_view, const xs::type*> declared_;  ///< The first of each name.
  std::map<std::uint32_t, const typed::interface_type*> iids_;
  std::map<const xs::type*, Members> members_;
  std::map<std::string, std::string, std::less<>> next_;  ///< What each typedef or interface rests on.
  std::set<std::string_view> in_cycle_;
};

}  // namespace

Judged judge_vocabulary(const ParsedFile& file, bool schema_only, Diagnostics& found) {
  const xml::Element* root = &file.root();
  Reporter reporter;
  const Grammar::Loan loan(lasting([] { return Grammar(xml::lods_bytes()); }));
  for (const SchemaFault& fault : revalidate({&root, 1}, script::no_namespace, loan.pool()))
    reporter.add(codes::invalid_vocabulary, *fault.element, script::explain(fault));
  Judged judged{!reporter.has_errors()};
  const auto given = judged.fits_schema && !schema_only
                         ? script::bind<typed::vocabulary_type>(*root, script::no_namespace,
                                                                codes::invalid_vocabulary, reporter)
                         : nullptr;
  if (given) judged.vocabulary = Model::share(Mapper(*given, *root, reporter).map());
  if (reporter.has_errors()) judged.vocabulary.reset();
  merge(found, reporter.take());
  return judged;
}

std::string_view scene_vocabulary_text() { return lods::embedded_scene_vocabulary(); }

const Model& scene_model() {
  return Model::of(lasting([] { return *read_vocabulary(Input::memory(scene_vocabulary_text())); }));
}

}  // namespace lods

const Vocabulary::Model& Vocabulary::Model::of(const Vocabulary& vocabulary) {
  return vocabulary.model_ ? *vocabulary.model_ : lods::scene_model();
}

Vocabulary Vocabulary::Model::share(Model model) {
  Vocabulary vocabulary;
  vocabulary.model_ = std::make_shared<const Model>(std::move(model));
  return vocabulary;
}

std::vector<const lods::Interface*> Vocabulary::Model::lineage(std::string_view name) const {
  std::vector<const lods::Interface*> found;
  for (auto next = interfaces.find(name); next != interfaces.end();
       next = interfaces.find(next->second.base)) {
    found.push_back(&next->second);
    if (next->second.base.empty()) break;
  }
  return found;
}

Result<Vocabulary> read_vocabulary(const Input& input, const ReadOptions& options) {
  return unless_cancelled(input.name, [&]() -> Result<Vocabulary> {
    const Context context(options);
    Diagnostics found;
    const ParsedFile file = script::parse_language(open_text(input, context, found), lods::root_name,
                                                   codes::invalid_vocabulary, context, found);
    std::optional<Vocabulary> vocabulary =
        file ? lods::judge_vocabulary(file, false, found).vocabulary : std::nullopt;
    return {std::move(vocabulary), in_order(std::move(found), file)};
  });
}

}  // namespace daekit
