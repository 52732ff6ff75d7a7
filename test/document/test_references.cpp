// Edits that follow references: visiting, renaming and removing.
#include <daekit/daekit.hpp>

#include "test/document/edited.hpp"

using namespace daekit;
using Catch::Contains;
using test::Codes;
using test::ids_of;
using test::read_text;
using test::text_of;

TEST_CASE("find_all lists the elements of a type in document order, at any depth") {
  Document document =
      read_text(test::with_nodes("<node id='a'><node id='b'><node id='c'/></node></node><node id='d'/>",
                                 "<library_nodes><node id='part'/></library_nodes>"));
  CHECK(ids_of<collada::node_type>(document) == Codes{"part", "a", "b", "c", "d"});
  CHECK(document.find_all<collada::node_type>(*document.find("b")).size() == 2);
  CHECK(document.find_all<collada::light_type>().empty());
  for (auto* node : document.edit_all<collada::node_type>(*document.find("a")))
    node->node().push_back(collada::node_type());
  CHECK(document.find_all<collada::node_type>().size() == 8);
  CHECK(Document(document).edit_all<collada::node_type>(*document.find("a")).empty());
}

TEST_CASE("a URL is followed for editing, but not into another document") {
  const test::ScratchFolder folder;
  folder.write("b.dae", test::collada(test::geometry()));
  const auto path = folder.write(
      "a.dae", test::with_nodes(
                   "<node id='n'><instance_geometry url='#%67'/><instance_geometry url='b.dae#g'/></node>",
                   test::geometry()));
  Document document = *read_document(path, {.external_files = true});
  const auto& node = *document.find<collada::node_type>("n");
  CHECK(document.edit<collada::geometry_type>(node.instance_geometry()[0].url()) == document.find("g"));
  CHECK(document.edit<collada::node_type>(*node.id()) == &node);
  const auto* other = document.follow<collada::geometry_type>(node.instance_geometry()[1].url());
  REQUIRE(other);
  CHECK_FALSE(document.edit<collada::geometry_type>(node.instance_geometry()[1].url()));
  CHECK_FALSE(document.edit(other));
  CHECK(view_source(document, other->mesh()->source()[0])->data() ==
        other->mesh()->source()[0].float_array()->data());
  CHECK_FALSE(edit_source(document, other->mesh()->source()[0]));
}

TEST_CASE("a writable source changes only the numbers that its accessor reads") {
  Document document =
      read_text(test::replaced(test::collada(test::geometry("1 2 3 4 5 6 7 8 9")), R"(count="3" stride="3")",
                               R"(count="2" offset="1" stride="4")"));
  *edit_source(document, *document.find<collada::source_type>("xyz")) *= 10;
  CHECK_THAT(text_of(document), Contains(">1 20 30 40 5 60 70 80 9<"));
}

TEST_CASE("nodes are placed once for each instance, in the document's unit and up axis") {
  const Document document = read_text(test::with_nodes(
      "<node id='l'><translate>1 0 0</translate><rotate>0 0 1 90</rotate><instance_node url='#w'/></node>"
      "<node id='r'>" +
          test::asset("0.001", "Z_UP") + "<translate>0 0 3000</translate><instance_node url='#w'/></node>",
      "<library_nodes><node id='w'><translate>2 0 0</translate></node></library_nodes>"));
  const std::vector<PlacedNode> nodes = *place_nodes(document);
  REQUIRE(nodes.size() == 4);
  CHECK(nodes[1].node == nodes[3].node);
  CHECK_FALSE(nodes[2].parent);
  CHECK(nodes[3].parent == 2U);
  CHECK(nodes[1].world_from_node.translation().isApprox(Eigen::Vector3d(1, 2, 0)));
  CHECK(nodes[3].world_from_node.translation().isApprox(Eigen::Vector3d(0.002, 3, 0)));
  const std::vector<PlacedNode> part = *place_nodes(document, {.root = "l"});
  REQUIRE(part.size() == 2);
  CHECK(part[1].parent == 0U);
  CHECK(test::errors(place_nodes(document, {.root = "nowhere"}).diagnostics()) == Codes{"invalid-root"});
  CHECK(test::errors(place_nodes(Document()).diagnostics()) == Codes{"no-scene"});
}

