#include "formats/common/baking.hpp"
#include "formats/common/encoders.hpp"
#include "formats/common/losses.hpp"

namespace daekit {

std::string encode_stl(const Scene& scene, const ConvertOptions& options, Output& output) {
  const Linkage& linkage = scene.linkage;
  report_losses(scene, "STL", {}, output);
  const Mesh mesh =
      MeshBaker(output).flatten_triangles(linkage, output_turn(linkage, options.up, OutputUp::keep));
  const std::vector<std::uint32_t>& corners = mesh.parts.front().triangles;
  const auto count = static_cast<std::uint32_t>(corners.size() / 3);
  if (count == 0 && !output.failed()) output.report(codes::empty_output, "the STL file has no triangles");

  std::string bytes =
      std::string(maker_mark) + ", in metres.";  // One that starts with "solid" would mean text.
  bytes.reserve(84 + std::size_t{50} * count);
  bytes.resize(80, ' ');
  const auto put = [&bytes](const auto& value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  };
  put(count);
  for (std::size_t first = 0; first < corners.size(); first += 3) {
    put(face_normal(mesh, &corners[first]));
    for (std::size_t i = 0; i < 3; ++i) put(mesh.positions[corners[first + i]]);
    put(std::uint16_t{0});
  }
  return bytes;
}

}  // namespace daekit
