#include <daekit/bindings/collada.hpp>
#include <daekit/document/read.hpp>
#include <daekit/linkage/summary.hpp>
#include <daekit/mapping/load.hpp>

#include "test/geometry/documents.hpp"

using daekit::Mesh;
using Eigen::Vector3f;
using test::input;
using test::MeshFile;
using test::primitive;
using test::source;

namespace {

/// The indices as points of the default zigzag, whatever the order of the vertex buffer.
std::vector<int> zigzag_points(const Mesh& mesh, const std::vector<std::uint32_t>& indices) {
  std::vector<int> points;
  points.reserve(indices.size());
  for (const std::uint32_t index : indices) {
    points.push_back(static_cast<int>(2 * mesh.positions.at(index).x() + 1 - mesh.positions.at(index).y()));
  }
  return points;
}

}  // namespace

TEST_CASE("each kind of primitive gives its triangles or lines, wound alike") {
  struct Case {
    std::string primitives;
    std::vector<int> triangles;
    std::vector<int> lines;
  };
  const std::vector<Case> cases{
      {primitive("lines", 2, "<p>0 1 2 5</p>"), {}, {0, 1, 2, 5}},
      {primitive("linestrips", 2, "<p>0 1 3</p><p>4 5</p>"), {}, {0, 1, 1, 3, 4, 5}},
      {primitive("triangles", 2, "<p>0 1 2 3 3 3</p>"), {0, 1, 2, 3, 3, 3}, {}},
      {primitive("trifans", 2, "<p>0 1 3 2</p><p>2 3 4</p>"), {0, 1, 3, 0, 3, 2, 2, 3, 4}, {}},
      {primitive("tristrips", 2, "<p>0 1 2 3 4</p><p>3 5 4</p>"), {0, 1, 2, 2, 1, 3, 2, 3, 4, 3, 5, 4}, {}},
      {primitive("polylist", 3, "<vcount>4 2 3</vcount><p>0 1 3 2  0 1  3 5 4</p>"),
       {0, 1, 3, 0, 3, 2, 3, 5, 4},
       {}},
      {primitive("polygons", 2, "<p>3 5 4</p><p>0 1 3 2</p>"), {3, 5, 4, 0, 1, 3, 0, 3, 2}, {}},
      {primitive("triangles", 0, "") + primitive("lines", 1, "<p>4 5</p>") +
           primitive("trifans", 1, "<p>0 1 2</p>"),
       {0, 1, 2},
       {4, 5}},
  };
  for (const Case& expected : cases) {
    INFO(expected.primitives);
    const auto mesh = test::widget_in({.primitives = expected.primitives}).mesh;
    REQUIRE(mesh->parts.size() == 1);
    CHECK(zigzag_points(*mesh, mesh->parts[0].triangles) == expected.triangles);
    CHECK(zigzag_points(*mesh, mesh->parts[0].lines) == expected.lines);
  }
}

TEST_CASE("holes belong to the outline before them") {
  const auto loaded =
      MeshFile{.sources = source("xyz", "XYZ", "0 0 0 4 0 0 4 4 0 0 4 0  1 1 0 2 1 0 2 2 0 1 2 0"),
               .primitives =
                   primitive("polygons", 3, "<p>0 1 2</p><ph><p>0 1 2 3</p><h>4 5 6 7</h></ph><p>4 5 6</p>")}
          .load();
  const daekit::Summary summary = daekit::summarise(*loaded, daekit::world_poses(*loaded));
  CHECK(summary.triangles == 1 + 8 + 1);
  CHECK(summary.area == Approx(8 + 15 + 0.5));
}

TEST_CASE("the lists of an edited document are read as they now are") {
  const MeshFile file{.sources = source("xyz", "XYZ", "0 0 0 4 0 0 4 4 0 0 4 0  1 1 0 2 1 0 2 2 0 1 2 0"),
                      .primitives = primitive("polygons", 1, "<ph><p>0 1 2 3</p><h>4 5 6 7</h></ph>") +
                                    primitive("polylist", 1, "<vcount>3</vcount><p>0 1 2</p>")};
  auto document = daekit::read_document(daekit::Input::memory(file.text()));
  REQUIRE(document);
  auto& mesh = *document->edit().library_geometries().front().geometry().front().mesh();
  mesh.polygons().front().ph().front().h().front().pop_back();
  mesh.polylist().front().vcount()->front() = 4;
  mesh.polylist().front().p()->push_back(3);
  const auto loaded = daekit::load_linkage(*document);
  REQUIRE(loaded);
  const daekit::Summary summary = daekit::summarise(*loaded, daekit::world_poses(*loaded));
  CHECK(summary.triangles == 7 + 2);
  CHECK(summary.area == Approx(15.5 + 16));
}

