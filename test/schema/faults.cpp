// Each kind of fault: what validation says, and what the repair makes of it.
#include "test/schema/documents.hpp"
#include "test/support/files.hpp"

namespace {

using namespace daekit;

const std::string dates = "<created>2020-01-02T03:04:05Z</created><modified>2020-01-02T03:04:05Z</modified>";

std::string collada(const std::string& content, bool old = false) {
  return "<COLLADA xmlns=\"" + std::string(old ? collada_1_4_namespace : collada_1_5_namespace) +
         "\" version=\"" + (old ? "1.4.1" : "1.5.0") + "\">" + content + "</COLLADA>";
}
std::string with_asset(const std::string& notes, bool old = false) {
  return collada("<asset>" + dates + notes + "</asset>", old);
}
std::string with_body(const std::string& body, bool old = false) {
  return collada("<asset>" + dates + "</asset>" + body, old);
}
std::string in_node(const std::string& content, bool old = false) {
  return with_body("<library_nodes><node id=\"n\">" + content + "</node></library_nodes>", old);
}
std::string in_mesh(const std::string& array, const std::string& primitives = "") {
  return with_body(R"(<library_geometries><geometry><mesh><source id="s">)" + array +
                   R"(</source><vertices id="v"><input semantic="POSITION" source="#s"/></vertices>)" +
                   primitives + "</mesh></geometry></library_geometries>");
}
std::string in_effect(const std::string& parameters, const std::string& shading, bool old = false) {
  return with_body(R"(<library_effects><effect id="e"><profile_COMMON>)" + parameters +
                       R"(<technique sid="t"><phong>)" + shading +
                       "</phong></technique></profile_COMMON></effect></library_effects>",
                   old);
}
std::string triangles(const std::string& lists) {
  return in_mesh("", R"(<triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/>)" + lists +
                         "</triangles>");
}

/// The serialised tree without the indentation between tags.
std::string compact(const xml::Tree& tree) {
  std::string text;
  bool indenting = false;
  for (const char c : xml::serialise(tree)) {
    indenting = c == '\n' || (indenting && c == ' ');
    if (!indenting) text += c;
  }
  return text;
}

enum class Outcome { harmless, damaged };

struct FaultCase {
  std::string document;
  std::string code;
  std::string words;     ///< A part of the message or hint.
  std::string repaired;  ///< A part of the repaired document.
  Outcome outcome = Outcome::harmless;
};

void check_faults(const std::vector<FaultCase>& cases) {
  for (const FaultCase& fault : cases) {
    INFO(fault.document);
    Parsed parsed = test::parse(fault.document);
    const Diagnostics errors = test::explain(parsed);
    INFO(test::listing(errors));
    CHECK(test::errors(errors) == test::Codes{fault.code});
    if (!errors.empty()) CHECK_THAT(errors[0].message + " " + errors[0].hint, Catch::Contains(fault.words));
    const Diagnostics changes = test::mend(parsed);
    INFO(test::listing(changes));
    CHECK(test::warnings(changes) == test::Codes{fault.code});
    CHECK_THAT(compact(*parsed.tree), Catch::Contains(fault.repaired));
    CHECK(parsed.tree->damage.empty() == (fault.outcome == Outcome::harmless));
    CHECK_THAT(test::complaints(*parsed.tree), Catch::Equals(""));
  }
}

constexpr Outcome damaged = Outcome::damaged;

}  // namespace

