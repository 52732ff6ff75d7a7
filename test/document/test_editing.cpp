#include <daekit/daekit.hpp>
#include <regex>

#include "document/document_state.hpp"
#include "test/document/samples.hpp"
#include "test/support/catch.hpp"
#include "test/support/diagnostics.hpp"
#include "test/support/files.hpp"

using namespace daekit;
using test::Codes;

namespace {

Document read_leniently(const std::string& text) { return *read_document(Input::memory(text, "a.dae")); }

collada::visual_scene_type& scene_of(Document& document) {
  return *document.edit<collada::visual_scene_type>("s");
}

}  // namespace

TEST_CASE("locate gives the same places after edit, and needs no index for them") {
  Document document = *read_document(test::project_path("examples/arm.dae"));
  std::vector<std::pair<const xs::type*, Location>> places;
  xml::for_each_element(Lookup(document).index().root(), [&](const xml::Element& element) {
    if (element.bound) places.emplace_back(element.bound, document.locate(*element.bound));
  });
  const auto& url = document.root().scene()->instance_visual_scene()->url();
  places.emplace_back(&url, document.locate(url));
  REQUIRE(places.size() > 200);

  // An index is made by serialising, which stops at a string that is not UTF-8.
  document.edit().library_geometries().at(0).name("\xFF");
  for (const auto& [object, place] : places) {
    INFO(place.element << " is at " << document.locate(*object).element);
    REQUIRE(document.locate(*object) == place);
  }
}

TEST_CASE("locate follows an edit") {
  Document document = read_leniently(test::with_nodes("<node/>\n<node name='b'/>"));
  auto& nodes = scene_of(document).node();
  nodes.insert(nodes.begin(), collada::node_type());
  const std::string scene = "/COLLADA/library_visual_scenes/visual_scene[@id='s']";
  CHECK(document.locate(nodes[2]) == Location{"a.dae", 4, 1, scene + "/node[3]"});
  CHECK(document.locate(nodes[0]) == Location{"a.dae", 0, 0, scene + "/node[1]"});
}

TEST_CASE("damage is remembered through edits and copies, until its element goes") {
  Document document =
      read_leniently(test::with_nodes("<node><translate>1 two 3</translate></node><node name='sound'/>"));
  const Codes refusal = test::errors(load_linkage(document).diagnostics());
  REQUIRE(refusal.size() == 1);
  scene_of(document).node()[1].name("renamed");
  CHECK(test::errors(load_linkage(document).diagnostics()) == refusal);
  CHECK(test::errors(load_linkage(Document(document)).diagnostics()) == refusal);
  CHECK(test::errors(validate(document, {.loadable = true}).diagnostics) == refusal);
  scene_of(document).node()[0].translate().at(0) = collada::translate_type(NumberList<double>{1, 2, 3});
  scene_of(document).node().erase(scene_of(document).node().begin());
  CHECK(load_linkage(document));
}

TEST_CASE("a copy shares nothing that can change") {
  Document original =
      read_leniently(test::with_nodes("<node id='n'><translate sid='t'>1 2 3</translate></node>"));
  attach_file(original, "a.txt", "one");
  Document copy;
  copy = original;
  CHECK(*to_xml(copy) == *to_xml(original));
  original.edit<collada::node_type>("n")->translate()[0][0] = 9;
  attach_file(original, "a.txt", "two");
  original = Document();
  CHECK(copy.find_sidref<collada::translate_type>("n/t")->at(0) == 1);
  CHECK(*read_attachment(copy, "a.txt") == "one");
  CHECK(copy.locate(*copy.find("n")).line == 3);
}

TEST_CASE("lookups share one index once editing is finished, and see later edits") {
  Document document =
      read_leniently(test::with_nodes("<node id='n'><translate sid='t'>1 2 3</translate></node>"));
  document.edit<collada::node_type>("n")->translate()[0].sid("u");
  document.finish_editing();
  const Lookup first(document);
  CHECK(&Lookup(document).index() == &first.index());
  CHECK(document.find_sidref("n/u"));
  document.edit<collada::node_type>("n")->translate()[0].sid("v");
  CHECK(document.find_sidref("n/v"));
}

