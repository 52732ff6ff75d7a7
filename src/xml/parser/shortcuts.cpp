#include "xml/parser/shortcuts.hpp"

#include <optional>
#include <unordered_map>
#include <xercesc/validators/datatype/UnionDatatypeValidator.hpp>
#include <xercesc/validators/schema/SchemaGrammar.hpp>
#include <xercesc/validators/schema/SchemaSymbols.hpp>

#include "support/numbers.hpp"
#include "xml/parser/plain_values.hpp"
#include "xml/parser/xerces.hpp"

namespace daekit {
namespace {

using xercesc::DatatypeValidator;

/// The plain values of a type: single items, or lists of `shortest` to `longest` of them.
struct PlainForm {
  parser::PlainReader read = nullptr;
  bool is_list = false;
  std::size_t shortest = 0;
  std::size_t longest = SIZE_MAX;

  [[nodiscard]] bool holds(const XMLCh* at) const {
    if (*at == 0) return is_list && shortest == 0;
    for (std::size_t count = 1; (at = read(at)) != nullptr; ++count, ++at) {
      if (*at == 0) return count >= shortest && count <= longest;
      if (*at != ' ' || !is_list) break;
    }
    return false;
  }
};

parser::PlainReader reader_of_built_in(std::string_view name) {
  if (name == "double" || name == "float") return parser::plain_real;
  if (name == "unsignedLong" || name == "nonNegativeInteger" || name == "long")
    return parser::plain_whole_number;
  if (name == "NCName" || name == "Name" || name == "NMTOKEN") return parser::plain_name;
  return name == "anyURI" ? parser::plain_local_uri : nullptr;
}

parser::PlainReader reader_of_pattern(std::string_view pattern) {
  if (pattern == "(#(.*))") return parser::plain_fragment;
  const bool is_sidref =
      pattern ==
      R"((([\i-[:]][\c-[:]]*)|.)(/[\i-[:\.]][\c-[:]]*)+((\.[\i-[:]][\c-[:]]*)|(\([0-9]+\)){1,2})?)";
  return is_sidref ? parser::plain_sid_path : nullptr;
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
      if (name != "maxLength") form.shortest = std::max<std::size_t>(form.shortest, *length);
      if (name != "minLength") form.longest = std::min<std::size_t>(form.longest, *length);
    } else if (name != "whiteSpace") {
      return false;
    }
  }
  return true;
}

/// Follows a type down to the built-in one that it restricts or lists.
std::optional<PlainForm> plain_form_of(const DatatypeValidator& derived) {
  PlainForm form{.is_list = derived.getType() == DatatypeValidator::List};
  for (const DatatypeValidator* type = &derived; type; type = type->getBaseValidator()) {
    if (xercesc::XMLString::equals(type->getTypeUri(), xercesc::SchemaSymbols::fgURI_SCHEMAFORSCHEMA)) {
      const std::string name = to_utf8(type->getTypeLocalName());
      if (form.read) return name == "string" && !form.is_list ? std::optional(form) : std::nullopt;
      form.read = reader_of_built_in(name);
      return form.read ? std::optional(form) : std::nullopt;
    }
    if (type->getType() == DatatypeValidator::Union || !apply_facets(*type, form)) break;
  }
  return std::nullopt;
}

/// What the first member of a union accepts, the union does.
const DatatypeValidator& deciding_type(const DatatypeValidator& type) {
  const auto* members = dynamic_cast<const xercesc::UnionDatatypeValidator*>(&type);
  return members && !type.getBaseValidator() ? *members->getMemberTypeValidators()->elementAt(0) : type;
}

class Shortcut : public DatatypeValidator {
 public:
  Shortcut(DatatypeValidator& full, const PlainForm& form)
      : DatatypeValidator(&full, nullptr, full.getFinalSet(), UnKnown), full_(full), form_(form) {
    setWhiteSpace(full.getWSFacet());
  }

  void validate(const XMLCh* value, xercesc::ValidationContext* context,
                xercesc::MemoryManager* memory) override {
    if (!value || !form_.holds(value)) full_.validate(value, context, memory);
  }
  int compare(const XMLCh* a, const XMLCh* b, xercesc::MemoryManager* memory) override {
    return full_.compare(a, b, memory);
  }
  const XMLCh* getCanonicalRepresentation(const XMLCh* value, xercesc::MemoryManager* memory,
                                          bool check) const override {
    return full_.getCanonicalRepresentation(value, memory, check);
  }
  [[nodiscard]] const xercesc::RefArrayVectorOf<XMLCh>* getEnumString() const override { return nullptr; }
  DatatypeValidator* newInstance(xercesc::RefHashTableOf<xercesc::KVStringPair>* facets,
                                 xercesc::RefArrayVectorOf<XMLCh>* choices, int final_set,
                                 xercesc::MemoryManager* memory) override {
    return full_.newInstance(facets, choices, final_set, memory);
  }

 private:
  DatatypeValidator& full_;
  PlainForm form_;
};

class ShortcutFitter {
 public:
  std::vector<std::unique_ptr<DatatypeValidator>> made;

  void fit_grammar(xercesc::SchemaGrammar& grammar) {
    for (auto elements = grammar.getElemEnumerator(); elements.hasMoreElements();)
      fit(elements.nextElement());
    if (!grammar.getComplexTypeRegistry()) return;
    for (xercesc::RefHashTableOfEnumerator<xercesc::ComplexTypeInfo> types(grammar.getComplexTypeRegistry());
         types.hasMoreElements();) {
      xercesc::ComplexTypeInfo& type = types.nextElement();
      fit(type);
      if (!type.hasAttDefs()) continue;
      xercesc::XMLAttDefList& attributes = type.getAttDefList();
      for (XMLSize_t at = 0; at < attributes.getAttDefCount(); ++at)
        fit(static_cast<xercesc::SchemaAttDef&>(attributes.getAttDef(at)));
    }
  }

 private:
  /// Xerces compares validators by address, so a type gets one shortcut for all its uses.
  template <class Declaration>
  void fit(Declaration& declaration) {
    DatatypeValidator* full = declaration.getDatatypeValidator();
    if (!full || full->getType() == DatatypeValidator::UnKnown) return;
    const auto [chosen, is_new] = chosen_.try_emplace(full, full);
    if (const auto form = is_new ? plain_form_of(deciding_type(*full)) : std::nullopt)
      chosen->second = made.emplace_back(std::make_unique<Shortcut>(*full, *form)).get();
    declaration.setDatatypeValidator(chosen->second);
  }

  std::unordered_map<const DatatypeValidator*, DatatypeValidator*> chosen_;
};

}  // namespace

std::vector<std::unique_ptr<xercesc::DatatypeValidator>> add_shortcuts(xercesc::XMLGrammarPool& pool) {
  ShortcutFitter fitter;
  for (auto grammars = pool.getGrammarEnumerator(); grammars.hasMoreElements();) {
    if (auto* schema = dynamic_cast<xercesc::SchemaGrammar*>(&grammars.nextElement()))
      fitter.fit_grammar(*schema);
  }
  return std::move(fitter.made);
}

}  // namespace daekit
