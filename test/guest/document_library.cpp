// The library `daekit-document`, linked alone.
#include <daekit/document.hpp>

#include "test/support/catch.hpp"
#include "test/support/diagnostics.hpp"
#include "test/support/files.hpp"

using namespace daekit;

namespace {

std::string scene_with(const std::string& node) {
  return R"(<COLLADA xmlns="http://www.collada.org/2008/03/COLLADASchema" version="1.5.0">
    <asset><created>2020-01-01T00:00:00Z</created><modified>2020-01-01T00:00:00Z</modified></asset>
    <library_visual_scenes><visual_scene id="scene"><node id="arm">)" +
         node + R"(</node></visual_scene></library_visual_scenes>
    <scene><instance_visual_scene url="#scene"/></scene></COLLADA>)";
}

}  // namespace

TEST_CASE("it validates, fixes, reads, edits and writes") {
  const std::string faulty = scene_with("<translate>1,5 2,5 3,5</translate>");
  CHECK_FALSE(validate(Input::memory(faulty)).valid());
  const std::string fixed = fix_to_memory(Input::memory(faulty), "a.dae")->front().bytes;
  CHECK(validate(Input::memory(fixed)).diagnostics.empty());
  Document document = *read_document(Input::memory(fixed), {.strict = true});
  document.edit<collada::node_type>("arm")->name("left");
  CHECK(to_xml(document)->find("<translate>1.5 2.5 3.5</translate>") != std::string::npos);
  CHECK(validate(document).valid());
}

TEST_CASE("it names each check that takes a linkage") {
  const test::Codes not_built{"feature-not-built"};
  const auto four_bar = test::project_path("examples/four-bar.dae");
  CHECK(test::warnings(validate(four_bar).diagnostics) == not_built);
  CHECK(test::errors(validate(four_bar, {.loadable = true}).diagnostics) == not_built);
  CHECK(test::errors(validate(test::project_path("examples/crane.urdf")).diagnostics) == not_built);
}

TEST_CASE("it fixes no file by making up data") {
  const std::string faulty = scene_with("<translate>1 two 3</translate>");
  const auto fixed = fix_to_memory(Input::memory(faulty), "a.dae");
  CHECK_FALSE(fixed);
  CHECK(fixed.diagnostics().back().code == "fix-failed");
}
