#include "xml/parser/revalidate.hpp"

#include <unordered_map>
#include <xercesc/util/StringPool.hpp>
#include <xercesc/validators/common/Grammar.hpp>

#include "xml/parser/schema_loader.hpp"
#include "xml/parser/tree_builder.hpp"
#include "xml/parser/xerces.hpp"

namespace daekit {

std::vector<SchemaFault> revalidate(std::span<const xml::Element* const> roots,
                                    const xml::NamespaceOf& namespace_of, xercesc::XMLGrammarPool& pool,
                                    const SeeNormalised& see) {
  if (roots.empty()) return {};
  std::string text = R"(<b:batch xmlns:b="urn:daekit:batch">)";  // Declared by schema/batch.xsd.
  std::vector<const xml::Element*> originals{roots.front()};
  for (const xml::Element* root : roots) {
    xml::append_skeleton(text, *root, namespace_of);
    xml::walk(*root, [&](const xml::Element& element) {
      originals.push_back(&element);
      return true;
    });
  }
  text += "</b:batch>";

  BuiltTree built = build_tree(text, &pool);
  if (built.syntax_error)
    return {{originals[std::min(built.elements.size(), originals.size() - 1)], built.syntax_error->message}};
  for (std::size_t at = 1; see && at < built.elements.size(); ++at)
    see(*originals.at(at), *built.elements[at]);
  if (built.faults.empty()) return {};
  std::unordered_map<const xml::Element*, const xml::Element*> original_of;
  for (std::size_t at = 0; at < built.elements.size(); ++at)
    original_of[built.elements[at]] = originals.at(at);
  for (SchemaFault& fault : built.faults) fault.element = original_of.at(fault.element);
  return std::move(built.faults);
}

bool declares(xercesc::XMLGrammarPool& pool, std::string_view uri, std::string_view name) {
  const WideString wide_uri = widen(uri);
  const WideString wide_name = widen(name);
  const xercesc::Grammar* grammar = with_bad_alloc([&] { return find_grammar(pool, uri); });
  return grammar && grammar->getElemDecl(pool.getURIStringPool()->getId(wide_uri.c_str()), wide_name.c_str(),
                                         wide_name.c_str(), xercesc::Grammar::TOP_LEVEL_SCOPE);
}

}  // namespace daekit
