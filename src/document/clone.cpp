#include <daekit/document/clone.hpp>

#include "bindings/members.hpp"
#include "document/document_state.hpp"
#include "document/editing/fresh_ids.hpp"
#include "semantics/mentions.hpp"
#include "support/text.hpp"
#include "xml/version.hpp"

namespace daekit {
namespace {

void renew_ids(xml::Tree& copy, Document& document) {
  Document::State& state = Document::State::of(document);
  const Index index(copy, state.origin);
  const std::vector<Mention> mentions = MentionFinder(index).within(*copy.root);
  xml::for_each_element(*copy.root, [&](xml::Element& element) {
    if (const auto id = element.find_attribute("id"))
      element.set_attribute("id", editing::fresh_id(document, state.cloned_ids, *id));
  });
  respell(mentions, [](const Mention& mention) {
    return mention.named ? std::optional(mention.with_id(mention.named->attribute("id"))) : std::nullopt;
  });
}

}  // namespace

void detail::clone(Document& document, const xs::type& element,
                   const std::function<void(xercesc::DOMElement&)>& write,
                   const std::function<void(const xercesc::DOMElement&)>& read) {
  const std::vector<PathStep> path = path_to(element);
  if (!document.holds(element) || path.empty() || path.back().object != &element)
    throw std::invalid_argument("daekit::clone_element needs an element below the document's root");

  // What a reference means depends on the names of the elements around it.
  xml::Tree tree;
  xml::Element* parent = tree.root = &tree.create(tree.intern("COLLADA", collada_1_5_namespace));
  for (const PathStep& step : std::span(path).first(path.size() - 1)) parent = &parent->add_child(step.name);
  const Serialised written = to_tree(tree, collada_1_5_namespace, path.back().name, BulkLists::copy, write);
  parent->insert(*written.root);

  std::optional<BindFailure> failure = written.failure;
  if (!failure) {
    renew_ids(tree, document);
    failure = from_tree(*written.root, {}, Binding::link, read);
  }
  if (failure)
    throw std::invalid_argument("daekit::clone_element cannot copy the element: " + failure->message);
}

}  // namespace daekit
