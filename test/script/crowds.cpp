// Worlds of many objects. It counts allocations, which the sanitizers do not allow, so it is a program apart.
#include <daekit/live/world.hpp>

#include "test/linkage/allocations.hpp"
#include "test/support/catch.hpp"
#include "test/support/files.hpp"

namespace {

using namespace daekit;

/// `count` copies of the robot's cube, each of which runs the Lua on itself, `it`, at a time of its own.
std::string crowd(int count, const std::string& action) {
  const std::string robot = ::test::read_bytes(DAEKIT_SOURCE_DIR "/examples/robot.dae");
  std::string text = robot.substr(0, robot.find("<node "));
  for (int n = 0; n < count; ++n) {
    text += "<node><translate>" + std::to_string(3 * n) + R"( 0 0</translate><instance_geometry url="#cube"/>
      <extra><technique profile="Behaviour"><behaviour><handler event="WORLD_IN" function="wait"/>
      <handler event="TIMEOUT" function="act"/><handler event="COLLISION_IN" function="meet"/><script>
      function wait(it) it:after(0.01 + math.random() / 2) end function meet() end function act(it) )" +
            action + " end</script></behaviour></technique></extra></node>";
  }
  return text + robot.substr(robot.find("</visual_scene>"));
}

}  // namespace

TEST_CASE("a program that holds the linkage sees no link that a script has deleted") {
  auto world = World::open(Input::memory(crowd(5, "if it.name:find('2') then it:delete() end")));
  REQUIRE(world);
  const Linkage& linkage = world->linkage();
  const std::size_t before = linkage.links().size();
  world->advance(1);
  CHECK(linkage.links().size() == before - 1);
}

TEST_CASE("ten times the objects take about ten times the work to move, load and delete") {
  const ::test::ScratchFolder folder;
  std::filesystem::copy_file(DAEKIT_SOURCE_DIR "/examples/four-bar.dae", folder / "part.dae");
  const std::string action =
      GENERATE("it:move(1.5, 0, 0)", "it:delete()",
               "local part = scene:load('part.dae', it:pose()) part:set_joint('drive', 2)");
  // The memory that is asked for stands for the work, as it is the same on any machine.
  const auto work_for = [&](int count) {
    folder.write("crowd.dae", crowd(count, action));
    auto world = World::open(folder / "crowd.dae", {.load = {.geometry = !action.starts_with("local")},
                                                    .read = {.external_files = true}});
    REQUIRE(world);
    world->advance(0);
    const std::size_t before = daekit::test::allocated_bytes();
    world->advance(1);
    for (const Diagnostic& finding : world->take_diagnostics()) CHECK(finding.code == "feature-not-built");
    return daekit::test::allocated_bytes() - before;
  };
  CAPTURE(action);
  CHECK(work_for(400) < 15 * work_for(40));
}
