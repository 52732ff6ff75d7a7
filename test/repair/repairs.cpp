#include "test/repair/documents.hpp"

using namespace test;

namespace {

std::string channel_to(const std::string& target) {
  return "<library_animations><animation><sampler id='s'><input semantic='INPUT' source='#t'/></sampler>"
         "<channel source='#s' target='" +
         target + "'/></animation></library_animations>";
}

std::string skin_with(const std::string& array) {
  const std::string inputs =
      "<input semantic='JOINT' source='#j' offset='0'/><input semantic='WEIGHT' source='#w' offset='1'/>";
  return "<library_controllers><controller><skin source='#g'><source id='j'>" + array +
         "</source><source id='m'/><source id='w'/><joints><input semantic='JOINT' source='#j'/>"
         "<input semantic='INV_BIND_MATRIX' source='#m'/></joints><vertex_weights count='1'>" +
         inputs + "<vcount>1</vcount><v>0 0</v></vertex_weights></skin></controller></library_controllers>";
}

std::string primitive(const std::string& name, int count, const std::string& lists) {
  return "<" + name + " count='" + std::to_string(count) + "'>" + vertex_input + lists + "</" + name + ">";
}

}  // namespace

TEST_CASE("a bad hint on an array is mended alone, and hides no other fault") {
  const std::string hinted = replaced(geometry("g"), "count='9'", "count='9' digits='99'");
  check_repairs({{"alone", v15(hinted), {"facet-range"}, {}, {"digits='99'"}},
                 {"with a repeated id",
                  v15(replaced(hinted, "<library_geometries>", "<library_geometries id='p-a'>")),
                  {"facet-range", "duplicate-id"},
                  {},
                  {"digits='99'"}}},
                false);
}

TEST_CASE("the version that was meant is restored") {
  check_repairs(
      {
          {"no namespace",
           "<COLLADA version='1.5.0'>" + asset + "</COLLADA>",
           {"wrong-namespace"},
           {"2008/03"}},
          {"nothing at all",
           "<COLLADA>" + asset + "</COLLADA>",
           {"wrong-namespace", "missing-attribute"},
           {"2005/11", "'1.4.1'"}},
          {"misspelt namespace",
           replaced(v14(""), "http:", "https:"),
           {"wrong-namespace"},
           {"http://www.collada.org/2005/11"}},
          {"short version", replaced(v14(""), "1.4.1", "1.4"), {"invalid-enumeration"}, {"'1.4.1'"}},
          {"content of 1.5",
           v14("<library_images><image><init_from><ref>a.png</ref></init_from></image></library_images>"),
           {"wrong-namespace", "invalid-enumeration"},
           {"2008/03", "<ref>a.png</ref>"}},
          {"content of 1.4",
           v15("<library_images><image><init_from>a.png</init_from></image></library_images>"),
           {"unknown-element"},
           {"<ref>a.png</ref>"}},
          {"a part in no namespace",
           v14(scene("<node xmlns=''><node/></node>")),
           {"wrong-namespace"},
           {"<node><node/></node>"}},
      },
      false);
}

