// What instances and controllers need to know of the geometry behind them.
#pragma once

#include "rules/inspection.hpp"

namespace daekit::rules {

/// The `<geometry>` that a geometry or a chain of controllers ends in; null if the chain is broken or a
/// cycle.
[[nodiscard]] const Element* base_geometry(Inspection& inspection, const Element& geometry_or_controller);

/// The number of positions in a geometry's mesh, if its source is sound.
[[nodiscard]] std::optional<std::uint64_t> vertex_count(Inspection& inspection, const Element& geometry);

/// The `<skin>` or `<morph>` of a controller, or null.
[[nodiscard]] const Element* deformer_of(Inspection& inspection, const Element& controller);

}  // namespace daekit::rules
