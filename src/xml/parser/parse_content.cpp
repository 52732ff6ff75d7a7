#include "support/text.hpp"
#include "xml/parser/parse.hpp"
#include "xml/parser/tokenizer.hpp"
#include "xml/parser/tree_builder.hpp"

namespace daekit {
namespace {

BuiltTree parse_fragment(std::string_view text) {
  Tokenized tokens = tokenize(text, {.max_depth = SIZE_MAX});
  if (tokens.is_well_formed && tokens.refusal == Tokenized::Refusal::none) return {std::move(tokens.tree)};
  return build_tree(text, nullptr);
}

void append_wrapped(std::string& text, const ElementContent& given) {
  text += "<technique xmlns=\"";
  append_xml_attribute(text, given.default_uri);
  text.append("\">").append(given.content).append("</technique>");
}

void unwrap(xml::Element& wrapper, xml::Element& parent) {
  parent.append_text(wrapper.text());
  xml::walk(wrapper, [&](xml::Element& element) {
    element.line = parent.line;
    element.column = parent.column;
    return true;
  });
  for (const xml::Element& child : wrapper.children()) {
    parent.insert(parent.tree().copy(child));
    parent.last_child()->set_tail(child.tail());
  }
  const std::string& comments = wrapper.annotate().comments_at_end;
  if (!comments.empty()) parent.annotate().comments_at_end += comments;
}

}  // namespace

bool parse_content(std::string_view content, std::string_view default_uri, xml::Element& parent,
                   std::string& problem) {
  if (content.empty()) return true;
  std::string text;
  append_wrapped(text, {content, default_uri, &parent});
  const BuiltTree built = parse_fragment(text);
  if (built.syntax_error) {
    problem = built.syntax_error->message;
    return false;
  }
  unwrap(*built.tree->root, parent);
  return true;
}

bool parse_contents(std::span<const ElementContent> contents) {
  if (contents.empty()) return true;
  std::string text = "<all>";
  for (const ElementContent& given : contents) append_wrapped(text, given);
  const BuiltTree built = parse_fragment(text += "</all>");
  if (built.syntax_error) return false;
  std::vector<xml::Element*> wrappers;
  for (xml::Element& wrapper : built.tree->root->children()) wrappers.push_back(&wrapper);
  if (wrappers.size() != contents.size()) return false;  // One has closed its wrapper.
  for (std::size_t at = 0; at < contents.size(); ++at) unwrap(*wrappers[at], *contents[at].parent);
  return true;
}

}  // namespace daekit
