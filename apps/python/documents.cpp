// Documents, and their plain trees. Python changes neither, but for the numbers in a list, and makes new
// ones.
#include <daekit/document/attachments.hpp>
#include <daekit/document/editing.hpp>
#include <daekit/document/plain_tree.hpp>
#include <daekit/document/read.hpp>
#include <daekit/document/write.hpp>
#include <daekit/mapping/load.hpp>

#include "call.hpp"
#include "options.hpp"
#include "parts.hpp"
#include "scenes.hpp"

namespace daekit::python {
namespace {

/// A list whose length never changes, so that its views stay valid.
struct Numbers {
  std::shared_ptr<PlainNumbers> list;

  static Numbers copy_of(const py::object& array) {
    const std::string kind = text_from(array.attr("dtype").attr("kind"));
    return {std::make_shared<PlainNumbers>(kind == "u"   ? PlainNumbers(items_from<std::uint64_t>(array))
                                           : kind == "i" ? PlainNumbers(items_from<std::int64_t>(array))
                                                         : PlainNumbers(items_from<double>(array)))};
  }

  [[nodiscard]] py::object view() const {
    return std::visit([&](const auto& items) { return view_of(list, items.data(), {items.size()}, true); },
                      *list);
  }
};

/// An element and all below it.
struct Markup {
  std::shared_ptr<const PlainElement> element;

  /// The fields of a `Node`, but for its children.
  [[nodiscard]] py::tuple fields() const {
    py::dict attributes;
    for (const auto& [name, value] : element->attributes)
      attributes[py::make_tuple(to_text(name.local), to_text(name.uri))] = to_text(value);
    return py::make_tuple(to_text(element->name.local), to_text(element->name.uri), attributes,
                          to_text(element->text), to_text(element->tail),
                          element->numbers ? py::cast(Numbers{element->numbers}) : py::none());
  }

