// From a valid light tree to the typed one.
#pragma once

#include <functional>
#include <memory>

#include "diagnostics/reporter.hpp"
#include "io/context.hpp"
#include "xml/tree.hpp"

namespace daekit {

namespace collada {
class COLLADA;
}

/// Frees a typed tree, where its class is not at hand.
struct DeleteRoot {
  void operator()(collada::COLLADA* root) const;
};
using TypedRoot = std::unique_ptr<collada::COLLADA, DeleteRoot>;

/// Binds a valid COLLADA 1.5 tree. Null, with an error, if the generated classes refuse it.
[[nodiscard]] TypedRoot bind_collada(xml::Tree& tree, Reporter& reporter);

/// As `bind_collada`, but the bulk lists are moved, not copied. Before they go, `last_reader` is called, at
/// the same time as the binding if `threads` allows. It may read all of the tree but `Element::bound`.
[[nodiscard]] TypedRoot bind_and_take_lists(xml::Tree& tree, const std::function<void()>& last_reader,
                                            unsigned threads, const Context& context, Reporter& reporter);

}  // namespace daekit
