// The pruned grammars and their shortcuts must judge every value as the whole grammar does.
#include <random>

#include "rules/msim_extras.hpp"
#include "test/document/samples.hpp"
#include "test/support/catch.hpp"
#include "test/support/parse_outcome.hpp"
#include "xml/parser/grammar.hpp"
#include "xml/parser/revalidate.hpp"
#include "xml/parser/shortcuts.hpp"
#include "xml/parser/xerces.hpp"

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
<mass_props mass="@" com_widget_scale="@"><link_com>@</link_com><inertia>@ 4 5 6</inertia></mass_props>
<parent_joint joint_type="fixed"><child_to_mobility>@</child_to_mobility>
<mobility_to_parent> @ 4 5 6</mobility_to_parent></parent_joint></msim_link>)";

std::string filled(std::string_view body, const std::string& value) {
  std::string text;
  for (const char c : body) text += c == '@' ? value : std::string(1, c);
  return test::collada(text);
}

std::string as_1_4(std::string text) {
  text.replace(text.find("2008/03"), 7, "2005/11");
  return text.replace(text.find("1.5.0"), 5, "1.4.1");
}

std::string msim_faults(const std::string& value, daekit::Shortcuts shortcuts) {
  daekit::Reporter reporter;
  const daekit::Parsed parsed = daekit::parse_collada(filled(msim_slots, value), {}, reporter);
  const daekit::xml::Element* extra = parsed.tree->root->child("msim_link");
  const auto in_msim = [](const daekit::xml::Element&) { return daekit::msim_namespace; };
  std::string faults;
  const daekit::Grammar::Loan loan(daekit::msim_grammar(shortcuts));
  for (const auto& fault : daekit::revalidate({&extra, 1}, in_msim, loan.pool()))
    faults += std::string(fault.element->name()) + ": " + fault.message + '\n';
  return faults;
}

void check_value(const std::string& value) {
  INFO("value '" << value << "'");
  REQUIRE(msim_faults(value, daekit::Shortcuts::with) == msim_faults(value, daekit::Shortcuts::without));
  for (const std::string& text :
       {filled(slots, value), as_1_4(filled(slots, value)), filled(kinematic_slots, value)}) {
    REQUIRE(test::parse_outcome(text, {}) == test::parse_outcome(text, {.fast_path = false}));
  }
}

}  // namespace

TEST_CASE("shortcuts change no verdict at the edges of what they accept") {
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

TEST_CASE("shortcuts change no verdict on seeded values") {
  const std::vector<std::string> parts{"0",  "17", "123456789", "-", "+", ".",  "e", "E",   " ",
                                       " 1", "a",  "_",         "#", "/", "/b", ":", "(1)", "%"};
  std::mt19937 random(5);
  for (int round = 0; round < 600; ++round) {
    std::string value;
    for (auto count = 1 + random() % 5; count > 0; --count) value += parts[random() % parts.size()];
    check_value(value);
  }
}

TEST_CASE("an xsi:type in an MSim extra is judged without shortcuts") {
  const std::string text = test::with_nodes(R"(<node><extra><technique profile="MSim">
<msim_link xmlns="urn:daekit:msim-extra:1" xmlns:i="http://www.w3.org/2001/XMLSchema-instance"><mass_props>
<link_com i:type="three_numbers_type">1 2 3</link_com></mass_props></msim_link></technique></extra></node>)");
  daekit::Reporter reporter;
  const daekit::Parsed parsed = daekit::parse_collada(text, {}, reporter);
  const std::vector<daekit::MsimExtra> extras = daekit::validate_msim_extras(*parsed.tree);
  REQUIRE(extras.size() == 1);
  CHECK(test::listing(extras[0].faults).empty());
}

TEST_CASE("the types that fill real files have shortcuts") {
  std::vector<std::unique_ptr<xercesc::DatatypeValidator>> shortcuts;
  const auto pool = daekit::read_grammars(daekit::xml::collada_1_5_lean_bytes());
  shortcuts = daekit::add_shortcuts(*pool);
  std::vector<std::string> names;
  names.reserve(shortcuts.size());
  for (const auto& shortcut : shortcuts)
    names.push_back(daekit::to_utf8(shortcut->getBaseValidator()->getTypeLocalName()));
  for (const char* name : {"uint_type", "float_type", "float3_type", "float4x4_type", "sid_type",
                           "sidref_type", "urifragment_type", "NMTOKEN", "anyURI"}) {
    CHECK_THAT(names, Catch::VectorContains(std::string(name)));
  }
}

TEST_CASE("a document gets the smallest grammar that can judge it") {
  for (const auto schema : {daekit::Schema::collada_1_4, daekit::Schema::collada_1_5}) {
    const auto pool_for = [&](std::string_view name) {
      return &daekit::collada_grammar_for(schema, {"COLLADA", name});
    };
    CHECK(pool_for("triangles") == pool_for("library_controllers"));
    CHECK(pool_for("triangles") != pool_for("controller"));
    CHECK(pool_for("controller") != &daekit::collada_grammar(schema));
    CHECK(pool_for("controller") == &daekit::collada_grammar_for(schema, {"COLLADA"}, daekit::Pruning::lean));
    CHECK(pool_for("profile_GLSL") == &daekit::collada_grammar(schema));
  }
}
