#include "xml/parser/simple_types.hpp"

#include <xercesc/validators/datatype/ListDatatypeValidator.hpp>
#include <xercesc/validators/datatype/UnionDatatypeValidator.hpp>
#include <xercesc/validators/schema/SchemaSymbols.hpp>

#include "support/numbers.hpp"
#include "support/saturating.hpp"
#include "xml/parser/xerces.hpp"

namespace daekit::parser {
namespace {

using xercesc::DatatypeValidator;

PlainReader reader_of_built_in(std::string_view name) {
  if (name == "double" || name == "float") return plain_real;
  if (name == "unsignedLong" || name == "nonNegativeInteger" || name == "long") return plain_whole_number;
  if (name == "NCName" || name == "Name" || name == "NMTOKEN") return plain_name;
  if (name == "string" || name == "token") return plain_word;
  return name == "anyURI" ? plain_local_uri : nullptr;
}

PlainReader reader_of_pattern(std::string_view pattern) {
  if (pattern == "(#(.*))") return plain_fragment;
  const bool is_sidref =
      pattern ==
      R"((([\i-[:]][\c-[:]]*)|.)(/[\i-[:\.]][\c-[:]]*)+((\.[\i-[:]][\c-[:]]*)|(\([0-9]+\)){1,2})?)";
  return is_sidref ? plain_sid_path : nullptr;
}

/// Narrows `form` by the facets of one step of derivation. False if there is one that it cannot express.
bool apply_facets(const DatatypeValidator& type, PlainForm& form) {
  if (type.getEnumString()) return false;
  if (!type.getFacets()) return true;
  for (xercesc::RefHashTableOfEnumerator<xercesc::KVStringPair> all(type.getFacets());
       all.hasMoreElements();) {
    const xercesc::KVStringPair& facet = all.nextElement();
    const std::string name = to_utf8(facet.getKey());
    const std::string value = to_utf8(facet.getValue());
    const std::optional<std::uint64_t> length = parse_number<std::uint64_t>(value);
    if (name == "pattern" && type.getType() == DatatypeValidator::String && !form.read) {
      form.read = reader_of_pattern(value);
      if (!form.read) return false;
    } else if (type.getType() == DatatypeValidator::List && length && name.ends_with("ength")) {
      if (name != "maxLength") form.shortest = std::max(form.shortest, saturating_size(*length));
      if (name != "minLength") form.longest = std::min(form.longest, saturating_size(*length));
    } else if (name != "whiteSpace") {
      return false;
    }
  }
  return true;
}

/// Follows a type down to the built-in one that it restricts or lists.
PlainForm plain_form_of(const DatatypeValidator& derived) {
  PlainForm form{.is_list = derived.getType() == DatatypeValidator::List};
  for (const DatatypeValidator* type = &derived; type; type = type->getBaseValidator()) {
    if (xercesc::XMLString::equals(type->getTypeUri(), xercesc::SchemaSymbols::fgURI_SCHEMAFORSCHEMA)) {
      const std::string name = to_utf8(type->getTypeLocalName());
      if (form.read) return name == "string" && !form.is_list ? form : PlainForm{};
      form.read = reader_of_built_in(name);
      return form;
    }
    if (type->getType() == DatatypeValidator::Union || !apply_facets(*type, form)) break;
  }
  return {};
}

/// What the first member of a union accepts, the union does.
const DatatypeValidator& deciding_type(const DatatypeValidator& type) {
  const auto* members = dynamic_cast<const xercesc::UnionDatatypeValidator*>(&type);
  return members && !type.getBaseValidator() ? *members->getMemberTypeValidators()->elementAt(0) : type;
}

/// Whether a type, its items or one of its members is of one of these kinds.
bool involves(const DatatypeValidator& type, std::initializer_list<DatatypeValidator::ValidatorType> kinds) {
  if (type.getType() == DatatypeValidator::List)
    return involves(*static_cast<const xercesc::ListDatatypeValidator&>(type).getItemTypeDTV(), kinds);
  if (type.getType() != DatatypeValidator::Union) return std::ranges::count(kinds, type.getType()) > 0;
  const auto& members = *static_cast<const xercesc::UnionDatatypeValidator&>(type).getMemberTypeValidators();
  for (XMLSize_t at = 0; at < members.size(); ++at) {
    if (involves(*members.elementAt(at), kinds)) return true;
  }
  return false;
}

}  // namespace

bool PlainForm::holds(std::string_view value) const {
  if (!read || value.empty()) return read && is_list && shortest == 0;
  const char* at = value.data();
  const char* const end = at + value.size();
  for (std::size_t count = 1; at != end && *at != ' ' && (at = read(at, end)) != nullptr; ++count, ++at) {
    if (at == end) return count >= shortest && count <= longest;
    if (*at != ' ' || !is_list) break;
  }
  return false;
}

SimpleType::SimpleType(DatatypeValidator& validator, xercesc::ValidationContext& ids)
    : validator_(validator),
      ids_(ids),
      plain_(plain_form_of(deciding_type(validator))),
      can_be_judged_(!involves(
          validator, {DatatypeValidator::QName, DatatypeValidator::NOTATION, DatatypeValidator::ENTITY})),
      is_identifying_(involves(validator, {DatatypeValidator::ID, DatatypeValidator::IDREF})) {}

std::optional<std::string> SimpleType::normalised(std::string_view value) const {
  const short rule = validator_.getWSFacet();
  if (rule == DatatypeValidator::PRESERVE || xml::is_collapsed(value)) return std::nullopt;
  if (rule == DatatypeValidator::COLLAPSE) return xml::collapse(value);
  std::string replaced(value);
  std::ranges::replace_if(replaced, is_xml_space, ' ');
  return replaced;
}

std::string_view SimpleType::fault_in(std::string_view value) {
  if (plain_.holds(value)) return {};
  std::string* fault = &last_fault_;
  if (!is_identifying_) {
    const auto [known, is_new] = faults_.try_emplace(std::string(value));
    fault = &known->second;
    if (!is_new) return *fault;
  }
  try {
    validator_.validate(widen(value).c_str(), &ids_);
    return {};
  } catch (const xercesc::XMLException& problem) {
    return *fault = to_utf8(problem.getMessage());
  }
}

}  // namespace daekit::parser