TEST_CASE("references follow the ids and sids that are repaired") {
  check_repairs(
      {
          {"sound",
           v14(geometry("g") + scene("<node><instance_geometry url='#g'/></node>")),
           {},
           {"url='#g'"}},
          {"illegal id whose legal spelling is taken",
           v14(geometry("a b") + scene("<node id='a_b'><instance_geometry url='#a%20b'/></node>")),
           {"illegal-name"},
           {"<geometry id='a_b_2'", "url='#a_b_2'", "<node id='a_b'"}},
          {"empty ids",
           v14(geometry("") + scene("<node id=''><instance_geometry url='#'/></node>")),
           {"illegal-name"},
           {"url='#geometry'", "<node>"}},
          {"the kind decides",
           v14("<library_nodes><node id='g'><instance_geometry url='#g'/></node></library_nodes>" +
               geometry("g")),
           {"duplicate-id"},
           {"<geometry id='g_2'", "url='#g_2'"}},
          {"the mesh decides",
           v14(geometry("a") + geometry("b", one_triangle, points("p", "0 0 0 2 0 0 0 2 0"))),
           {"duplicate-id"},
           {"source='#p-a_2'", "source='#p_2'", "source='#v_2'", "source='#p-a'", "source='#p'",
            "source='#v'"}},
          {"equal twins",
           v14(geometry("g") + geometry("g") + scene("<node><instance_geometry url='#g'/></node>")),
           {"duplicate-id"},
           {"url='#g'"}},
          {"different twins",
           v14(geometry("g") + geometry("g", "") + scene("<node><instance_geometry url='#g'/></node>")),
           {"duplicate-id", "ambiguous-reference"},
           {"url='#g'"},
           {},
           1},
          {"animation target",
           v14(channel_to("1/2 arm/turn z.ANGLE") +
               scene("<node id='1/2 arm'><rotate sid='turn z'>0 0 1 0</rotate></node>")),
           {"illegal-name"},
           {"target='_1_2_arm/turn_z.ANGLE'", "sid='turn_z'"}},
          {"the sid decides",
           v14(channel_to("n/t(0)") +
               scene("<node id='n'/><node id='n'><scale sid='t'>1 1 1</scale></node>")),
           {"duplicate-id"},
           {"target='n_2/t(0)'"}},
          {"joints with spaces",
           v14(skin_with("<Name_array count='3'>Bip Spine Bip Spine 1 rig:hip</Name_array>") +
               scene("<node sid='Bip Spine'/><node sid='Bip Spine 1'/><node sid='rig:hip'/>")),
           {"illegal-name"},
           {">Bip_Spine Bip_Spine_1 rig_hip<"}},
          {"a joint without spaces before one with them",
           v14(skin_with("<Name_array count='2'>hip Bip Spine</Name_array>") +
               scene("<node sid='Bip Spine'/><node sid='hip'/>")),
           {"illegal-name"},
           {">hip Bip_Spine<"}},
          {"joints by id",
           v14(skin_with("<IDREF_array count='1'>7</IDREF_array>") + scene("<node id='7'/>")),
           {"illegal-name"},
           {">_7<"}},
          {"symbols",
           v14(geometry("g", replaced(one_triangle, "count", "material='a b' count") +
                                 replaced(one_triangle, "count", "material='a_b' count")) +
               scene("<node><instance_geometry url='#g'><bind_material><technique_common><instance_material "
                     "symbol='a b' target='#m'/>"
                     "</technique_common></bind_material></instance_geometry></node>")),
           {"illegal-name"},
           {"material='a_b_2'", "material='a_b'", "symbol='a_b_2'"}},
          {"texture chain",
           v14("<library_images><image id='a b'><init_from>a b</init_from></image></library_images>"
               "<library_effects><effect id='e'><profile_COMMON><newparam sid='a b-f'><surface "
               "type='2D'><init_from>a b</init_from></surface></newparam>"
               "<newparam sid='a b-s'><sampler2D><source>a b-f</source></sampler2D></newparam><technique "
               "sid='t'><lambert><diffuse>"
               "<texture texture='a b-s' "
               "texcoord=''/></diffuse></lambert></technique></profile_COMMON></effect></library_effects>"),
           {"illegal-name"},
           {"<init_from>a b</init_from></image>", "<init_from>a_b</init_from></surface>", "<source>a_b-f<",
            "texture='a_b-s'"}},
          {"foreign extra",
           v14(scene("<node id='a b'><extra><technique profile='x'><to url='#a b'>a "
                     "b</to></technique></extra></node>")),
           {"illegal-name"},
           {"<to url='#a_b'>a b</to>"}},
          {"a name stays",
           v15(scene("<node id='a b'/><node id='world'/>")),
           {"illegal-name", "duplicate-id"},
           {"<node id='a_b' name='a b'/>", "<node id='world_2' name='world'/>"}},
          {"MSim extras",
           v15(scene("<node id='a b'><extra><technique profile='MSim'><msim_skip to='a b'/><msim_link>"
                     "<mass_props mass='0,5'><link_com>1, 2, "
                     "3</link_com></mass_props></msim_link></technique></extra></node>")),
           {"illegal-name", "invalid-number"},
           {"to='a_b'", "mass='0.5'", ">1, 2, 3<"}},
          {"only the id was made legal",
           v14(geometry("a_b") +
               scene("<node><instance_geometry url='#a b'/><instance_node url='x.dae#1'/></node>")),
           {"unresolved-reference"},
           {"url='#a_b'", "url='x.dae#_1'"}},
          {"an XPointer is no id",
           v14(scene("<node><instance_node url='x.dae#xpointer(//node)'/></node>")),
           {},
           {"url='x.dae#xpointer(//node)'"}},
          {"a URL that is mended keeps its hash",
           v14(scene("<node><asset><contributor><source_data>#100%</source_data></contributor>"
                     "<created>2020-01-01T00:00:00Z</created><modified>2020-01-01T00:00:00Z</modified>"
                     "</asset></node>")),
           {"invalid-url"},
           {">#100%25<"}},
          {"hash in a target",
           v14(channel_to("#n/t") + scene("<node id='n'/>")),
           {"unresolved-sid"},
           {"target='n/t'"}},
          {"no hash",
           v14(geometry("g") +
               scene("<node><instance_geometry url='g'/><instance_node url='other.dae'/></node>")),
           {"url-without-hash"},
           {"url='#g'", "url='other.dae'"}},
          {"no hash and illegal",
           v14(geometry("a b") + scene("<node><instance_geometry url='a b'/></node>")),
           {"url-without-hash", "illegal-name"},
           {"url='#a_b'"}},
      },
      false);
}

