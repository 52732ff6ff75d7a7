#pragma once

#include <daekit/scene/animation.hpp>

#include "mapping/import/rig/tables.hpp"

namespace daekit::rig {

/// The curve of a `<sampler>`, with `width` values for each key if its output can be read so, and else with
/// as many as that has. Null, and reported, if it gives none. A cubic that lacks its
/// tangents is a line, with a warning unless it is of a matrix.
[[nodiscard]] std::shared_ptr<const Curve> read_curve(LoadContext& context,
                                                      const collada::sampler_type& sampler, std::size_t width,
                                                      bool is_matrix);

}  // namespace daekit::rig
