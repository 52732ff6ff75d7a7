#pragma once

#include <daekit/scene/scene.hpp>
#include "formats/common/output.hpp"

namespace daekit {

/// What a scene may have and a format may lack.
enum class Feature : std::uint8_t {
  // clang-format off
  hierarchy, motion, closures, couplings, masses, subframes,
  goals, springs, sublinkages, flags, gravity, properties,
  lines, materials, textures, texture_wrap, texture_filters, texture_turns, second_texcoords, double_sided,
  vertex_colours, shaders, metalness, shapes, surfaces, restitution, effort_limits, velocity_limits, damping,
  skins, morphs, clips, cameras, lights, behaviours, foreign_extras,
  // clang-format on
};

/// How many of the links and the scene have behaviours.
[[nodiscard]] std::size_t count_behaving(const Linkage& linkage);

/// How many `<extra>`s of other programs the scene has kept from its COLLADA files.
[[nodiscard]] std::size_t count_foreign_extras(const Scene& scene);

/// One warning that counts whatever the scene has of the features that `format` does not keep. Those from
/// `shaders` on, without which it still looks as it is posed, are counted in a note.
void report_losses(const Scene& scene, std::string_view format, const std::vector<Feature>& kept,
                   Output& output);

}  // namespace daekit
