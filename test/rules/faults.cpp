// Each case makes one change to a sound document, and lists everything that is then reported.
#include <fmt/core.h>
#include <daekit/transforms/transform.hpp>

#include "test/rules/judge.hpp"
#include "test/support/catch.hpp"
#include "test/support/diagnostics.hpp"
#include "test/support/files.hpp"

namespace {

struct Change {
  std::string_view from;  ///< Its first occurrence is replaced.
  std::string_view to;
  std::string_view findings;  ///< As `Judgement::summary` spells them.
};

void check_changes(const std::string& fixture, std::initializer_list<Change> changes) {
  const auto folder = test::project_path("test/fixtures/rules");
  const auto sound = test::read_bytes(folder / (fixture + ".dae"));
  CHECK(test::judge(sound, folder).summary().empty());
  for (const Change& change : changes) {
    INFO(change.from << " -> " << change.to);
    const auto at = sound.find(change.from);
    REQUIRE(at != std::string::npos);
    const auto judgement = test::judge(std::string(sound).replace(at, change.from.size(), change.to), folder);
    INFO(test::listing(judgement.found));
    CHECK(judgement.summary() == std::string(change.findings));
  }
}

}  // namespace

TEST_CASE("references resolve, to the right kind, without cycles") {
  check_changes("mesh", {
                            {R"(url="#tile")", R"(url="#floor")", "unresolved-reference"},
                            {R"(url="#tile")", R"(url="")", "unresolved-reference"},
                            {R"(url="#tile")", R"(url="tile")", "url-without-hash"},
                            {R"(url="#tile")", R"(url="#t%69le")", ""},
                            {R"(url="#tile")", R"(url="#left")", "wrong-target"},
                            {R"(url="#tile")", R"(url="skin.dae#quad")", ""},
                            {R"(url="#tile")", R"(url="skin.dae#floor")", "unresolved-reference"},
                            {R"(url="#tile")", R"(url="skin.dae#pelvis")", "wrong-target"},
                            {R"(url="#tile")", R"(url="absent.dae#tile")", "missing-document"},
                            {R"(url="#tile")", R"(url="../tile.dae#tile")", "outside-reference?"},
                            {R"(url="#single")", R"(url="#left")", "instance-cycle"},
                            {R"(url="#single")", R"(url="#pair")", "instance-cycle"},
                            {R"(url="#single")", R"(url="#right")", ""},
                            {R"(url="#single")", R"(url="#single" proxy="#box")", "unresolved-reference"},
                            {R"(hull_of="#tile")", R"(hull_of="#hull")", "instance-cycle"},
                            {R"(sid="turn")", R"(sid="place")", "duplicate-sid"},
                            {R"(sid="twin")", R"(sid="place")", ""},
                        });
}

TEST_CASE("what the schema rejects is not reported again") {
  check_changes("mesh", {
                            {R"(<geometry id="tile")", R"(<geometry id="part")",
                             "schema unresolved-reference unresolved-reference"},
                            {R"(<geometry id="hull")", R"(<geometry id="single")", "schema"},
                            {R"( url="#tile")", "", "schema"},
                            {R"(source="#normals")", R"(source="normals")", "schema"},
                            {R"(count="12")", R"(count="many")", "schema"},
                            {R"( offset="1")", "", "schema"},
                            {R"(semantic="POSITION" )", "", "schema"},
                            {">0 0 1 0 0 -1<", ">0 0 1 0 0 -1,0<", "schema"},
                            {"<p>0 3<", "<p>0 -3<", "schema"},
                            {"<p>0 3</p>", "<p>0</p><p>3</p>", "schema"},
                            {"<vcount>3 4", "<vcount>3 four", "schema"},
                        });
}

TEST_CASE("arrays and accessors agree") {
  check_changes("mesh",
                {
                    {R"(count="12")", R"(count="11")", "array-count"},
                    {R"(count="12")", R"(count="18446744073709551615")", "array-count"},
                    {">0 0 1 0 0 -1<", ">0 0 1<", "array-count"},
                    {R"(count="4" stride)", R"(count="5" stride)", "accessor-range"},
                    {R"(count="4" stride)", R"(count="4" offset="1" stride)", "accessor-range"},
                    {R"(count="4" stride)", R"(count="6148914691236517206" stride)", "accessor-range"},
                    {R"(stride="3")", R"(stride="18446744073709551615")", "accessor-range"},
                    {R"(stride="3")", R"(stride="2")", "accessor-stride"},
                    {R"(stride="3")", R"(stride="0")", "accessor-stride"},
                    {R"(source="#normals-array")", R"(source="normals-array")", "url-without-hash"},
                    {R"(source="#normals-array")", R"(source="normals.bin")", "missing-document?"},
                    {R"(source="#normals-array")", R"(source="#normals")", "wrong-target"},
                    {R"(count="2" stride="3"><param name="X" type="float"/>)", R"(count="2" stride="2">)",
                     "source-shape"},
                    {">0 0 1 0 0 -1<", ">NaN 0 1 0 0 -INF<", "not-finite?"},
                    {">1 2 3<", ">1 INF 3<", "not-finite?"},
                    {">0 0 1 90<", ">0 0 0 90<", "zero-axis?"},
                    {">0 0 1 90<", ">0 0 0 0<", ""},
                    {R"(meter="0.01")", R"(meter="-1")", "invalid-unit?"},
                });
}

TEST_CASE("index lists fit their inputs") {
  check_changes(
      "mesh",
      {
          {R"("POSITION")", R"("COLOR")", "missing-input"},
          {R"("VERTEX" source="#tile-vertices")", R"("COLOR" source="#tile-positions")", "missing-input"},
          {R"(source="#tile-vertices")", R"(source="#tile-positions")", "wrong-target"},
          {R"(<input semantic="NORMAL")",
           R"(<input semantic="NORMAL" source="#normals" offset="1"/><input semantic="NORMAL")",
           "duplicate-input?"},
          {R"(<triangles count="2")", R"(<triangles count="3")", "primitive-count"},
          {R"(<triangles count="2")", R"(<triangles count="9223372036854775810")", "primitive-count"},
          {R"(offset="1")", R"(offset="0")", "primitive-count"},
          {R"(offset="1")", R"(offset="2")", "index-count"},
          {R"(offset="1")", R"(offset="18446744073709551615")", "index-count"},
          {"1 1 3 1</p>", "1 1 4 1</p>", "index-range"},
          {"1 1 3 1</p>", "1 2 3 2</p>", "index-range"},
          {"<p>0 3</p>", "", "index-count"},
          {"<p>0 3<", "<p>0 3 1<", "index-count"},
          {"<p>0 3<", "<p>0 18446744073709551615<", "index-range"},
          {"<vcount>3 4", "<vcount>3 5", "index-count"},
          {"<vcount>3 4", "<vcount>8 18446744073709551615", "index-count"},
          {"<vcount>3 4", "<vcount>7", "primitive-count"},
          {"<vcount>3 4", "<vcount>2 5", "degenerate-primitive?"},
          {"<vcount>3 4</vcount>", "", "index-count"},
          {"<h>0 2 1", "<h>0 2 9", "index-range"},
          {"<p>1 3 2</p>", "", "primitive-count"},
          {"<p>0 1 2 3<", "<p>0 1<", "degenerate-primitive?"},
          {"<p>3 2 0 1</p>", "<p>3 2 7</p><p>7 7 7</p>", "index-range primitive-count"},
          {"<p>1 2<", "<p>1<", "degenerate-primitive?"},
          {"<p>0 3</p>",
           R"(<p>0 4</p></lines><lines count="1"><input semantic="VERTEX" source="#tile-vertices" offset="0"/><p>5 0</p>)",
           "index-range index-range"},
      });
  check_changes("brep", {
                            {">disc/top<", ">disc/bottom<", "unresolved-sid"},
                            {"<p>0 0 0 0<", "<p>0 0 1 0<", "index-range"},
                            {"<p>0 1<", "<p>1 1<", "index-range"},
                            {"<p>0 0 1<", "<p>1 0 1<", "index-range"},
                            {"<p>0 0 1<", "<p>0 0<", "index-count"},
                            {R"("EDGE")", R"("EGDE")", "missing-input"},
                            {R"(source="#wires")", R"(source="#edges")", "wrong-target"},
                            {R"(id="faces" count="1")", R"(id="faces" count="2")", "primitive-count"},
                        });
}

TEST_CASE("effects and materials are bound") {
  for (const auto* fixture : {"material", "material-1.4"}) {
    check_changes(fixture,
                  {
                      {R"(target="#oak")", R"(target="#paint")", "wrong-target"},
                      {R"(url="#paint")", R"(url="#varnish")", "unresolved-reference"},
                      {R"(symbol="face")", R"(symbol="back")", "unbound-material?"},
                      {"</instance_material>",
                       R"(</instance_material><instance_material symbol="face" target="material.dae#oak"/>)",
                       "duplicate-material-binding?"},
                      {R"(input_set="1")", R"(input_set="2")", "unbound-texcoord?"},
                      {R"(semantic="UV")", R"(semantic="ST")", "unbound-texcoord?"},
                      {R"(texture="grain")", R"(texture="wood")", "texture-without-sampler?"},
                      {R"(texture="grain")", R"(texture="knots")", "unresolved-parameter"},
                      {R"(texture="grain")", R"(texture="tint")", "wrong-target"},
                      {R"(<param ref="tint")", R"(<param ref="hue")", "unresolved-parameter"},
                      {R"(<setparam ref="tint")", R"(<setparam ref="hue")", "unresolved-parameter?"},
                      {R"(ref="common")", R"(ref="fast")", "unresolved-sid?"},
                      {"<bind_vertex_input",
                       R"(<bind semantic="LIGHT" target="part/lamp"/><bind_vertex_input)", "unresolved-sid?"},
                  });
  }
  check_changes("material", {
                                {R"(url="#wood")", R"(url="#oak")", "wrong-target"},
                                {R"(<hex format="PNG">00</hex>)", "<ref>absent.png</ref>", "missing-image?"},
                                {R"(<hex format="PNG">00</hex>)", "<ref>./m%65sh.dae</ref>", ""},
                            });
  check_changes("material-1.4",
                {
                    {">wood<", ">oak<", "wrong-target"},
                    {">wood<", ">pine<", "schema"},
                    {">board<", ">plank<", "unresolved-parameter"},
                    {">board<", ">tint<", "wrong-target"},
                    {"<data>00</data>", "<init_from>absent.png</init_from>", "missing-image?"},
                    {"<data>00</data>", "<init_from>../wood.png</init_from>", "outside-reference?"},
                });
}

TEST_CASE("skins and morphs fit their meshes") {
  check_changes(
      "skin",
      {
          {R"(<skin source="#blend")", R"(<skin source="#rig")", "instance-cycle"},
          {R"(<morph source="#tile")", R"(<morph source="#rig")", "instance-cycle"},
          {R"(<skin source="#blend")", R"(<skin source="#quad")", "skin-vertex-count"},
          {">bent<", ">quad<", "skin-vertex-count"},
          {">bent<", ">pelvis<", "wrong-target"},
          {R"("MORPH_WEIGHT" source="#amounts")", R"("MORPH_WEIGHT" source="#weights")", "source-length"},
          {R"("INV_BIND_MATRIX" source="#poses")", R"("INV_BIND_MATRIX" source="#weights")", "source-shape"},
          {R"("INV_BIND_MATRIX")", R"("POSE")", "missing-input"},
          {R"(stride="16")", R"(stride="1")", "accessor-stride"},
          {">2 0 0 0", ">0 0 0 0", "singular-bind-matrix?"},
          {"matrix>1 0 0 0", "matrix>0 1 0 0", "singular-bind-matrix?"},
          {"-1 1</v>", "-2 1</v>", "index-range"},
          {"-1 1</v>", "1 1</v>", "index-range"},
          {"-1 1</v>", "0 -1</v>", "index-range"},
          {" -1 1</v>", "</v>", "index-count"},
          {R"(<vertex_weights count="3")", R"(<vertex_weights count="4")", "primitive-count"},
          {">1 0.5<", ">1 -0.5<", "skin-weights?"},
          {">1 0.5<", ">0 0.5<", "skin-weights?"},
          {">hip<", ">knee<", "unresolved-joint"},
          {">hip<", ">pelvis<", "unresolved-joint?"},
          {">#pelvis<", ">#body<", "unresolved-joint?"},
          {">#pelvis<", ">#spine<", "unresolved-reference"},
          {"<skeleton>#pelvis</skeleton>", "", ""},
      });
}

TEST_CASE("animations have keys and targets") {
  check_changes("animation",
                {
                    {R"(#places-array" count="3")", R"(#places-array" count="2")", "source-length"},
                    {R"(#times-array" count="3")", R"(#times-array" count="1")", "source-length"},
                    {R"(#curves-array" count="3")", R"(#curves-array" count="2")", ""},
                    {R"(#curves-array" count="3")", R"(#curves-array" count="1")", "source-length"},
                    {R"(semantic="OUTPUT")", R"(semantic="RESULT")", "missing-input"},
                    {R"(semantic="INTERPOLATION")", R"(semantic="CURVE")", "missing-input?"},
                    {"STEP", "BEZIER", "missing-input?"},
                    {"STEP", "SMOOTH", "unknown-interpolation?"},
                    {">0 1 2<", ">0 2 1<", "key-order?"},
                    {">0 1 2<", ">0 1 1<", ""},
                    {R"(source="#track")", R"(source="#times")", "wrong-target"},
                    {"cart/place.X", "wagon/place.X", "unresolved-sid"},
                    {"cart/place.X", "cart/spot.X", "unresolved-sid"},
                    {"cart/place.X", "cart/place.ANGLE", "target-member"},
                    {"cart/place.X", "cart/place(2)", ""},
                    {"cart/place.X", "cart/place(3)", "target-member"},
                    {"cart/place.X", "cart/pose(3)(0)", ""},
                    {"cart/place.X", "cart/pose(0)(3)", "idle-channel?"},
                    {"cart/place.X", "cart/pose(0)(4)", "target-member"},
                    {"cart/place.X", "cart/pose", "channel-width?"},
                    {"cart/place.X", "cart/glow", ""},
                    {"cart/place.X", "places(2)", ""},
                    {"cart/place.X", "places(3)", "target-member"},
                    {R"(start="0")", R"(start="3")", "reversed-limits?"},
                });
}

TEST_CASE("kinematics is joined up") {
  check_changes(
      "kinematics",
      {
          {"<axis>1 0 0", "<axis>0 0 0", "zero-axis?"},
          {">-90<", ">100<", "reversed-limits?"},
          {">-80<", ">85<", "reversed-limits?"},
          {">30<", ">91<", "axis-value-outside-limits?"},
          {R"(joint="arm/elbow")", R"(joint="arm/knee")", "unresolved-sid"},
          {R"(joint="arm/elbow")", R"(joint="arm/upper")", "wrong-target"},
          {R"(joint="arm/elbow")", R"(joint="./elbow")", ""},
          {R"(joint="arm/strut")", R"(joint="arm/stay")", "unresolved-sid"},
          {R"(_end joint="arm/strut")", R"(_end joint="arm/elbow")",
           "unpaired-attachment unpaired-attachment"},
          {"<attachment_end",
           R"(<attachment_full joint="arm/elbow"><link/></attachment_full><attachment_end)", "joint-reused?"},
          {R"(axis="arm/elbow/axis0")", R"(axis="arm/elbow")", "wrong-target"},
          {R"(link="arm/lower")", R"(link="arm/hand")", "unresolved-sid"},
          {">low<", ">least<", "unresolved-parameter"},
          {">ratio<", ">gain<", "unresolved-parameter"},
          {">arm/elbow<", ">arm/knee<", "unresolved-sid"},
          {">system/model/elbow/axis0<", ">system/model/elbow/axis1<", "unresolved-sid"},
          {">system/model/elbow/axis0<", ">cell/the.axis<", "instance-cycle"},
          {">system/model<", ">arm/upper<", "wrong-target"},
          {">the.value<", ">the.axis<", "wrong-target"},
          {R"(url="#cell")", R"(url="#room")", "unresolved-reference"},
          {R"(node="base")", R"(node="foot")", "unresolved-sid"},
          {"forearm/turn", "forearm/spin", "unresolved-sid"},
          {R"(<rotate sid="turn">0 0 1 0</rotate>)", R"(<translate sid="turn">0 0 0</translate>)",
           "wrong-target?"},
      });
}

TEST_CASE("physics names its bodies and nodes") {
  check_changes(
      "physics",
      {
          {R"(<instance_rigid_body body="leaf")", R"(<instance_rigid_body body="knob")", "unresolved-sid"},
          {R"(constraint="hinge")", R"(constraint="leaf")", "wrong-target"},
          {R"(target="#forearm")", R"(target="#door")", "wrong-target"},
          {R"(parent="#base")", R"(parent="#wall")", "unresolved-reference"},
          {R"(url="#door")", R"(url="#gate")", "unresolved-reference"},
          {"./frame", "#base", ""},
          {"./frame", "door/frame", ""},
          {"./frame", "./post", "unresolved-sid"},
          {"</physics_model>", R"(<instance_physics_model url="#door"/></physics_model>)", "instance-cycle"},
          {">0 0 -5<", ">0 0 95<", "reversed-limits?"},
      });
}

TEST_CASE("the rules fault just the skews that have no matrix") {
  for (const double angle : {0, 30, 44, 45, 90, 135, -134, -135, 200}) {
    for (const auto& [x, y] : {std::pair{1.0, 0.0}, {1.0, 1.0}, {0.0, 2.0}, {0.0, 0.0}}) {
      const std::string text = fmt::format(
          "<library_nodes><node><skew>{} 0 1 0 {} {} 0</skew></node></library_nodes>", angle, x, y);
      CAPTURE(text);
      CHECK(test::judge(test::document(text)).found.empty() ==
            daekit::to_matrix(daekit::TransformKind::skew, {angle, 0, 1, 0, x, y, 0}).has_value());
    }
  }
}
