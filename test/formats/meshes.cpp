#include <tiny_gltf.h>

#include <cstring>
#include <daekit/pipeline/convert.hpp>

#include "samples.hpp"
#include "support/vertex_cache.hpp"
#include "test/support/catch.hpp"
#include "test/support/diagnostics.hpp"
#include "test/support/files.hpp"

using namespace daekit;
using Catch::Contains;

namespace {

struct ReadGlb {
  tinygltf::Model model;
  test::Codes warnings;

  explicit ReadGlb(const Linkage& linkage, const ConvertOptions& options = {}) {
    const test::ScratchFolder folder;
    const Result<void> result = write_linkage(linkage, folder / "out.glb", options);
    REQUIRE(result);
    warnings = test::warnings(result.diagnostics());
    std::string faults;
    REQUIRE(tinygltf::TinyGLTF().LoadBinaryFromFile(&model, &faults, &faults, folder / "out.glb"));
  }

  const tinygltf::Accessor& attribute(const char* name) const {
    return model.accessors.at(model.meshes.at(0).primitives.at(0).attributes.at(name));
  }

  float number(const char* name, std::size_t vertex, std::size_t component) const {
    const tinygltf::BufferView& view = model.bufferViews[attribute(name).bufferView];
    const std::size_t at =
        view.byteOffset + attribute(name).byteOffset + vertex * view.byteStride + 4 * component;
    float value = 0;
    std::memcpy(&value, &model.buffers[0].data[at], sizeof value);
    return value;
  }
};

/// With a TGA image of one orange pixel, unless other bytes are given.
Material textured(std::vector<std::uint8_t> bytes = {0, 0, 2, 0, 0, 0,  0, 0, 0,   0,  0,
                                                     0, 1, 0, 1, 0, 24, 0, 0, 128, 255}) {
  const auto image = std::make_shared<Image>(Image{"../skin", "skin.tga", std::move(bytes)});
  return {.name = "my paint", .opacity = 0.5, .diffuse_texture = Texture{image, Wrap::clamp, Wrap::clamp}};
}

Mesh mapped_triangle() {
  Mesh mesh = test::triangle();
  mesh.texcoords = {{0, 0.25}, {1, 0}, {0, 1}};
  return mesh;
}

}  // namespace

TEST_CASE("GLB is in metres, with the wanted axis up") {
  struct Case {
    UpAxis file;
    OutputUp output;
    std::vector<double> extent;
  };
  for (const Case& item :
       {Case{UpAxis::z, OutputUp::usual, {0.5, 0, -1}}, Case{UpAxis::y, OutputUp::usual, {0.5, 1, 0}},
        Case{UpAxis::x, OutputUp::usual, {-1, 0.5, 0}}, Case{UpAxis::z, OutputUp::keep, {0.5, 1, 0}},
        Case{UpAxis::y, OutputUp::z, {0.5, 0, 1}}, Case{UpAxis::y, OutputUp::x, {1, -0.5, 0}}}) {
    Linkage linkage = test::showing(test::triangle());
    linkage.meter = 0.5;
    linkage.up_axis = item.file;
    const ReadGlb glb(linkage, {item.output, true});
    std::vector<double> extent = glb.attribute("POSITION").minValues;
    for (int i = 0; i < 3; ++i) extent[i] += glb.attribute("POSITION").maxValues[i];
    CHECK(extent == item.extent);
    CHECK(glb.warnings.empty());
  }
}

TEST_CASE("GLB shares meshes, and bakes only what a node cannot hold") {
  Linkage linkage;
  const auto box = box_mesh({1, 1, 1});
  const auto red = std::make_shared<Material>(Material{.name = "red"});
  Eigen::Affine3d shear = Eigen::Affine3d::Identity();
  shear(0, 1) = 1;
  const LinkId base = linkage.add_link({.name = "base"});
  linkage.add_widget(base, {"plain", box});
  linkage.add_widget(base, {"red", box, {red}});
  linkage.add_widget(base, {"mirrored", box, {}, Eigen::Affine3d(Eigen::Scaling(-2.0, 1.0, 1.0))});
  linkage.add_widget(linkage.add_link({"arm", base, test::hinge_at(3, 0)}), {"sheared", box, {}, shear});

  const ReadGlb tree(linkage);
  CHECK(tree.warnings == test::Codes{"not-in-format"});
  CHECK(tree.model.meshes.size() == 3);
  CHECK(tree.model.bufferViews.size() == 4);
  CHECK(tree.model.nodes.at(3).scale == std::vector<double>{-2, -1, -1});
  CHECK(tree.model.nodes.at(4).translation == std::vector<double>{3, 0, 0});

  const ReadGlb flat(linkage, {.flatten = true});
  REQUIRE(flat.model.meshes.size() == 1);
  const auto& lists = flat.model.meshes[0].primitives;
  REQUIRE(lists.size() == 2);
  CHECK(lists[0].attributes == lists[1].attributes);
  CHECK(flat.model.accessors[lists[0].indices].count == 3UL * 36);
  CHECK(flat.attribute("POSITION").maxValues[0] == 4);
}

TEST_CASE("GLB welds vertices, mends normals and drops what is not finite") {
  Mesh mesh = test::triangle();
  mesh.positions.insert(mesh.positions.end(), {{0, 2, -0.0F}, {1, 0, 0}, {1, 2, 0}, {INFINITY, 0, 0}});
  mesh.normals.assign(7, {0, 0, 0});
  mesh.normals[0] = {0, 0, 5};
  mesh.parts[0].triangles = {0, 1, 2, 3, 4, 5, 0, 1, 6};
  const ReadGlb glb(test::showing(mesh));
  CHECK(glb.warnings == test::Codes{"primitive-left-out"});
  REQUIRE(glb.attribute("POSITION").count == 4);
  for (std::size_t vertex = 0; vertex < 4; ++vertex) CHECK(glb.number("NORMAL", vertex, 2) == 1);
}