  [[nodiscard]] py::list children() const {
    return to_list(element->children, [](const auto& child) { return Markup{child}; });
  }
};

Markup to_markup(PlainElement element) { return {std::make_shared<PlainElement>(std::move(element))}; }

std::string prefix_for(const PlainName& name, const PlainElement& original) {
  for (const auto& [known, value] : original.attributes) {
    if (known.local == name.local && known.uri == name.uri) return known.prefix;
  }
  if (name.uri == "http://www.w3.org/XML/1998/namespace") return "xml";
  if (name.uri == "http://www.w3.org/2001/XMLSchema-instance") return "xsi";
  return name.uri.empty() ? "" : "a";
}

/// What a `Node` holds now. Its `source` gives the comments and prefixes, and the children if these are None.
Markup markup_of(const py::object& node, const py::object& children) {
  const py::object source = node.attr("source");
  PlainElement element = source.is_none() ? PlainElement() : *source.cast<Markup>().element;
  const std::string uri = text_from(node.attr("uri"));
  element.name = {text_from(node.attr("name")), uri, uri == element.name.uri ? element.name.prefix : ""};
  decltype(element.attributes) attributes;
  for (const auto& [key, value] : node.attr("attributes").cast<py::dict>()) {
    PlainName name{text_from(key[py::int_(0)]), text_from(key[py::int_(1)])};
    if (name.uri == "http://www.w3.org/2000/xmlns/") {
      std::erase_if(element.declarations, [&](const auto& old) { return old.first == name.local; });
      element.declarations.emplace_back(name.local, text_from(value));
    } else {
      name.prefix = prefix_for(name, element);
      attributes.emplace_back(std::move(name), text_from(value));
    }
  }
  element.attributes = std::move(attributes);
  element.text = text_from(node.attr("text"));
  element.tail = text_from(node.attr("tail"));
  element.numbers = node.attr("numbers").is_none() ? nullptr : node.attr("numbers").cast<Numbers>().list;
  if (!node.attr("is_original").cast<bool>()) element.position = {};
  if (!children.is_none()) {
    element.children.clear();
    for (const py::handle child : children) element.children.push_back(child.cast<Markup>().element);
  }
  return to_markup(std::move(element));
}

py::object to_object(Document document) { return py::cast(std::move(document)); }
py::object to_markup_object(PlainElement element) { return py::cast(to_markup(std::move(element))); }

/// The copy, once `edit` has changed it.
template <class Edit>
py::tuple edited(const Document& document, Edit edit) {
  return to_outcome(without_gil([&]() -> Result<Document> {
                      Document copy = document;
                      const Result<void> done = edit(copy);
                      copy.finish_editing();
                      return {done ? std::optional(std::move(copy)) : std::nullopt, done.diagnostics()};
                    }),
                    to_object);
}

py::tuple with_ids_renamed(const Document& document, const py::dict& ids) {
  std::map<std::string, std::string> new_ids;
  for (const auto& [from, to] : ids) new_ids.emplace(text_from(from), text_from(to));
  return edited(document, [&](Document& copy) { return rename_ids(copy, new_ids); });
}

py::tuple without_elements(const Document& document, const py::object& ids) {
  return edited(document, [names = texts_from(ids)](Document& copy) {
    std::vector<const xs::type*> elements;
    for (const std::string& id : names) {
      if (elements.emplace_back(copy.find(id)) == nullptr)
        return Result<void>(
            {{"unresolved-reference", Severity::error, "no element has the id '" + id + "'"}});
    }
    return remove_elements(copy, elements);
  });
}

void define_trees(py::module_& module) {
  py::class_<Numbers>(module, "Numbers").def(py::init(&Numbers::copy_of)).def("view", &Numbers::view);
  py::class_<Markup>(module, "Markup")
      .def(py::init(&markup_of))
      .def("fields", &Markup::fields)
      .def("children", &Markup::children)
      .def("position",
           [](const Markup& markup) {
             return py::make_tuple(markup.element->position.line, markup.element->position.column);
           })
      .def("content", [](const Markup& markup) { return to_text(content_to_xml(*markup.element)); });
  module.def("parse_content", [](const std::string& uri, const py::bytes& content) {
    return to_outcome(content_from_xml({"content", uri}, std::string_view(content)), to_markup_object);
  });
}

}  // namespace

void define_documents(py::module_& module) {
  define_trees(module);
  module.def("read_document", [](const Call& call, const py::tuple& source) {
    return to_outcome(
        without_gil([&, input = input_from(source)] { return read_document(input, call.read()); }),
        to_object);
  });
  py::class_<Document>(module, "Document")
      .def(py::init())
      .def_property_readonly("source_version", &Document::source_version)
      .def("markup",
           [](const Document& document) {
             return to_outcome(without_gil([&] { return to_plain_tree(document); }), to_markup_object);
           })
      .def("with_markup",
           [](const Document& document, const Call& call, const Markup& root) {
             return to_outcome(
                 without_gil([&] { return from_plain_tree(*root.element, document, call.read()); }),
                 to_object);
           })
      .def("with_attachments",
           [](Document document, const py::dict& files) {
             for (const auto& [path, bytes] : files) attach_file(document, text_from(path), text_from(bytes));
             return document;
           })
      .def("renamed", with_ids_renamed)
      .def("without", without_elements)
      .def("attachments",
           [](const Document& document) { return to_list(list_attachments(document), to_text); })
      .def("read_attachment",
           [](const Document& document, const py::object& path) {
             return to_outcome(read_attachment(document, text_from(path)),
                               [](const std::string& bytes) { return py::bytes(bytes); });
           })
      .def("validate",
           [](const Document& document, const Call& call, const py::dict& options) {
             return to_python(without_gil(
                 [&, how = validate_options_from(options, call.read())] { return validate(document, how); }));
           })
      .def("write",
           [](const Document& document, const Call& call, const std::string& path, const py::dict& options) {
             const WriteOptions how{.version = version_from(options)};
             return to_outcome(without_gil([&] { return write_document(document, path, how, call.read()); }));
           })
      .def("to_xml",
           [](const Document& document, const Call& call, const py::dict& options) {
             const WriteOptions how{.version = version_from(options)};
             return to_outcome(without_gil([&] { return to_xml(document, how, call.read()); }), to_text);
           })
      .def("load", [](const Document& document, const Call& call, const py::dict& options) {
        const LoadOptions how = load_options_from(options);
        return to_outcome(without_gil([&] { return load_scene(document, how, call.read()); }), share);
      });
}

}  // namespace daekit::python
