// The digest and the pruned grammars must judge every value as Xerces's parser does with the whole grammar.
#include <random>

#include "rules/msim_extras.hpp"
#include "test/document/samples.hpp"
#include "test/support/catch.hpp"
#include "test/support/parse_outcome.hpp"
#include "xml/parser/grammar.hpp"
#include "xml/parser/revalidate.hpp"

namespace {

/// Each `@` is a value of another type.
constexpr std::string_view slots = R"(<library_geometries><geometry><mesh>
<source id="s"><Name_array count="@">@</Name_array><float_array count="1" magnitude="@">1</float_array></source>
<source id="t"><SIDREF_array count="1">@</SIDREF_array></source>
<vertices id="v"><input semantic="@" source="@"/></vertices></mesh></geometry></library_geometries>
<library_lights><light><technique_common><point><color>@</color><constant_attenuation>@</constant_attenuation>
</point></technique_common></light></library_lights>
<library_nodes><node sid="@" layer="@"><translate>@</translate><rotate>1 2 3 @</rotate><instance_node url="@"/></node>
</library_nodes>)";

constexpr std::string_view kinematic_slots =
    R"(<library_kinematics_models><kinematics_model><technique_common>
<newparam sid="a"><SIDREF>@</SIDREF></newparam><newparam sid="b"><int>@</int></newparam>
<newparam sid="c"><float>@</float></newparam><link/></technique_common></kinematics_model></library_kinematics_models>)";

constexpr std::string_view msim_slots = R"(<msim_link>
<mass_props mass="@" com_widget_scale="@"><link_com>@ 2 3</link_com><inertia>@ 2 3 4 5 6</inertia></mass_props>
<parent_joint joint_type="fixed"><child_to_mobility>@ 2 3 4 5 6</child_to_mobility>
<mobility_to_parent> @ 2 3 4 5 6</mobility_to_parent></parent_joint></msim_link>)";

std::string filled(std::string_view body, const std::string& value) {
  std::string text;
  for (const char c : body) text += c == '@' ? value : std::string(1, c);
  return test::collada(text);
}

std::string as_1_4(std::string text) {
  text.replace(text.find("2008/03"), 7, "2005/11");
  return text.replace(text.find("1.5.0"), 5, "1.4.1");
}

/// Whether the digest passes the MSim extra, and whether Xerces's parser does.
std::pair<bool, bool> msim_verdicts(const std::string& value) {
  daekit::Reporter reporter;
  const daekit::Parsed parsed = daekit::parse_collada(filled(msim_slots, value), {}, reporter);
  const daekit::xml::Element* extra = parsed.tree->root->child("msim_link");
  const auto in_msim = [](const daekit::xml::Element&) { return daekit::msim_namespace; };
  const daekit::Grammar::Loan loan(daekit::msim_grammar());
  return {daekit::digest_is_valid({&extra, 1}, daekit::msim_namespace, loan.pool()),
          daekit::revalidate({&extra, 1}, in_msim, loan.pool()).empty()};
}

void check_value(const std::string& value) {
  INFO("value '" << value << "'");
  const auto [by_digest, by_parser] = msim_verdicts(value);
  REQUIRE(by_digest == by_parser);
  for (const std::string& text :
       {filled(slots, value), as_1_4(filled(slots, value)), filled(kinematic_slots, value)}) {
    REQUIRE_THAT(test::difference_of_paths(text), Catch::Equals(""));
  }
}

}  // namespace

TEST_CASE("no verdict changes at the edges of what is plainly valid") {
  for (const char* value : {"",
                            " ",
                            "0",
                            " 7 ",
                            "-0",
                            "-1",
                            "+1",
                            "1.",
                            ".5",
                            "1.5",
                            "1e",
                            "1e+",
                            "1E-7",
                            "1e999",
                            "1e-999",
                            "1e9999",
                            "INF",
                            "999999999999999999",
                            "9999999999999999999",
                            "99999999999999999999",
                            "1 2",
                            "1 2 3",
                            "1  2\t3",
                            "1 2 3 ",
                            "1 2 3 4",
                            "1 2 x",
                            "a",
                            "a b",
                            "_",
                            "-a",
                            ".a",
                            "a.b-c",
                            "a:b",
                            "[",
                            "`",
                            "{",
                            "\u00E9",
                            "\u0141",
                            "#",
                            "#a",
                            "#a b",
                            "#a#",
                            "#1",
                            "a%",
                            "a/b",
                            "./b",
                            "../b",
                            "a/.b",
                            "a//b",
                            "a/",
                            "/a",
                            "a/b.X",
                            "a/b(1)",
                            "a/b c/d",
                            "a/1"}) {
    check_value(value);
  }
}

