// Worlds through the library. test/cli has the tests of the format, the events and the server.
#include <daekit/live/play.hpp>
#include <daekit/live/serve.hpp>
#include <daekit/lods/lods.hpp>
#include <daekit/pipeline/load.hpp>
#include <sstream>

#include "test/linkage/allocations.hpp"
#include "test/support/catch.hpp"
#include "test/support/files.hpp"

namespace {

using namespace daekit;

const std::string robot_file = DAEKIT_SOURCE_DIR "/examples/robot.dae";

/// `count` copies of the robot's cube, each of which runs the Lua on itself, `it`, at a time of its own.
std::string crowd(int count, const std::string& action) {
  const std::string robot = ::test::read_bytes(robot_file);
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

TEST_CASE("a handler in C++ runs after the file's, and takes events from below") {
  std::vector<std::string> said;
  auto world =
      World::open(robot_file, {.on_message = [&](std::string_view text) { said.emplace_back(text); }});
  REQUIRE(world);
  const ObjectId robot = world->find("robot").value_or(0);
  const ObjectId hand = world->find("left_hand").value_or(0);
  world->on(robot, EventType::grab, [&](ObjectId object, const Event& event) {
    said.push_back(world->linkage().name(world->link_of(object)));
    world->set_timer(event.object.value_or(0), "fade", 0.5);
  });
  world->on(0, EventType::timeout, [&](ObjectId, const Event& event) {
    said.push_back(event.timer);
    world->set_material(event.object.value_or(0), {.diffuse = Eigen::Vector3d(0, 0, 1)});
  });
  world->send({.type = EventType::grab, .object = hand});
  const auto colour = [&] { return world->linkage().widgets(world->link_of(hand))[0].materials[0]->diffuse; };
  world->advance(0.4);
  CHECK(colour() == Eigen::Vector4d(1, 0, 0, 1));
  world->advance(0.5);
  CHECK(colour() == Eigen::Vector4d(0, 0, 1, 1));
  CHECK(said == std::vector<std::string>{"You clicked my left hand.", "robot", "fade"});
  CHECK(world->take_diagnostics().empty());
}

TEST_CASE("a world outlives the mistakes of its program") {
  auto world = World::open(robot_file);
  REQUIRE(world);
  CHECK_THROWS_AS(world->send({.object = 99}), std::out_of_range);
  CHECK_THROWS_AS(world->set_timer(0, "", -1), std::invalid_argument);
  int calls = 0;
  world->on(0, EventType::key_down, [&](ObjectId, const Event&) {
    if (++calls == 1) throw std::runtime_error("mine");
  });
  CHECK_THROWS_WITH(world->send({.type = EventType::key_down}), "mine");
  world->send({.type = EventType::key_down});
  world->end();
  world->send({.type = EventType::key_down});
  CHECK(calls == 2);
}

TEST_CASE("a play records the motion that C++ makes") {
  auto world = World::open(robot_file);
  REQUIRE(world);
  const DofId shoulder{world->linkage().find_joint("left_shoulder_joint")};
  world->on(0, EventType::timeout,
            [&](ObjectId, const Event& event) { world->set_joint(shoulder, event.time); });
  world->set_timer(0, "", 0.1, true);
  std::ostringstream log;
  const Result<Scene> motion = play(*world, {.seconds = 1, .records = true}, log);
  REQUIRE(motion);
  CHECK(motion->clips.at(0).channels.size() == 1);
  CHECK(world->linkage()[shoulder].value == 1);
}

TEST_CASE("a description fits the library's own vocabulary", "[locale]") {
  std::stringstream text(render_lods(*load_file(robot_file), "robot.dae"));
  CHECK(check_objects(text));
  CHECK_FALSE(check_objects(Input::memory(R"({"oid": 1, "interfaces": {"root": {}}})")));
}

TEST_CASE("a server returns when it is asked to stop") {
  std::stop_source stop;
  std::string address;
  const auto on_ready = [&](const std::string& url) {
    address = url;
    stop.request_stop();
  };
  const Result<void> served = serve(robot_file, {.on_ready = on_ready, .stop = stop.get_token()});
  if (!served) REQUIRE(served.diagnostics().at(0).code == "feature-not-built");
  CHECK(address.starts_with("http://127.0.0.1:") == static_cast<bool>(served));
}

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
