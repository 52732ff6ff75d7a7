#include <daekit/diagnostics/render.hpp>
#include <nlohmann/json.hpp>

#include "test/support/catch.hpp"

using namespace daekit;

TEST_CASE("diagnostics are rendered as text, JSON and SARIF, and text from a file stays text") {
  const Diagnostics found(
      5, {"too-deep", Severity::error, "a \"<b>\"\x1B", {"a b.dae", 4, 7}, "Do less.", "<node/>", 2});
  CHECK(render_text(std::span(found).first(1)) ==
        "a b.dae:4:7: error: a \"<b>\"\uFFFD [too-deep]\n    4 | <node/>\n      |  ^\n  hint: Do less.\n");
  CHECK_THAT(render_text(found, {.fold = true}), Catch::EndsWith("2 more errors of this kind [too-deep]\n"));
  const auto json = nlohmann::json::parse(render_json(found));
  CHECK(json.size() == 5);
  CHECK(json[0]["message"] == found[0].message);
  const auto run = nlohmann::json::parse(render_sarif(found))["runs"][0];
  CHECK(run["results"][4]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "a%20b.dae");
  CHECK(run["tool"]["driver"]["rules"][0]["id"] == "too-deep");
}
