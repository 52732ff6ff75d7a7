#include <daekit/document/fix.hpp>
#include <daekit/document/validate.hpp>

#include "test/repair/documents.hpp"
#include "test/support/files.hpp"
#include "xml/manifest.hpp"

using namespace test;

namespace {

const daekit::FixOptions with_files{.read = {.external_files = true}};

std::string image_at(const std::string& path) {
  return "<library_images><image id='i'><init_from>" + path + "</init_from></image></library_images>";
}

std::string shaded(const std::string& parameters, const std::string& diffuse) {
  return image_at("a.png") + "<library_effects><effect id='e'><profile_COMMON>" + parameters +
         "<technique sid='t'><lambert><diffuse>" + diffuse +
         "</diffuse></lambert></technique></profile_COMMON></effect></library_effects>";
}

std::string member_of(const std::filesystem::path& file, const std::string& member) {
  std::string bytes;
  const auto archive = daekit::Archive::open(read_bytes(file), bytes);
  REQUIRE(archive);
  REQUIRE(archive->read(member, 1 << 20, bytes) == daekit::Archive::Outcome::read);
  return bytes;
}

}  // namespace

TEST_CASE("fix mends what loading only reads past") {
  const std::string shown = scene("<node><instance_geometry url='#g'/></node>");
  const std::string texture = "<texture texture='s' texcoord='uv'/>";
  const std::vector<RepairCase> cases{
      {"markup", v14(scene("<node id='<a>'/>")), {"not-well-formed", "illegal-name"}, {"id='_a_'"}},
      {"repeated sid",
       v14(scene("<node sid='a'/><node sid='a'/>")),
       {"duplicate-sid"},
       {"sid='a'", "sid='a_2'"}},
      {"normal index",
       v14(geometry("g",
                    "<triangles count='1'>" + vertex_input +
                        "<input semantic='NORMAL' source='#n' offset='1'/><p>0 0 1 0 2 9</p></triangles>",
                    points("p") + points("n", "0 0 1", 1)) +
           shown),
       {"index-range"},
       {">0 0 1 0 0 0<", "<p>0 0 1 0 2 1</p>"}},
      {"dead light",
       v14(scene("<node><instance_light url='#l'/></node>")),
       {"unresolved-reference"},
       {"<node/>", "from='node'><instance_light"}},
      {"dead material",
       v14(geometry("g") +
           scene("<node><instance_geometry url='#g'><bind_material><technique_common>"
                 "<instance_material symbol='a' "
                 "target='#m'/></technique_common></bind_material></instance_geometry></node>")),
       {"unresolved-reference"},
       {"<instance_geometry url='#g'/>"}},
      {"dead effect",
       v14("<library_materials><material id='m'><instance_effect url='#e'/></material></library_materials>"),
       {"unresolved-reference"},
       {"<effect id='plain-effect'>", "url='#plain-effect'"}},
      {"dead texture", v14(shaded("", texture)), {"unresolved-parameter"}, {"<lambert/>"}},
      {"sampler without a surface",
       v14(shaded("<newparam sid='s'><sampler2D><source>i</source></sampler2D></newparam>", texture)),
       {"unresolved-parameter"},
       {"<init_from>i</init_from></surface>", "<source>i-surface<"}},
      {"texture without a sampler",
       v14(shaded("<newparam sid='s'><surface type='2D'><init_from>i</init_from></surface></newparam>",
                  texture)),
       {"wrong-target"},
       {"<source>s<", "texture='s-sampler2D'"}},
  };
  const ScratchFolder folder;
  for (const RepairCase& wanted : cases) {
    const auto result = daekit::fix_file(daekit::Input::memory(wanted.input), folder / "out.dae");
    check_parts(wanted, read_bytes(folder / "out.dae"), result.diagnostics());
    const daekit::Verdict verdict = daekit::validate(folder / "out.dae");
    INFO(wanted.name << '\n' << listing(verdict.diagnostics));
    CHECK(verdict.valid());
  }
}

TEST_CASE("fix adds no neutral value to an array that two sources read") {
  const std::string normals = replaced(points("n"), "source='#n-a'", "source='#p-a'");
  const std::string triangles =
      "<triangles count='1'>" + vertex_input +
      "<input semantic='NORMAL' source='#n' offset='1'/><p>0 0 1 0 2 9</p></triangles>";
  const ScratchFolder folder;
  const auto result = daekit::fix_file(
      daekit::Input::memory(v14(geometry("g", triangles, points("p") + normals))), folder / "out.dae");
  REQUIRE(result);
  CHECK_THAT(listing(result.diagnostics()), Catch::Contains("no clear repair"));
  CHECK_THAT(read_bytes(folder / "out.dae"), Catch::Contains("id='p-a' count='9'"));
}

