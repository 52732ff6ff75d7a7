#include <daekit/bindings/collada.hpp>

#include "test/repair/effects.hpp"

using namespace test;

namespace {

namespace dae = daekit::collada;
using enum daekit::ColladaVersion;

const std::string new_images =
    "<library_images><image id='i'><init_from><ref>i.png</ref></init_from></image>"
    "<image id='j'><init_from><ref>j.png</ref></init_from></image></library_images>";

std::string new_effect(const std::string& content, const std::string& images = new_images) {
  return images + "<library_effects><effect id='e'>" + content + "</effect></library_effects>";
}

std::string new_sampler(const std::string& states = "", const std::string& sid = "s") {
  return "<newparam sid='" + sid + "'><sampler2D><instance_image url='#i'/>" + states +
         "</sampler2D></newparam>";
}

std::string new_common(const std::string& parameters, const std::string& images = new_images) {
  return new_effect(
      "<profile_COMMON>" + parameters + "<technique sid='t'>" + textured + "</technique></profile_COMMON>",
      images);
}

void check_holds(const std::string& text, const std::vector<std::string>& parts) {
  for (const std::string& part : parts) {
    INFO(part << "\nis not in " << text);
    CHECK(text.find(part) != std::string::npos);
  }
}

/// A 1.5 document becomes valid 1.4 with these parts, whose upgrade has the parts `again`, or else is the
/// same.
void check_downgrade(const std::string& body, const std::vector<std::string>& parts,
                     const std::vector<std::string>& again = {}) {
  const daekit::Document document = read_text(v15(body));
  const std::string old = text_in(document, v1_4);
  check_holds(old, {"2005/11/COLLADASchema' version='1.4.1'"});
  check_holds(old, parts);
  const std::string upgraded = text_in(read_text(old), v1_5);
  again.empty() ? check_same_tree(upgraded, text_in(document)) : check_holds(upgraded, again);
}

/// The edit of a 1.4 document changes its text in that one place.
void check_edit(const std::string& body, const std::string& old, const std::string& by,
                const std::function<void(daekit::Document&)>& edit) {
  daekit::Document document = read_text(v14(body));
  edit(document);
  check_same_tree(text_in(document), v14(replaced(body, old, by)));
}

dae::profile_common_type& profile_in(daekit::Document& document) {
  return document.edit<dae::effect_type>("e")->profile_COMMON().front();
}

const std::string with_format = "<init_from>i</init_from><format>A8R8G8B8</format>";
const std::string painted =
    "<phong><diffuse><texture texture='s' texcoord='uv'/></diffuse><specular><color>1 1 1 "
    "1</color></specular></phong>";

}  // namespace

TEST_CASE("images and samplers of 1.5 are downgraded") {
  check_downgrade(
      new_common(new_sampler()),
      {"<image id='i'><init_from>i.png</init_from></image>",
       "<newparam sid='s-surface'><surface type='2D'><init_from>i</init_from></surface></newparam>"
       "<newparam sid='s'><sampler2D><source>s-surface</source></sampler2D>"});
  check_downgrade(
      "<library_images><image><init_from><hex format='PNG'>8950</hex></init_from></image></library_images>",
      {"<image format='PNG'><data>8950</data></image>"});
  check_downgrade(new_common(new_sampler(
                      "<minfilter>NEAREST</minfilter><mipfilter>LINEAR</mipfilter><mip_bias>2</mip_bias>")),
                  {"<minfilter>NEAREST_MIPMAP_LINEAR</minfilter><mipmap_bias>2<"});
  check_downgrade(new_common(new_sampler("<wrap_p>WRAP</wrap_p><max_anisotropy>1</max_anisotropy>")),
                  {"</source></sampler2D>"}, {"url='#i'/></sampler2D>"});
  check_downgrade(new_common("<newparam sid='s-surface'><float>1</float></newparam>" + new_sampler()),
                  {"<source>s-surface_2<"});
  check_downgrade(
      new_effect("<newparam sid='c'><samplerCUBE><instance_image url='#i'/></samplerCUBE></newparam>"
                 "<profile_COMMON><technique sid='t'><constant/></technique></profile_COMMON>"),
      {"<surface type='CUBE'><init_cube><all ref='i'/>"});
  check_downgrade(new_common(new_sampler(),
                             "<library_images><image id='i'><create_2d><size_exact width='8' height='4'/>"
                             "<mips levels='2' auto_generate='false'/><format><hint channels='RGB' "
                             "range='UNORM' space='sRGB'/></format>"
                             "<init_from mip_index='0'><ref>a.png</ref></init_from><init_from "
                             "mip_index='1'><ref>b.png</ref></init_from>"
                             "</create_2d></image></library_images>"),
                  {"<library_images><image id='a.png'>", "<init_from mip='1'>b.png</init_from>",
                   "<option>SRGB_GAMMA<", "<size>8 4 1<"},
                  {"<size_exact width='8' height='4'/><mips levels='2'", "space='sRGB'",
                   "<ref>b.png</ref></init_from></create_2d>"});
}

