#include <daekit/formats/reports.hpp>
#include <daekit/formats/sweep.hpp>
#include <nlohmann/json.hpp>

#include "samples.hpp"
#include "support/text.hpp"
#include "test/support/catch.hpp"

using namespace daekit;
using Catch::Contains;

TEST_CASE("the text tree shows joints, closures and the true freedoms") {
  CHECK(render_tree(test::parallelogram()) ==
        "ground\n"
        "├─ crank            drive: revolute 0 rad in [-1, 1]\n"
        "│  └─ coupler       elbow: revolute 0 rad  (:tip)\n"
        "│     └─ ↺ /rocker  pin: revolute 0 rad  shut\n"
        "└─ rocker           follow: revolute 0 rad\n"
        "\n"
        "4 links, 4 joints (1 closure), 1 freedom\n"
        "Z up\n");
}

TEST_CASE("the text tree shows an open loop, a broken limit and a formula") {
  Linkage linkage = test::parallelogram();
  const DofId drive{linkage.find_joint("drive")};
  linkage[drive].value = 2;
  REQUIRE(linkage.couple({linkage.find_joint("follow")}, Expression(drive) * 2));
  const std::string text = render_tree(linkage);
  CHECK_THAT(text, Contains("2 rad outside [-1, 1]") && Contains("open by") && Contains("= drive * 2"));
  CHECK_THAT(text, !Contains("\x1b"));
  CHECK_THAT(render_tree(linkage, {.color = true}), Contains("\x1b[31m"));
}

TEST_CASE("reports on a deep chain grow linearly") {
  Linkage linkage;
  LinkId last;
  for (int i = 0; i < 5000; ++i) last = linkage.add_link({"n", last, Joint{}});
  const std::string text = render_tree(linkage);
  CHECK(text.size() < 5000UL * 150);
  CHECK(text.find("[4999] n_5000") != std::string::npos);
}

TEST_CASE("the tree JSON holds the documented fields") {
  Linkage linkage = test::parallelogram();
  linkage[linkage.find_link("crank")].mass_properties = MassProperties{.mass = 2, .com = {0, 0.5, 0}};
  linkage.add_link({.name = "hip", .sublinkage = Sublinkage{Disposition::driven}, .sublinkage_name = "leg"});
  auto tree = nlohmann::json::parse(render_json(linkage, Diagnostics{}));
  CHECK(tree["summary"] == R"({"links": 5, "joints": 4, "closures": 1, "dof": 3, "freedoms": 1, "widgets": 0,
      "shapes": 0, "mass": 2, "triangles": 0, "area": 0, "bounds": null})"_json);
  CHECK(tree["linkages"] == R"([{"path": "/leg", "disposition": "driven", "ground": "/leg/hip"}])"_json);
  CHECK(tree["links"][1]["com"] == "[0, 0.5, 0]"_json);
  CHECK(tree["links"][2] == R"({"path": "/coupler", "name": "coupler", "parent_joint": "/elbow",
      "pose": [0, 1, 0, 1, 0, 0, 0], "mass": null, "com": null, "flags": [], "widgets": [],
      "inertia": null, "shapes": [],
      "subframes": [{"name": "tip", "type": null, "pose": [1, 0, 0, 1, 0, 0, 0]}]})"_json);
  CHECK(tree["joints"][0] == R"({"path": "/drive", "name": "drive", "kind": "tree", "type": "revolute",
      "parent": "/ground", "child": "/crank", "inverted": false, "q": [0], "limits": [[-1, 1]], "target": [null],
      "posture": [null], "lock": [null], "formula": [null], "flags": [], "soft_goal": {"priority": 0, "weight": 1},
      "effort_limit": [null], "velocity_limit": [null],
      "stiffness": null, "error": {"translation": 0, "rotation": 0}})"_json);
  CHECK(tree["joints"][3]["kind"] == "closure");
}

TEST_CASE("any bytes stay text in JSON") {
  const std::string odd = "\"\\\n\x01</script>é";
  const std::string text = render_json_failure(Diagnostics{{"code", Severity::note, odd + "\xFF"}});
  CHECK(nlohmann::json::parse(text)["diagnostics"][0]["message"] == odd + "\uFFFD");
  CHECK_THAT(text, !Contains("<"));
}

TEST_CASE("DOT nests clusters as the sublinkages are nested") {
  Linkage linkage;
  const LinkId outer =
      linkage.add_link({.name = "a", .joint = test::hinge_at(0, 0), .sublinkage = Sublinkage{}});
  linkage.add_link({.name = "b", .parent = outer, .sublinkage = Sublinkage{}});
  linkage.add_link({.name = "c", .parent = outer});
  linkage.add_link({.name = "\"d"});
  CHECK_THAT(render_dot(linkage),
             Contains("n0 [label=\"a\"];\n  subgraph cluster_1 {") &&
                 Contains("n1 [label=\"b\"];\n  }\n  n2 [label=\"c\"];\n  }\n  n3 [label=\"_d\"];") &&
                 Contains("world -> n0 [label=\"a_joint\\nrevolute\"]"));
}

TEST_CASE("a sweep becomes a table and a plot with gaps") {
  const Linkage linkage = test::parallelogram();
  Sweep result = sweep(
      linkage, {DofRange{{linkage.find_joint("drive")}, 0, 1, 4}, {{linkage.find_link("coupler"), "tip"}}});
  result.samples[2].assembled = false;
  const std::string csv = render_csv({{linkage, result}});
  const auto rows = split(trim(csv), '\n');
  REQUIRE(rows.size() == 6);
  CHECK(rows[0] ==
        "step,assembled,/drive,/elbow,/follow,/pin,/coupler:tip.x,/coupler:tip.y,/coupler:tip.z,/"
        "coupler:tip.qw,"
        "/coupler:tip.qx,/coupler:tip.qy,/coupler:tip.qz,/pin.error_translation,/pin.error_rotation");
  CHECK(rows[3].starts_with("2,0,0.5,"));
  const auto last = nlohmann::json::parse('[' + std::string(rows[5]) + ']').get<std::vector<double>>();
  CHECK_THAT(last, Catch::Matchers::Approx<double>(
                       {4, 1, 1, -1, 1, 1, 1 - std::sin(1), std::cos(1), 0, 1, 0, 0, 0, 0, 0})
                       .margin(1e-6));

  const std::string svg = render_svg({{linkage, result}});
  CHECK_THAT(svg, Contains("1 of 5 samples do not assemble") && Contains("x (m)") && Contains("y (m)"));
  const std::string_view path = split(std::string_view(svg).substr(svg.find("class=\"track\"")), '"')[3];
  CHECK(std::count(path.begin(), path.end(), 'M') == 2);
  CHECK(std::count(path.begin(), path.end(), 'L') == 2);
}