TEST_CASE("counts are corrected only where the data leaves no doubt") {
  const std::string sound = v14(geometry("g"));
  const std::string normals = "<input semantic='NORMAL' source='#p' offset='1'/>";
  check_repairs(
      {
          {"array and accessor",
           v14(geometry("g", one_triangle, points("p", "0 0 0 1 0 0 0 1 0", 1000000))),
           {"array-count", "accessor-range"},
           {"count='9'", "count='3' stride"}},
          {"a value is lost",
           v14(geometry("g", one_triangle, points("p", "0 0 0 1 0 0 0 1 0 1 1", 4))),
           {"array-count", "accessor-range"},
           {"count='11'"},
           {},
           1},
          {"accessor too short for its indices",
           replaced(sound, "count='3'", "count='1'"),
           {"index-range"},
           {"count='3' stride"}},
          {"accessor that leaves items out",
           replaced(replaced(sound, "count='3'", "count='2'"), "0 1 2<", "0 1 1<"),
           {},
           {"count='2' stride"}},
          {"no stride, and a type whose digit is a precision",
           replaced(replaced(sound, " stride='3'", ""), "type='float'", "type='int8'"),
           {"accessor-stride"},
           {"stride='3'"}},
          {"no stride", replaced(sound, " stride='3'", ""), {"accessor-stride"}, {"stride='3'"}},
          {"no counts",
           replaced(replaced(replaced(sound, " count='9'", ""), " count='3'", ""), " count='1'", ""),
           {"missing-attribute"},
           {"count='9'", "count='3'", "<triangles count='1'"}},
          {"unreadable count",
           replaced(sound, "count='3'", "count='-1'"),
           {"missing-attribute"},
           {"count='3' stride"}},
          {"triangles",
           v14(geometry("g", primitive("triangles", 3, "<p>0 1 2</p>"))),
           {"primitive-count"},
           {"<triangles count='1'"}},
          {"lines",
           v14(geometry("g", primitive("lines", 1, "<p>0 1 1 2</p>"))),
           {"primitive-count"},
           {"<lines count='2'"}},
          {"count or inputs",
           v14(geometry("g", primitive("triangles", 2, normals + "<p>0 1 2 2 1 0</p>"))),
           {},
           {"count='2'"},
           {},
           1},
          {"ragged indices",
           v14(geometry("g", primitive("triangles", 2, "<p>0 1 2 2</p>"))),
           {},
           {"<triangles count='2'"}},
          {"polylist",
           v14(geometry("g", primitive("polylist", 5, "<vcount>3</vcount><p>0 1 2</p>"))),
           {"primitive-count"},
           {"<polylist count='1'"}},
          {"no vcount",
           v14(geometry("g", primitive("polylist", 1, "<p>0 1 2</p>"))),
           {"index-count"},
           {"<vcount>3</vcount><p>"}},
          {"strips",
           v14(geometry("g", primitive("tristrips", 2, "<p>0 1 2 0</p>"))),
           {"primitive-count"},
           {"<tristrips count='1'"}},
          {"polygons run together",
           v14(geometry("g", primitive("polygons", 2, "<p>0 1 2 2 1 0</p>"))),
           {"primitive-count"},
           {"<triangles count='2'"}},
          {"weights",
           replaced(v14(skin_with("")), "weights count='1'", "weights count='4'"),
           {"primitive-count"},
           {"weights count='1'"}},
      },
      false);
}
