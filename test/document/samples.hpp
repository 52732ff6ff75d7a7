#pragma once

#include <string>

namespace test {

/// A COLLADA 1.5 document whose `body` starts on line 3.
inline std::string collada(const std::string& body) {
  return "<COLLADA xmlns=\"http://www.collada.org/2008/03/COLLADASchema\" version=\"1.5.0\">\n"
         "<asset><created>2020-01-01T00:00:00Z</created><modified>2020-01-01T00:00:00Z</modified></asset>\n" +
         body + "</COLLADA>\n";
}

inline std::string with_nodes(const std::string& nodes, const std::string& libraries = "") {
  return collada(libraries + "<library_visual_scenes><visual_scene id=\"s\">" + nodes +
                 "</visual_scene></library_visual_scenes><scene><instance_visual_scene url=\"#s\"/></scene>");
}

/// One geometry, `g`, whose array `a` holds `floats` and whose triangles have the indices `p`.
inline std::string geometry(const std::string& floats = "0 0 0 1 0 0 0 1 0", const std::string& p = "0 1 2") {
  return R"(<library_geometries><geometry id="g"><mesh><source id="xyz"><float_array id="a" count="9">)" +
         floats +
         R"(</float_array><technique_common><accessor source="#a" count="3" stride="3">)"
         R"(<param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/></accessor>)"
         R"(</technique_common></source><vertices id="v"><input semantic="POSITION" source="#xyz"/></vertices>)"
         R"(<triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>)" +
         p + "</p></triangles></mesh></geometry></library_geometries>";
}

}  // namespace test