TEST_CASE("faults of asset data are named once and repaired") {
  check_faults({
      {with_asset("<up_axis>z_up</up_axis>"), "invalid-enumeration", "Did you mean 'Z_UP'", "<up_axis>Z_UP<"},
      {with_asset("<up_axis>Z_OBEN</up_axis>"), "invalid-enumeration", "X_UP, Y_UP or Z_UP",
       "<up_axis>Z_UP<"},
      {with_asset("<up_axis> X_UP </up_axis>", true), "invalid-enumeration", "' X_UP '", "<up_axis>X_UP<"},
      {with_asset("<up_axis>-Z</up_axis>"), "invalid-enumeration", "'-Z'", "<up_axis>Y_UP<", damaged},
      {with_asset("<up_axis>Z_DOWN</up_axis>"), "invalid-enumeration", "'Z_DOWN'", "<up_axis>Y_UP<", damaged},
      {with_asset("<upAxis>Z_UP</upAxis>"), "unknown-element", "Did you mean <up_axis>", "<up_axis>Z_UP<"},
      {with_asset(R"(<unit meter="0,01"/>)"), "invalid-number", "point for decimals", R"(meter="0.01")"},
      {with_asset(R"(<unit metre="0.01"/>)"), "unknown-attribute", "Did you mean 'meter'", R"(meter="0.01")"},
      {with_asset(R"(<unit name="inch" meter=""/>)"), "invalid-number", "is empty", R"(meter="0.0254")"},
      {with_asset(R"(<unit meter="big"/>)"), "invalid-number", "'big'", "<unit/>", damaged},
      {with_asset(R"(<unit scale="0.01"/>)"), "unknown-attribute", "'scale'", "<unit/>", damaged},
      {with_asset("<unit>0.01</unit>"), "stray-text", "'0.01'", R"(<unit meter="0.01"/>)"},
      {with_asset(R"(<unit name="US foot"/>)"), "illegal-name", "a space", R"(name="US_foot")"},
      {with_asset("<up_axis>Z_UP</up_axis><unit/>"), "element-order", "<unit> must come before the <up_axis>",
       "<unit/><up_axis>"},
      {with_asset("<up_axis>Z_UP</up_axis><up_axis>Z_UP</up_axis>"), "surplus-element", "another <up_axis>",
       "Z_UP</up_axis></asset>"},
      {with_asset("<up_axis>Z_UP</up_axis><up_axis>X_UP</up_axis>"), "surplus-element", "another",
       "<up_axis>Z_UP<", damaged},
      {with_body("<up_axis>Z_UP</up_axis>"), "unknown-element", "It belongs in <asset>",
       "Z_UP</up_axis></asset>"},
      {collada(""), "missing-element", "<COLLADA> lacks <asset>", "<created>1970-01-01T00:00:00Z<"},
      {collada("<asset><created>2001-02-03T04:05:06</created></asset>"), "missing-element",
       "lacks <modified>", "<modified>2001-02-03T04:05:06<"},
      {collada("<asset><created>24.12.2019 18:30</created><modified>2020-01-02T03:04:05</modified></asset>"),
       "invalid-date", "ISO 8601", "<created>2019-12-24T18:30:00<"},
      {collada("<asset><contributor><author_email>me at home</author_email></contributor>" + dates +
               "</asset>"),
       "invalid-value", "email", ">me at home<"},
  });
}

