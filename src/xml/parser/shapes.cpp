#include "xml/parser/shapes.hpp"

#include <array>
#include <xercesc/framework/XMLContentModel.hpp>
#include <xercesc/validators/common/ContentLeafNameTypeVector.hpp>
#include <xercesc/validators/schema/SchemaSymbols.hpp>

#include "xml/parser/xerces.hpp"

namespace daekit::parser {
namespace {

using Content = ElementType::Content;
using xercesc::ComplexTypeInfo, xercesc::ContentSpecNode, xercesc::SchemaElementDecl, xercesc::XMLAttDef;
using xercesc::XMLValid;

/// A wildcard is understood only where it is all that a type holds.
Content content_of_model(ComplexTypeInfo& type) {
  const xercesc::ContentLeafNameTypeVector* leaves = type.getContentModel()->getContentLeafNameTypeVector();
  if (!leaves) return Content::elements;  // Xerces lists them only if there is a wildcard.
  Content content = Content::unusual;
  for (XMLSize_t at = 0; at < leaves->getLeafCount(); ++at) {
    const ContentSpecNode::NodeTypes kind = leaves->getLeafTypeAt(at);
    if (kind == ContentSpecNode::Leaf &&
        leaves->getLeafNameAt(at)->getURI() == xercesc::XMLContentModel::gEOCFakeId)
      continue;
    if (content != Content::unusual ||
        (kind != ContentSpecNode::Any_Lax && kind != ContentSpecNode::Any_Skip))
      return Content::unusual;
    content = kind == ContentSpecNode::Any_Lax ? Content::lax : Content::skipped;
  }
  return content;
}

Content content_of(SchemaElementDecl& declaration) {
  ComplexTypeInfo* type = declaration.getComplexTypeInfo();
  const int rare_flags = xercesc::SchemaSymbols::XSD_ABSTRACT | xercesc::SchemaSymbols::XSD_FIXED;
  if ((declaration.getMiscFlags() & rare_flags) != 0 || declaration.getIdentityConstraintCount() > 0 ||
      (type && type->getAbstract()))
    return Content::unusual;
  switch (type ? type->getContentType() : declaration.getModelType()) {
    case SchemaElementDecl::Empty:
      return type ? Content::empty : Content::unusual;
    case SchemaElementDecl::ElementOnlyEmpty:
      return Content::blank;
    case SchemaElementDecl::Simple:
      return Content::value;
    case SchemaElementDecl::Children:
    case SchemaElementDecl::Mixed_Complex:
      return type ? content_of_model(*type) : Content::unusual;
    default:
      return Content::unusual;
  }
}

}  // namespace

Shapes::Shapes(xercesc::XMLGrammarPool& pool, xercesc::ValidationContext& ids,
               std::optional<std::string_view> uri)
    : resolver_(&pool), ids_(ids), uri_(uri), no_namespace_(resolver_.getStringPool()->addOrFind(u"")) {
  resolver_.useCachedGrammarInParse(true);
}

SimpleType* Shapes::simple_type(xercesc::DatatypeValidator* validator) {
  if (!validator) return nullptr;
  SimpleType& type = simple_types_.try_emplace(validator, *validator, ids_).first->second;
  return type.can_be_judged() ? &type : nullptr;
}

ElementType& Shapes::type_of(SchemaElementDecl& declaration) {
  const auto [entry, is_new] = types_.try_emplace(&declaration, ElementType{&declaration});
  ElementType& type = entry->second;
  if (!is_new) return type;
  const ComplexTypeInfo* complex = declaration.getComplexTypeInfo();
  type.content = content_of(declaration);
  type.is_mixed = complex && complex->getContentType() == SchemaElementDecl::Mixed_Complex;
  type.takes_any_attribute = complex && complex->getAttWildCard();
  if (type.content == Content::value) {
    type.value = simple_type(complex ? complex->getDatatypeValidator() : declaration.getDatatypeValidator());
    if (!type.value) type.content = Content::unusual;
  }
  return type;
}

const Shapes::Namespace& Shapes::find_namespace(std::string_view uri) {
  const auto [entry, is_new] = namespaces_.try_emplace(uri);
  Namespace& known = entry->second;
  if (!is_new) return known;
  known.uri = widen(uri);
  known.grammar = resolver_.getGrammar(known.uri.c_str());
  if (known.grammar) known.id = resolver_.getStringPool()->getId(known.uri.c_str());
  return known;
}

ElementType* Shapes::type_of(const xml::Name& name, const ElementType* parent) {
  const auto [entry, is_new] = children_.try_emplace({parent, &name});
  if (!is_new) return entry->second;
  const Namespace& space = find_namespace(uri_.value_or(name.uri));
  if (!space.grammar) return nullptr;
  const WideString local = widen(name.local);
  const auto in_scope = [&](unsigned scope) {
    return space.grammar->getElemDecl(space.id, local.c_str(), nullptr, scope);
  };
  const ComplexTypeInfo* owner = parent ? parent->declaration->getComplexTypeInfo() : nullptr;
  xercesc::XMLElementDecl* found =
      owner && space.uri == owner->getTypeUri() ? in_scope(owner->getScopeDefined()) : nullptr;
  if (!found) found = in_scope(xercesc::Grammar::TOP_LEVEL_SCOPE);
  if (found) return entry->second = &type_of(static_cast<SchemaElementDecl&>(*found));
  if (!owner || parent->content != Content::elements || space.uri != owner->getTypeUri() ||
      !name.prefix.empty())
    return nullptr;
  ElementType& stand_in = type_of(undeclared_.emplace_back(u"", local.c_str(), space.id));
  stand_in.content = Content::undeclared;
  stand_in.is_mixed = true;
  return entry->second = &stand_in;
}

Shape& Shapes::step(const ElementType& type, Shape& before, const xml::Name& name, bool is_child) {
  const bool is_first = !before.first_next || before.first_next->name == &name;
  Shape*& next = is_first ? before.first_next : later_nexts_[{&before, &name}];
  if (next) return *(before.likely_next = next);
  before.likely_next = next =
      std::pmr::polymorphic_allocator<>(&arena_).new_object<Shape>(Shape{&name, &before});
  Shape& shape = *next;
  if (is_child) {
    if (type.content != Content::skipped)
      shape.child = before.name == &name ? before.child : type_of(name, &type);
  } else if (const ComplexTypeInfo* complex = type.declaration->getComplexTypeInfo()) {
    // An attribute's namespace has a grammar if it is declared.
    const unsigned uri = name.uri.empty() ? no_namespace_ : find_namespace(name.uri).id;
    shape.attribute = complex->getAttDef(widen(name.local).c_str(), static_cast<int>(uri));
    const auto use = shape.attribute ? shape.attribute->getDefaultType() : XMLAttDef::Prohibited;
    if (use == XMLAttDef::Implied || use == XMLAttDef::Default || use == XMLAttDef::Required)
      shape.attribute_type = simple_type(shape.attribute->getDatatypeValidator());
  }
  return shape;
}

Shape& Shapes::with_repeats(Shape& before, std::uint32_t count) {
  const Shape run{.name = before.name, .before = &before, .count = count, .child = before.child};
  return runs_.try_emplace({&before, count}, run).first->second;
}

std::vector<std::string> Shapes::missing_attributes(const ElementType& type, const Shape& attributes) {
  const ComplexTypeInfo* complex = type.declaration->getComplexTypeInfo();
  if (!complex || !complex->hasAttDefs()) return {};
  std::vector<std::string> faults;
  const xercesc::XMLAttDefList& declared = complex->getAttDefList();
  for (XMLSize_t at = 0; at < declared.getAttDefCount(); ++at) {
    const XMLAttDef& attribute = declared.getAttDef(at);
    if (attribute.getDefaultType() != XMLAttDef::Required &&
        attribute.getDefaultType() != XMLAttDef::Required_And_Fixed)
      continue;
    const Shape* given = &attributes;
    while (given && given->attribute != &attribute) given = given->before;
    if (!given) faults.push_back(message(XMLValid::RequiredAttrNotProvided, attribute.getFullName()));
  }
  return faults;
}

std::optional<std::string> Shapes::misfit(const ElementType& type, const Shape& children, bool is_empty_tag) {
  std::vector<xercesc::QName*> names;
  for (const Shape* at = &children; at->name; at = at->before) {
    // Any name will do for a wildcard.
    names.insert(names.end(), at->count, (at->child ? at->child : &type)->declaration->getElementName());
  }
  std::ranges::reverse(names);
  const SchemaElementDecl& declaration = *type.declaration;
  const xercesc::XMLContentModel& model = *declaration.getComplexTypeInfo()->getContentModel();
  XMLSize_t failed = 0;
  if (model.validateContent(names.data(), names.size(), no_namespace_, &failed) ||
      model.validateContentSpecial(names.data(), names.size(), no_namespace_, &resolver_,
                                   resolver_.getStringPool(), &failed))
    return std::nullopt;
  const XMLCh* expected = declaration.getFormattedContentModel();
  if (is_empty_tag) return message(XMLValid::ElementNotValidForContent, declaration.getFullName(), expected);
  if (names.empty()) return message(XMLValid::EmptyNotValidForContent, expected);
  if (failed >= names.size()) return message(XMLValid::NotEnoughElemsForCM, expected);
  return message(XMLValid::ElementNotValidForContent, names[failed]->getRawName(), expected);
}

std::string Shapes::message(XMLValid::Codes code, const XMLCh* first, const XMLCh* second) {
  if (!messages_) messages_.reset(xercesc::XMLPlatformUtils::loadMsgSet(xercesc::XMLUni::fgValidityDomain));
  std::array<XMLCh, 2048> text;  // As long as the parser's.
  text[0] = 0;
  messages_->loadMsg(code, text.data(), text.size() - 1, first, second);
  return to_utf8(text.data());
}

}  // namespace daekit::parser
