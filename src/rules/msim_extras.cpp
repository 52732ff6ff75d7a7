#include "rules/msim_extras.hpp"

#include <unordered_map>

#include "diagnostics/codes/reading.hpp"
#include "schema/faults.hpp"
#include "support/text.hpp"
#include "xml/parser/digest.hpp"
#include "xml/parser/grammar.hpp"
#include "xml/parser/revalidate.hpp"

namespace daekit {
namespace {

std::vector<MsimExtra> find_msim_extras(const xml::Tree& tree) {
  std::vector<MsimExtra> extras;
  xml::for_each_element(std::as_const(*tree.root), [&](const xml::Element& technique) {
    if (!technique.is("technique") || technique.attribute("profile") != "MSim") return;
    const xml::Element* extra = technique.parent();
    if (!extra || !extra->is("extra") || !extra->parent()) return;
    for (const xml::Element& element : technique.children()) {
      if (element.name().starts_with("msim_")) extras.push_back({extra->parent(), &element});
    }
  });
  return extras;
}

std::string explain(const SchemaFault& fault) {
  const std::string place = "in <" + std::string(fault.element->name()) + ">: ";
  if (fault.message.find("member types") == std::string::npos) return place + plain_words(fault);
  return place + quote(trim(fault.element->text())) + " is neither six numbers nor the name of a subframe";
}

}  // namespace

std::vector<MsimExtra> validate_msim_extras(const xml::Tree& tree) {
  std::vector<MsimExtra> extras = find_msim_extras(tree);
  if (extras.empty()) return extras;

  std::size_t earlier = 0;
  const auto add_fault = [&](MsimExtra& extra, Severity severity, const Code& code,
                             const xml::Element& element, std::string message) {
    extra.faults.push_back(
        make_diagnostic(severity, code, xml::locate_one_of_many(element, earlier++), std::move(message)));
  };

  const Grammar::Loan loan(msim_grammar());
  xercesc::XMLGrammarPool& grammar = loan.pool();
  std::vector<const xml::Element*> declared;
  for (MsimExtra& extra : extras) {
    extra.declared = declares(grammar, msim_namespace, extra.element->name());
    if (extra.declared) {
      declared.push_back(extra.element);
    } else {
      add_fault(extra, Severity::warning, codes::unknown_extra, *extra.element,
                "<" + std::string(extra.element->name()) + "> is not an MSim extra, and is ignored");
    }
  }
  if (digest_is_valid(declared, msim_namespace, grammar)) return extras;
  const auto faults = revalidate(
      declared, [](const xml::Element&) { return msim_namespace; }, grammar);
  if (faults.empty()) return extras;

  std::unordered_map<const xml::Element*, MsimExtra*> by_element;
  for (MsimExtra& extra : extras) by_element[extra.element] = &extra;
  for (const SchemaFault& fault : faults) {
    const xml::Element* top = fault.element;
    while (!by_element.contains(top)) top = top->parent();
    add_fault(*by_element[top], Severity::error, codes::invalid_extra, *fault.element, explain(fault));
  }
  return extras;
}

}  // namespace daekit
