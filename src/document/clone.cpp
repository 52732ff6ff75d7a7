#include <daekit/document/clone.hpp>

#include "bindings/members.hpp"
#include "document/document_state.hpp"
#include "repair/repair.hpp"
#include "support/text.hpp"
#include "xml/version.hpp"

namespace daekit {

void detail::clone(Document& document, const xs::type& element,
                   const std::function<void(xercesc::DOMElement&)>& write,
                   const std::function<void(const xercesc::DOMElement&)>& read) {
  const std::vector<PathStep> path = path_to(element);
  if (element._root() != &document.root() || path.empty() || path.back().object != &element)
    throw std::invalid_argument("daekit::clone_element needs an element below the document's root");

  // What a reference means depends on the names of the elements around it.
  xml::Tree tree;
  xml::Element* parent = tree.root = &tree.create(tree.intern("COLLADA", collada_1_5_namespace));
  for (const PathStep& step : std::span(path).first(path.size() - 1)) parent = &parent->add_child(step.name);
  const Serialised written = to_tree(tree, collada_1_5_namespace, path.back().name, BulkLists::copy, write);
  parent->insert(*written.root);

  UniqueNames& issued = Document::State::of(document).cloned_ids;
  std::optional<BindFailure> failure = written.failure;
  if (!failure) {
    rename_all_ids(tree, [&](std::string_view id) {
      issued.reserve(id);
      std::string fresh = issued.claim(id);
      while (document.find(fresh)) fresh = issued.claim(id);
      return fresh;
    });
    failure = from_tree(
        *written.root, [](const xml::Element& part) { return part.full_name().uri; }, Binding::link, read);
  }
  if (failure)
    throw std::invalid_argument("daekit::clone_element cannot copy the element: " + failure->message);
}

}  // namespace daekit
