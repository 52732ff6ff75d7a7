#pragma once

#include <daekit/linkage/model.hpp>
#include <functional>

namespace daekit::exporting {

/// Gives the sid path of a DoF's axis; empty if it has none.
using AxisPaths = std::function<std::string(DofId)>;

/// Content MathML, for the inside of a `<math>`. A DoF without an axis is written as its present value.
[[nodiscard]] std::string mathml_of(const Expression& formula, const Linkage& linkage,
                                    const AxisPaths& path_of);

}  // namespace daekit::exporting
