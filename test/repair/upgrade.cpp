#include <algorithm>
#include <random>

#include "test/repair/carried_edits.hpp"

using namespace test;

namespace {

/// Each input is valid 1.4, so no repair but the upgrade is at work. Each is also written back, as it was and
/// edited.
void check_upgrades(std::vector<RepairCase> cases) {
  for (RepairCase& wanted : cases) {
    wanted.input = v14(wanted.input);
    wanted.lacks.emplace_back("2005/11");
    daekit::Reporter reporter;
    const daekit::Parsed parsed = daekit::parse_collada(wanted.input, {}, reporter);
    INFO(wanted.name << ": " << (parsed.faults.empty() ? "" : parsed.faults.front().message));
    CHECK(parsed.schema_valid());
    check_same_tree(text_in(read_text(wanted.input)), wanted.input);
    check_edits_survive(wanted.input);
  }
  check_repairs(cases, true);
}

}  // namespace

TEST_CASE("images, surfaces and samplers are upgraded") {
  const std::string face = "<face ref='i'/><face ref='j'/>";
  check_upgrades({
      {"plain texture",
       common(sampled()),
       {},
       {"<init_from><ref>i.png</ref>", "<sampler2D><instance_image url='#i'/></sampler2D>"},
       {"surface"}},
      {"embedded image",
       "<library_images><image depth='1'><data>89504E47</data></image></library_images>",
       {},
       {"<hex format='PNG'>89504E47<"}},
      {"image hints",
       "<library_images><image width='4'><init_from>a</init_from></image></library_images>",
       {"hint-not-upgraded"},
       {"<image>"}},
      {"image and parameters in a technique",
       common("", "<image id='k'><init_from>k</init_from></image>" + sampled("<init_from>k</init_from>") +
                      textured),
       {},
       {"<ref>k</ref></init_from></image></library_images>", "url='#k'/></sampler2D></newparam><technique"}},
      {"states",
       common(sampled("<init_from>i</init_from>",
                      "<wrap_s>NONE</wrap_s><minfilter>NEAREST_MIPMAP_LINEAR</minfilter><magfilter>NONE</"
                      "magfilter><mipmap_bias>2</mipmap_bias>")),
       {},
       {"<wrap_s>BORDER</wrap_s><minfilter>NEAREST</minfilter><mipfilter>LINEAR</mipfilter><mip_bias>2<"}},
      {"surface format",
       common(sampled("<init_from>i</init_from><format>A8R8G8B8</format>")),
       {"hint-not-upgraded"},
       {"url='#i'", "A8R8G8B8"}},
      {"render target",
       common(sampled("<init_as_target/><format>R8</format><size>8 4 1</size>")),
       {},
       {"<image id='f'><renderable share='false'/><create_2d><size_exact width='8' height='4'/>",
        "<exact>R8<", "url='#f'"}},
      {"cube",
       common(sampled("<init_cube>" + face + face + face + "</init_cube><size>8 8 1</size>", "", "CUBE")),
       {},
       {"<create_cube><size width='8'/>", "face='NEGATIVE_Z'><ref>j.png<"}},
      {"mips without a size",
       common(sampled("<init_from mip='1'>j</init_from><init_from>i</init_from>")),
       {"not-upgraded"},
       {"url='#i'"}},
      {"source that is an image",
       common("<newparam sid='s'><sampler2D><source>j</source></sampler2D></newparam>"),
       {},
       {"url='#j'"}},
      {"texture that is a surface",
       common("<newparam sid='s'><surface type='2D'><init_from>j</init_from></surface></newparam>"),
       {},
       {"<newparam sid='s'><sampler2D><instance_image url='#j'/>"}},
      {"material sets a surface",
       common(sampled()) +
           material("<setparam ref='f'><surface type='2D'><init_from>j</init_from></surface></setparam>"),
       {},
       {"<setparam ref='s'><sampler_image url='#j'/></setparam></instance_effect>"}},
      {"material sets a sampler",
       common(sampled()) +
           material("<setparam "
                    "ref='s'><sampler2D><source>f</source><wrap_s>CLAMP</wrap_s></sampler2D></setparam>"),
       {},
       {"<sampler_image url='#i'/>", "<sampler_states><wrap_s>CLAMP<"}},
      {"shadowed parameter",
       common("<newparam sid='x'><float>1</float></newparam>",
              "<newparam sid='x'><float>2</float></newparam><lambert><transparency><param "
              "ref='x'/></transparency></lambert>") +
           "<library_animations><animation><sampler id='a'><input semantic='INPUT' "
           "source='#b'/></sampler><channel source='#a' target='e/t/x'/></animation></library_animations>",
       {},
       {"<newparam sid='x_2'><float>2<", "<param ref='x_2'/>", "target='e/x_2'"}},
  });
}