TEST_CASE("accessors honour offset, stride and unnamed params") {
  const auto mesh =
      test::widget_in({.sources = source("xyz", "X_YZ", "9 9  1 9 2 3 9  4 9 5 6 9  7 9 8 0 9", 2, 5)}).mesh;
  CHECK(mesh->positions == std::vector<Vector3f>{{1, 2, 3}, {4, 5, 6}, {7, 8, 0}});
  const auto flat = test::widget_in({.sources = source("xyz", "XY", "1 2 3 4 5 6")}).mesh;
  CHECK(flat->positions == std::vector<Vector3f>{{1, 2, 0}, {3, 4, 0}, {5, 6, 0}});
}

TEST_CASE("corners with equal indices share a vertex, across materials") {
  MeshFile file;
  file.sources += source("n", "XYZ", "0 0 1  0 0 -1") + source("rgb", "RGB", "1 0 0  0 1 0");
  const std::string inputs = input("NORMAL", "n", 1) + input("TANGENT", "n", 2) + input("COLOR", "rgb", 1);
  file.primitives = primitive("triangles", 1, inputs + "<p>0 0 0  1 0 1  2 0 0</p>", "a") +
                    primitive("triangles", 1, inputs + "<p>2 0 1  1 1 0  3 0 0</p>", "b") +
                    primitive("lines", 1, "<p>4 5</p>", "a");
  const auto mesh = test::widget_in(file).mesh;
  REQUIRE(mesh->parts.size() == 2);
  CHECK(mesh->parts[0].triangles == std::vector<std::uint32_t>{0, 1, 2});
  CHECK(mesh->parts[1].triangles == std::vector<std::uint32_t>{2, 3, 4});
  CHECK(zigzag_points(*mesh, mesh->parts[0].lines) == std::vector{4, 5});
  CHECK(mesh->normals.at(3) == Vector3f(0, 0, -1));
  CHECK(mesh->colours.at(3) == Eigen::Vector4f(0, 1, 0, 1));
  CHECK(mesh->normals.at(6) == Vector3f::Zero());
  CHECK(mesh->colours.at(6) == Eigen::Vector4f::Ones());
  CHECK(mesh->texcoords.empty());
}

