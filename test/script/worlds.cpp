// Worlds through the library. test/cli has the tests of the format, the events and the server.
#include <daekit/live/play.hpp>
#include <daekit/live/serve.hpp>
#include <daekit/lods/lods.hpp>
#include <daekit/pipeline/load.hpp>
#include <sstream>

#include "test/support/catch.hpp"

namespace {

using namespace daekit;

const std::string robot_file = DAEKIT_SOURCE_DIR "/examples/robot.dae";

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
