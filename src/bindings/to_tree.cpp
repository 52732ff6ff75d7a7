#include <unordered_map>
#include <xercesc/dom/DOM.hpp>
#include <xercesc/util/OutOfMemoryException.hpp>

#include "bindings/bind.hpp"
#include "bindings/dom_sinks.hpp"
#include "bindings/hooks.hpp"
#include "xml/numbers.hpp"
#include "xml/parser/parse.hpp"
#include "xml/prefixes.hpp"

namespace daekit {
namespace {

using Serialise = std::function<void(xercesc::DOMElement&)>;

/// Gives the elements of a tree what the typed objects keep out of the DOM.
class TreeWriter : public WriteHooks {
 public:
  TreeWriter(xml::Tree& tree, BulkLists lists) : tree_(tree), lists_(lists) {}

  /// Throws a DOMException if `serialise` needs more of the DOM than the sinks have.
  Serialised write_directly(const xml::Name* name, const Serialise& serialise) {
    std::pmr::monotonic_buffer_resource store;
    ElementSink root(tree_.create(name), store);
    serialise(root);
    return finish(root.element);
  }

  /// For wildcards, prefixes and hand-written serialisers.
  Serialised write_through_xerces(const xml::Name* name, const Serialise& serialise) {
    const xs::dom::unique_ptr<xercesc::DOMDocument> document(
        xercesc::DOMImplementation::getImplementation()->createDocument());
    document->setStrictErrorChecking(false);  // The text is validated in the end.
    const WideString uri = widen(name->uri);
    xercesc::DOMElement* root =
        document->createElementNS(uri.empty() ? nullptr : uri.c_str(), widen(name->local).c_str());
    document->appendChild(root);
    if (!uri.empty())
      root->setAttributeNS(xercesc::XMLUni::fgXMLNSURIName, xercesc::XMLUni::fgXMLNSString, uri.c_str());
    serialise(*root);
    return finish(copy(*root));
  }

  void note(const xercesc::DOMElement& dom, const xs::type& object) override {
    xml::Element& element = element_for(dom);
    if (element.bound) return;
    element.bound = &object;
    element.line = object.source_position().line;
    element.column = object.source_position().column;
  }

  void numbers(const xercesc::DOMElement& dom, NumberSpan values) override {
    std::visit([&](auto items) { set_numbers(element_for(dom), items); }, values);
  }

  void open_content(const xercesc::DOMElement& dom, const std::string& content) override {
    xml::Element& element = element_for(dom);
    contents_.push_back({content, element.is("math") ? mathml_namespace : collada_1_5_namespace, &element});
  }

 private:
  template <class T>
  void set_numbers(xml::Element& element, std::span<const T> values) {
    if (xml::bulk_list_kind(element.name()) == xml::ListKind::none) {
      text_.clear();
      append_numbers(text_, values);
      element.set_text(text_);
    } else if (lists_ == BulkLists::copy) {
      element.set_numbers(std::vector<T>(values.begin(), values.end()));
    } else if (lists_ == BulkLists::borrow) {
      tree_.borrowed_lists.emplace(&element, values);
    }
  }

  Serialised finish(xml::Element& root) {
    Serialised result{&root};
    if (parse_contents(contents_)) return result;
    for (const auto& [content, uri, element] : contents_) {
      if (std::string problem; !parse_content(content, uri, *element, problem))
        result.failure = {element, "the content is not well-formed XML: " + problem};
    }
    return result;
  }

  xml::Element& element_for(const xercesc::DOMElement& dom) {
    if (const auto* sink = bindings::as_own<const ElementSink>(dom)) return sink->element;
    xml::Element*& twin = twins_[&dom];
    if (!twin) twin = &tree_.create(name_of(dom));
    return *twin;
  }

  const xml::Name* name_of(const xercesc::DOMNode& node) {
    const XMLCh* local = node.getLocalName() ? node.getLocalName() : node.getNodeName();
    const bool is_attribute = node.getNodeType() == xercesc::DOMNode::ATTRIBUTE_NODE;
    return tree_.intern(to_utf8(local), to_utf8(node.getNamespaceURI()),
                        is_attribute ? to_utf8(node.getPrefix()) : "");
  }

  xml::Element& copy(const xercesc::DOMElement& root) {
    for (std::vector pending{&root}; !pending.empty();) {
      const xercesc::DOMElement& dom = *pending.back();
      pending.pop_back();
      xml::Element& element = element_for(dom);
      const xercesc::DOMNamedNodeMap& attributes = *dom.getAttributes();
      for (XMLSize_t at = 0; at < attributes.getLength(); ++at) {
        const xml::Name* name = name_of(*attributes.item(at));
        const std::string value = to_utf8(attributes.item(at)->getNodeValue());
        if (name->prefix == "xmlns") {
          xml::declare(element, {name->local, value});
        } else if (name->local != "xmlns") {
          element.set_attribute(name, value);
        }
      }
      for (const xercesc::DOMNode* node = dom.getFirstChild(); node; node = node->getNextSibling()) {
        if (node->getNodeType() == xercesc::DOMNode::ELEMENT_NODE) {
          element.insert(element_for(*pending.emplace_back(static_cast<const xercesc::DOMElement*>(node))));
        } else if (node->getNodeType() != xercesc::DOMNode::COMMENT_NODE) {
          element.append_text(to_utf8(node->getNodeValue()));
        }
      }
    }
    return element_for(root);
  }

  xml::Tree& tree_;
  BulkLists lists_;
  std::unordered_map<const xercesc::DOMElement*, xml::Element*> twins_;  ///< Of Xerces's own elements.
  std::vector<ElementContent> contents_;
  std::string text_;
};

}  // namespace

Serialised to_tree(xml::Tree& tree, std::string_view uri, std::string_view name, BulkLists lists,
                   const Serialise& serialise) {
  const xml::Name* root_name = tree.intern(name, uri);
  const auto failure = [&](std::string message) -> Serialised {
    xml::Element* empty = &tree.create(root_name);
    return {empty, BindFailure{empty, std::move(message)}};
  };
  try {
    start_xerces();
    try {
      return TreeWriter(tree, lists).write_directly(root_name, serialise);
    } catch (const xercesc::DOMException&) {
      return TreeWriter(tree, lists).write_through_xerces(root_name, serialise);
    }
  } catch (const xsd::cxx::xml::invalid_utf8_string&) {
    return failure("a string is not UTF-8");
  } catch (const xs::exception& problem) {
    return failure(problem.what());
  } catch (const xercesc::DOMException& problem) {
    return failure(to_utf8(problem.getMessage()));
  } catch (const xercesc::OutOfMemoryException&) {
    throw std::bad_alloc();
  }
}

}  // namespace daekit
