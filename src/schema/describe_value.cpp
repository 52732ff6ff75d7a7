#include "schema/describe_value.hpp"

#include <utf8cpp/utf8.h>

#include <xercesc/internal/ValidationContextImpl.hpp>
#include <xercesc/validators/schema/SchemaGrammar.hpp>
#include <xercesc/validators/schema/SchemaSymbols.hpp>

#include "schema/faults.hpp"
#include "xml/characters.hpp"
#include "xml/parser/simple_types.hpp"
#include "xml/parser/xerces.hpp"

namespace daekit::schema {
namespace {

using xercesc::SchemaSymbols;
using xercesc::XSSimpleTypeDefinition;

ValueKind kind_of(XSSimpleTypeDefinition& type) {
  for (const auto& [base, kind] :
       {std::pair(SchemaSymbols::fgDT_BOOLEAN + 0, ValueKind::boolean),
        std::pair(SchemaSymbols::fgDT_NONNEGATIVEINTEGER + 0, ValueKind::unsigned_integer),
        std::pair(SchemaSymbols::fgDT_INTEGER + 0, ValueKind::integer),
        std::pair(SchemaSymbols::fgDT_DECIMAL + 0, ValueKind::decimal),
        std::pair(SchemaSymbols::fgDT_DOUBLE + 0, ValueKind::real),
        std::pair(SchemaSymbols::fgDT_FLOAT + 0, ValueKind::real)}) {
    if (type.derivedFrom(SchemaSymbols::fgURI_SCHEMAFORSCHEMA, base)) return kind;
  }
  return ValueKind::text;
}

/// Each pool of a grammar has validators of its own, under the same names.
xercesc::DatatypeValidator* validator_named(xercesc::XMLGrammarPool& pool, const WideString& name) {
  for (auto all = pool.getGrammarEnumerator(); all.hasMoreElements();) {
    auto* grammar = dynamic_cast<xercesc::SchemaGrammar*>(&all.nextElement());
    auto* found = grammar ? grammar->getDatatypeRegistry()->getDatatypeValidator(name.c_str()) : nullptr;
    if (found) return found;
  }
  return nullptr;
}

bool is_xml_text(std::string_view text) {
  if (!utf8::is_valid(text)) return false;
  for (auto at = text.begin(); at != text.end();) {
    if (!xml::is_character(utf8::unchecked::next(at))) return false;
  }
  return true;
}

std::string fault_of_value(const Grammar& grammar, const WideString& type_name, std::string_view text) {
  if (!is_xml_text(text)) return "it has a character that XML cannot hold";
  const Grammar::Loan loan(grammar);
  xercesc::DatatypeValidator* validator = validator_named(loan.pool(), type_name);
  if (!validator) throw std::logic_error("daekit: the grammar lacks the type " + to_utf8(type_name.c_str()));
  xercesc::ValidationContextImpl ids;
  parser::SimpleType type(*validator, ids);
  if (!type.can_be_judged()) return {};
  const std::string_view fault = type.fault_in(type.normalised(text).value_or(std::string(text)));
  return fault.empty() ? "" : plain_words(fault);
}

}  // namespace

ValueDescription describe_value(XSSimpleTypeDefinition& type, const std::shared_ptr<const Grammar>& grammar) {
  const bool is_list = type.getVariety() == XSSimpleTypeDefinition::VARIETY_LIST;
  XSSimpleTypeDefinition& item = is_list && type.getItemType() ? *type.getItemType() : type;
  const xercesc::DatatypeValidator& validator = *type.getDatatypeValidator();
  ValueDescription value{kind_of(item), is_list,
                         !is_list && validator.getWSFacet() != xercesc::DatatypeValidator::COLLAPSE};
  xercesc::StringList* choices = item.getLexicalEnumeration();
  for (XMLSize_t at = 0; choices && at < choices->size(); ++at)
    value.choices.push_back(to_utf8(choices->elementAt(at)));
  const bool is_built_in =
      xercesc::XMLString::equals(validator.getTypeUri(), SchemaSymbols::fgURI_SCHEMAFORSCHEMA);
  const WideString name =
      (is_built_in ? WideString() : validator.getTypeUri() + widen(",")) + validator.getTypeLocalName();
  value.fault_in = [grammar, name](std::string_view text) {
    return with_bad_alloc([&] { return fault_of_value(*grammar, name, text); });
  };
  return value;
}

}  // namespace daekit::schema
