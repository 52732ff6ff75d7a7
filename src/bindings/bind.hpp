// Between the light tree and the generated classes, which read and write Xerces DOM.
#pragma once

#include <daekit/bindings/xml_schema.hpp>
#include <functional>
#include <optional>

#include "bindings/hooks.hpp"
#include "io/context.hpp"
#include "xml/serialise.hpp"

namespace daekit {

struct BindFailure {
  const xml::Element* element;  ///< The last that was reached.
  std::string message;
};

/// Calls `construct`, which makes typed objects, and gives what they throw. `last_reached` is read then.
[[nodiscard]] std::optional<BindFailure> failure_of(const std::function<void()>& construct,
                                                    const xml::Element* const& last_reached);

enum class Binding : std::uint8_t {
  read_only,  ///< The tree is left as it is.
  link,       ///< Sets `Element::bound`, and leaves open content out of the DOM.
};

/// A bulk list, and the empty storage of the typed object that is to have it.
struct ListMove {
  xml::Numbers* from;
  NumberTarget to;
};

/// Calls `construct` with a DOM view of `root`, whose elements are in the namespaces that `namespace_of`
/// gives, if there is one. Typed objects that it makes from the view get their positions, numbers and open
/// content. With `moves`, bulk lists are not copied but noted there. It stops with `context`, if there is
/// one.
[[nodiscard]] std::optional<BindFailure> from_tree(
    const xml::Element& root, const xml::NamespaceOf& namespace_of, Binding binding,
    const std::function<void(const xercesc::DOMElement&)>& construct, std::vector<ListMove>* moves = nullptr,
    const Context* context = nullptr);

enum class BulkLists : std::uint8_t { copy, borrow, leave_empty };

struct Serialised {
  xml::Element* root = nullptr;  ///< Detached. Its elements have `bound` and the positions of their objects.
  std::optional<BindFailure> failure;
};

/// Calls `serialise` with an empty DOM element of this name, and puts what it writes into `tree`.
/// It is called again, with a whole DOM, if it needs more than to add nodes and set their values.
[[nodiscard]] Serialised to_tree(xml::Tree& tree, std::string_view uri, std::string_view name,
                                 BulkLists lists, const std::function<void(xercesc::DOMElement&)>& serialise);

}  // namespace daekit
