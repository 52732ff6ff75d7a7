// The members of the JSON document that tell of collision shapes, statics and solving.
#pragma once

#include <daekit/linkage/model.hpp>
#include <daekit/posing/measurements.hpp>

#include "diagnostics/json_writer.hpp"

namespace daekit {

template <int size>
[[nodiscard]] std::span<const double> coefficients(const Eigen::Matrix<double, size, 1>& vector) {
  return {vector.data(), size};
}

/// A link's `inertia` and `shapes`.
void write_body_members(JsonWriter& json, const Linkage& linkage, LinkId link);

/// `solve`, if there was one.
void write_residuals(JsonWriter& json, const Measurements& measured);

/// `gravity`, with `energy` beside efforts, and `contacts` if they were looked for.
void write_physics_members(JsonWriter& json, const Linkage& linkage, const Measurements& measured);

}  // namespace daekit