TEST_CASE("a clone has fresh ids, and its inner references follow them") {
  Document document =
      read_leniently(test::with_nodes("<node id='n'><rotate>0 0 1 90</rotate><translate>1 0 "
                                      "0</translate><instance_geometry url='#g'/><node id='inner'/>"
                                      "<extra><technique profile='p'><aim at='#inner' "
                                      "away='#g_2'/></technique></extra></node><node id='g_2'/>",
                                      test::geometry()));
  const auto& geometry = *document.find<collada::geometry_type>("g");
  const collada::geometry_type mesh = clone_element(document, geometry);
  CHECK(*mesh.id() == "g_3");
  CHECK(*clone_element(document, geometry).id() == "g_4");
  CHECK(mesh.mesh()->triangles()[0].input()[0].source() == "#v_2");
  CHECK(mesh.mesh()->source()[0].technique_common()->accessor().source() == "#a_2");
  CHECK(mesh.mesh()->source()[0].float_array()->size() == 9);

  const collada::node_type node = clone_element(document, *document.find<collada::node_type>("n"));
  CHECK(node.instance_geometry()[0].url() == "#g");
  CHECK_THAT(node.extra()[0].technique()[0].content(),
             Catch::Contains("#inner_2") && Catch::Contains("#g_2"));
  CHECK(transforms_of(node).at(0).kind == TransformKind::rotate);
  document.edit().library_geometries()[0].geometry().push_back(mesh);
  scene_of(document).node().push_back(node);
  CHECK(document.find<collada::node_type>("inner_2"));
  CHECK(test::listing(validate(document).diagnostics).empty());
  CHECK_THROWS_AS(clone_element(document, node), std::invalid_argument);
}

TEST_CASE("a document is validated with rules and profiles, at the lines that it was read from") {
  const test::ScratchFolder folder;
  const Profiles profiles =
      *load_profiles({{"p", folder.write("p.xsd",
                                         "<schema xmlns='http://www.w3.org/2001/XMLSchema'><element "
                                         "name='coats' type='positiveInteger'/></schema>")}});
  Document document = read_leniently(
      test::with_nodes("\n\n<node id='n'><instance_geometry url='#g'/></node>", test::geometry()));
  CHECK(validate(document, {.profiles = profiles}).valid());

  auto& node = *document.edit<collada::node_type>("n");
  node.instance_geometry()[0].url("#gone");
  node.extra().push_back(collada::extra_type());
  node.extra()[0].technique().push_back(Technique("p", "<coats>0</coats>"));
  const Verdict verdict = validate(document, {.profiles = profiles});
  CHECK((verdict.well_formed && verdict.schema_valid));
  REQUIRE(test::errors(verdict.diagnostics) == Codes{"unresolved-reference", "invalid-extra"});
  CHECK(verdict.diagnostics[0].location == document.locate(node.instance_geometry()[0]));
  CHECK(verdict.diagnostics[0].location.line == 5);
  CHECK(validate(document, {.schema_only = true}).valid());

  document.edit().library_nodes().push_back(collada::library_nodes_type());
  CHECK_FALSE(validate(document).schema_valid);
  node.extra()[0].technique()[0].content("<open>");
  CHECK(test::errors(validate(document).diagnostics) == Codes{"cannot-bind"});
}

TEST_CASE("an animation target resolves to an element and a member") {
  const Document document = read_leniently(
      test::with_nodes("<node id='n'><translate sid='a.b'>1 2 3</translate><rotate sid='r'>0 0 1 5</rotate>"
                       "<matrix sid='m'>1 0 0 7 0 1 0 0 0 0 1 0 0 0 0 1</matrix></node>",
                       test::geometry()));
  const auto& node = *document.find<collada::node_type>("n");
  CHECK(resolve_target(document, "n/a.b.Y")->element == &node.translate()[0]);
  CHECK(resolve_target(document, "n/a.b.Y")->index == 1);
  CHECK_FALSE(resolve_target(document, "n/a.b")->index);
  CHECK(resolve_target(document, "n/r.ANGLE")->index == 3);
  CHECK(node.matrix()[0].at(*resolve_target(document, "n/m(3)(0)")->index) == 7);
  CHECK(resolve_target(document, "xyz(8)")->size == 9);
  CHECK(test::errors(resolve_target(document, "n/a.b.W").diagnostics()) == Codes{"target-member"});
  CHECK(test::errors(resolve_target(document, "n/none.X").diagnostics()) == Codes{"unresolved-sid"});
}

TEST_CASE("a source and a mesh are built from Eigen data") {
  const Eigen::Matrix<double, 2, 3> points{{1, 2, 3}, {4, 5, 0.1 + 0.2}};
  Document document =
      read_leniently(test::with_nodes("<node><instance_geometry url='#box'/></node>", test::geometry()));
  auto& library = document.edit().library_geometries()[0].geometry();
  library[0].mesh()->source().push_back(make_source("more", points, {"X", "Y", "Z"}));
  library[0].mesh()->source().push_back(make_source("poses", Eigen::MatrixXd::Ones(2, 16), {"TRANSFORM"}));
  library.push_back(make_geometry("box", *box_mesh({1, 2, 3})));
  CHECK(*view_source(document, *document.find<collada::source_type>("more")) == points);
  CHECK(view_source(document, *document.find<collada::source_type>("poses"))->cols() == 16);
  CHECK(validate(document).valid());
  const Linkage linkage = *load_linkage(document);
  CHECK(summarise(linkage, world_poses(linkage)).area == Approx(22));
  CHECK_THROWS_AS(make_source("bad", points, {"X"}), std::invalid_argument);
}