TEST_CASE("placing nodes cuts cycles, passes over faults, and counts before it lists") {
  const auto placed = place_nodes(read_text(test::with_nodes(
      "<node id='a'><rotate>0 0 0 90</rotate><instance_node url='#a'/><instance_node url='#none'/></node>")));
  CHECK(placed->size() == 1);
  CHECK(test::warnings(placed.diagnostics()) ==
        Codes{"unresolved-reference", "instance-cycle", "invalid-transform"});

  std::string doubling = "<library_nodes><node id='n80'/>";
  for (int level = 0; level < 80; ++level) {
    doubling += "<node id='n" + std::to_string(level) + "'>" +
                test::repeated("<instance_node url='#n" + std::to_string(level + 1) + "'/>", 2) + "</node>";
  }
  const Document huge =
      read_text(test::with_nodes("<node><instance_node url='#n0'/></node>", doubling + "</library_nodes>"));
  CHECK(test::errors(place_nodes(huge).diagnostics()) == Codes{"too-many-links"});
  CHECK(place_nodes(huge, {.root = "n78", .max_nodes = 7})->size() == 7);
  CHECK_FALSE(place_nodes(huge, {.root = "n78", .max_nodes = 6}));
}

TEST_CASE("a taken id and a bad enumerator throw with the value and a hint") {
  Document document = read_text(test::with_nodes("<node id='arm'/><node id='leg'/>"));
  const std::string before = text_of(document);
  auto& leg = *document.edit<collada::node_type>("leg");
  const auto names_both = Contains("'arm' is taken. clone_element");
  CHECK_THROWS_WITH(leg.node().push_back(*document.find<collada::node_type>("arm")), names_both);
  CHECK_THROWS_WITH(leg.id("arm"), names_both);
  CHECK_THROWS_WITH(leg.id(std::make_unique<xs::id>("arm")), names_both);
  CHECK_THROWS_AS(*leg.id() = "arm", xs::duplicate_id);
  CHECK(text_of(document) == before);
  CHECK(document.find("leg") == &leg);

  leg.node().push_back(std::make_unique<collada::node_type>(*document.find<collada::node_type>("arm")));
  CHECK(test::errors(to_xml(document).diagnostics()) == Codes{"duplicate-id"});
  leg.node().clear();
  CHECK(document.find("arm"));

  CHECK_THROWS_WITH(static_cast<collada::up_axis_enum::value>(collada::up_axis_enum("W_UP")),
                    Contains("'W_UP'") && Contains("X_UP, Y_UP, Z_UP"));
}

TEST_CASE("renaming follows every form of reference") {
  const std::string extra =
      "<extra><technique profile='p'><aim at='#bone' all='#g #bone'>bone/turn</aim><file>bone/a.png</file>"
      "<label>bone</label></technique></extra>";
  const std::string joints = GENERATE("Name_array", "IDREF_array");
  Document document = read_text(test::character(joints, extra));
  const auto* bone = document.find("bone");
  const Location place = document.locate(*bone);
  const test::Looks before = test::looks_of(document);
  REQUIRE(
      rename_ids(document, {{"bone", "épaule"}, {"g", "body"}, {"weights", "w"}, {"m", "e"}, {"e", "m"}}));
  CHECK(document.find("épaule") == bone);
  CHECK_FALSE(document.find("bone"));
  CHECK(document.locate(*bone).line == place.line);
  CHECK(document.locate(*bone).column == place.column);
  const std::string text = text_of(document);
  for (const char* expected :
       {"<skeleton>#épaule<", "target=\"épaule/turn.ANGLE\"", "target=\"w(0)\"", ">épaule tip<",
        "source=\"#body\"", "target=\"#e\"", "url=\"#m\"",
        "<aim at=\"#épaule\" all=\"#body #épaule\">épaule/turn</aim>", ">bone/a.png<", ">bone</label>"})
    CHECK_THAT(text, Contains(expected));
  CHECK(test::looks_of(read_text(text)) == before);
}

