#include "xml/serialise.hpp"

#include <algorithm>

#include "support/text.hpp"
#include "xml/namespaces.hpp"
#include "xml/numbers.hpp"

namespace daekit::xml {
namespace {

std::optional<NumberSpan> list_in(const Element& element) {
  if (element.numbers())
    return std::visit([](const auto& values) { return NumberSpan(std::span(values)); }, *element.numbers());
  if (bulk_list_kind(element.name()) == ListKind::none) return std::nullopt;
  const auto found = element.tree().borrowed_lists.find(&element);
  return found == element.tree().borrowed_lists.end() ? std::nullopt : std::optional(found->second);
}

/// Readers of COLLADA 1.4 take all the text in an `<init_from>` for the path, white space included.
bool is_image_path(const Element& element) { return element.is("init_from") && element.child("ref"); }

class Serialiser {
 public:
  Serialiser(std::string& out, std::string_view default_uri) : out_(out), scope_(default_uri) {}

  bool indented = false;
  const NamespaceOf* skeleton_namespace = nullptr;  ///< If set, comments and numbers are left out too.
  std::vector<Outline::Gap>* gaps = nullptr;        ///< If set, numbers are noted here, and not written.

  void write(const Element& root) {
    walk(root, [&](const Element& element) {
      while (!open_.empty() && open_.back().element != element.parent()) close();
      open(element);
      return true;
    });
    while (!open_.empty()) close();
  }

 private:
  struct Open {
    const Element* element;
    std::string_view prefix;

    bool indents_children;
    bool has_end_tag;
  };

  [[nodiscard]] bool indents_here() const { return open_.empty() ? indented : open_.back().indents_children; }

  void start_line() {
    if (!out_.empty()) out_.append(1, '\n').append(2 * std::min<std::size_t>(open_.size(), 40), ' ');
  }

  void write_comments(std::string_view comments, bool on_own_line) {
    if (comments.empty() || skeleton_namespace) return;
    if (on_own_line) start_line();
    out_ += comments;
  }

  void write_name(std::string_view prefix, std::string_view local) {
    if (!prefix.empty()) out_.append(prefix).append(":");
    out_ += local;
  }

  void write_attribute(std::string_view prefix, std::string_view local, std::string_view value) {
    out_ += ' ';
    write_name(prefix, local);
    out_ += "=\"";
    append_xml_attribute(out_, value);
    out_ += '"';
  }

  void open(const Element& element) {
    const bool on_own_line = indents_here();
    const Annotations* annotations = element.annotations();
    if (annotations) write_comments(annotations->comments_before, on_own_line);
    if (on_own_line) start_line();

    const Name& name = element.full_name();
    const std::string_view uri = skeleton_namespace ? (*skeleton_namespace)(element) : name.uri;
    const std::string_view prefix = uri.empty() || uri != name.uri ? "" : name.prefix;
    const std::optional<NumberSpan> numbers = skeleton_namespace ? std::nullopt : list_in(element);
    const bool has_end_tag = element.first_child() || !element.text().empty() || numbers ||
                             (annotations && !annotations->comments_at_end.empty());
    const bool indents_children = on_own_line && element.first_child() && element.text().empty() &&
                                  !has_open_content(element) && !is_image_path(element);
    open_.push_back({&element, prefix, indents_children, has_end_tag});

    out_ += '<';
    write_name(prefix, element.name());
    scope_.open(element, prefix, uri,
                [&](std::string_view own, std::string_view local, std::string_view value) {
                  write_attribute(own, local, value);
                });
    out_ += has_end_tag ? ">" : "/>";
    append_xml_text(out_, element.text());
    if (numbers && gaps) {
      gaps->push_back({out_.size(), *numbers});
    } else if (numbers) {
      std::visit([&](auto values) { append_numbers(out_, values); }, *numbers);
    }
  }

  void close() {
    const Open top = open_.back();
    if (top.element->annotations())
      write_comments(top.element->annotations()->comments_at_end, top.indents_children);
    open_.pop_back();
    if (top.indents_children) start_line();
    if (top.has_end_tag) {
      out_ += "</";
      write_name(top.prefix, top.element->name());
      out_ += '>';
    }
    scope_.close();
    if (!open_.empty()) append_xml_text(out_, top.element->tail());
  }

  std::string& out_;
  std::vector<Open> open_;
  NamespaceScope scope_;
};

/// With `gaps`, the lists of numbers are noted there, and not written.
std::string document_text(const Tree& tree, std::vector<Outline::Gap>* gaps) {
  std::string out = R"(<?xml version="1.0" encoding="UTF-8"?>)";
  Serialiser serialiser(out, "");
  serialiser.indented = true;
  serialiser.gaps = gaps;
  serialiser.write(*tree.root);
  out += '\n';
  if (!tree.comments_after_root.empty()) out.append(tree.comments_after_root).append("\n");
  return out;
}

}  // namespace

Outline outline_of(const Tree& tree) {
  Outline outline;
  outline.markup = document_text(tree, &outline.gaps);
  return outline;
}

std::string serialise(const Tree& tree) { return document_text(tree, nullptr); }

std::string serialise(const Element& element) {
  std::string out;
  Serialiser serialiser(out, "");
  serialiser.indented = true;
  serialiser.write(element);
  out += '\n';
  return out;
}

std::string serialise_content(const Element& element, std::string_view default_uri) {
  std::string out;
  append_xml_text(out, content_of(element));
  Serialiser serialiser(out, default_uri);
  for (const Element& child : element.children()) {
    serialiser.write(child);
    append_xml_text(out, child.tail());
  }
  if (element.annotations()) out += element.annotations()->comments_at_end;
  return out;
}

void append_skeleton(std::string& out, const Element& element, const NamespaceOf& namespace_of) {
  Serialiser serialiser(out, "");
  serialiser.skeleton_namespace = &namespace_of;
  serialiser.write(element);
}

}  // namespace daekit::xml
