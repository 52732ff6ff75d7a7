// Parts of the typed tree, made from Eigen data.
#pragma once

#include <daekit/api.hpp>
#include <daekit/bindings/collada.hpp>
#include <daekit/eigen.hpp>
#include <daekit/linkage/mesh.hpp>
#include <string>
#include <vector>

namespace daekit {

/// A `<source>` with one element for each row of `values`, and an array whose id is `ID-array`; the opposite
/// of `view_source`. `params` names the columns, as in `{"X", "Y", "Z"}`. Each param is a `float`, but a
/// single one for 16 columns is a `float4x4`. Throws std::invalid_argument for any other number of them.
///
///     const auto source = make_source("corners", Eigen::MatrixXd{{0, 0}, {1, 0}, {0, 1}}, {"S", "T"});
[[nodiscard]] DAEKIT_API collada::source_type make_source(const std::string& id,
                                                          const Eigen::Ref<const Eigen::MatrixXd>& values,
                                                          const std::vector<std::string>& params);

/// A `<geometry>` with the mesh's sources, whose ids start with `ID-`, and a `<triangles>` or `<lines>` for
/// each part. A part's slot is its material symbol, and the texture coordinates are set 0. Throws as
/// `check_mesh` does.
///
///     const collada::geometry_type ball = make_geometry("ball", *sphere_mesh(0.1));
[[nodiscard]] DAEKIT_API collada::geometry_type make_geometry(const std::string& id, const Mesh& mesh);

}  // namespace daekit