TEST_CASE("a URL with the document's own name is a reference like any other") {
  const test::ScratchFolder folder;
  Document document = *read_document(folder.write(
      "my a.dae",
      test::with_nodes("<node id='n'><instance_geometry url='./my%20a.dae#g'/></node>", test::geometry())));
  REQUIRE(rename_id(document, "g", "h"));
  CHECK_THAT(text_of(document), Contains("./my%20a.dae#h"));
  Document other;
  REQUIRE(import_element(other, document, *document.find("n")));
  CHECK_THAT(text_of(other), Contains("url=\"#h\""));
}

TEST_CASE("a sid with the spelling of the id stays") {
  Document document = read_text(test::replaced(test::character(), "id='bone'", "id='bone' sid='bone'"));
  REQUIRE(rename_id(document, "bone", "upper"));
  CHECK_THAT(text_of(document), Contains(">bone tip<") && Contains("<skeleton>#upper<"));
}

TEST_CASE("a renamed node keeps the name by which a closure knows it") {
  Document document = read_text(test::loop());
  REQUIRE(rename_ids(document, {{"crank", "c"}, {"base", "b"}}));
  CHECK(*document.find<collada::node_type>("c")->name() == "crank");
  CHECK_FALSE(document.find<collada::node_type>("b")->name().present());
  CHECK(test::looks_of(document).closures == 1);
}

TEST_CASE("a renaming that fails changes nothing") {
  Document document = read_text(test::replaced(test::character(), "id='tip'", "id='tip' sid='end'"));
  const std::string before = text_of(document);
  const auto fault = [&](const std::string& from, const std::string& to) {
    return test::errors(rename_ids(document, {{"m", "fine"}, {from, to}}).diagnostics());
  };
  CHECK(fault("none", "x") == Codes{"unresolved-reference"});
  CHECK(fault("bone", "g") == Codes{"duplicate-id"});
  CHECK(fault("bone", "fine") == Codes{"duplicate-id"});
  CHECK(fault("bone", "end") == Codes{"duplicate-id"});
  CHECK(fault("bone", "two words") == Codes{"illegal-name"});
  CHECK(fault("bone", "") == Codes{"illegal-name"});
  CHECK(text_of(document) == before);
}

TEST_CASE("removing takes along what refers to the element, and what is left incomplete") {
  Document document = read_text(test::textured("wood.png"));
  const auto remove = [&](const char* id) {
    const Result<void> removed = remove_element(document, *document.find(id));
    REQUIRE(removed);
    CHECK(test::errors(validate(document).diagnostics).empty());
    return test::listing(removed.diagnostics());
  };
  SECTION("an image") {
    CHECK_THAT(remove("i0"), Contains("<library_images> is removed") && Contains("<newparam> is removed") &&
                                 Contains("<diffuse> is removed"));
    CHECK_THAT(text_of(document), Contains("<lambert/>"));
  }
  SECTION("an effect") {
    CHECK_THAT(remove("e"),
               Contains("<library_materials> is removed") && Contains("<bind_material> is removed"));
    CHECK(test::looks_of(document).triangles == 1);
  }
  SECTION("a geometry") {
    CHECK_THAT(remove("g"), Contains("<instance_geometry> is removed too, as it refers to '#g'"));
    CHECK(document.find("n"));
    CHECK(document.find("m"));
  }
  SECTION("the only node") {
    remove("n");
    CHECK_FALSE(document.root().scene()->instance_visual_scene().present());
    CHECK(document.find("g"));
  }
}

