// The generated classes read DOM. Building Xerces's own costs more than parsing did, so they get a view.
#include <typeinfo>
#include <xercesc/util/OutOfMemoryException.hpp>
#include <xsd/cxx/tree/exceptions.hxx>

#include "bindings/bind.hpp"
#include "bindings/hooks.hpp"
#include "bindings/members.hpp"
#include "bindings/partial_dom.hpp"
#include "bindings/provenance.hpp"
#include "support/string_stream.hpp"
#include "xml/parser/xerces.hpp"
#include "xml/version.hpp"

namespace daekit {
namespace bindings {

/// Holds the nodes of a view, which own nothing and are never destroyed one by one.
class Store {
 public:
  template <class T>
  T* make(std::size_t count = 1) {
    T* items = std::pmr::polymorphic_allocator<T>(&arena_).allocate(count);
    std::uninitialized_default_construct_n(items, count);
    return items;
  }

  const XMLCh* wide(std::string_view text) {
    auto* ascii = make<XMLCh>(text.size() + 1);
    ascii[text.size()] = 0;
    if (widen_ascii(text, ascii)) return ascii;
    const WideString whole = widen(text);
    auto* kept = make<XMLCh>(whole.size() + 1);
    std::copy_n(whole.c_str(), whole.size() + 1, kept);
    return kept;
  }

  /// Null if it is empty. For the few nodes whose names are not read through the hooks.
  const XMLCh* wide_name(std::string_view name) { return name.empty() ? nullptr : wide(name); }

 private:
  std::pmr::monotonic_buffer_resource arena_;
};

struct TextView final : PartialCharacters {
  const XMLCh* getNodeValue() const override { return value; }
  DOMNode* getNextSibling() const override { return next; }

  const XMLCh* value = nullptr;
  DOMNode* next = nullptr;
};

struct AttributeView final : PartialAttribute {
  const XMLCh* getNodeName() const override {
    if (name->prefix.empty()) return getLocalName();
    return store->wide(std::string(name->prefix).append(":").append(name->local));
  }
  const XMLCh* getLocalName() const override { return store->wide_name(name->local); }
  const XMLCh* getNamespaceURI() const override { return store->wide_name(name->uri); }
  const XMLCh* getNodeValue() const override { return value; }
  xercesc::DOMElement* getOwnerElement() const override { return owner; }
  DOMNode* getFirstChild() const override {
    auto* text = store->make<TextView>();
    text->value = value;
    return text;
  }

  Store* store = nullptr;
  const xml::Name* name = nullptr;
  const XMLCh* value = nullptr;
  xercesc::DOMElement* owner = nullptr;
};

struct AttributeList final : PartialAttributeMap {
  xercesc::DOMNode* item(XMLSize_t index) const override { return index < count ? items + index : nullptr; }
  XMLSize_t getLength() const override { return count; }

  AttributeView* items = nullptr;
  XMLSize_t count = 0;
};

struct ElementView final : PartialElement {
  const XMLCh* getNodeName() const override { return getLocalName(); }
  const XMLCh* getLocalName() const override { return store->wide_name(element->name()); }
  const XMLCh* getNamespaceURI() const override { return store->wide_name(uri); }
  DOMNode* getFirstChild() const override { return first_child; }
  DOMNode* getNextSibling() const override { return next; }
  xercesc::DOMNamedNodeMap* getAttributes() const override { return &attributes; }
  const XMLCh* getAttribute(const XMLCh* name) const override {
    return store->wide(element->attribute(to_utf8(name)));
  }
  const XMLCh* lookupNamespaceURI(const XMLCh* prefix) const override {
    for (const xml::Element* at = element; at; at = at->parent()) {
      if (!at->annotations()) continue;
      for (const xml::Declaration& declared : at->annotations()->declarations) {
        if (declared.prefix == to_utf8(prefix)) return store->wide(declared.uri);
      }
    }
    return nullptr;
  }

  Store* store = nullptr;
  const xml::Element* element = nullptr;
  std::string_view uri;
  DOMNode* first_child = nullptr;
  DOMNode* next = nullptr;
  mutable AttributeList attributes;
};

/// A view of one element, which also tells the typed objects what a DOM cannot carry.
class View : public ReadHooks {
 public:
  View(const xml::Element& root, const xml::NamespaceOf& namespace_of, Binding binding,
       std::vector<ListMove>* moves)
      : binding_(binding), moves_(moves), last_reached_(&root) {
    struct Open {
      const xml::Element* element;
      xercesc::DOMNode** end;  ///< Where its next child is linked in.
    };
    std::vector<Open> open;
    xml::walk(root, [&](const xml::Element& element) {
      while (!open.empty() && open.back().element != element.parent()) open.pop_back();
      ElementView* view = view_of(element, namespace_of(element));
      if (open.empty()) {
        root_ = view;
      } else {
        *open.back().end = view;
        open.back().end = append_text(&view->next, element.tail());
      }
      if (binding != Binding::read_only && xml::has_open_content(element)) {
        const auto* original = dynamic_cast<const Technique*>(element.bound);
        if (const auto* notes = original ? detail::Hidden::notes(*original) : nullptr)
          notes_of_originals.emplace_back(&element, *notes);
        return false;
      }
      open.push_back({&element, append_text(&view->first_child, element.text())});
      return true;
    });
  }

