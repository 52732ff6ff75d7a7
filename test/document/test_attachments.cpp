#include <daekit/daekit.hpp>

#include "test/document/samples.hpp"
#include "test/support/catch.hpp"
#include "test/support/diagnostics.hpp"
#include "test/support/files.hpp"
#include "xml/manifest.hpp"

using namespace daekit;
using test::Codes;

namespace {

using Paths = std::vector<std::string>;

/// The bytes of the texture of `test::textured`; empty if it was not found.
std::string texture_in(const Input& input) {
  const Linkage linkage = *load_file(input, {}, {.external_files = true});
  const auto& bytes = linkage.widgets(linkage.find_link("n"))[0].materials[0]->diffuse_texture->image->bytes;
  return {bytes.begin(), bytes.end()};
}

/// A document in `models/`, with its texture in a folder beside that.
std::string nested_archive() {
  const std::string text = test::textured("../maps/a%20b.png");
  return pack_archive(
      std::vector<ArchiveMember>{{"models/a.dae", text}, {"maps/a b.png", "grain"}, {"licence.txt", "free"}});
}

}  // namespace

TEST_CASE("images follow their document between folders and archives") {
  const test::ScratchFolder folder;
  folder.write("in/a.dae", test::textured("maps/a%20b.png"));
  folder.write("in/maps/a b.png", "grain");
  folder.write("in/a.zae", nested_archive());
  folder.write("out/other.txt", "");
  const auto* from = GENERATE("in/a.dae", "in/a.zae");
  const auto* to = GENERATE("out/b.dae", "out/b.zae", "in/b.dae", "in/b.zae");
  INFO(from << " to " << to);
  const Document document = *read_document(folder / from, {.external_files = true});
  const std::string before = *to_xml(document);
  REQUIRE(write_document(document, folder / to));
  CHECK(*to_xml(document) == before);
  if (std::string_view(to).starts_with("out")) std::filesystem::remove_all(folder / "in");
  CHECK(texture_in(folder / to) == "grain");
}

TEST_CASE("an image that follows its document replaces no other file") {
  const test::ScratchFolder folder;
  folder.write("in/a.png", "mine");
  folder.write("out/a.png", "theirs");
  const auto written = write_document(
      *read_document(folder.write("in/a.dae", test::textured("a.png")), {.external_files = true}),
      folder / "out/a.dae");
  CHECK(test::warnings(written.diagnostics()) == Codes{"path-changed"});
  CHECK(test::read_bytes(folder / "out/a.png") == "theirs");
  CHECK(texture_in(folder / "out/a.dae") == "mine");
}

TEST_CASE("an image that may not be read is left behind with a warning") {
  const test::ScratchFolder folder;
  folder.write("in/a.png", "grain");
  const Document document = *read_document(folder.write("in/a.dae", test::textured("a.png")));
  CHECK(test::warnings(write_document(document, folder / "a.dae").diagnostics()) ==
        Codes{"file-left-behind"});
  CHECK(test::read_bytes(folder / "a.dae") == *to_xml(document));
  CHECK(test::warnings(write_document(document, folder / "in/a.zae").diagnostics()) ==
        Codes{"file-left-behind"});
  CHECK(write_document(document, folder / "in/b.dae").diagnostics().empty());
  CHECK(list_attachments(document).empty());
  CHECK(test::errors(read_attachment(document, "a.png").diagnostics()) == Codes{"cannot-read"});
}

TEST_CASE("a write that fails leaves no file or folder") {
  const test::ScratchFolder folder;
  Document document;
  attach_file(document, "maps/deep/a.png", "grain");
  attach_file(document, "maps/deep/b.png", "knots");
  std::filesystem::create_directory(folder / "a.dae");
  CHECK(test::errors(write_document(document, folder / "a.dae").diagnostics()) == Codes{"cannot-write"});
  CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);
}

TEST_CASE("an archive that is written again keeps its manifest, and loses no entry in place") {
  const test::ScratchFolder folder;
  const std::string manifest = "<!-- For the plant. --><dae_root>a.dae</dae_root>";
  const std::string text = *to_xml(Document());
  const auto path = folder / "a.zae";
  std::ofstream(path, std::ios::binary) << pack_zip(
      std::vector<ArchiveMember>{{"manifest.xml", manifest}, {"a.dae", text}, {"../notes", "mine"}});
  const Document document = *read_document(path);
  CHECK(test::errors(write_document(document, path).diagnostics()) == test::Codes{"would-overwrite"});
  CHECK(test::warnings(write_document(document, folder / "b.zae").diagnostics()) ==
        test::Codes{"file-left-behind"});
  std::string kept;
  Archive::open(test::read_bytes(folder / "b.zae"), kept)->read("manifest.xml", 1000, kept);
  CHECK(kept == manifest);
}

