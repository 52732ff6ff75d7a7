#pragma once

#include "contact/solids.hpp"
#include "formats/obj/obj.hpp"
#include "formats/robots/spelling.hpp"

namespace daekit {

/// An `<origin>` element, for a pose whose lengths are in units of `meter` metres.
[[nodiscard]] std::string urdf_origin(const Pose& pose, double meter);

/// An `<inertial>` element, for a body that has a mass and an inertia.
[[nodiscard]] std::string urdf_inertial(const MassProperties& body, double meter);

/// Spells what is inside a `<link>`, and adds the meshes to the output, each once.
class UrdfBodies {
 public:
  UrdfBodies(const Linkage& linkage, Solids& solids, Output& output)
      : linkage_(linkage), solids_(solids), output_(output), baker_(output), obj_(linkage, output) {}

  [[nodiscard]] std::string content(LinkId link);

 private:
  std::string visual(const Widget& widget, bool collides);
  /// MuJoCo refuses a flat mesh for a collision, so that is left to its hull.
  bool is_too_flat(const std::shared_ptr<const Mesh>& mesh);
  std::string collision(const CollisionShape& shape, LinkId link);
  [[nodiscard]] std::string placed(const Pose& pose, const std::string& geometry) const;
  const std::string& mesh_file(const Widget& widget, const Eigen::Matrix3d& baked);

  const Linkage& linkage_;
  Solids& solids_;
  Output& output_;
  MeshBaker baker_;
  ObjWriter obj_;
  std::map<std::pair<MeshVariant, std::vector<const Material*>>, std::string> mesh_files_;
  std::map<std::shared_ptr<const Mesh>, std::string> shape_files_;
  std::map<std::shared_ptr<const Mesh>, bool> flat_;
};

}  // namespace daekit