TEST_CASE("a material of 1.5 sets only the sampler that it names") {
  const std::string image = "<setparam ref='s'><sampler_image url='#j'/></setparam>";
  const std::string states =
      "<setparam ref='s'><sampler_states><wrap_s>CLAMP</wrap_s></sampler_states></setparam>";
  check_downgrade(new_common(new_sampler() + new_sampler("", "other")) + material(image),
                  {"<setparam ref='s-surface'><surface type='2D'><init_from>j<"});
  check_downgrade(new_common(new_sampler()) + material(image + states),
                  {"<setparam ref='s'><sampler2D><source>s-surface_2</source><wrap_s>CLAMP<"});

  daekit::Document shared = read_text(
      v14(common(sampled() + "<newparam sid='other'><sampler2D><source>f</source></sampler2D></newparam>") +
          material("")));
  dae::instance_effect_setparam setting("s");
  setting.sampler_image(dae::instance_image_type("#j"));
  shared.edit().library_materials().front().material().front().instance_effect().setparam().push_back(
      setting);
  const std::string again = text_in(read_text(text_in(shared)), v1_5);
  check_holds(again, {"<setparam ref='s'><sampler_image url='#j'/>"});
  CHECK(again.find("ref='other'") == std::string::npos);
}

TEST_CASE("shader profiles of 1.5 are downgraded") {
  check_downgrade(
      new_effect(
          "<profile_CG><code sid='c'>x</code><newparam sid='u'><usertype typename='T' source='c'/></newparam>"
          "<technique sid='t'><pass><states><cull_face value='FRONT'/></states><program><shader "
          "stage='VERTEX'>"
          "<sources entry='go'><import ref='c'/></sources><compiler platform='PC' target='vp' options='-O'/>"
          "<bind_uniform symbol='b'><param ref='u'/></bind_uniform></shader></program>"
          "<evaluate><color_target><param "
          "ref='u'/></color_target></evaluate></pass></technique></profile_CG>"),
      {">u</color_target><cull_face value='FRONT'/><shader "
       "stage='VERTEX'><compiler_target>vp</compiler_target>"
       "<compiler_options>-O</compiler_options><name source='c'>go</name><bind symbol='b'>",
       "name='T'"});
  check_downgrade(new_effect("<profile_GLSL><technique sid='t'><pass><program><shader "
                             "stage='FRAGMENT'><sources><inline>a &lt; b</inline>"
                             "</sources></shader><bind_uniform "
                             "symbol='u'><float>1</float></bind_uniform></program></pass></technique>"
                             "</profile_GLSL>"),
                  {"<profile_GLSL><code sid='code'>a &lt; b</code>",
                   "<shader stage='FRAGMENTPROGRAM'><name source='code'>main</name><bind symbol='u'>"},
                  {"<import ref='code'/></sources></shader><bind_uniform symbol='u'>"});
  check_downgrade(
      new_effect("<profile_GLES>" + new_sampler("<texcoord semantic='uv'/><wrap_s>CLAMP</wrap_s>") +
                 "<technique sid='t'><pass><states><texture_pipeline><value><texenv operator='ADD' "
                 "sampler='s'/></value>"
                 "</texture_pipeline><light_linear_attenuation index='0'/></states>"
                 "<evaluate><depth_clear>1</depth_clear></evaluate></pass></technique></profile_GLES>"),
      {"<texture_unit><surface>s-surface</surface><sampler_state>s-state</sampler_state><texcoord",
       "unit='s'", "<pass><depth_clear>1<", "<light_linear_attenutation"});
}

