#include <daekit/document/plain_tree.hpp>

#include "diagnostics/codes/reading.hpp"
#include "document/binding.hpp"
#include "document/document_state.hpp"
#include "document/write.hpp"
#include "xml/numbers.hpp"
#include "xml/parser/parse.hpp"
#include "xml/serialise.hpp"

namespace daekit {
namespace {

PlainName plain_name_of(const xml::Name& name) {
  return {std::string(name.local), std::string(name.uri), std::string(name.prefix)};
}

/// Takes the numbers out of the tree.
PlainElement plain_copy_of(xml::Element& root) {
  PlainElement top;
  std::vector<std::pair<const xml::Element*, PlainElement*>> open;
  xml::walk(root, [&](xml::Element& from) {
    while (!open.empty() && open.back().first != from.parent()) open.pop_back();
    const std::shared_ptr<PlainElement> child = open.empty() ? nullptr : std::make_shared<PlainElement>();
    if (child) open.back().second->children.push_back(child);
    PlainElement& to = *open.emplace_back(&from, child ? child.get() : &top).second;
    to.name = plain_name_of(from.full_name());
    for (const xml::Attribute& attribute : from.attributes())
      to.attributes.emplace_back(plain_name_of(*attribute.name), attribute.value);
    to.text = from.text();
    to.tail = from.tail();
    to.position = {from.line, from.column};
    if (from.numbers()) to.numbers = std::make_shared<PlainNumbers>(std::move(*from.numbers()));
    if (const xml::Annotations* annotations = from.annotations()) {
      for (const auto& [prefix, uri] : annotations->declarations) to.declarations.emplace_back(prefix, uri);
      to.comments_before = annotations->comments_before;
      to.comments_at_end = annotations->comments_at_end;
    }
    return true;
  });
  return top;
}

/// Without the children.
xml::Element& light_element_of(const PlainElement& from, xml::Tree& tree) {
  const auto intern = [&](const PlainName& name) { return tree.intern(name.local, name.uri, name.prefix); };
  xml::Element& to = tree.create(intern(from.name));
  for (const auto& [name, value] : from.attributes) to.set_attribute(intern(name), value);
  if (!from.numbers) {
    to.set_text(from.text);
  } else if (xml::bulk_list_kind(from.name.local) != xml::ListKind::none) {
    to.set_numbers(*from.numbers);
  } else {
    std::string text;
    xml::append_content(text, *from.numbers);
    to.set_text(text);
  }
  to.set_tail(from.tail);
  to.line = from.position.line;
  to.column = from.position.column;
  for (const auto& [prefix, uri] : from.declarations)
    to.annotate().declarations.push_back({tree.store(prefix), tree.store(uri)});
  if (!from.comments_before.empty()) to.annotate().comments_before = from.comments_before;
  if (!from.comments_at_end.empty()) to.annotate().comments_at_end = from.comments_at_end;
  return to;
}

/// Sets the root of `tree`, and returns how many levels that has.
std::size_t copy_into(xml::Tree& tree, const PlainElement& root) {
  tree.root = &light_element_of(root, tree);
  std::size_t levels = 0;
  using Pending = std::tuple<const PlainElement*, xml::Element*, std::size_t>;
  for (std::vector<Pending> pending{{&root, tree.root, 1}}; !pending.empty();) {
    const auto [from, to, level] = pending.back();
    pending.pop_back();
    levels = std::max(levels, level);
    for (const std::shared_ptr<const PlainElement>& child : from->children) {
      to->insert(light_element_of(*child, tree));
      pending.emplace_back(child.get(), to->last_child(), level + 1);
    }
  }
  return levels;
}

}  // namespace

Result<PlainElement> to_plain_tree(const Document& document) {
  Reporter reporter;
  const std::unique_ptr<xml::Tree> tree = mirror(document, BulkLists::copy, reporter);
  return reporter.result(plain_copy_of(*tree->root));
}

Result<Document> from_plain_tree(const PlainElement& root, const Document& original,
                                 const ReadOptions& read) {
  const Context context(state_of(original).options_for(read));
  xml::Tree tree;
  tree.file = state_of(original).origin.name;
  return unless_cancelled(tree.file, [&]() -> Result<Document> {
    Reporter reporter;
    if (copy_into(tree, root) > deepest_nesting) {
      reporter.add(codes::too_deep, *tree.root,
                   "the elements are nested more than " + std::to_string(deepest_nesting) + " deep");
    } else if (root.name.local != "COLLADA" || root.name.uri != collada_1_5_namespace) {
      reporter.add(codes::not_collada, *tree.root, "the root is not the <COLLADA> of version 1.5");
    } else if (!is_plainly_valid(tree, Schema::collada_1_5)) {
      reporter.append(schema_faults_of(tree, Schema::collada_1_5, xml::outline_of(tree).markup, context));
    }
    if (reporter.has_errors()) return {std::nullopt, reporter.take()};
    std::unique_ptr<Document::State> state = state_of(original).without_root();
    state->root = bind_and_take_lists(
        tree, [] {}, 1, context, reporter);
    return reporter.result(Document::State::wrap(std::move(state)));
  });
}

std::string content_to_xml(const PlainElement& element) {
  xml::Tree tree;
  copy_into(tree, element);
  return xml::serialise_content(*tree.root, element.name.uri);
}

Result<PlainElement> content_from_xml(const PlainName& name, std::string_view content) {
  xml::Tree tree;
  tree.root = &light_element_of({name}, tree);
  Reporter reporter;
  if (std::string problem; !parse_content(content, name.uri, *tree.root, problem))
    reporter.add(codes::not_well_formed, *tree.root, "the content is not well-formed XML: " + problem);
  return reporter.result(plain_copy_of(*tree.root));
}

}  // namespace daekit
