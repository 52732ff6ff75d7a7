// Reads Xerces's component model of a grammar.
#include "schema/describe.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <xercesc/framework/psvi/XSAttributeDeclaration.hpp>
#include <xercesc/framework/psvi/XSAttributeUse.hpp>
#include <xercesc/framework/psvi/XSComplexTypeDefinition.hpp>
#include <xercesc/framework/psvi/XSElementDeclaration.hpp>
#include <xercesc/framework/psvi/XSModel.hpp>
#include <xercesc/framework/psvi/XSModelGroup.hpp>
#include <xercesc/framework/psvi/XSModelGroupDefinition.hpp>
#include <xercesc/framework/psvi/XSNamedMap.hpp>
#include <xercesc/framework/psvi/XSParticle.hpp>
#include <xercesc/validators/schema/SchemaSymbols.hpp>

#include "schema/describe_value.hpp"
#include "support/saturating.hpp"
#include "xml/parser/xerces.hpp"

namespace daekit {
namespace schema {
namespace {

using xercesc::XSComplexTypeDefinition;
using xercesc::XSConstants;
using xercesc::XSElementDeclaration;
using xercesc::XSParticle;
using xercesc::XSTypeDefinition;

template <class Item>
std::vector<Item*> items_of(xercesc::RefVectorOf<Item>* list) {
  std::vector<Item*> items;
  for (XMLSize_t at = 0; list && at < list->size(); ++at) items.push_back(list->elementAt(at));
  return items;
}

/// Sorted by name.
template <class Component>
std::vector<Component*> globals_of(xercesc::XSModel& model, XSConstants::COMPONENT_TYPE kind) {
  std::multimap<WideView, Component*> sorted;
  xercesc::XSNamedMap<xercesc::XSObject>* all = model.getComponents(kind);
  for (XMLSize_t at = 0; all && at < all->getLength(); ++at)
    sorted.emplace(all->item(at)->getName(), static_cast<Component*>(all->item(at)));
  std::vector<Component*> components;
  components.reserve(sorted.size());
  for (const auto& [name, component] : sorted) components.push_back(component);
  return components;
}

/// The model may have several objects for a type that holds itself. Xerces has a name for an anonymous one
/// too.
using Key = std::pair<std::string, std::string>;
Key key_of(const xercesc::XSObject* component) {
  return component ? Key(to_utf8(component->getNamespace()), to_utf8(component->getName())) : Key();
}

void gather_elements(XSParticle& particle, std::vector<XSElementDeclaration*>& elements) {
  if (particle.getElementTerm()) elements.push_back(particle.getElementTerm());
  if (!particle.getModelGroupTerm()) return;
  for (XSParticle* part : items_of(particle.getModelGroupTerm()->getParticles()))
    gather_elements(*part, elements);
}

std::string name_after(std::string_view owner, const XMLCh* member) {
  if (owner.ends_with("_type") || owner.ends_with("_group")) owner = owner.substr(0, owner.rfind('_'));
  return std::string(owner) + '_' + to_utf8(member);
}

struct Occurrences {
  std::uint64_t least = 0;
  std::uint64_t most = 0;
};

/// How often each member occurs in a part of a content model, by its place among the members.
using Census = std::map<std::size_t, Occurrences>;

Census either_of(const std::vector<Census>& choices) {
  Census all;
  for (const Census& choice : choices) {
    for (const auto& [member, count] : choice)
      all[member] = {UINT64_MAX, std::max(all[member].most, count.most)};
  }
  for (auto& [member, count] : all) {
    for (const Census& choice : choices)
      count.least = choice.contains(member) ? std::min(count.least, choice.at(member).least) : 0;
  }
  return all;
}

/// The children of one type, as its content model is read.
struct ChildMembers {
  std::vector<MemberDescription> members;
  std::vector<XSElementDeclaration*> declarations;  ///< Beside `members`; null for a wildcard.
  std::set<std::pair<std::size_t, std::size_t>> earlier_and_later;

  Census one(XSElementDeclaration* element) {
    const std::string name = element ? to_utf8(element->getName()) : "";
    const auto place = static_cast<std::size_t>(std::ranges::find(members, name, &MemberDescription::name) -
                                                members.begin());
    if (place == members.size()) {
      members.push_back({name});
      declarations.push_back(element);
    }
    return {{place, {1, 1}}};
  }

  void let_follow(const Census& earlier, const Census& later) {
    for (const auto& first : earlier) {
      for (const auto& second : later) earlier_and_later.emplace(first.first, second.first);
    }
  }
};

class Describer {
 public:
  Describer(xercesc::XSModel& model, std::shared_ptr<const Grammar> grammar)
      : model_(model),
        grammar_(std::move(grammar)),
        globals_(globals_of<XSElementDeclaration>(model, XSConstants::ELEMENT_DECLARATION)) {}

