// The bytes of the main file of each format.
#pragma once

#include <daekit/scene/scene.hpp>
#include "formats/common/output.hpp"

namespace daekit {

[[nodiscard]] std::string encode_glb(const Scene& scene, const ConvertOptions& options, Output& output);
[[nodiscard]] std::string encode_obj(const Scene& scene, const ConvertOptions& options, Output& output);
[[nodiscard]] std::string encode_stl(const Scene& scene, const ConvertOptions& options, Output& output);
[[nodiscard]] std::string encode_urdf(const Scene& scene, const ConvertOptions& options, Output& output);
[[nodiscard]] std::string encode_mjcf(const Scene& scene, const ConvertOptions& options, Output& output);
[[nodiscard]] std::string encode_html(const Scene& scene, const ConvertOptions& options, Output& output);

}  // namespace daekit
