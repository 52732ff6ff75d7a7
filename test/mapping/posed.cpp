// Loading with a pose, as the fronts do.
#include <daekit/formats/reports.hpp>
#include <daekit/pipeline/convert.hpp>
#include <daekit/pipeline/load.hpp>

#include "test/support/catch.hpp"
#include "test/support/diagnostics.hpp"
#include "test/support/files.hpp"

TEST_CASE("a posed load solves, measures, and tells a page its command") {
  const auto posed =
      daekit::load_posed(test::project_path("examples/four-bar.dae"),
                         {.gravity = Eigen::Vector3d(0, -9.81, 0),
                          .posing = {.set = {{"drive", {0.5}}}, .solve = true, .efforts = true}});
  REQUIRE(posed);
  CHECK(posed->linkage[daekit::DofId{posed->linkage.find_joint("drive")}].value == 0.5);
  CHECK(posed.measured.solve.value().converged);
  CHECK(posed.measured.efforts.value().size() == 4);
  if (!daekit::has_viewer()) return;
  const std::string page = daekit::write_linkage_to_memory(*posed, "a.html")->front().bytes;
  CHECK(page.find("--gravity=0,-9.81,0") != std::string::npos);
  CHECK(page.find("/drive=0.5") != std::string::npos);
}

TEST_CASE("a solve that fails gives no scene, but its residuals") {
  const auto path = test::project_path("examples/four-bar.dae");
  const auto posed =
      daekit::load_posed(path, {.posing = {.set = {{"drive", {0.5}}, {"follow", {0}}}, .solve = true}});
  CHECK_FALSE(posed);
  CHECK(test::errors(posed.diagnostics()) == test::Codes{"cannot-assemble"});
  CHECK(posed.diagnostics().back().location.file == std::filesystem::path(path).string());
  CHECK_FALSE(posed.measured.solve.value().closures.at(0).met);
}

TEST_CASE("a linkage goes wherever a scene does") {
  const auto path = test::project_path("examples/four-bar.dae");
  const daekit::Linkage linkage = *daekit::load_file(path);
  const daekit::Scene scene = *daekit::load_scene_file(path);
  CHECK(daekit::render_tree(linkage) == daekit::render_tree(scene));
  CHECK(daekit::write_linkage_to_memory(linkage, "a.glb")->front().bytes ==
        daekit::write_linkage_to_memory(scene, "a.glb")->front().bytes);
}