TEST_CASE("shader profiles are upgraded") {
  check_upgrades({
      {"CG",
       effect("<profile_CG>" + sampled("<init_as_target/>") +
              "<newparam sid='h'><half1x3>1 2 3</half1x3></newparam>"
              "<technique sid='t'><code sid='c'>x</code><setparam ref='h'><half3>4 5 "
              "6</half3></setparam><pass><color_target>f</color_target>"
              "<shader stage='VERTEX'><compiler_target>vp</compiler_target><name source='c'>go</name><bind "
              "symbol='u'><param ref='h'/></bind></shader>"
              "<cull_face value='FRONT'/></pass></technique></profile_CG>"),
       {},
       {"<profile_CG><code sid='c'>", "<half3>1 2 3<", "<newparam sid='h_2'><half3>4 5 6<",
        "<states><cull_face value='FRONT'/></states><program>",
        "<sources entry='go'><import ref='c'/></sources><compiler platform='PC' target='vp'/>",
        "target='vp'/><bind_uniform symbol='u'><param ref='h_2'/>",
        "<evaluate><color_target><instance_image url='#f'/>"}},
      {"CG values",
       effect("<profile_CG><newparam sid='a'><usertype name='T' source='c'><setparam "
              "ref='m'><int1>1</int1></setparam></usertype></newparam>"
              "<newparam sid='b'><array length='1'><connect_param ref='a'/></array></newparam><technique "
              "sid='t'><pass><clear_depth/></pass></technique></profile_CG>"),
       {"not-upgraded"},
       {"typename='T'><setparam ref='m'><int>1<", "from='pass'><clear_depth",
        "from='profile_CG'><newparam "}},
      {"GLSL",
       effect("<profile_GLSL><technique sid='t'><pass><shader stage='VERTEXPROGRAM'><name "
              "source='c'>main</name><bind symbol='u'><float>1</float></bind></shader>"
              "<shader stage='FRAGMENTPROGRAM'><name>main</name></shader></pass></technique></profile_GLSL>"),
       {},
       {"<shader stage='VERTEX'>", "<shader stage='FRAGMENT'><sources/></shader><bind_uniform symbol='u'>"}},
      {"GLES",
       effect(
           "<profile_GLES><newparam sid='f'><surface type='2D'><init_from>i</init_from></surface></newparam>"
           "<newparam sid='st'><sampler_state><wrap_s>CLAMP</wrap_s></sampler_state></newparam>"
           "<newparam sid='u'><texture_unit><surface>f</surface><sampler_state>st</sampler_state><texcoord "
           "semantic='uv'/></texture_unit></newparam>"
           "<newparam sid='tp'><texture_pipeline><texenv operator='ADD' "
           "unit='u'/></texture_pipeline></newparam>"
           "<technique sid='t'><pass><texture_pipeline param='tp'/><light_linear_attenutation "
           "index='0'/></pass></technique></profile_GLES>"),
       {},
       {"<profile_GLES><newparam sid='u'><sampler2D><instance_image url='#i'/><texcoord "
        "semantic='uv'/><wrap_s>CLAMP</wrap_s></sampler2D></newparam><technique",
        "<texture_pipeline><value><texenv operator='ADD' sampler='u'/>", "<light_linear_attenuation"}},
  });
}

