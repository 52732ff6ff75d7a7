// The images that are made for glTF, OBJ and COLLADA.
#include <daekit/mapping/export.hpp>
#include <daekit/mapping/load.hpp>

#include "formats/common/textures.hpp"
#include "test/formats/samples.hpp"
#include "test/support/catch.hpp"

namespace {
using namespace daekit;
using Texels = std::vector<Pixels::Texel>;

Texture row_of(const Texels& texels) {
  Pixels pixels({static_cast<int>(texels.size()), 1});
  pixels.texels = texels;
  const std::string png = encode_png(pixels);
  return {std::make_shared<const Image>(Image{"row", "", {png.begin(), png.end()}})};
}

Texels texels_of(const PortableImage* image) {
  REQUIRE(image);
  return decode_image(image->bytes).value().texels;
}

struct Workshop {
  Context context;
  Reporter reporter;
  Output output{"a.glb", SideNames("a.glb", {}, false), context, reporter};
  PortableImages images{output};
};

}  // namespace

TEST_CASE_METHOD(Workshop, "an opacity texture becomes the colours' alpha, in each of the four modes") {
  const Texture colours = row_of({{9, 8, 7, 0}});
  Material material{.opacity_texture = row_of({{255, 255, 255, 51}, {0, 0, 0, 255}})};
  const auto alphas = [&](OpacityMode mode, double factor) {
    material.opacity_mode = mode;
    material.opacity_texture_factor = factor;
    const Texels merged = texels_of(images.with_opacity(colours.image.get(), material).image);
    CHECK(merged.at(1)[0] == 9);
    return std::pair<int, int>(merged[0][3], merged[1][3]);
  };
  CHECK(alphas(OpacityMode::alpha_one, 1) == std::pair(51, 255));
  CHECK(alphas(OpacityMode::alpha_zero, 1) == std::pair(204, 0));
  CHECK(alphas(OpacityMode::rgb_one, 1) == std::pair(255, 0));
  CHECK(alphas(OpacityMode::rgb_zero, 0.2) == std::pair(204, 255));
}

TEST_CASE_METHOD(Workshop, "a cut-out is told from glass, and an image with its own alpha is not recoded") {
  std::vector<Material> materials;
  for (const std::uint8_t alpha : {0, 128, 255})
    materials.push_back({.opacity_texture = row_of({{1, 2, 3, 255}, {1, 2, 3, alpha}})});
  const auto alpha_mode = [&](const Material& material) {
    const PortableImages::Covered covered =
        images.with_opacity(material.opacity_texture->image.get(), material);
    CHECK(covered.image == images.plain(*material.opacity_texture->image));
    return covered.alpha_mode;
  };
  CHECK(alpha_mode(materials[0]) == AlphaMode::mask);
  CHECK(alpha_mode(materials[1]) == AlphaMode::blend);
  CHECK(alpha_mode(materials[2]) == AlphaMode::opaque);
}

TEST_CASE_METHOD(Workshop, "heights become normals that lean downhill, and a normal map stays") {
  const Texture ramp = row_of({{0, 0, 0, 255}, {64, 64, 64, 255}, {128, 128, 128, 255}});
  CHECK(texels_of(images.normals(*ramp.image)).at(1) == Pixels::Texel{37, 128, 217, 255});
  const Texture flat = row_of({{128, 128, 255, 255}, {160, 128, 240, 255}});
  CHECK(images.normals(*flat.image) == images.plain(*flat.image));
}

TEST_CASE("no two outputs of a batch can come to one side file's name") {
  const std::vector<std::filesystem::path> outputs{"o/left arm.obj", "o/left_arm.obj", "o/left.obj",
                                                   "p/left.obj"};
  CHECK(plan_side_prefixes(outputs) ==
        std::vector<std::string>{"left_arm_2_", "left_arm-", "left-", "left_"});
}

TEST_CASE("an exported document has a texture's tint in its image") {
  Mesh mesh = test::triangle();
  mesh.texcoords.assign(3, Eigen::Vector2f::Zero());
  Texture tinted = row_of({{255, 255, 255, 255}});
  tinted.tint = {1, 0, 0};
  const Linkage loaded = *load_linkage(export_linkage(test::showing(mesh, {.diffuse_texture = tinted})));
  const Image& image =
      *loaded.widgets(loaded.find_link("part"))[0].materials[0]->diffuse_texture.value().image;
  CHECK(decode_image(std::string(image.bytes.begin(), image.bytes.end())).value().texels ==
        Texels{{255, 0, 0, 255}});
}