TEST_CASE("a mesh whose indices leave its vertices is refused") {
  Mesh mesh = *box_mesh({1, 1, 1});
  mesh.parts[0].triangles[5] = static_cast<std::uint32_t>(mesh.positions.size());
  Linkage linkage;
  const LinkId link = linkage.add_link({.name = "a"});
  CHECK_THROWS_AS(linkage.add_widget(link, {.mesh = std::make_shared<Mesh>(mesh)}), std::invalid_argument);
  CHECK_THROWS_AS(make_geometry("g", mesh), std::invalid_argument);
  CHECK(linkage.widgets(link).empty());
}

TEST_CASE("each link leads to its element, and each vertex to its place in the file") {
  const Document document = read_leniently(test::with_nodes(
      "<node id='left'><instance_node url='#part'/></node><node id='right'><instance_node "
      "url='#part'/></node>",
      test::geometry("0 0 0 1 0 0 0 1 0", "2 0 1") +
          "<library_nodes><node id='part'><instance_geometry url='#g'/></node></library_nodes>"));
  const TracedLinkage traced = *load_traced(document);
  std::string ids;
  for (const LinkId link : traced.linkage.depth_first()) {
    if (const auto* node = dynamic_cast<const collada::node_type*>(traced.link_elements.at(link.index)))
      ids += *node->id() + ' ';
  }
  CHECK(ids == "left part right part ");
  const Mesh& mesh = *traced.linkage.widgets(traced.linkage.depth_first().back())[0].mesh;
  std::vector<std::uint32_t> corners;
  for (const std::uint32_t corner : mesh.parts[0].triangles)
    corners.push_back(mesh.source_indices.at(corner));
  CHECK(corners == std::vector<std::uint32_t>{2, 0, 1});

  const Document arm = *read_document(test::project_path("examples/arm.dae"));
  const TracedLinkage robot = *load_traced(arm);
  CHECK(dynamic_cast<const collada::link_type*>(
      robot.link_elements.at(robot.linkage.find_link("forearm").index)));
  CHECK(std::count(robot.link_elements.begin(), robot.link_elements.end(), nullptr) == 0);
}

TEST_CASE("an accessor's width is the same to validating, viewing and loading") {
  const std::string three =
      R"(<param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/>)";
  for (const auto& [params, fits] : {std::pair(R"(<param name="P" type="float3"/>)", true),
                                     {R"(<param name="P" type="float4x4"/>)", false}}) {
    INFO(params);
    const std::string text = test::with_nodes("<node><instance_geometry url='#g'/></node>",
                                              test::replaced(test::geometry(), three, params));
    CHECK(validate(Input::memory(text)).valid() == fits);
    CHECK(static_cast<bool>(load_file(Input::memory(text), {.strict = true})) == fits);
    const Document document = read_leniently(text);
    if (fits) CHECK(view_source(document, *document.find<collada::source_type>("xyz"))->cols() == 3);
  }
}

TEST_CASE("comments stay with their elements, through edits and in both versions") {
  std::string text =
      "<!-- Written by daekit. --><!--1--><?licence 2?>" +
      test::with_nodes(
          "<!--gone--><node id='a'/><!--4--><node id='b'><!--5--><scale>1 <!--6-->1 1</scale><extra>"
          "<!--7--><technique profile='x'><!--8--></technique></extra><!--9--></node>",
          "<library_lights><light><technique_common><point><color>1 1 1</color><!--3-->"
          "<linear_attenuation>2</linear_attenuation></point></technique_common></light>"
          "</library_lights>") +
      "<!--0-->";
  if (GENERATE(false, true))
    text = test::replaced(test::replaced(text, "2008/03", "2005/11"), "1.5.0", "1.4.1");
  Document document = read_leniently(text);
  REQUIRE(remove_element(document, *document.find("a")));
  scene_of(document).node().push_back(clone_element(document, scene_of(document).node().front()));
  scene_of(document).node().back().extra().clear();

  const std::string written = *to_xml(Document(document));
  std::string comments;
  const std::regex comment("<!--(.*?)-->|<\\?licence (.)");
  for (std::sregex_iterator at(written.begin(), written.end(), comment); at != std::sregex_iterator(); ++at)
    comments += at->format("$1$2");
  CHECK(comments == "1234567890");
  CHECK(std::regex_search(written, std::regex("<!--3-->\\s*<linear_attenuation>")));
  CHECK(std::regex_search(written, std::regex("<!--4-->\\s*<node id=\"b\"")));
}