TEST_CASE("physics, scenes and the rest are upgraded") {
  check_upgrades({
      {"capsule", shape("<capsule><height>1</height><radius>2 2</radius></capsule>"), {}, {"<radius>2 2 2<"}},
      {"untapered",
       shape("<tapered_cylinder><height>1</height><radius1>2 3</radius1><radius2>2 "
             "3</radius2></tapered_cylinder>"),
       {},
       {"<cylinder><height>1</height><radius>2 3<"},
       {"tapered"}},
      {"tapered",
       shape("<tapered_capsule><height>1</height><radius1>1 1</radius1><radius2>2 "
             "2</radius2></tapered_capsule>"),
       {"not-upgraded"},
       {"<radius>2 2 2<", "from='shape'><tapered_capsule>"}},
      {"render effect",
       common("", "<lambert/>") +
           scene("<node id='n'/><evaluate_scene><render camera_node='#n'><instance_effect "
                 "url='#e'/></render></evaluate_scene>"),
       {},
       {"<material id='render-material'><instance_effect url='#e'/>",
        "<instance_material url='#render-material'/>"}},
      {"digits",
       replaced(geometry("g"), "count='9'", "count='9' digits='0'"),
       {"hint-not-upgraded"},
       {},
       {"digits"}},
      {"comments and extras",
       scene(
           "<!--kept--><node><extra><technique profile='x'><surface>1</surface></technique></extra></node>"),
       {},
       {"<!--kept-->", "<surface>1</surface>"}},
  });
}

TEST_CASE(
    "any arrangement of the elements of effects is made valid in either version, and 1.4 is written back") {
  const std::vector<std::string> tags{"effect id='e'",
                                      "profile_CG",
                                      "profile_GLES",
                                      "profile_COMMON",
                                      "technique sid='t'",
                                      "pass",
                                      "shader",
                                      "name",
                                      "bind",
                                      "newparam sid='i'",
                                      "newparam sid='i'",
                                      "setparam ref='i'",
                                      "setparam ref='i'",
                                      "surface",
                                      "surface type='CUBE'",
                                      "sampler2D",
                                      "source",
                                      "init_from",
                                      "size",
                                      "image id='i'",
                                      "data",
                                      "texture_unit",
                                      "sampler_state",
                                      "texture_pipeline param='i'",
                                      "value",
                                      "color_target",
                                      "minfilter",
                                      "array",
                                      "usertype",
                                      "generator",
                                      "render",
                                      "instance_effect url='#e'",
                                      "extra",
                                      "code"};
  const std::vector<std::string> starts{"effect id='e'", "profile_GLES", "technique sid='t'", "pass"};
  std::mt19937 random(11);
  for (int round = 0; round < 400; ++round) {
    std::string body = "<library_effects>";
    std::vector<std::string> open{"library_effects"};
    const auto enter = [&](const std::string& tag) {
      body += "<" + tag + ">";
      open.push_back(tag.substr(0, tag.find(' ')));
    };
    const auto leave = [&] {
      body += (body.ends_with('>') && random() % 3 == 0 ? "i</" : "</") + open.back() + ">";
      open.pop_back();
    };
    std::for_each_n(starts.begin(), 1 + random() % starts.size(), enter);
    for (int step = 0; step < 40; ++step)
      random() % 2 == 0 && open.size() > 2 ? leave() : enter(tags[random() % tags.size()]);
    while (!open.empty()) leave();
    INFO(body);
    daekit::Reporter reporter;
    daekit::Parsed parsed = daekit::parse_collada(round % 2 == 0 ? v14(body) : v15(body), {}, reporter);
    REQUIRE(parsed.tree);
    daekit::repair_tree(parsed, {}, reporter);
    const daekit::Parsed result = daekit::parse_collada(daekit::xml::serialise(*parsed.tree), {}, reporter);
    INFO((result.faults.empty() ? "" : result.faults.front().message));
    REQUIRE(result.schema_valid());

    daekit::Parsed old = daekit::parse_collada(v14(body), {}, reporter);
    daekit::repair_tree(old, {.upgrade = false}, reporter);
    if (old.schema != daekit::Schema::collada_1_4) continue;
    const std::string mended = daekit::xml::serialise(*old.tree);
    check_same_tree(text_in(read_text(mended)), mended);
  }
}