TEST_CASE("a channel goes with its target, and its keys with it") {
  Document document = read_text(test::character());
  REQUIRE(remove_element(document, *document.find_sidref("bone/turn")));
  CHECK(ids_of<collada::sampler_type>(document) == Codes{"swell"});
  CHECK(document.find("times"));
  CHECK_FALSE(document.find("angles"));
  CHECK(test::errors(validate(document).diagnostics).empty());
}

TEST_CASE("a path that would lead to another element with the same sid counts as broken") {
  Document document = read_text(test::replaced(test::character(), "<node id='tip'>",
                                               "<node id='tip'><rotate sid='turn'>1 0 0 0</rotate>"));
  REQUIRE(remove_element(document, *document.find_sidref("bone/turn")));
  CHECK_THAT(text_of(document), !Contains("bone/turn"));
}

TEST_CASE("what a skin or a mesh needs is removed only together with that") {
  const std::string joints = GENERATE("Name_array", "IDREF_array");
  const std::string text = test::character(joints);
  Document document =
      read_text(GENERATE(true, false) ? text : test::replaced(text, "id='tip'", "id='end' sid='tip'"));
  const std::string before = text_of(document);
  const auto& mesh = *document.find<collada::geometry_type>("g")->mesh();
  const auto& weights = document.find<collada::controller_type>("skin")->skin()->vertex_weights();
  for (const xs::type* needed : std::vector<const xs::type*>{
           &document.find<collada::node_type>("bone")->node()[0], document.find("xyz"),
           document.find("bulge"), &mesh.vertices(), &weights.input()[1], &document.root().asset()}) {
    CAPTURE(document.locate(*needed).element);
    const Codes errors = test::errors(remove_element(document, *needed).diagnostics());
    REQUIRE_FALSE(errors.empty());
    CHECK(errors.front() == "still-needed");
    CHECK(text_of(document) == before);
  }
  CHECK_THROWS_AS(remove_element(document, document.root()), std::invalid_argument);
  CHECK_THROWS_AS(remove_element(document, collada::node_type()), std::invalid_argument);
  CHECK(remove_elements(document, {}));
  CHECK(text_of(document) == before);
  REQUIRE(remove_elements(document, {document.find("bone"), document.find("figure")}));
  CHECK(test::errors(validate(document).diagnostics).empty());
}

TEST_CASE("removing keeps the order of transforms, clears a proxy, and warns of a foreign extra") {
  Document document = read_text(test::with_nodes(
      "<node id='n'><translate sid='t'>1 0 0</translate><rotate>0 0 1 90</rotate><translate>2 0 0</translate>"
      "<instance_node url='#a' proxy='#b'/><extra><technique profile='p'><aim "
      "at='#b'/></technique></extra></node>",
      "<library_nodes><node id='a'/><node id='b'/></library_nodes>"));
  const Result<void> removed = remove_elements(document, {document.find_sidref("n/t"), document.find("b")});
  CHECK(test::warnings(removed.diagnostics()) == Codes{"unresolved-reference"});
  CHECK(place_nodes(document)->front().world_from_node.translation().isApprox(Eigen::Vector3d(0, 2, 0)));
  CHECK_THAT(text_of(document), Contains("<instance_node url=\"#a\"/>") && Contains("<aim at=\"#b\"/>"));
}

TEST_CASE("closures, couplings and shapes go with what they name") {
  Document document = read_text(test::loop());
  REQUIRE(remove_elements(document, {document.find("crank"), document.find("g")}));
  CHECK(ids_of<collada::node_type>(document) == Codes{"base", "rocker"});
  CHECK_THAT(text_of(document), Contains("parent_joint") && !Contains("coupling") && !Contains("shape"));
  CHECK(load_linkage(document, {}, {.strict = true}));
}

