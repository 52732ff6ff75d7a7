#include <xercesc/util/OutOfMemoryException.hpp>
#include <xsd/cxx/tree/exceptions.hxx>

#include "bindings/bind.hpp"
#include "bindings/dom_view.hpp"
#include "bindings/hooks.hpp"
#include "bindings/members.hpp"
#include "bindings/provenance.hpp"
#include "support/string_stream.hpp"

namespace daekit {
namespace bindings {

/// A view of one element, which also tells the typed objects what a DOM cannot carry.
class View : public ReadHooks {
 public:
  View(const xml::Element& root, const xml::NamespaceOf& namespace_of, Binding binding,
       std::vector<ListMove>* moves, const Context* context)
      : links_(binding == Binding::link),
        moves_(moves),
        context_(context),
        source_{namespace_of, links_},
        last_reached_(&root) {
    root_.show(&root);
  }

  [[nodiscard]] const xercesc::DOMElement& root() const { return root_; }
  [[nodiscard]] const xml::Element* const& last_reached() const { return last_reached_; }

  SourcePosition begin(const xercesc::DOMElement& dom, const xs::type& object) override {
    xml::Element& element = element_of(dom);
    last_reached_ = &element;
    if (context_) context_->check_stop();
    if (!links_) return {element.line, element.column};
    if (const auto* original =
            element.is("technique") ? dynamic_cast<const Technique*>(element.bound) : nullptr) {
      if (const auto* notes = detail::Hidden::notes(*original))
        inherited_notes_.emplace_back(&object, *notes);
    }
    element.bound = &object;
    if (element.first_child() != element.last_child()) parents_.push_back(&object);
    return {element.line, element.column};
  }

  /// Call it once all objects are constructed.
  void complete_objects() const {
    for (const auto& [object, notes] : inherited_notes_) {
      if (const auto* copy = dynamic_cast<const Technique*>(object))
        detail::Hidden::set_notes(const_cast<Technique&>(*copy), notes);
    }
    for (const xs::type* parent : parents_) mark_children(const_cast<xs::type&>(*parent));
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
    return const_cast<xml::Element&>(static_cast<const ElementView&>(dom).element());
  }

  bool links_;
  std::vector<ListMove>* moves_;
  const Context* context_;
  ViewSource source_;
  ElementView root_{source_, nullptr};
  const xml::Element* last_reached_;
  /// A copy of a technique has the notes of the one that the tree was written from.
  std::vector<std::pair<const xs::type*, detail::TechniqueNotes>> inherited_notes_;
  std::vector<const xs::type*> parents_;  ///< Those with several children.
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
                                     std::vector<ListMove>* moves, const Context* context) {
  start_xerces();
  bindings::View view(root, namespace_of, binding, moves, context);
  const auto bind = [&] {
    construct(view.root());
    view.complete_objects();
  };
  return failure_of(bind, view.last_reached());
}

}  // namespace daekit