TEST_CASE("GLB embeds a texture as PNG, or says why not") {
  const ReadGlb glb(test::showing(mapped_triangle(), textured()));
  CHECK(glb.model.images.at(0).mimeType == "image/png");
  CHECK(glb.model.images.at(0).image == std::vector<unsigned char>{255, 128, 0, 255});
  CHECK(glb.model.samplers.at(0).wrapS == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE);
  CHECK(glb.model.materials.at(0).alphaMode == "BLEND");
  CHECK(glb.model.materials.at(0).pbrMetallicRoughness.baseColorFactor == std::vector<double>{1, 1, 1, 0.5});
  CHECK(glb.number("TEXCOORD_0", 0, 1) == 0.75);

  for (const Linkage& linkage :
       {test::showing(test::triangle(), textured()), test::showing(mapped_triangle(), textured({})),
        test::showing(mapped_triangle(), textured({1, 2, 3}))}) {
    const ReadGlb plain(linkage);
    CHECK(plain.warnings == test::Codes{"texture-left-out"});
    CHECK(plain.model.textures.empty());
  }
}

TEST_CASE("OBJ comes with its materials and textures, under safe names") {
  const test::ScratchFolder folder;
  Linkage linkage = test::showing(mapped_triangle(), textured());
  linkage.meter = 0.001;
  CHECK(write_linkage(linkage, folder / "my part.obj").diagnostics().empty());
  CHECK(
      test::read_bytes(folder / "my part.obj") ==
      "# Written by daekit, in metres.\nmtllib my_part.mtl\no my_part\n\nv 0 0 0\nv 0.001 0 0\nv 0 0.002 0\n"
      "vt 0 0.25\nvt 1 0\nvt 0 1\nusemtl my_paint\nf 1/1 2/2 3/3\n");
  CHECK_THAT(test::read_bytes(folder / "my_part.mtl"),
             Contains("newmtl my_paint\n") && Contains("d 0.5\n") &&
                 Contains("map_Kd -clamp on my_part_.._skin.png\n"));
  CHECK(test::read_bytes(folder / "my_part_.._skin.png").starts_with("\x89PNG"));
}

TEST_CASE("STL keeps faces outward under a mirror") {
  const test::ScratchFolder folder;
  Linkage linkage;
  linkage.add_widget(linkage.add_link({}),
                     {"", box_mesh({1, 2, 3}), {}, Eigen::Affine3d(Eigen::Scaling(-1.0, 1.0, 1.0))});
  CHECK(write_linkage(linkage, folder / "box.stl").diagnostics().empty());
  const std::string bytes = test::read_bytes(folder / "box.stl");
  REQUIRE(bytes.size() == 84 + 12 * 50);
  CHECK(bytes[80] == 12);
  double volume = 0;
  for (std::size_t face = 0; face < 12; ++face) {
    Eigen::Matrix<float, 3, 4> numbers;
    std::memcpy(numbers.data(), &bytes[84 + 50 * face], 48);
    CHECK(numbers.col(0).dot(numbers.col(1)) > 0);
    volume += numbers.rightCols<3>().determinant() / 6;
  }
  CHECK(volume == Approx(6));
}

TEST_CASE("a writer names what it cannot hold or do") {
  const test::ScratchFolder folder;
  const Diagnostics found = write_linkage(test::parallelogram(), folder / "a.stl").diagnostics();
  REQUIRE(test::warnings(found) == test::Codes{"not-in-format", "empty-output"});
  CHECK(found[0].message == "STL cannot hold the motion of 3 joints, 1 closure and 1 subframe");
  CHECK(test::errors(write_linkage(Linkage(), folder / "missing/a.obj").diagnostics()) ==
        test::Codes{"cannot-write"});
  CHECK(ReadGlb(Linkage()).model.nodes.size() == 1);

  Mesh big = test::triangle();
  big.parts[0].triangles.resize(300'000);
  Linkage crowd = test::showing(big);
  const Widget widget = crowd.widgets(LinkId{0})[0];
  for (int i = 0; i < 2000; ++i) crowd.add_widget(crowd.add_link({}), widget);
  CHECK(test::errors(write_linkage(crowd, folder / "b.obj").diagnostics()) ==
        test::Codes{"output-too-large"});
  CHECK(!std::filesystem::exists(folder / "b.mtl"));
  CHECK(write_linkage(crowd, folder / "b.glb"));
}

TEST_CASE("ordering for the vertex cache keeps each triangle of a large fan") {
  constexpr std::uint32_t rim = 1000;
  std::vector<std::array<std::uint32_t, 3>> faces;
  faces.reserve(rim);
  for (std::uint32_t at = 0; at < rim; ++at) faces.push_back({at * 7 % rim, (at * 7 + 1) % rim, rim});
  faces.insert(faces.end(), 100, {3, 3, 3});
  CacheOrderer orderer(rim + 1);
  for (const auto aim : {CacheOrderer::Aim::list, CacheOrderer::Aim::strips}) {
    std::vector<std::uint32_t> indices;
    for (const auto& face : faces) indices.insert(indices.end(), face.begin(), face.end());
    orderer.reorder(indices, aim);
    auto ordered = faces;
    std::memcpy(ordered.data(), indices.data(), indices.size() * sizeof indices[0]);
    CHECK(ordered != faces);
    CHECK(std::is_permutation(ordered.begin(), ordered.end(), faces.begin()));
  }
}
