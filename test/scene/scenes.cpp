#include <daekit/daekit.hpp>

#include "test/formats/samples.hpp"
#include "test/support/catch.hpp"

using namespace daekit;

namespace {

Scene sapling() { return *load_scene_file(DAEKIT_SOURCE_DIR "/examples/sapling.dae"); }

const Mesh& mesh_on(const Linkage& linkage, const char* link) {
  return *linkage.widgets(linkage.find_link(link))[0].mesh;
}

}  // namespace

TEST_CASE("a scene at a time leaves its original as it was") {
  const Scene scene = sapling();
  const Scene bent = scene_at(scene, scene.clips[0], 0.5);
  const LinkId top = scene.linkage.find_link("top");
  const double angle = EIGEN_PI / 12;
  CHECK(world_poses(bent.linkage)[top].translation().x() ==
        Approx((std::sin(angle) + std::sin(2 * angle)) / 2));
  CHECK(world_poses(scene.linkage)[top].translation().x() == 0);
  CHECK(mesh_on(bent.linkage, "bark").positions != mesh_on(scene.linkage, "bark").positions);
}

TEST_CASE("widgets follow a weight that is set by hand") {
  Scene scene = sapling();
  scene.nodes[scene.linkage.find_link("top").index].shapes[0].weights[0] = 1;
  update_widgets(scene);
  CHECK(mesh_on(scene.linkage, "top").positions[0].norm() == Approx(0.6));
}

TEST_CASE("a linkage has the stored pose of its scene") {
  const Linkage linkage = *load_file(DAEKIT_SOURCE_DIR "/examples/sapling.dae");
  CHECK(mesh_on(linkage, "bark").positions == mesh_on(sapling().linkage, "bark").positions);
}

TEST_CASE("a scene whose lists do not fit is refused") {
  Scene scene = sapling();
  SECTION("a node is missing") { scene.nodes.pop_back(); }
  SECTION("a bone is missing") { scene.nodes[scene.linkage.find_link("bark").index].shapes[0].bones.clear(); }
  SECTION("a channel has no transform") { scene.clips[0].channels[0].item = 7; }
  CHECK_THROWS_AS(scene_at(scene, scene.clips[0], 0), std::invalid_argument);
  CHECK_THROWS_AS(write_linkage_to_memory(scene, "a.glb"), std::invalid_argument);
  CHECK_THROWS_AS(export_linkage(scene), std::invalid_argument);
}

TEST_CASE("a sweep of a locked joint is animated too") {
  Linkage linkage = test::parallelogram();
  const DofId drive{linkage.find_joint("drive")};
  linkage[drive].lock = 0;
  const Scene scene = animate_sweep(linkage, sweep(linkage, {DofRange{drive, 0, 0.8, 4}}), 2);
  CHECK(scene_at(scene, scene.clips[0], 2).linkage[drive].value == Approx(0.8));
}

TEST_CASE("an animated sweep keeps its loop shut between samples") {
  const Linkage linkage = test::parallelogram();
  const Scene scene =
      animate_sweep(linkage, sweep(linkage, {DofRange{{linkage.find_joint("drive")}, 0, 0.8, 4}}), 2);
  const Linkage posed = scene_at(scene, scene.clips[0], 0.75).linkage;
  CHECK(posed[DofId{posed.find_joint("follow")}].value == Approx(0.3));
  CHECK(joint_error(posed, world_poses(posed), posed.closures()[0]).translation < 1e-6);
}

TEST_CASE("a ball joint's curve is written with each repeat, or not at all") {
  Scene scene;
  const LinkId ball = scene.linkage.add_link({.joint = Joint{JointType::spherical}});
  const auto written = [&](double period) {
    const Curve wobble{.times = {0, period}, .values = {0, 1}, .after = Extrapolation::oscillate};
    scene.clips = {{"wobble", 0, 4, {{ball, Animated::joint, 0, {}, std::make_shared<const Curve>(wobble)}}}};
    return write_linkage_to_memory(scene, "a.glb");
  };
  const auto files = written(1);
  const Scene played = *load_scene_file(Input::memory(files->front().bytes));
  CHECK(played.clips.at(0).channels.at(0).curve->times == std::vector<double>{0, 1, 2, 3, 4});
  const auto refused = written(1e-9);
  REQUIRE(!refused);
  CHECK(refused.diagnostics().front().code == "output-too-large");
}