TEST_CASE("fix writes nothing, and keeps its input, when the intent is not clear") {
  const std::string shown = scene("<node><instance_geometry url='#g'/></node>");
  const std::vector<std::pair<std::string, std::string>> cases{
      {v14(shown), "unresolved-reference"},
      {v14(geometry("g") + geometry("g", "") + shown), "ambiguous-reference"},
      {v14(replaced(geometry("g"), "0 1 2<", "0 1 3<") + shown), "index-range"},
      {v14(scene("<node><translate>1 2</translate></node>")), "list-length"},
  };
  const ScratchFolder folder;
  for (const auto& [text, cause] : cases) {
    const std::filesystem::path file = folder.write("in.dae", text);
    const auto result = daekit::fix_file(file, file);
    INFO(listing(result.diagnostics()));
    CHECK(errors(result.diagnostics()) == Codes{cause, "fix-failed"});
    CHECK(read_bytes(file) == text);
  }
  CHECK(errors(daekit::fix_file(daekit::Input::memory(v14("")), folder / "none/out.dae").diagnostics()) ==
        Codes{"cannot-write"});
}

TEST_CASE("fix upgrades in place, and a second run changes nothing") {
  const ScratchFolder folder;
  const std::filesystem::path file =
      folder.write("a.dae", v14(image_at("a.png") + scene("<node name='left arm'/>")));
  REQUIRE(daekit::fix_file(file, file, {.upgrade = true}));
  const std::string first = read_bytes(file);
  CHECK(daekit::validate(file).collada_version == "1.5.0");
  CHECK(first.find("left arm") != std::string::npos);
  CHECK(daekit::fix_file(file, file).diagnostics().empty());
  CHECK(read_bytes(file) == first);
}

TEST_CASE("the files that a document refers to are found from the output") {
  const ScratchFolder folder;
  folder.write("in/maps/a b.png", "mine");
  folder.write("in/parts/deep.png", "deep");
  folder.write("in/parts/part.dae", v14(image_at("deep.png") + geometry("g")));
  folder.write("shared/b.png", "shared");
  const std::filesystem::path file = folder.write(
      "in/a.dae", v14(image_at("maps/a%20b.png") + replaced(image_at("../shared/b.png"), "'i'", "'j'") +
                      scene("<node><instance_geometry url='parts/part.dae#g'/></node>")));

  SECTION("in another folder") {
    folder.write("out/deep/maps/a b.png", "theirs");
    const auto result = daekit::fix_file(file, folder / "out/deep/a.dae", with_files);
    const std::string text = read_bytes(folder / "out/deep/a.dae");
    check_parts({"", "", {"file-copied", "path-changed"}, {">maps/a%20b_2.png<", ">../../shared/b.png<"}},
                text, result.diagnostics());
    CHECK(read_bytes(folder / "out/deep/maps/a b.png") == "theirs");
    CHECK(read_bytes(folder / "out/deep/maps/a b_2.png") == "mine");
    CHECK(read_bytes(folder / "out/deep/parts/deep.png") == "deep");
    CHECK(daekit::validate(folder / "out/deep/a.dae", {.read = with_files.read}).valid());
  }
  SECTION("when other files may not be read") {
    const auto result = daekit::fix_file(file, folder / "a.dae");
    check_parts({"", "", {"path-changed"}, {">in/maps/a%20b.png<", "'in/parts/part.dae#g'"}},
                read_bytes(folder / "a.dae"), result.diagnostics());
  }
  SECTION("in an archive") {
    REQUIRE(daekit::fix_file(file, folder / "a.zae", with_files));
    CHECK(member_of(folder / "a.zae", "maps/a b.png") == "mine");
    CHECK(member_of(folder / "a.zae", "parts/deep.png") == "deep");
  }
}

TEST_CASE("an archive keeps its other members, or gives up those that are needed") {
  const ScratchFolder folder;
  const std::string text = v14("<library_lights/>" + image_at("../a.png"));
  const std::vector<daekit::ArchiveMember> members{
      {"models/a.dae", text}, {"a.png", "picture"}, {"notes.txt", "notes"}};
  const std::filesystem::path file = folder.write("in/a.zae", daekit::pack_archive(members));

  REQUIRE(daekit::fix_file(file, folder / "a.dae"));
  CHECK(read_bytes(folder / "a.dae").find(">a.png<") != std::string::npos);
  CHECK(read_bytes(folder / "a.png") == "picture");
  CHECK_FALSE(std::filesystem::exists(folder / "notes.txt"));

  REQUIRE(daekit::fix_file(file, file));
  CHECK(member_of(file, "notes.txt") == "notes");
  CHECK(member_of(file, "models/a.dae").find("library_lights") == std::string::npos);
}