  SchemaDescription describe(std::vector<std::string> uris) {
    const auto is_wanted = [&](xercesc::XSObject& global) {
      return std::ranges::count(uris, to_utf8(global.getNamespace())) > 0;
    };
    name_types_of_globals_and_groups();
    std::vector<MemberDescription> elements;
    for (XSElementDeclaration* element : globals_) {
      if (is_wanted(*element) && !element->getAbstract())
        complete(elements.emplace_back(MemberDescription{to_utf8(element->getName())}), *element, "");
    }
    for (XSTypeDefinition* type : globals_of<XSTypeDefinition>(model_, XSConstants::TYPE_DEFINITION)) {
      if (is_wanted(*type) && !type->getAnonymous()) place_of(*type, "");
    }
    for (std::size_t place = 0; place < definitions_.size(); ++place) describe_type(place);  // It adds more.
    return {std::move(uris), std::move(types_), std::move(elements)};
  }

 private:
  /// The model has each group's elements in all that use it, so the smallest group that has one declares it.
  void name_types_of_globals_and_groups() {
    for (XSElementDeclaration* element : globals_) {
      const XSElementDeclaration* head = element->getSubstitutionGroupAffiliation();
      if (!head || key_of(head->getTypeDefinition()) != key_of(element->getTypeDefinition()))
        names_.emplace(key_of(element->getTypeDefinition()), to_utf8(element->getName()));
    }
    std::multimap<std::size_t, std::pair<std::string, std::vector<XSElementDeclaration*>>> by_size;
    for (auto* group :
         globals_of<xercesc::XSModelGroupDefinition>(model_, XSConstants::MODEL_GROUP_DEFINITION)) {
      std::vector<XSElementDeclaration*> elements;
      for (XSParticle* part :
           items_of(group->getModelGroup() ? group->getModelGroup()->getParticles() : nullptr))
        gather_elements(*part, elements);
      by_size.emplace(elements.size(), std::pair(to_utf8(group->getName()), elements));
    }
    for (const auto& [size, group] : by_size) {
      for (XSElementDeclaration* element : group.second)
        names_.emplace(key_of(element->getTypeDefinition()), name_after(group.first, element->getName()));
    }
  }

  /// A base gets its place first, so that the anonymous types in it are named after it.
  std::size_t place_of(XSTypeDefinition& type, const std::string& name_if_anonymous) {
    if (const auto known = places_.find(key_of(&type)); known != places_.end()) return known->second;
    TypeDescription description{
        type.getAnonymous() ? names_.emplace(key_of(&type), name_if_anonymous).first->second
                            : to_utf8(type.getName()),
        to_utf8(type.getNamespace()), type.getTypeCategory() == XSTypeDefinition::COMPLEX_TYPE};
    XSTypeDefinition* base = type.getBaseType();
    const auto is_any_type = [](XSTypeDefinition& other) { return other.getBaseType() == &other; };
    if (base && base->getTypeCategory() == XSTypeDefinition::COMPLEX_TYPE && !is_any_type(*base))
      description.base = place_of(*base, "");
    types_.push_back(std::move(description));
    definitions_.push_back(&type);
    return places_[key_of(&type)] = types_.size() - 1;
  }

  void complete(MemberDescription& member, XSElementDeclaration& element, const std::string& owner) {
    member.uri = to_utf8(element.getNamespace());
    member.type = place_of(*element.getTypeDefinition(), name_after(owner, element.getName()));
    member.is_nillable = element.getNillable();
    if (element.getConstraintType() != XSConstants::VALUE_CONSTRAINT_NONE)
      member.default_value = to_utf8(element.getConstraintValue());
  }

  Census census_of(XSElementDeclaration& head, ChildMembers& children) {
    std::vector<Census> choices;
    if (!head.getAbstract()) choices.push_back(children.one(&head));
    for (XSElementDeclaration* other : globals_) {
      if (key_of(other->getSubstitutionGroupAffiliation()) == key_of(&head))
        choices.push_back(census_of(*other, children));
    }
    return either_of(choices);
  }

  Census census_of(xercesc::XSModelGroup& group, ChildMembers& children) {
    std::vector<Census> parts;
    for (XSParticle* part : items_of(group.getParticles())) parts.push_back(census_of(*part, children));
    if (group.getCompositor() == xercesc::XSModelGroup::COMPOSITOR_CHOICE) return either_of(parts);
    Census all;
    for (const Census& part : parts) {
      children.let_follow(all, part);
      if (group.getCompositor() == xercesc::XSModelGroup::COMPOSITOR_ALL) children.let_follow(part, all);
      for (const auto& [member, count] : part)
        all[member] = {saturating_sum(all[member].least, count.least),
                       saturating_sum(all[member].most, count.most)};
    }
    return all;
  }

