#include <daekit/daekit.hpp>

#include "test/document/edited.hpp"

using namespace daekit;
using Catch::Contains;
using test::Codes;
using test::ids_of;
using test::looks_of;
using test::read_text;
using test::text_of;

namespace {

Result<std::string> import_id(Document& document, const Document& from, const char* id,
                              const char* parent = "") {
  return import_element(document, from, *from.find(id), parent);
}

Document read_with_files(const std::filesystem::path& path) {
  return *read_document(path, {.external_files = true});
}

}  // namespace

TEST_CASE("a skinned node brings its bones, controllers, materials and animation, and nothing else") {
  const Document from = read_text(test::character(GENERATE("Name_array", "IDREF_array")));
  Document document;
  const Result<std::string> id = import_id(document, from, "figure");
  CHECK(test::listing(id.diagnostics()).empty());
  CHECK(*id == "figure");
  CHECK(ids_of<collada::node_type>(document) == Codes{"s", "figure", "rig", "bone", "tip"});
  CHECK(test::errors(validate(document).diagnostics).empty());
  Document expected = from;
  REQUIRE(remove_element(expected, *expected.find("prop")));
  const test::Looks looks = looks_of(read_text(text_of(document)));
  CHECK(looks == looks_of(expected));
  CHECK_FALSE(looks.moved.isApprox(looks.bounds));
  for (const auto* element : document.find_all<xs::type>()) REQUIRE(element->source_position().line == 0);
}

TEST_CASE("only the channels that move what is imported go along, with their clips") {
  const Document from =
      read_text(test::replaced(test::character(), "<library_animations>",
                               "<library_animation_clips><animation_clip id='wave'><instance_animation "
                               "url='#motion'/></animation_clip>"
                               "</library_animation_clips><library_animations>"));
  Document document;
  REQUIRE(import_id(document, from, "bone"));
  CHECK(ids_of<collada::source_type>(document) == Codes{"times", "angles"});
  CHECK(document.find("wave"));
  CHECK(test::errors(validate(document).diagnostics).empty());
}

TEST_CASE("taken ids get a suffix, and the copies join the first libraries") {
  Document document = read_text(test::character());
  const test::Looks once = looks_of(document);
  const std::uint32_t line = document.find("bone")->source_position().line;
  CHECK(*import_id(document, document, "s", "rig") == "s_2");
  CHECK(document.root().library_geometries().size() == 2);
  CHECK(document.find("g_2")->_container() == document.find("g")->_container());
  CHECK(document.find("s_2")->_container() == document.find("rig"));
  CHECK(document.find("bone")->source_position().line == line);
  CHECK_THAT(text_of(document),
             Contains(">bone_2 tip_2<") && Contains("weights_2(0)") && Contains("source=\"#g_2\""));
  const test::Looks twice = looks_of(document);
  CHECK(twice.triangles == 2 * once.triangles);
  CHECK(twice.bounds.max().z() == Approx(8));
}

TEST_CASE("a joint that is named by its id is not taken for a sid of the document") {
  Document document = read_text(test::with_nodes("<node sid='tip'><translate>0 50 0</translate></node>"));
  const Document from = read_text(test::character());
  REQUIRE(import_id(document, from, "s"));
  CHECK(looks_of(document) == looks_of(from));
}

TEST_CASE("a matrix converts the unit and up axis of nodes") {
  const std::string up = GENERATE("X_UP", "Y_UP", "Z_UP");
  const Document from = read_text(test::restated(test::character(), "0.01", up));
  Document document = read_text(test::restated(test::with_nodes("<node/>"), "0.5", "Z_UP"));
  CHECK(test::listing(import_id(document, from, "s").diagnostics()).empty());
  CHECK(document.find_all<collada::asset_type>().size() == 1);
  CHECK(looks_of(document) == looks_of(from));
}

TEST_CASE("an asset keeps the unit where no matrix can") {
  Document document = read_text(test::with_nodes("<node id='n'/>"));
  SECTION("a geometry") {
    const Document from = read_text(test::restated(test::textured("a.png"), "0.01", "Z_UP"));
    CHECK(test::warnings(import_id(document, from, "g").diagnostics()) == Codes{"other-convention"});
    document.edit<collada::node_type>("n")->instance_geometry().push_back(
        collada::instance_geometry_type("#g"));
    CHECK(looks_of(document) == looks_of(from));
  }
  SECTION("a scene with several units") {
    const Document from =
        read_text(test::replaced(test::restated(test::character(), "0.01", "Z_UP"), "<library_geometries>",
                                 "<library_geometries>" + test::asset("3", "X_UP")));
    CHECK(test::warnings(import_id(document, from, "s").diagnostics()) == Codes{"other-convention"});
    CHECK(looks_of(document) == looks_of(from));
  }
  SECTION("a joint, which can have no asset of its own") {
    const Document from =
        read_text(test::restated(test::collada("<library_joints><joint id='j'><prismatic><axis>1 0 "
                                               "0</axis></prismatic></joint></library_joints>"),
                                 "0.01", "Y_UP"));
    REQUIRE(import_id(document, from, "j"));
    CHECK(document.root().library_joints().at(0).asset()->unit()->meter() == 0.01);
  }
  CHECK(test::errors(validate(document).diagnostics).empty());
}

