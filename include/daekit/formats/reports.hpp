// Descriptions of a linkage or a scene as it is posed, in its own units and axes. Each takes time linear in
// its size, and is valid UTF-8 whatever the names hold.
#pragma once

#include <daekit/api.hpp>
#include <daekit/diagnostics/render.hpp>
#include <daekit/posing/measurements.hpp>
#include <daekit/scene/scene.hpp>
#include <span>
#include <string>

namespace daekit {

/// The links as a tree for people to read, then a summary. Of `style` it takes `color`. The layout is not
/// stable.
///
///     std::cout << render_tree(linkage);
[[nodiscard]] DAEKIT_API std::string render_tree(const Scene& scene, const TextStyle& style = {},
                                                 const Measurements& measured = {});

/// The JSON document of `daekit tree`: the summary, links, joints, clips, cameras and lights, with
/// `diagnostics`. Throws std::invalid_argument if the scene's lists do not fit each other.
///
///     if (const auto robot = load_file("arm.dae")) std::cout << render_json(*robot, robot.diagnostics());
[[nodiscard]] DAEKIT_API std::string render_json(const Scene& scene,
                                                 std::span<const Diagnostic> diagnostics = {},
                                                 const Measurements& measured = {});

/// What stands in for that document when there is no scene: the version, `diagnostics`, and the residuals of
/// a solve that failed.
///
///     if (const auto robot = load_file("arm.dae"); !robot)
///       std::cout << render_json_failure(robot.diagnostics());
[[nodiscard]] DAEKIT_API std::string render_json_failure(std::span<const Diagnostic> diagnostics,
                                                         const Measurements& measured = {});

/// A Graphviz digraph with a node for each link, an edge for each joint and a cluster for each sublinkage.
///
///     std::ofstream("arm.dot") << render_dot(linkage);
[[nodiscard]] DAEKIT_API std::string render_dot(const Linkage& linkage);

}  // namespace daekit
