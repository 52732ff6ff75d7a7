#include "bindings/wildcard_prints.hpp"

#include <map>
#include <xercesc/dom/DOMElement.hpp>
#include <xercesc/dom/DOMNamedNodeMap.hpp>
#include <xsd/cxx/tree/containers-wildcard.hxx>

#include "xml/parser/xerces.hpp"

namespace daekit {

std::vector<WildcardPrint> prints_of(const Member& wildcard) {
  std::vector<WildcardPrint> prints;
  for (const xercesc::DOMElement& element :
       *static_cast<const xsd::cxx::tree::element_sequence*>(wildcard.address)) {
    WildcardPrint print{to_utf8(element.getNodeName()), to_utf8(element.getTextContent())};
    const xercesc::DOMNamedNodeMap& attributes = *element.getAttributes();
    for (XMLSize_t at = 0; at < attributes.getLength(); ++at)
      print.content += '\0' + to_utf8(attributes.item(at)->getNodeValue());
    prints.push_back(std::move(print));
  }
  return prints;
}

std::vector<std::optional<std::size_t>> recorded_places(std::vector<WildcardPrint> recorded,
                                                        std::vector<WildcardPrint> now) {
  std::vector<std::optional<std::size_t>> places(now.size());
  std::vector<bool> taken(recorded.size());
  const auto match = [&] {
    std::multimap<WildcardPrint, std::size_t> free;
    for (std::size_t at = 0; at < recorded.size(); ++at) {
      if (!taken[at]) free.emplace(recorded[at], at);
    }
    for (std::size_t at = 0; at < now.size(); ++at) {
      const auto [first, end] = free.equal_range(now[at]);
      if (places[at] || first == end) continue;
      places[at] = first->second;
      taken[first->second] = true;
      free.erase(first);
    }
  };
  match();
  for (auto* prints : {&recorded, &now}) {
    for (WildcardPrint& print : *prints) print.content.clear();
  }
  match();
  return places;
}

}  // namespace daekit