TEST_CASE("no verdict changes on seeded values") {
  const std::vector<std::string> parts{"0",  "17", "123456789", "-", "+", ".",  "e", "E",   " ",
                                       " 1", "a",  "_",         "#", "/", "/b", ":", "(1)", "%"};
  std::mt19937 random(5);
  for (int round = 0; round < 600; ++round) {
    std::string value;
    for (auto count = 1 + random() % 5; count > 0; --count) value += parts[random() % parts.size()];
    check_value(value);
  }
}

TEST_CASE("an xsi:type in an MSim extra is judged") {
  const std::string text = test::with_nodes(R"(<node><extra><technique profile="MSim">
<msim_link xmlns="urn:daekit:msim-extra:1" xmlns:i="http://www.w3.org/2001/XMLSchema-instance"><mass_props>
<link_com i:type="three_numbers_type">1 2 3</link_com></mass_props></msim_link></technique></extra></node>)");
  daekit::Reporter reporter;
  const daekit::Parsed parsed = daekit::parse_collada(text, {}, reporter);
  const std::vector<daekit::MsimExtra> extras = daekit::validate_msim_extras(*parsed.tree);
  REQUIRE(extras.size() == 1);
  CHECK(test::listing(extras[0].faults).empty());
}

TEST_CASE("the digest judges ordinary documents, and finds a fault in the last of many like elements") {
  const auto faults_with_last = [](const std::string& last) {
    std::string nodes;
    for (int node = 0; node < 300; ++node)
      nodes += "<node id='n" + std::to_string(node) + "'><translate sid='t'>1 2 3</translate></node>";
    const std::string text = test::with_nodes(nodes + last);
    CHECK_THAT(test::difference_of_paths(text), Catch::Equals(""));
    return test::faults_by_digest(text);
  };
  CHECK(faults_with_last("<node id='last'><translate sid='t'>1\n2 3 <!-- é --></translate></node>") == 0U);
  CHECK(faults_with_last("<node id='last'><translate sid='t'>1 2</translate></node>") == 1U);
  CHECK(faults_with_last("<node id='n7'><translate sid='t'>1 2 3</translate></node>") == 1U);
  CHECK(faults_with_last("<node id='last'><translate sid='1' side='t'>1 2 3</translate></node>") == 2U);
  CHECK(faults_with_last("<node id='last'><instance_node/><translate>1 2 3</translate></node>") == 2U);
  CHECK(faults_with_last("<node id='last'><translation/></node>") == 2U);
  CHECK(faults_with_last("<node id='last'><translate xmlns=''/></node>") == std::nullopt);
  CHECK(faults_with_last("<node id='last'>1 2 3</node>") == std::nullopt);
}

TEST_CASE("the digest counts a long run of one name") {
  for (int count = 0; count < 14; ++count) {
    std::string bodies;
    for (const int own : {count, 9, 10, 11, count})
      bodies += "<node>" + test::repeated("<scale>1 1 1</scale>", own) + test::repeated("<asset/>", own) +
                "</node>";
    CHECK_THAT(test::difference_of_paths(test::with_nodes(bodies)), Catch::Equals(""));
  }
  const auto faults_with = [](int faces) {
    const std::string face = "<face ref='i'/>";
    const std::string text = as_1_4(test::collada(
        "<library_images><image id='i'><init_from>a</init_from></image></library_images><library_effects>"
        "<effect id='e'><newparam sid='s'><surface type='CUBE'><init_cube>" +
        test::repeated(face, faces) + "</init_cube></surface></newparam></effect></library_effects>"));
    CHECK_THAT(test::difference_of_paths(text), Catch::Equals(""));
    return test::faults_by_digest(text).value();
  };
  CHECK(faults_with(6) + 1 == faults_with(7));
  CHECK(faults_with(7) == faults_with(20));
}

TEST_CASE("a document gets the smallest grammar that can judge it") {
  for (const auto schema : {daekit::Schema::collada_1_4, daekit::Schema::collada_1_5}) {
    const auto pool_for = [&](std::string_view name, daekit::Pruning smallest = daekit::Pruning::mesh) {
      return &daekit::collada_grammar_for(
          schema, [&](std::string_view other) { return other == name; }, smallest);
    };
    CHECK(pool_for("triangles") == pool_for("library_controllers"));
    CHECK(pool_for("triangles") != pool_for("controller"));
    CHECK(pool_for("controller") != &daekit::collada_grammar(schema));
    CHECK(pool_for("controller") == pool_for("COLLADA", daekit::Pruning::lean));
    CHECK(pool_for("profile_GLSL") == &daekit::collada_grammar(schema));
  }
}