TEST_CASE("physics, scenes and names of 1.5 are downgraded") {
  check_downgrade(shape("<capsule><height>1</height><radius>1 2 2</radius></capsule>"), {"<radius>1 2<"});
  check_downgrade(
      new_common(new_sampler()) +
          "<library_materials><material id='m'><instance_effect url='#e'/></material></library_materials>" +
          scene(
              "<node id='n'/><evaluate_scene><render camera_node='#n'><instance_material url='#m'/></render>"
              "</evaluate_scene>"),
      {"<evaluate_scene><render camera_node='#n'><instance_effect url='#e'/>", "<material id='m'>"},
      {"<instance_material url='#render-material'/>"});
  check_downgrade(scene("<node name='Left arm &amp; 2'><node name='1'/></node>"),
                  {"name='Left_arm___2'", "name='_1'"});
  check_downgrade(
      scene(
          "<node><extra><technique profile='x'><box size='1'/><light>on</light></technique></extra></node>"),
      {"<box xmlns='http://www.collada.org/2008/03/COLLADASchema' size='1'/>"});

  check_downgrade(
      scene("<node id='n'><extra><technique profile='x'><node id='n'/></technique></extra></node>"),
      {"<node xmlns='http://www.collada.org/2008/03/COLLADASchema' id='n'/>"});

  const std::string old = text_in(read_text(v15(scene("<node id='n' name='a b'/>"))), v1_4);
  CHECK(*read_text(replaced(old, "name='a_b'", "name='renamed'")).find<dae::node_type>("n")->name() ==
        "renamed");
}

TEST_CASE("a document keeps its version, unless another is asked for") {
  const std::string old = v14(scene("<node/>"));
  check_holds(text_in(read_text(old)), {"version='1.4.1'"});
  check_holds(text_in(daekit::Document(read_text(old)), v1_5), {"2008/03/COLLADASchema' version='1.5.0'"});
  check_holds(text_in(read_text(replaced(old, "1.4.1", "1.4.0"))), {"version='1.4.0'"});
  check_holds(text_in(read_text(replaced(old, "1.4.1", "one"))), {"version='1.4.1'"});
  check_holds(text_in(read_text(replaced(v15(""), "1.5.0", "1.4.1"))), {"version='1.5.0'"});
  check_holds(text_in(daekit::Document()), {"version='1.5.0'"});
  check_holds(text_in(daekit::Document(), v1_4), {"version='1.4.1'"});
}

TEST_CASE("what 1.4 cannot hold is named") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"<library_joints><joint><revolute><axis>0 0 1</axis></revolute></joint></library_joints>",
       "library_joints"},
      {shape("<capsule><height>1</height><radius>1 5 1</radius></capsule>"), "radius"},
      {new_common(new_sampler("<wrap_s>MIRROR_ONCE</wrap_s>")), "wrap_s"},
      {new_common(new_sampler("<max_anisotropy>4</max_anisotropy>")), "max_anisotropy"},
      {replaced(new_common(new_sampler()), "#i", "other.dae#i"), "instance_image"},
      {"<library_images><image id='i'/></library_images>", "image"}};
  for (const auto& [body, element] : cases) {
    const auto text = daekit::to_xml(read_text(v15(body)), {.validate = false, .version = v1_4});
    CHECK_FALSE(text);
    CHECK(code_set(text.diagnostics()) == std::set<std::string>{"not-downgraded"});
    check_holds(listing(text.diagnostics()), {"<" + element + ">"});
  }

  daekit::Document document = read_text(v14(common(sampled(with_format)) + scene("<node id='n'/>")));
  document.edit().asset().contributor().push_back(dae::asset_contributor());
  document.edit().asset().contributor().back().author_website("https://example.org");
  const auto text = daekit::to_xml(document);
  REQUIRE(text);
  CHECK(warnings(text.diagnostics()) == Codes{"not-downgraded"});
  check_holds(listing(text.diagnostics()), {"<author_website>", "written as 1.5"});
  CHECK(compact(*text) == text_in(document, v1_5));

  document.edit<dae::node_type>("n")->sid("no name");
  CHECK_FALSE(code_set(daekit::to_xml(document, {.version = v1_4}).diagnostics()).contains("not-downgraded"));
}

