#pragma once

#include "contact/solids.hpp"
#include "formats/obj/obj.hpp"
#include "formats/robots/attributes.hpp"
#include "xml/build.hpp"

namespace daekit {

/// For a pose whose lengths are in units of `meter` metres.
void add_urdf_origin(xml::Element& parent, const Pose& pose, double meter);

/// For a body that has a mass and an inertia.
void add_urdf_inertial(xml::Element& link, const MassProperties& body, double meter);

/// Makes what is inside a `<link>`, and adds the meshes to the output, each once.
class UrdfLinkWriter {
 public:
  UrdfLinkWriter(const Linkage& linkage, Solids& solids, Output& output);

  void fill(xml::Element& element, LinkId link);

 private:
  void add_visual(xml::Element& element, const Widget& widget, bool collides);
  /// MuJoCo refuses a flat mesh for a collision, so that is left to its hull.
  bool is_too_flat(const std::shared_ptr<const Mesh>& mesh);
  void add_collision(xml::Element& element, const CollisionShape& shape, LinkId link);
  /// Gives a `<visual>` or a `<collision>` its origin, and a geometry that holds the element `shape`.
  void add_geometry(xml::Element& owner, const Pose& pose, std::string_view shape,
                    xml::Attributes attributes) const;
  const std::string& mesh_file(const Widget& widget, const Eigen::Matrix3d& baked);

  const Linkage& linkage_;
  Solids& solids_;
  Output& output_;
  MeshBaker baker_;
  ObjWriter obj_;
  bool by_meshes_;
  std::map<std::pair<MeshVariant, std::vector<const Material*>>, std::string> mesh_files_;
  std::map<std::shared_ptr<const Mesh>, std::string> shape_files_;
  std::map<std::shared_ptr<const Mesh>, bool> flat_;
};

}  // namespace daekit
