// What the XML languages of recipes, behaviours and vocabularies share.
#pragma once

#include <fmt/core.h>

#include "bindings/bind.hpp"
#include "document/reading.hpp"
#include "schema/faults.hpp"
#include "xml/parser/grammar.hpp"
#include "xml/parser/revalidate.hpp"

namespace daekit::script {

[[nodiscard]] inline std::string_view no_namespace(const xml::Element&) { return {}; }

/// As `parse_for_reading`. There is no tree, and an error of `code`, unless the root has this name.
[[nodiscard]] inline ParsedFile parse_language(std::unique_ptr<SourceText> source, std::string_view root_name,
                                               const Code& code, const Context& context, Diagnostics& found) {
  ParsedFile file = parse_for_reading(std::move(source), context, found, {root_name, true});
  if (!file || file.root().is(root_name)) return file;
  found.push_back(
      make_diagnostic(Severity::error, code, xml::locate(file.root()),
                      fmt::format("the root element is <{}>, not <{}>", file.root().name(), root_name)));
  return {std::move(file.source)};
}

/// The elements of a tree, by the positions that typed objects have.
class ElementsByPosition {
 public:
  explicit ElementsByPosition(const xml::Element& root) : file_(root.tree().file) {
    xml::walk(root, [&](const xml::Element& element) {
      elements_.emplace(std::pair(element.line, element.column), &element);
      return true;
    });
  }

  /// With the path of the element that starts there, if one does.
  [[nodiscard]] Location locate(SourcePosition position) const {
    const auto found = elements_.find({position.line, position.column});
    if (found == elements_.end()) return {file_, position.line, position.column};
    return xml::locate_one_of_many(*found->second, located_++);
  }

 private:
  std::string file_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, const xml::Element*> elements_;
  mutable std::size_t located_ = 0;
};

[[nodiscard]] inline std::string explain(const SchemaFault& fault) {
  return "in <" + std::string(fault.element->name()) + ">: " + plain_words(fault);
}

/// The generated object for a valid element. Null, with an error of `code`, if that cannot be made.
template <class Typed>
[[nodiscard]] std::unique_ptr<const Typed> bind(const xml::Element& element,
                                                const xml::NamespaceOf& namespace_of, const Code& code,
                                                Reporter& reporter) {
  std::unique_ptr<const Typed> typed;
  const auto construct = [&](const xercesc::DOMElement& dom) { typed = std::make_unique<Typed>(dom); };
  if (const auto failure = from_tree(element, namespace_of, Binding::read_only, construct))
    reporter.add(code, *failure->element, failure->message);
  return typed;
}

}  // namespace daekit::script