TEST_CASE("a 1.4 document gains no default, and loses none") {
  const std::string text = replaced(
      v14(geometry("g") + scene("<node type='NODE'><node/></node>")), "version=",
      "xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance' "
      "xsi:schemaLocation='http://www.collada.org/2005/11/COLLADASchema a.xsd urn:b b.xsd' version=");
  const daekit::Document document = read_text(text);
  check_same_tree(text_in(daekit::Document(document)), text);

  const std::string nested =
      v14(scene("<node><extra><technique profile='x'><lamp><p>0.5</p></lamp></technique></extra></node>"));
  check_same_tree(text_in(read_text(nested)), nested);

  const std::string sourceless = v14(replaced(geometry("g"), "source='#p-a' ", ""));
  check_same_tree(text_in(read_text(sourceless)), sourceless);
}

TEST_CASE("an edit of a 1.4 document changes only what was edited") {
  const std::string body =
      common("<image id='k' width='4'><init_from>k.png</init_from></image>" + sampled(with_format), painted);
  check_edit(body, "1 1 1 1", "1 0 0 1", [](auto& document) {
    profile_in(document).technique().phong()->specular()->color()->assign({1, 0, 0, 1});
  });
  check_edit(body, "<specular><color>1 1 1 1</color></specular>", "",
             [](auto& document) { profile_in(document).technique().phong()->specular().reset(); });
  check_edit(body, "</effect>", "<extra><technique profile='x'><a/></technique></extra></effect>",
             [](daekit::Document& document) {
               dae::extra_type extra;
               extra.technique().push_back(daekit::Technique("x", "<a/>"));
               document.edit<dae::effect_type>("e")->extra().push_back(extra);
             });
  check_edit(body, " width='4'><init_from>k.png", "><init_from>new.png", [](daekit::Document& document) {
    document.edit<dae::image_type>("k")->init_from()->ref("new.png");
  });
  check_edit(
      body, "<technique sid='t'>",
      "<newparam sid='n-surface'><surface type='2D'><init_from>j</init_from></surface></newparam>"
      "<newparam sid='n'><sampler2D><source>n-surface</source></sampler2D></newparam><technique sid='t'>",
      [](daekit::Document& document) {
        dae::fx_common_newparam_type parameter("n");
        parameter.sampler2D(dae::fx_sampler2D_type());
        parameter.sampler2D()->instance_image(dae::instance_image_type("#j"));
        profile_in(document).newparam().push_back(parameter);
      });

  daekit::Document renamed = read_text(v14(body));
  renamed.edit<dae::image_type>("i")->id("wood");
  profile_in(renamed).newparam().front().sampler2D()->instance_image()->url("#wood");
  check_same_tree(text_in(renamed), v14(replaced(replaced(body, "id='i'", "id='wood'"), ">i<", ">wood<")));
}

TEST_CASE("an edit of what the upgrade changed wins over the original") {
  const std::string setting =
      "<setparam ref='f'><surface type='2D'><init_from>i</init_from></surface></setparam>";
  daekit::Document retargeted = read_text(v14(common(sampled(with_format)) + material(setting)));
  profile_in(retargeted).newparam().front().sampler2D()->instance_image()->url("#j");
  check_holds(text_in(retargeted), {"<newparam sid='s-surface'><surface type='2D'><init_from>j<", "A8R8G8B8",
                                    "<setparam ref='s-surface'><surface type='2D'><init_from>i<"});

  daekit::Document filtered =
      read_text(v14(common(sampled(with_format, "<minfilter>LINEAR_MIPMAP_LINEAR</minfilter>"))));
  profile_in(filtered).newparam().front().sampler2D()->minfilter("NEAREST");
  check_holds(text_in(filtered), {"<minfilter>NEAREST_MIPMAP_LINEAR<"});

  daekit::Document clashing = read_text(v14(common(sampled())));
  dae::fx_common_newparam_type parameter("f");
  parameter.float_(1);
  profile_in(clashing).newparam().push_back(parameter);
  check_holds(text_in(clashing), {"<source>s-surface<", "<newparam sid='f'><float>"});

  daekit::Document unused = read_text(v14(common(
      sampled() + "<newparam sid='g'><surface type='2D'><init_from>j</init_from></surface></newparam>")));
  unused.edit().library_images().front().image().pop_back();
  CHECK(text_in(unused).find(">j<") == std::string::npos);

  daekit::Document tapered =
      read_text(v14(shape("<tapered_cylinder><height>1</height><radius1>1 1</radius1><radius2>2 "
                          "2</radius2></tapered_cylinder>")));
  tapered.edit_all<dae::cylinder_type>().front()->height(7);
  check_holds(text_in(tapered), {"<cylinder><height>7</height><radius>2 2<"});
}
