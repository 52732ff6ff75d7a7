#include <daekit/daekit.hpp>
#include <set>
#include <thread>

#include "document/binding.hpp"
#include "formats/obj/obj.hpp"
#include "repair/conform/conform.hpp"
#include "repair/repair.hpp"
#include "test/document/samples.hpp"
#include "test/support/catch.hpp"
#include "test/support/diagnostics.hpp"
#include "test/support/files.hpp"
#include "xml/serialise.hpp"

using namespace daekit;
using test::Codes;

TEST_CASE("progress only moves forward, on the calling thread, through every stage") {
  const test::ScratchFolder folder;
  const auto path = folder.write(
      "a.dae",
      test::with_nodes(test::repeated("<node/>", 3000) + "<node><instance_geometry url='#g'/></node>",
                       test::geometry("0 0 0 1 0 0 0 1 0" + std::string(1'200'000, ' '))));
  std::vector<std::pair<Stage, double>> seen;
  std::set<std::thread::id> threads;
  const Monitor monitor{.progress = [&](Stage stage, double done) {
    seen.emplace_back(stage, done);
    threads.insert(std::this_thread::get_id());
  }};
  REQUIRE(load_file(path, {}, {.threads = 4, .monitor = &monitor}));
  CHECK(threads == std::set{std::this_thread::get_id()});
  CHECK(std::is_sorted(seen.begin(), seen.end()));
  CHECK(seen.back() == std::pair(Stage::mapping, 1.0));
  std::map<Stage, int> reports;
  for (const auto& [stage, done] : seen) ++reports[stage];
  CHECK(reports.size() == 5);
  CHECK(reports[Stage::reading] > 2);
  CHECK(reports[Stage::parsing] > 2);
}

TEST_CASE("a call that is stopped at any report gives one error, and writes nothing") {
  const test::ScratchFolder folder;
  const auto path = test::project_path("examples/four-bar.dae");
  const Document document = *read_document(path);
  const Linkage linkage = *load_linkage(document);
  const std::vector<std::function<Diagnostics(const Monitor*)>> calls{
      [&](auto* monitor) {
        return validate(path, {.read = {.monitor = monitor}, .ignore = {"cancelled"}}).diagnostics;
      },
      [&](auto* monitor) {
        return validate(document, {.read = {.monitor = monitor}, .loadable = true}).diagnostics;
      },
      [&](auto* monitor) { return read_document(path, {.monitor = monitor}).diagnostics(); },
      [&](auto* monitor) { return load_file(path, {.monitor = monitor}).diagnostics(); },
      [&](auto* monitor) { return load_linkage(document, {}, {.monitor = monitor}).diagnostics(); },
      [&](auto* monitor) { return to_xml(document, {}, {.monitor = monitor}).diagnostics(); },
      [&](auto* monitor) {
        return fix_file(path, folder / "a.dae", {.read = {.monitor = monitor}}).diagnostics();
      },
      [&](auto* monitor) {
        return write_document(document, folder / "a.zae", {}, {.monitor = monitor}).diagnostics();
      },
      [&](auto* monitor) {
        return write_linkage(linkage, folder / "a.obj", {}, {.monitor = monitor}).diagnostics();
      }};
  const auto& call = calls.at(GENERATE(range(0, 9)));
  int stop_at = 0;
  for (;; ++stop_at) {
    std::stop_source source;
    int reports = 0;
    const Monitor monitor{[&](Stage, double) {
                            if (reports++ == stop_at) source.request_stop();
                          },
                          source.get_token()};
    const Diagnostics found = call(&monitor);
    if (!source.stop_requested()) {
      CHECK_FALSE(has_errors(found));
      break;
    }
    REQUIRE(found.size() == 1);
    REQUIRE(test::errors(found) == Codes{"cancelled"});
    REQUIRE(std::filesystem::is_empty(folder.path()));
  }
  CHECK(stop_at >= 2);
}

TEST_CASE("repair, binding and encoding each notice a stop") {
  std::stop_source source;
  const Monitor monitor{.stop = source.get_token()};
  const Context context({.monitor = &monitor});
  Reporter reporter;
  const Parsed valid =
      parse_collada(test::collada(test::geometry("0 0 0 1 0 0 0 1 0")), {}, reporter, context);
  Parsed faulty = parse_collada(test::with_nodes("<node id='1'/>"), {}, reporter, context);
  const BakedMesh box{*box_mesh({1, 1, 1}), {}};
  source.request_stop();
  CHECK_THROWS_AS(conform(*valid.tree, Schema::collada_1_5, reporter, {.context = &context}), Cancelled);
  CHECK_THROWS_AS(repair_tree(faulty, {.context = &context}, reporter), Cancelled);
  CHECK_THROWS_AS(bind_and_take_lists(
                      *valid.tree, [] {}, 1, context, reporter),
                  Cancelled);
  CHECK_THROWS_AS(xml::fill_in(xml::outline_of(*valid.tree), context), Cancelled);
  CHECK_THROWS_AS(ObjWriter().text(box, context), Cancelled);
}

TEST_CASE("a file that shrinks while it is read is cut short, or has been read whole") {
  const test::ScratchFolder folder;
  const Stage when = GENERATE(Stage::reading, Stage::parsing);
  const auto path =
      folder.write("a.dae", test::with_nodes("<node/>" + std::string(1'000'000, ' ') + "<node/>"));
  const Monitor monitor{.progress = [&](Stage stage, double done) {
    if (stage == when && (done > 0 || stage != Stage::reading)) std::filesystem::resize_file(path, 0);
  }};
  CHECK(test::errors(validate(path, {.read = {.monitor = &monitor}}).diagnostics) ==
        (when == Stage::reading ? Codes{"truncated"} : Codes{}));
}