  Census census_of(XSParticle& particle, ChildMembers& children) {
    const std::uint64_t most = particle.getMaxOccursUnbounded() ? UINT64_MAX : particle.getMaxOccurs();
    if (most == 0) return {};
    Census census = particle.getModelGroupTerm() ? census_of(*particle.getModelGroupTerm(), children)
                    : particle.getElementTerm()  ? census_of(*particle.getElementTerm(), children)
                                                 : children.one(nullptr);
    if (most > 1) children.let_follow(census, census);
    for (auto& [member, count] : census)
      count = {saturating_product(count.least, particle.getMinOccurs()),
               saturating_product(count.most, most)};
    return census;
  }

  std::vector<MemberDescription> members_of(XSComplexTypeDefinition& type, const std::string& owner) {
    ChildMembers children;
    std::vector<MemberDescription>& members = children.members;
    for (const auto& [place, count] :
         type.getParticle() ? census_of(*type.getParticle(), children) : Census()) {
      members[place].least = saturating_size(count.least);
      members[place].most = saturating_size(count.most);
      if (children.declarations[place]) complete(members[place], *children.declarations[place], owner);
    }
    for (const auto& [earlier, later] : children.earlier_and_later)
      members[earlier].followers.push_back(later);

    std::map<WideView, xercesc::XSAttributeUse*> attributes;
    for (xercesc::XSAttributeUse* use : items_of(type.getAttributeUses()))
      attributes.emplace(use->getAttrDeclaration()->getName(), use);
    for (const auto& [name, use] : attributes) {
      xercesc::XSAttributeDeclaration& attribute = *use->getAttrDeclaration();
      XSTypeDefinition* own = attribute.getTypeDefinition();
      if (!own)
        own = model_.getTypeDefinition(xercesc::SchemaSymbols::fgDT_ANYSIMPLETYPE,
                                       xercesc::SchemaSymbols::fgURI_SCHEMAFORSCHEMA);
      members.push_back({to_utf8(attribute.getName()), to_utf8(attribute.getNamespace()), true,
                         place_of(*own, name_after(owner, attribute.getName())),
                         use->getRequired() ? 1U : 0U});
      if (use->getConstraintType() != XSConstants::VALUE_CONSTRAINT_NONE)
        members.back().default_value = to_utf8(use->getConstraintValue());
    }
    return std::move(members);
  }

  void describe_type(std::size_t place) {
    if (!types_[place].is_complex) {
      types_[place].value =
          describe_value(static_cast<xercesc::XSSimpleTypeDefinition&>(*definitions_[place]), grammar_);
      return;
    }
    auto& type = static_cast<XSComplexTypeDefinition&>(*definitions_[place]);
    std::vector<MemberDescription> members = members_of(type, std::string(types_[place].name));
    TypeDescription& description = types_[place];  // Only now, as the members add types.
    if (type.getContentType() == XSComplexTypeDefinition::CONTENTTYPE_SIMPLE && type.getSimpleType())
      description.value = describe_value(*type.getSimpleType(), grammar_);
    description.is_open = type.getContentType() == XSComplexTypeDefinition::CONTENTTYPE_MIXED ||
                          std::ranges::count(members, std::string(), &MemberDescription::name) > 0;
    description.members = std::move(members);
  }

  xercesc::XSModel& model_;
  std::shared_ptr<const Grammar> grammar_;
  std::vector<XSElementDeclaration*> globals_;
  std::map<Key, std::string> names_;  ///< For those that are anonymous.
  std::map<Key, std::size_t> places_;
  std::vector<XSTypeDefinition*> definitions_;  ///< Beside `types_`.
  std::vector<TypeDescription> types_;
};

}  // namespace

SchemaDescription describe(const std::shared_ptr<const Grammar>& grammar, std::vector<std::string> uris) {
  return with_bad_alloc([&] {
    const Grammar::Loan loan(*grammar);
    xercesc::XSModel model(&loan.pool());
    return Describer(model, grammar).describe(std::move(uris));
  });
}

}  // namespace schema

SchemaDescription describe_collada() {
  const std::shared_ptr<const Grammar> built_in(std::shared_ptr<void>(),
                                                &collada_grammar(Schema::collada_1_5));
  return schema::describe(built_in, {std::string(collada_1_5_namespace)});
}

}  // namespace daekit
