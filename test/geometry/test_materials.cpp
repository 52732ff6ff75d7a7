#include "test/geometry/documents.hpp"
#include "test/support/files.hpp"

using Eigen::Vector4d;
using test::MeshFile;

namespace {

struct Look {
  std::string shader;
  std::string parameters;
  std::string settings;
  std::string image = "<ref>wood grain.png</ref>";
  std::string vertex_binding;
};

MeshFile file_with(const Look& look) {
  MeshFile file;
  file.sources += test::source("uv0", "ST", "0.25 0") + test::source("uv1", "ST", "0.75 1");
  file.primitives = test::primitive(
      "triangles", 1,
      test::input("TEXCOORD", "uv1", 1, 1) + test::input("TEXCOORD", "uv0", 1, 0) + "<p>0 0 1 0 2 0</p>",
      "face");
  file.libraries =
      fmt::format(R"(<library_images><image id="wood"><init_from>{}</init_from></image></library_images>
      <library_effects><effect id="e"><profile_COMMON>{}<technique sid="t">{}</technique></profile_COMMON></effect>
      </library_effects><library_materials><material id="m" name="oak">
      <instance_effect url="#e">{}</instance_effect></material></library_materials>)",
                  look.image, look.parameters, look.shader, look.settings);
  file.node = fmt::format(R"(<instance_geometry url="#g"><bind_material><technique_common>
      <instance_material symbol="face" target="#m">{}</instance_material>
      </technique_common></bind_material></instance_geometry>)",
                          look.vertex_binding);
  return file;
}

daekit::Material material_of(const Look& look) { return *test::widget_in(file_with(look)).materials.at(0); }

Look textured() {
  return {.shader = R"(<lambert><diffuse><texture texture="sampler" texcoord="UV"/></diffuse></lambert>)",
          .parameters = R"(<newparam sid="sampler"><sampler2D><instance_image url="#wood"/>
                           <wrap_s>MIRROR</wrap_s><wrap_t>CLAMP</wrap_t></sampler2D></newparam>)"};
}

}  // namespace

TEST_CASE("colours and numbers come from the shader, its parameters, or the material's settings") {
  const daekit::Material material = material_of(
      {.shader = R"(<blinn><emission><color>0.1 0 0 1</color></emission><ambient><param ref="dim"/></ambient>
           <diffuse><param ref="paint"/></diffuse><specular><color>0 0 0.4 1</color></specular>
           <shininess><param ref="gloss"/></shininess></blinn>)",
       .parameters = R"(<newparam sid="dim"><float3>0 0.2 0</float3></newparam>
           <newparam sid="paint"><float4>1 1 1 1</float4></newparam><newparam sid="gloss"><float>20</float></newparam>)",
       .settings = R"(<setparam ref="paint"><float4>0.3 0.3 0 1</float4></setparam>)"});
  CHECK(material.name == "oak");
  CHECK(material.shading == daekit::Shading::blinn);
  CHECK(material.emission == Vector4d(0.1, 0, 0, 1));
  CHECK(material.ambient == Vector4d(0, 0.2, 0, 1));
  CHECK(material.diffuse == Vector4d(0.3, 0.3, 0, 1));
  CHECK(material.specular == Vector4d(0, 0, 0.4, 1));
  CHECK(material.shininess == 20);
}

TEST_CASE("opacity follows each opaque mode") {
  const auto transparent = [](const std::string& attribute) {
    return "<transparent " + attribute + "><color>0.5 0.5 0.5 0.8</color></transparent>";
  };
  const std::string half = "<transparency><float>0.5</float></transparency>";
  const std::vector<std::pair<std::string, double>> cases{
      {"", 1},
      {half, 0.5},
      {transparent(""), 0.8},
      {transparent(R"(opaque="A_ONE")") + half, 0.4},
      {transparent(R"(opaque="A_ZERO")") + half, 0.6},
      {transparent(R"(opaque="RGB_ONE")") + half, 0.25},
      {transparent(R"(opaque="RGB_ZERO")") + half, 0.75},
      {"<transparency><float>100</float></transparency>", 1},
  };
  for (const auto& [content, opacity] : cases) {
    INFO(content);
    CHECK(material_of({.shader = "<phong>" + content + "</phong>"}).opacity == Approx(opacity));
  }
}

TEST_CASE("double_sided is read from the effect's and the geometry's extras") {
  const std::string extra =
      R"(<extra><technique profile="MAYA"><double_sided>1</double_sided></technique></extra>)";
  CHECK_FALSE(material_of({.shader = "<lambert/>"}).double_sided);
  CHECK(material_of({.shader = "<lambert/>" + extra}).double_sided);
  MeshFile file = file_with({.shader = "<lambert/>"});
  file.geometry_extra = extra;
  CHECK(test::widget_in(file).materials.at(0)->double_sided);
}

TEST_CASE("an unbound symbol gets the default material and one warning") {
  const auto loaded = MeshFile{.primitives = test::primitive("triangles", 1, "<p>0 1 2</p>", "face")}.load();
  CHECK(test::widgets_in(loaded).at(0).materials.at(0) == daekit::default_material());
  CHECK(test::warnings(loaded.diagnostics()) == test::Codes{"unbound-material"});
}

TEST_CASE("a mesh that names no symbol takes the only material that its instance binds") {
  MeshFile file = file_with({.shader = "<lambert/>"});
  const std::string named = file.primitives;
  file.primitives = test::primitive("triangles", 1, "<p>0 1 2</p>");
  CHECK(test::widget_in(file).materials.at(0)->name == "oak");

  file.primitives += named;
  CHECK(test::widget_in(file).materials.at(0) == daekit::default_material());
}

TEST_CASE("a texture has its wraps and its embedded bytes") {
  Look look = textured();
  look.image = R"(<hex format="PNG">8950 4E47</hex>)";
  const auto texture = material_of(look).diffuse_texture;
  REQUIRE(texture);
  CHECK(texture->wrap_s == daekit::Wrap::mirror);
  CHECK(texture->wrap_t == daekit::Wrap::clamp);
  CHECK(texture->image->bytes == std::vector<std::uint8_t>{0x89, 0x50, 0x4E, 0x47});
}

TEST_CASE("an image file is read only on request, and only from the document's folder") {
  const test::ScratchFolder folder;
  folder.write("model/wood grain.png", "in");
  folder.write("beside.png", "out");
  const auto bytes_of = [&](const std::string& url, bool external_files) {
    Look look = textured();
    look.image = "<ref>" + url + "</ref>";
    const auto path = folder.write("model/a.dae", file_with(look).text());
    const auto widgets = test::widgets_in(daekit::load_file(path, {}, {.external_files = external_files}));
    const auto& bytes = widgets.at(0).materials.at(0)->diffuse_texture.value().image->bytes;
    return std::string(bytes.begin(), bytes.end());
  };
  CHECK(bytes_of("wood%20grain.png", true) == "in");
  CHECK(bytes_of("wood%20grain.png", false).empty());
  CHECK(bytes_of("../beside.png", true).empty());
  CHECK(bytes_of("absent.png", true).empty());
}

TEST_CASE("bind_vertex_input picks the set of texture coordinates") {
  Look look = textured();
  CHECK(test::widget_in(file_with(look)).mesh->texcoords.at(0) == Eigen::Vector2f(0.25, 0));
  look.vertex_binding = R"(<bind_vertex_input semantic="UV" input_semantic="TEXCOORD" input_set="1"/>)";
  CHECK(test::widget_in(file_with(look)).mesh->texcoords.at(0) == Eigen::Vector2f(0.75, 1));
}