  /// Of the techniques that the tree was written from, which their copies inherit.
  std::vector<std::pair<const xml::Element*, detail::TechniqueNotes>> notes_of_originals;

  [[nodiscard]] const xercesc::DOMElement& root() const { return *root_; }
  [[nodiscard]] const xml::Element* const& last_reached() const { return last_reached_; }

  std::optional<Name> name_of(const xercesc::DOMNode& node) override {
    if (node.getNodeType() == xercesc::DOMNode::ATTRIBUTE_NODE && typeid(node) == typeid(AttributeView)) {
      const xml::Name& name = *static_cast<const AttributeView&>(node).name;
      return Name{name.local, name.uri};
    }
    if (typeid(node) != typeid(ElementView)) return std::nullopt;
    const auto& view = static_cast<const ElementView&>(node);
    return Name{view.element->name(), view.uri};
  }

  SourcePosition begin(const xercesc::DOMElement& dom, const xs::type& object) override {
    last_reached_ = &element_of(dom);
    if (binding_ != Binding::read_only) element_of(dom).bound = &object;
    return {last_reached_->line, last_reached_->column};
  }

  const xml::Numbers* numbers_of(const xercesc::DOMElement& dom) override {
    return element_of(dom).numbers();
  }

  bool move_later(const xercesc::DOMElement& dom, NumberTarget target) override {
    if (moves_) moves_->push_back({element_of(dom).numbers(), target});
    return moves_ != nullptr;
  }

  const xml::Element& original_of(const xercesc::DOMElement& dom) override { return element_of(dom); }

 private:
  static xml::Element& element_of(const xercesc::DOMElement& dom) {
    return const_cast<xml::Element&>(*static_cast<const ElementView&>(dom).element);
  }

  ElementView* view_of(const xml::Element& element, std::string_view uri) {
    auto* view = store_.make<ElementView>();
    view->store = &store_;
    view->element = &element;
    view->uri = uri;
    if (element.attributes().empty()) return view;
    view->attributes.items = store_.make<AttributeView>(element.attributes().size());
    for (const auto& [name, value] : element.attributes()) {
      if (name->uri == xsi_namespace) continue;
      AttributeView& attribute = view->attributes.items[view->attributes.count++];
      attribute.store = &store_;
      attribute.name = name;
      attribute.value = store_.wide(value);
      attribute.owner = view;
    }
    return view;
  }

  /// Links a text node in at `end`, unless the text is empty, and returns the new end.
  xercesc::DOMNode** append_text(xercesc::DOMNode** end, std::string_view text) {
    if (text.empty()) return end;
    auto* view = store_.make<TextView>();
    view->value = store_.wide(text);
    *end = view;
    return &view->next;
  }

  Binding binding_;
  std::vector<ListMove>* moves_;
  Store store_;
  const ElementView* root_ = nullptr;
  const xml::Element* last_reached_;
};

}  // namespace bindings

std::optional<BindFailure> failure_of(const std::function<void()>& construct,
                                      const xml::Element* const& last_reached) {
  try {
    construct();
    return std::nullopt;
  } catch (const xs::unexpected_enumerator& problem) {
    return BindFailure{last_reached, "the value " + problem.enumerator() + " does not fit its type"};
  } catch (const xs::exception& problem) {
    StringStream words;
    words << problem;
    return BindFailure{last_reached, words.str()};
  } catch (const xercesc::DOMException& problem) {
    return BindFailure{last_reached, to_utf8(problem.getMessage())};
  } catch (const xercesc::OutOfMemoryException&) {
    throw std::bad_alloc();
  }
}

std::optional<BindFailure> from_tree(const xml::Element& root, const xml::NamespaceOf& namespace_of,
                                     Binding binding,
                                     const std::function<void(const xercesc::DOMElement&)>& construct,
                                     std::vector<ListMove>* moves) {
  start_xerces();
  bindings::View view(root, namespace_of, binding, moves);
  const auto bind = [&] {
    construct(view.root());
    if (binding == Binding::link) {
      for (const auto& [element, notes] : view.notes_of_originals) {
        if (const auto* copy = dynamic_cast<const Technique*>(element->bound))
          detail::Hidden::set_notes(const_cast<Technique&>(*copy), notes);
      }
      xml::for_each_element(root, [](const xml::Element& element) {
        if (element.bound && element.first_child() != element.last_child())
          mark_children(const_cast<xs::type&>(*element.bound));
      });
    }
  };
  return failure_of(bind, view.last_reached());
}

}  // namespace daekit