TEST_CASE("the inputs of <vertices> share the position's index") {
  MeshFile file{.vertex_inputs = R"(<input semantic="NORMAL" source="#n"/>)"};
  file.sources += source("n", "XYZ", "1 0 0  0 1 0  NaN 0 1  0 0 1  0 0 1  0 0 1");
  CHECK(test::widget_in(file).mesh->normals == std::vector<Vector3f>{{1, 0, 0}, {0, 1, 0}, {0, 0, 0}});
}

TEST_CASE("a large mesh is the same on one thread and on several") {
  constexpr int side = 300;
  std::string points;
  std::string indices;
  for (int k = 0; k < side * side; ++k) {
    points += fmt::format("{} {} 0 ", k % side, k / side);
    if (k % side + 1 < side && k / side + 1 < side)
      indices += fmt::format("{} 0 {} 0 {} 0 ", k, k + 1, k + side);
  }
  const std::string text =
      MeshFile{.sources = source("xyz", "XYZ", points) + source("n", "XYZ", "0 0 1"),
               .primitives = primitive("triangles", (side - 1) * (side - 1),
                                       input("NORMAL", "n", 1) + "<p>" + indices + "</p>")}
          .text();
  const auto mesh_with = [&](unsigned threads) {
    return test::widgets_in(daekit::load_file(daekit::Input::memory(text), {}, {.threads = threads}))
        .at(0)
        .mesh;
  };
  const auto one = mesh_with(1);
  const auto several = mesh_with(4);
  CHECK(one->positions.size() == side * side - 1);
  CHECK(
      (one->positions == several->positions && one->parts.at(0).triangles == several->parts.at(0).triangles));
}

TEST_CASE("faulty faces are an error, or are left out when going on") {
  const std::vector<std::pair<std::string, std::string>> faults{
      {primitive("triangles", 1, "<p>0 1 6</p>"), "index-range"},
      {primitive("triangles", 1, "<p>0 1 4294967296</p>"), "index-range"},
      {primitive("triangles", 2, "<p>0 1 2 3</p>"), "index-count"},
      {primitive("polylist", 2, "<vcount>18446744073709551615 4</vcount><p>0 1 2</p>"), "index-count"},
      {primitive("triangles", 1,
                 R"(<input semantic="NORMAL" source="#xyz" offset="18446744073709551615"/><p>0 1 2</p>)"),
       "index-count"},
      {R"(<lines count="1">)" + input("NORMAL", "xyz", 0) + "<p>0 1</p></lines>", "missing-input"},
  };
  for (const auto& [faulty, code] : faults) {
    INFO(faulty);
    const MeshFile file{.primitives = faulty + primitive("trifans", 1, "<p>3 5 4</p>")};
    CHECK(test::errors(file.load().diagnostics()) == test::Codes{code});
    const auto mesh = test::widgets_in(file.load({.keep_going = true})).at(0).mesh;
    CHECK(zigzag_points(*mesh, mesh->parts.at(0).triangles) == std::vector{3, 5, 4});
  }
}

TEST_CASE("a mesh loads without its faulty normals") {
  MeshFile file{.primitives = primitive("triangles", 1, input("NORMAL", "n", 1) + "<p>0 0 1 0 2 1</p>")};
  CHECK(test::widget_in(file).mesh->normals.empty());
  file.sources += source("n", "XYZ", "0 0 1");
  CHECK(test::has(test::warnings(file.load().diagnostics()), "index-range"));
  CHECK(test::widget_in(file).mesh->positions.size() == 3);
  CHECK_FALSE(file.load({}, {.strict = true}));
}

TEST_CASE("faces with a position that is not finite are left out") {
  const auto loaded = MeshFile{.sources = source("xyz", "XYZ", "0 0 0  1 0 0  0 1 0  NaN 0 0  1e300 0 0"),
                               .primitives = primitive("triangles", 3, "<p>0 1 3  0 1 2  0 1 4</p>")}
                          .load();
  CHECK(daekit::count_triangles(*test::widgets_in(loaded).at(0).mesh) == 1);
  CHECK(test::has(test::warnings(loaded.diagnostics()), "not-finite"));
}

TEST_CASE("instances share their mesh, and are named after themselves or it") {
  const MeshFile file{.node = R"(<instance_geometry url="#g" name="named" sid="a"/>
                                 <instance_geometry url="#g" sid="b"/><instance_geometry url="#g"/>)"};
  const auto widgets = test::widgets_in(file.load());
  REQUIRE(widgets.size() == 3);
  CHECK(std::vector{widgets[0].name, widgets[1].name, widgets[2].name} == test::Codes{"named", "b", "g"});
  CHECK(widgets[0].mesh == widgets[2].mesh);
  CHECK(test::widgets_in(file.load({.geometry = false})).empty());
}

TEST_CASE("a skin over a morph shows the base mesh in its bind shape") {
  const auto file_with = [](const std::string& base) {
    const std::string inputs =
        R"(<input semantic="JOINT" source="#a"/><input semantic="INV_BIND_MATRIX" source="#b"/>)";
    return MeshFile{
        .libraries =
            R"(<library_controllers><controller id="skin"><skin source="#morph">
            <bind_shape_matrix>1 0 0 5  0 1 0 0  0 0 1 0  0 0 0 1</bind_shape_matrix>
            <source id="a"/><source id="b"/><source id="c"/><joints>)" +
            inputs + R"(</joints><vertex_weights count="0">)" + input("JOINT", "a", 0) +
            input("WEIGHT", "c", 1) +
            R"(</vertex_weights></skin></controller><controller id="morph"><morph source=")" + base +
            R"("><source id="d"/><source id="e"/><targets><input semantic="MORPH_TARGET" source="#d"/>
            <input semantic="MORPH_WEIGHT" source="#e"/></targets></morph></controller></library_controllers>)",
        .node = R"(<instance_controller url="#skin"/>)"};
  };
  const daekit::Widget widget = test::widget_in(file_with("#g"));
  CHECK(daekit::count_triangles(*widget.mesh) == 1);
  CHECK(widget.link_from_mesh.translation() == Eigen::Vector3d(5, 0, 0));
  CHECK(test::errors(file_with("#skin").load().diagnostics()) == test::Codes{"instance-cycle"});
}
