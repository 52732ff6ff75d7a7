// What the tests of editing share.
#pragma once

#include <daekit/daekit.hpp>

#include "bindings/members.hpp"
#include "test/document/samples.hpp"
#include "test/support/catch.hpp"
#include "test/support/diagnostics.hpp"
#include "test/support/files.hpp"

namespace test {

inline daekit::Document read_text(const std::string& text) {
  return *daekit::read_document(daekit::Input::memory(text, "a.dae"));
}

inline std::string text_of(const daekit::Document& document) { return *daekit::to_xml(document); }

template <class T>
std::vector<std::string> ids_of(const daekit::Document& document) {
  std::vector<std::string> ids;
  for (const T* element : document.find_all<T>()) {
    if (const auto* id = dynamic_cast<const std::string*>(daekit::attribute_of(*element, "id")))
      ids.push_back(*id);
  }
  return ids;
}

/// What a scene loads as. Lengths are in metres, with Y up.
struct Looks {
  std::size_t triangles = 0;
  std::size_t closures = 0;
  Eigen::AlignedBox3d bounds;
  Eigen::AlignedBox3d moved;  ///< A quarter of a second into each clip.

  bool operator==(const Looks& other) const {
    const auto same = [](const Eigen::AlignedBox3d& a, const Eigen::AlignedBox3d& b) {
      if (a.isEmpty() || b.isEmpty()) return a.isEmpty() == b.isEmpty();
      return (a.min() - b.min()).norm() + (a.max() - b.max()).norm() <=
             1e-4 * (a.min().norm() + a.max().norm());
    };
    return triangles == other.triangles && closures == other.closures && same(bounds, other.bounds) &&
           same(moved, other.moved);
  }
  friend std::ostream& operator<<(std::ostream& out, const Looks& looks) {
    out << looks.triangles << " triangles, " << looks.closures << " closures";
    for (const auto& box : {looks.bounds, looks.moved})
      out << "; " << box.min().transpose() << " to " << box.max().transpose();
    return out;
  }
};

inline Looks looks_of(const daekit::Scene& scene) {
  const auto summary_of = [](const daekit::Linkage& linkage) {
    return summarise(linkage, world_poses(linkage));
  };
  Eigen::Affine3d conversion(Eigen::Scaling(scene.linkage.meter));
  if (scene.linkage.up_axis == daekit::UpAxis::z)
    conversion.rotate(Eigen::AngleAxisd(-EIGEN_PI / 2, Eigen::Vector3d::UnitX()));
  if (scene.linkage.up_axis == daekit::UpAxis::x)
    conversion.rotate(Eigen::AngleAxisd(EIGEN_PI / 2, Eigen::Vector3d::UnitZ()));
  const auto bounds_of = [&](const daekit::Summary& summary) {
    return summary.bounds.isEmpty() ? summary.bounds : summary.bounds.transformed(conversion);
  };
  const daekit::Summary still = summary_of(scene.linkage);
  Looks looks{still.triangles, still.closures, bounds_of(still), {}};
  for (const daekit::Clip& clip : scene.clips)
    looks.moved.extend(bounds_of(summary_of(scene_at(scene, clip, 0.25).linkage)));
  return looks;
}

inline Looks looks_of(const daekit::Document& document) { return looks_of(*daekit::load_scene(document)); }

inline std::string asset(const std::string& meter, const std::string& up) {
  return "<asset><created>2020-01-01T00:00:00Z</created><modified>2020-01-01T00:00:00Z</modified><unit "
         "meter='" +
         meter + "'/><up_axis>" + up + "</up_axis></asset>";
}

/// The document with another unit and up axis.
inline std::string restated(std::string text, const std::string& meter, const std::string& up) {
  const std::size_t start = text.find("<asset>");
  return text.replace(start, text.find("</asset>") + 8 - start, asset(meter, up));
}

inline std::string source(const std::string& id, const std::string& array, const std::string& values,
                          int count, const std::string& type, int stride = 1) {
  return "<source id='" + id + "'><" + array + " id='" + id + "-a' count='" + std::to_string(count * stride) +
         "'>" + values + "</" + array + "><technique_common><accessor source='#" + id + "-a' count='" +
         std::to_string(count) + "' stride='" + std::to_string(stride) + "'><param name='V' type='" + type +
         "'/></accessor></technique_common></source>";
}

/// The node `figure` shows a morphed and skinned triangle. Its joints, `bone` and `tip`, are in the node
/// `rig` beside it, with a `prop`. One animation turns `bone` and sets the morph's weight.
inline std::string character(const std::string& joints = "Name_array", const std::string& extra = "") {
  const std::string identity = "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1 ";
  std::string bulge = geometry("0 0 0 5 0 0 0 1 0");
  bulge = replaced(replaced(bulge, "id=\"", "id=\"bulge-"), "\"#", "\"#bulge-");
  const auto sampler = [](const std::string& id, const std::string& output) {
    return "<sampler id='" + id +
           "'><input semantic='INPUT' source='#times'/><input semantic='OUTPUT' source='#" + output +
           "'/></sampler>";
  };
  return with_nodes(
      "<node id='figure'><instance_controller "
      "url='#skin'><skeleton>#%62one</skeleton><bind_material><technique_common>"
      "<instance_material symbol='paint' "
      "target='#m'/></technique_common></bind_material></instance_controller>" +
          extra +
          "</node>\n<node id='rig'><translate>0 0 4</translate><node id='bone'><rotate sid='turn'>0 0 1 "
          "0</rotate>"
          "<node id='tip'><translate>0 2 0</translate></node></node><node id='prop'><instance_geometry "
          "url='#bulge'/></node></node>",
      replaced(geometry(), "<triangles", "<triangles material='paint'") +
          replaced(bulge, "bulge-g", "bulge") +
          "<library_effects><effect id='e'><profile_COMMON><technique "
          "sid='t'><lambert/></technique></profile_COMMON></effect>"
          "</library_effects><library_materials><material id='m'><instance_effect "
          "url='#e'/></material></library_materials>"
          "<library_controllers><controller id='morph'><morph source='#g'>" +
          source("shapes", "IDREF_array", "bulge", 1, "IDREF") +
          source("weights", "float_array", "0", 1, "float") +
          "<targets><input semantic='MORPH_TARGET' source='#shapes'/><input semantic='MORPH_WEIGHT' "
          "source='#weights'/></targets>"
          "</morph></controller><controller id='skin'><skin source='#morph'>" +
          source("joints", joints, "bone tip", 2, "name") +
          source("binds", "float_array", identity + identity, 2, "float4x4", 16) +
          source("shares", "float_array", "1", 1, "float") +
          "<joints><input semantic='JOINT' source='#joints'/><input semantic='INV_BIND_MATRIX' "
          "source='#binds'/></joints>"
          "<vertex_weights count='3'><input semantic='JOINT' source='#joints' offset='0'/><input "
          "semantic='WEIGHT' source='#shares' offset='1'/>"
          "<vcount>1 1 1</vcount><v>0 0 0 0 1 "
          "0</v></vertex_weights></skin></controller></library_controllers>"
          "<library_animations><animation id='motion'>" +
          source("times", "float_array", "0 1", 2, "float") +
          source("angles", "float_array", "0 90", 2, "float") +
          source("amounts", "float_array", "0 1", 2, "float") + sampler("swing", "angles") +
          sampler("swell", "amounts") +
          "<channel source='#swing' target='bone/turn.ANGLE'/><channel source='#swell' "
          "target='weights(0)'/></animation></library_animations>");
}

/// A closure from `rocker` and a coupling on it both name `crank`, which has only an id.
inline std::string loop() {
  const auto msim = [](const std::string& content) {
    return "<extra><technique profile='MSim'>" + content + "</technique></extra>";
  };
  const std::string frames =
      "<child_to_mobility>0 0 0 0 0 0</child_to_mobility><mobility_to_parent>0 0 0 0 0 "
      "0</mobility_to_parent>";
  const std::string joint = "<msim_link><parent_joint joint_type='revolute'>" + frames;
  return with_nodes(
      "<node id='base'><node id='crank'>" + msim(joint + "</parent_joint></msim_link>") +
          "</node><node id='rocker'><node id='pin'>" +
          msim("<msim_closure joint_type='revolute'>" + frames +
               "<child_link>/crank</child_link></msim_closure>") +
          "</node>" +
          msim(joint + "<coupling><term op='dof' joint='crank_joint'/></coupling></parent_joint><shape "
                       "kind='mesh' geometry='#g'/></msim_link>") +
          "</node></node>",
      geometry());
}

}  // namespace test