TEST_CASE("images go along, under another name where a different file has theirs") {
  const test::ScratchFolder folder;
  for (const std::string name : {"oak", "pine", "again"}) {
    folder.write(name + "/a.dae", test::textured("maps/my%20wood.png"));
    folder.write(name + "/maps/my wood.png", name == "oak" ? "oak" : "pine");
  }
  Document document = read_with_files(folder / "oak/a.dae");
  for (const std::string name : {"pine", "again", "oak"})
    REQUIRE(import_id(document, read_with_files(folder / name / "a.dae"), "n"));
  CHECK(list_attachments(document) == Codes{"maps/my wood.png", "maps/my wood_2.png"});
  CHECK(*read_attachment(document, "maps/my wood_2.png") == "pine");
  CHECK(*document.find<collada::image_type>("i0_3")->init_from()->ref() == "maps/my%20wood_2.png");
  CHECK(*document.find<collada::image_type>("i0_4")->init_from()->ref() == "maps/my%20wood.png");

  folder.write("out/maps/my wood_2.png", "precious");
  REQUIRE(write_document(document, folder / "out/a.dae"));
  CHECK(test::read_bytes(folder / "out/maps/my wood_2.png") == "precious");
  CHECK(test::read_bytes(folder / "out/maps/my wood_2_2.png") == "pine");

  const Result<std::string> unread = import_id(document, *read_document(folder / "pine/a.dae"), "m");
  CHECK(test::warnings(unread.diagnostics()) == Codes{"file-left-behind"});
}

TEST_CASE("what the source takes from a third document is copied too") {
  const test::ScratchFolder folder;
  folder.write("parts/b.dae", test::restated(test::textured("wood.png"), "0.1", "Z_UP"));
  folder.write("parts/wood.png", "oak");
  const Document from = read_with_files(
      folder.write("a.dae", test::with_nodes("<node id='n'><instance_node url='parts/b.dae#n'/></node>")));
  Document document;
  REQUIRE(import_id(document, from, "n"));
  CHECK(list_attachments(document) == Codes{"wood.png"});
  CHECK(looks_of(read_text(text_of(document))) == looks_of(from));
}

TEST_CASE("a dead reference stays dead, and damage is named") {
  const Document from = read_text(
      test::with_nodes("<node id='x'><translate>1 two 3</translate><instance_geometry url='#g'/></node>"));
  Document document = read_text(test::textured("a.png"));
  const Result<std::string> id = import_id(document, from, "x");
  CHECK_THAT(test::listing(id.diagnostics()),
             Contains("its copy leads nowhere") && Contains("as reading repaired it"));
  CHECK_FALSE(document.follow(document.find<collada::node_type>(*id)->instance_geometry()[0].url()));
}

TEST_CASE("a mechanism that is imported twice shuts its own loops") {
  const Document from = read_text(test::loop());
  Document document = export_linkage(*load_linkage(from));
  REQUIRE(import_id(document, from, "base"));
  REQUIRE(import_id(document, from, "base"));
  CHECK(looks_of(document).closures == 3);
  Document part;
  CHECK(test::warnings(import_id(part, from, "rocker").diagnostics()) ==
        Codes{"unresolved-reference", "unresolved-reference"});
}

TEST_CASE("an import that fails changes nothing") {
  const Document from = read_text(test::with_nodes(
      "<node id='top'><node id='b'><instance_node url='#top'/></node></node>", test::geometry()));
  Document document = read_text(test::character());
  const std::string before = text_of(document);
  CHECK(test::errors(import_id(document, from, "xyz").diagnostics()) == Codes{"wrong-target"});
  CHECK(test::errors(import_id(document, from, "top", "g").diagnostics()) == Codes{"invalid-root"});
  CHECK(test::errors(import_id(document, from, "b").diagnostics()) == Codes{"instance-cycle"});
  CHECK_THROWS_AS(import_element(document, from, *document.find("g")), std::invalid_argument);
  CHECK(text_of(document) == before);
}