TEST_CASE("attachments are listed, read and renamed") {
  const std::string archive = nested_archive();
  Document document = *read_document(Input::memory(archive));
  attach_file(document, "notes.txt", "hello");
  CHECK(list_attachments(document) == Paths{"../licence.txt", "../maps/a b.png", "notes.txt"});
  CHECK(*read_attachment(document, "../maps/a b.png") == "grain");
  CHECK_FALSE(rename_attachment(document, "../maps/a b.png", "notes.txt"));
  CHECK_FALSE(rename_attachment(document, "none.png", "b.png"));
  CHECK_THROWS_AS(rename_attachment(document, "notes.txt", "../b.txt"), std::invalid_argument);

  REQUIRE(rename_attachment(document, "../maps/a b.png", "skins/c d.png"));
  CHECK(*document.find<collada::image_type>("i0")->init_from()->ref() == "skins/c%20d.png");
  CHECK_FALSE(read_attachment(document, "../maps/a b.png"));
  const Paths after{"../licence.txt", "notes.txt", "skins/c d.png"};
  CHECK(list_attachments(document) == after);
  const std::string packed = write_document_to_memory(document, "b.zae")->at(0).bytes;
  CHECK(list_attachments(*read_document(Input::memory(packed))) == after);
  CHECK(texture_in(Input::memory(packed)) == "grain");
}

TEST_CASE("a document that is renamed is still found, and stays in its folder") {
  Document document = *read_document(
      Input::memory(test::with_nodes("<node id='n'><instance_geometry url='part.dae#g'/></node>")));
  attach_file(document, "part.dae", test::collada(test::geometry()));
  CHECK_FALSE(rename_attachment(document, "part.dae", "parts/part.dae"));
  REQUIRE(rename_attachment(document, "part.dae", "wheel.dae"));
  const auto& url = document.find<collada::node_type>("n")->instance_geometry()[0].url();
  CHECK(url == "wheel.dae#g");
  const auto* geometry = document.follow<collada::geometry_type>(url);
  REQUIRE(geometry);
  CHECK(document.locate(*geometry) ==
        Location{"wheel.dae", 3, 21, "/COLLADA/library_geometries/geometry[@id='g']"});
}

TEST_CASE("a callback supplies documents and images, once each and only from below the document") {
  const std::string text = test::with_nodes("<node id='top'><instance_node url='parts/b.dae#n'/></node>",
                                            test::images({"../secret.png", "/etc/secret.png", "gone.png"}));
  const std::map<std::string, std::string> store{{"parts/b.dae", test::textured("../a.png")},
                                                 {"a.png", "grain"}};
  Paths asked;
  Input input = Input::memory(text);
  input.files = [&](const std::string& path) {
    asked.push_back(path);
    return store.contains(path) ? std::optional(store.at(path)) : std::nullopt;
  };
  CHECK(texture_in(input) == "grain");
  CHECK_THAT(asked, Catch::UnorderedEquals(Paths{"gone.png", "parts/b.dae", "a.png"}));

  const OutputFiles files = *write_document_to_memory(*read_document(input), "out.dae");
  REQUIRE(files.size() == 3);
  CHECK(files[0].path == "out.dae");
  CHECK((files[1].path == "a.png" && files[1].bytes == "grain"));
}

TEST_CASE("what is written to memory is what is written to disk") {
  const test::ScratchFolder folder;
  const std::string archive = nested_archive();
  const Linkage linkage = *load_file(test::project_path("examples/arm.dae"));
  const auto compare = [&](const OutputFiles& files, const std::string& name) {
    REQUIRE(files.at(0).path == name);
    for (const OutputFile& file : files) CHECK(test::read_bytes(folder / file.path) == file.bytes);
    const auto is_file = [](const auto& entry) { return entry.is_regular_file(); };
    CHECK(std::count_if(std::filesystem::recursive_directory_iterator(folder.path()), {}, is_file) ==
          std::ssize(files));
  };
  SECTION("linkages") {
    const std::string name = GENERATE("a.dae", "a.zae", "a.glb", "a.obj", "a.stl", "a.urdf");
    REQUIRE(write_linkage(linkage, folder / name));
    compare(*write_linkage_to_memory(linkage, name), name);
  }
  SECTION("fixes") {
    const std::string name = GENERATE("a.dae", "a.zae");
    REQUIRE(fix_file(Input::memory(archive), folder / name));
    compare(*fix_to_memory(Input::memory(archive), name), name);
  }
  CHECK(test::errors(write_linkage_to_memory(linkage, "a.xyz").diagnostics()) == Codes{"unknown-format"});
  CHECK_FALSE(fix_to_memory(Input::memory("<COLLADA"), "a.dae"));
}
