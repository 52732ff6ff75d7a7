// Renames, imports and removes in each example, or in each file below the folder that DAEKIT_TEST_FILES
// names.
#include <cstdlib>
#include <daekit/daekit.hpp>
#include <random>

#include "document/editing/selection.hpp"
#include "document/lookup.hpp"
#include "test/document/edited.hpp"

using namespace daekit;

namespace {

/// Calls `check` with each document that is valid and loads, and its scene.
template <class Check>
void for_each_sound_file(Check check) {
  const char* given = std::getenv("DAEKIT_TEST_FILES");  // NOLINT(concurrency-mt-unsafe): nothing sets it.
  std::size_t count = 0;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(given ? given : test::project_path("examples"))) {
    if (entry.path().extension() != ".dae" && entry.path().extension() != ".zae") continue;
    Result<Document> document = read_document(entry.path(), {.external_files = true});
    if (!document || !validate(*document).valid()) continue;
    const Result<Scene> scene = load_scene(*document);
    if (!scene) continue;
    INFO(entry.path());
    CHECK_NOTHROW(check(*document, *scene));
    ++count;
  }
  REQUIRE(count > 0);
  if (given) WARN(count << " files");
}

/// As another program gets it. It must be valid.
Document written_and_read(const Document& document) {
  const test::ScratchFolder folder;
  const Result<void> written = write_document(document, folder / "edited.zae");
  if (!written) throw std::runtime_error(test::listing(written.diagnostics()));
  const Result<Document> read =
      read_document(Input::memory(test::read_bytes(folder / "edited.zae"), "edited.zae"));
  Diagnostics faults = validate(*read).diagnostics;
  std::erase_if(faults, [](const Diagnostic& found) { return found.severity != Severity::error; });
  INFO(test::listing(faults));
  CHECK(faults.empty());
  return *read;
}

}  // namespace

TEST_CASE("a file loads as before when all its ids have changed") {
  for_each_sound_file([](Document& document, const Scene& scene) {
    std::map<std::string, std::string> new_ids;
    for (const std::string& id : test::ids_of<xs::type>(document))
      new_ids.emplace(id, "new." + std::to_string(new_ids.size()));
    CHECK(test::errors(rename_ids(document, new_ids).diagnostics()).empty());
    CHECK(test::looks_of(written_and_read(document)) == test::looks_of(scene));
  });
}

TEST_CASE("a file's scene looks the same in a document with another unit and up axis, and all ids taken") {
  for_each_sound_file([](const Document& from, const Scene&) {
    const auto& choice = from.root().scene();
    const xs::type* root = choice && choice->instance_visual_scene()
                               ? from.follow(choice->instance_visual_scene()->url())
                               : nullptr;
    const Result<Scene> scene = load_scene(from, {.from = LoadFrom::scene});
    if (!root || !from.holds(*root) || !scene) return;
    Document document = test::read_text(
        test::restated(test::collada("<library_nodes><node/></library_nodes>"), "0.3", "X_UP"));
    for (const std::string& id : test::ids_of<xs::type>(from)) {
      auto& nodes = document.edit().library_nodes()[0].node();
      nodes.push_back(collada::node_type());
      nodes.back().id(id);
    }
    CHECK(import_element(document, from, *root));
    CHECK(test::looks_of(written_and_read(document)) == test::looks_of(*scene));
  });
}

TEST_CASE("removing any element leaves a valid file, or changes nothing") {
  for_each_sound_file([](const Document& original, const Scene&) {
    std::vector<std::string> ids = test::ids_of<xs::type>(original);
    std::mt19937 random(1);
    for (int round = 0; round < 6 && !ids.empty(); ++round) {
      const std::string& id = ids[random() % ids.size()];
      CAPTURE(id);
      Document document = original;
      if (remove_element(document, *document.find(id))) {
        CHECK_FALSE(written_and_read(document).find(id));
      } else {
        CHECK((test::text_of(document) == test::text_of(original)));
      }
    }
  });
}

TEST_CASE("any node or library item of a file is valid when imported by itself") {
  for_each_sound_file([](const Document& from, const Scene&) {
    std::vector<const xs::type*> parts;
    xml::for_each_element(Lookup(from).index().root(), [&](const xml::Element& element) {
      if (element.is("node") || editing::is_library_item(element)) parts.push_back(element.bound);
    });
    std::mt19937 random(2);
    for (int round = 0; round < 6 && !parts.empty(); ++round) {
      const xs::type& part = *parts[random() % parts.size()];
      CAPTURE(from.locate(part).element);
      Document document = test::read_text(test::with_nodes("<node/>"));
      const Result<std::string> id = import_element(document, from, part);
      const test::Codes warnings = test::warnings(id.diagnostics());
      CHECK(document.find(*id));
      // A closure may lead out of the part.
      if (std::count(warnings.begin(), warnings.end(), "unresolved-reference") == 0)
        written_and_read(document);
    }
  });
}

TEST_CASE("a file's plain nodes are placed where loading puts their links") {
  for_each_sound_file([](const Document& document, const Scene&) {
    const auto traced = load_traced(document, {.geometry = false, .from = LoadFrom::scene});
    if (!traced || !Lookup(document).msim_extras().empty()) return;
    const Poses poses = world_poses(traced->linkage);
    const std::vector<PlacedNode> nodes = *place_nodes(document);
    REQUIRE(nodes.size() + 1 == traced->link_elements.size());
    for (std::uint32_t index = 0; index < nodes.size(); ++index) {
      const Eigen::Vector3d expected = poses[LinkId{index + 1}].translation();
      CHECK(nodes[index].node == traced->link_elements[index + 1]);
      CHECK((nodes[index].world_from_node.translation() - expected).norm() <= 1e-4 * (1 + expected.norm()));
    }
  });
}