TEST_CASE("a closure goes with its own link, though another sublinkage has one of that name") {
  Document document = export_linkage(*load_file(test::project_path("examples/walker.dae")));
  const std::size_t closures = test::looks_of(document).closures;
  const auto nodes = document.find_all<collada::node_type>();
  const auto shoulder = std::find_if(nodes.begin(), nodes.end(), [&](const collada::node_type* node) {
    return get_name(document, *node) == "shoulder";
  });
  REQUIRE(shoulder != nodes.end());
  REQUIRE(remove_element(document, **shoulder));
  CHECK(test::looks_of(document).closures < closures);
}

TEST_CASE("the instance of a rigid body goes with it, also if both have one sid") {
  Document document = read_text(test::with_nodes(
      "<node id='n'/>",
      test::geometry() +
          "<library_physics_models><physics_model id='p'><rigid_body sid='b'><technique_common><shape>"
          "<instance_geometry url='#g'/></shape></technique_common></rigid_body></physics_model>"
          "</library_physics_models><library_physics_scenes><physics_scene><instance_physics_model url='#p'>"
          "<instance_rigid_body sid='b' body='b' target='#n'><technique_common/></instance_rigid_body>"
          "</instance_physics_model><technique_common/></physics_scene></library_physics_scenes>"));
  REQUIRE(remove_element(document, *document.find("g")));
  CHECK(document.find_all<collada::instance_physics_model_type>().size() == 1);
  CHECK(document.find_all<collada::instance_rigid_body_type>().empty());
}

constexpr const char* socket_node =
    "<node id='frame'><extra><technique profile='MSim'><msim_user_subframe name='socket'/></technique>"
    "</extra></node>";

TEST_CASE("a subframe that places a joint is not removed, and is missed by an import") {
  Document document = read_text(test::replaced(
      test::replaced(test::loop(), "<mobility_to_parent>0 0 0 0 0 0</mobility_to_parent></parent_joint>",
                     "<mobility_to_parent>socket</mobility_to_parent></parent_joint>"),
      "<node id='crank'>", socket_node + std::string("<node id='crank'>")));
  CHECK(test::errors(remove_element(document, *document.find("frame")).diagnostics()) ==
        Codes{"still-needed"});
  Document other;
  CHECK_THAT(test::listing(import_element(other, document, *document.find("crank")).diagnostics()),
             Contains("'socket', which is not imported"));
  CHECK(remove_elements(document, {document.find("frame"), document.find("crank")}));
}

TEST_CASE("a closure needs the subframe that it names on its other link") {
  Document document = read_text(test::replaced(
      test::replaced(test::loop(), "<msim_closure joint_type='revolute'><child_to_mobility>0 0 0 0 0 0",
                     "<msim_closure joint_type='revolute'><child_to_mobility>socket"),
      "<node id='crank'>", std::string("<node id='crank'>") + socket_node));
  REQUIRE(load_linkage(document, {}, {.strict = true}));
  Document other;
  CHECK(test::warnings(import_element(other, document, *document.find("base")).diagnostics()).empty());
  CHECK(test::errors(remove_element(document, *document.find("frame")).diagnostics()) ==
        Codes{"still-needed"});
  CHECK(remove_element(document, *document.find("crank")));
}

TEST_CASE("the image that a material sets is a reference") {
  Document document = read_text(test::replaced(
      test::textured("wood.png"), "<instance_effect url='#e'/>",
      "<instance_effect url='#e'><setparam ref='s'><sampler_image url='#i0'/></setparam></instance_effect>"));
  REQUIRE(rename_id(document, "i0", "wood"));
  CHECK_THAT(text_of(document), Contains("<sampler_image url=\"#wood\""));
  REQUIRE(remove_element(document, *document.find("wood")));
  CHECK_THAT(text_of(document), Contains("<instance_effect url=\"#e\"/>"));
}

TEST_CASE("a clone's channel follows a target that is an id with an index") {
  Document document = read_text(test::replaced(test::character(), "weights(0)", "amounts(0)"));
  CHECK(clone_element(document, *document.find<collada::animation_type>("motion")).channel()[1].target() ==
        "amounts_2(0)");
}