TEST_CASE("faults of values are named once and repaired") {
  check_faults({
      {in_mesh(R"(<float_array count="1" digits="2490384">1</float_array>)"), "facet-range", "2490384",
       R"(digits="17")"},
      {in_mesh(R"(<float_array count="3">1,5 -2,25 3</float_array>)"), "invalid-number", "2 of 3",
       ">1.5 -2.25 3<"},
      {in_mesh(R"(<float_array count="4">1,5 2,25</float_array>)"), "invalid-number", "'1,5'", ">1 5 2 25<"},
      {in_mesh(R"(<float_array count="3">1.5, 2.5, 3</float_array>)"), "invalid-number", "'1.5,'",
       ">1.5 2.5 3<"},
      {in_mesh(R"(<float_array count="2">1,234.5 2</float_array>)"), "invalid-number", "value 1",
       ">1234.5 2<"},
      {in_mesh(R"(<float_array count="4">-1.#IND00 1.#INF -inf nan</float_array>)"), "invalid-number",
       "NaN, INF", ">NaN INF -INF NaN<"},
      {in_mesh(R"(<float_array count="2">1 two</float_array>)"), "invalid-number", "value 2", ">1 NaN<",
       damaged},
      {in_mesh(R"(<bool_array count="2">True FALSE</bool_array>)"), "invalid-value", "Did you mean 'true'",
       ">true false<"},
      {in_mesh(R"(<IDREF_array count="1">nobody</IDREF_array>)"), "unresolved-reference", "'nobody'",
       "<Name_array"},
      {triangles("<p>0.0 1.0 2.000</p>"), "invalid-number", "whole number", "<p>0 1 2</p>"},
      {triangles("<p>0 1.5 2</p>"), "invalid-number", "'1.5'", "<p>0 2 2</p>", damaged},
      {triangles("<p>0 -1 2</p>"), "facet-range", "minimum of 0", "<p>0 0 2</p>", damaged},
      {in_node("<translate>1 2</translate>"), "list-length", "2 values, but takes 3", "<translate>1 2 0<",
       damaged},
      {in_node("<scale/>"), "list-length", "0 values", "<scale>1 1 1<", damaged},
      {in_node("<translate>1,2,3</translate>"), "invalid-number", "'1,2,3'", "<translate>1 2 3<"},
      {in_node(R"(<node type="joint"/>)"), "invalid-enumeration", "JOINT or NODE", R"(type="JOINT")"},
      {in_node(R"(<node name="2 arms"/>)", true), "illegal-name", "starts with '2'", R"(name="_2_arms")"},
      {in_node(R"(<node sid=""/>)"), "illegal-name", "is empty", "<node/>"},
      {in_node(R"(<node id="n"/><node id="n_2"/>)"), "duplicate-id", "line 1",
       R"(<node id="n_3"/><node id="n_2"/>)"},
      {in_node(R"(<instance_node url="100%.dae#a"/>)"), "invalid-url", "URL", R"(url="100%25.dae#a")"},
      {in_effect("", "<diffuse><color>1 0 0</color></diffuse>"), "list-length", "alpha", "<color>1 0 0 1<"},
      {in_effect(R"(<newparam sid="s"><surface type="2D"><init_from>gone</init_from></surface></newparam>)",
                 "", true),
       "unresolved-reference", "'gone'", R"(<surface type="2D"><extra)"},
  });
}

TEST_CASE("faults of structure are named once and repaired") {
  const std::string tool = R"(<technique profile="tool">)";
  check_faults({
      {with_body("<library_images/><scene/>"), "empty-library", "holds no <image>", "</asset><scene/>"},
      {with_body(R"(<library_animations><animation id="a"/></library_animations>)"), "missing-element",
       "<animation> lacks", "</asset><extra"},
      {with_body(
           R"(<library_animations><animation><source id="s"/><sampler><input semantic="INPUT" source="#s"/></sampler></animation></library_animations>)"),
       "missing-element", "<channel>", "<channel"},
      {with_body("<scene/><library_nodes><node/></library_nodes>"), "element-order", "before the <scene>",
       "</library_nodes><scene/>"},
      {with_body(R"(<node id="lost"/>)"), "unknown-element", "<library_nodes>",
       R"(<library_nodes><node id="lost"/>)"},
      {with_body("<library_joints/>", true), "unknown-element", "COLLADA 1.5", "<library_joints"},
      {in_node("<node/><scale>1 2 3</scale><translate>4 5 6</translate>"), "element-order",
       "<node> must come after", "</scale><translate>4 5 6</translate><node/>"},
      {in_node("<tranlsate>1 2 3</tranlsate>"), "unknown-element", "Did you mean <translate>",
       "<translate>1 2 3<"},
      {in_node("<translation>1 2 3</translation>"), "unknown-element", "Did you mean <translate>",
       "1 2 3</translation>", damaged},
      {in_node(R"(<node xmlns=""><node/></node>)"), "unknown-element", "no namespace",
       "<node><node/></node>"},
      {in_node(R"(<pivot kind="x"><at>1</at></pivot>)"), "unknown-element", "<extra>", "<at>1</at>"},
      {in_node("<group><node/></group>"), "unknown-element", "cannot hold <group>", "</group>", damaged},
      {in_node(tool + "<a/></technique>"), "unknown-element", "<technique>", "<extra>" + tool},
      {in_node(R"(<node visible="no"/>)"), "unknown-attribute", "'visible'", R"(name="visible">no<)"},
      {in_node("<node/>oops"), "stray-text", "'oops'", ">oops</text>"},
      {in_node("<instance_geometry/>"), "missing-attribute", "'url'", R"(url="#unknown")", damaged},
      {in_node("<instance_light/>"), "missing-attribute", "'url'", R"(url="#unknown")"},
      {in_node(
           R"(<instance_geometry url="#g"><bind_material><technique_common/></bind_material></instance_geometry>)"),
       "missing-element", "<instance_material>", R"(<instance_geometry url="#g"/>)"},
      {in_node("<extra>" + tool + "<scale>2</scale></technique></extra>", true), "list-length", "takes 3",
       "set-aside:1\">2</scale>"},
      {in_mesh(R"(<int_array count="1">1</int_array><int_array count="1">1</int_array>)"), "surplus-element",
       "another <int_array>", R"("s"><int_array count="1">1</int_array></source>)"},
      {in_mesh(R"(<int_array count="1">1</int_array><int_array count="1">2</int_array>)"), "surplus-element",
       "another <int_array>", ">2</int_array></element>", damaged},
      {triangles("<p>0 1 2</p><p>2 1 3</p>"), "surplus-element", "another <p>", "<p>0 1 2 2 1 3</p>"},
      {with_body(R"(<library_geometries><geometry id="g"/></library_geometries>)"), "missing-element",
       "<mesh>", "<vertices", damaged},
  });
}

TEST_CASE("a misplaced element is blamed on its own line") {
  const Diagnostics found = test::explain(test::parse(in_node("\n<node/>\n<node/>\n<scale>1 1 1</scale>\n")));
  REQUIRE(found.size() == 1);
  CHECK(found[0].location.line == 4);
  CHECK(found[0].message == "in <node>, <scale> must come before the <node> on line 2");
}

TEST_CASE("an animation that must stay is not filled with animations without end") {
  Parsed parsed = test::parse(
      with_body("<library_animations><asset>" + dates + "</asset><animation/></library_animations>"));
  test::mend(parsed);
  CHECK_THAT(test::complaints(*parsed.tree), Catch::Equals(""));
}

TEST_CASE("bare text is put in the child that it was meant for") {
  Parsed parsed = test::parse(in_effect("", "<diffuse>1 0 0 1</diffuse><shininess>20</shininess>"));
  CHECK(test::warnings(test::mend(parsed)) == test::Codes{"stray-text", "stray-text"});
  CHECK_THAT(compact(*parsed.tree), Catch::Contains("<color>1 0 0 1</color></diffuse><shininess><float>20<"));
}

TEST_CASE("an empty element takes its default without a warning") {
  Parsed parsed = test::parse(with_asset("<up_axis>Z_UP</up_axis>"));
  parsed.tree->root->child("asset")->child("up_axis")->set_text("");
  CHECK(test::mend(parsed).empty());
  CHECK_THAT(compact(*parsed.tree), Catch::Contains("<up_axis>Y_UP<"));
}

TEST_CASE("names that 1.5 allows can be kept for an upgrade") {
  Parsed parsed = test::parse(in_node(R"(<node name="Left Arm"/>)", true));
  CHECK(test::warnings(test::mend(parsed, {.keep_names = true})) == test::Codes{"illegal-name"});
  CHECK_THAT(compact(*parsed.tree), Catch::Contains(R"(name="Left Arm")"));
}

TEST_CASE("damage lies on the element that holds it, and names the fault") {
  Parsed parsed = test::parse(in_node("<node id=\"inner\"><rotate>0 0 1</rotate></node>"));
  test::mend(parsed);
  REQUIRE(parsed.tree->damage.size() == 1);
  const xml::Damage& damage = parsed.tree->damage[0];
  CHECK(damage.holder->is("rotate"));
  CHECK(damage.finding.severity == Severity::error);
  CHECK(damage.finding.message == "<rotate> has 3 values, but takes 4");
}

TEST_CASE("pedantic validation names the erratum") {
  const std::string text =
      in_effect(R"(<newparam sid="s"><sampler2D><wrap_s>WRAP</wrap_s></sampler2D></newparam>)", "");
  CHECK(test::parse(text).faults.empty());
  const Diagnostics found = test::explain(test::parse(text, true));
  REQUIRE(found.size() == 1);
  CHECK_THAT(found[0].hint, Catch::Contains("erratum"));
}

TEST_CASE("an xsi:type in a formula is moved aside only if its prefix is not declared") {
  std::string text = test::read_bytes(test::project_path("test/fixtures/codes/unknown-operator.dae"));
  text.insert(text.find("<apply") + 6,
              R"( xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:type="sum")");
  CHECK(test::parse(text).schema_valid());
  Parsed parsed = test::parse(text.insert(text.find(R"(sum")"), "none:"));
  REQUIRE_FALSE(parsed.schema_valid());
  CHECK_THAT(test::listing(test::mend(parsed)), Catch::Contains("'xsi:type' of <apply>"));
  CHECK(test::complaints(*parsed.tree, false).empty());
}

TEST_CASE("a fault that the tables cannot explain is still reported") {
  const Parsed parsed = test::parse(in_node(R"(<extra><technique profile="tool"><a xsi:type="wheel"
      xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"/></technique></extra>)"));
  const Diagnostics found = test::explain(parsed);
  REQUIRE_FALSE(found.empty());
  CHECK(found[0].code == "schema-violation");
  CHECK_THAT(found[0].message, Catch::Contains("wheel"));
}
