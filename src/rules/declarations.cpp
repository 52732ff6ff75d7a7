#include "rules/declarations.hpp"

namespace daekit::rules {
namespace {

struct Declarations {
  std::map<std::pair<const Element*, std::string_view>, const Element*> parameters_by_parent;
  std::map<std::pair<std::string_view, std::string_view>, const Element*> by_kind;
};

const Declarations& declarations_in(Inspection& inspection, const Element& owner) {
  return inspection.remember<Declarations>(owner, [&] {
    Declarations found;
    xml::for_each_element(owner, [&](const Element& element) {
      const auto name = trim(element.attribute(element.is("bind")       ? "symbol"
                                               : element.is("setparam") ? "ref"
                                                                        : "sid"));
      if (name.empty()) return;
      found.by_kind.try_emplace({element.name(), name}, &element);
      if (element.is("newparam")) found.parameters_by_parent.try_emplace({element.parent(), name}, &element);
    });
    return found;
  });
}

}  // namespace

const Element* find_enclosing_parameter(Inspection& inspection, const Element& from, std::string_view sid) {
  const Element& owner = owner_of(from);
  const auto& parameters = declarations_in(inspection, owner).parameters_by_parent;
  for (const Element* scope = &from; scope != owner.parent(); scope = scope->parent()) {
    if (const auto found = parameters.find({scope, sid}); found != parameters.end()) return found->second;
  }
  return nullptr;
}

const Element* find_declared(Inspection& inspection, const Element& owner, std::string_view kind,
                             std::string_view name) {
  const auto& declared = declarations_in(inspection, owner).by_kind;
  const auto found = declared.find({kind, name});
  return found == declared.end() ? nullptr : found->second;
}

}  // namespace daekit::rules
