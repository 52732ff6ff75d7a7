#pragma once

#include "contact/solids.hpp"
#include "formats/urdf/urdf_materials.hpp"
#include "formats/urdf/urdf_values.hpp"

namespace daekit {

/// Gives links their masses, widgets and collision shapes.
class UrdfLinkReader {
 public:
  UrdfLinkReader(const UrdfSource& source, UrdfMaterials& materials, Linkage& linkage, Reporter& reporter)
      : source_(source), materials_(materials), linkage_(linkage), reporter_(reporter) {}

  /// False if a fault has cost the link its `<inertial>`.
  bool add_mass(LinkId link, const xml::Element& element);
  /// False if a fault has cost the link a visual or a collision.
  bool add_geometry(LinkId link, const xml::Element& element);

 private:
  /// What a `<visual>` or a `<collision>` places in its link. A primitive without extent is neither kind.
  struct Geometry {
    Eigen::Affine3d placement;
    std::optional<CollisionShape> primitive{};
    const std::vector<Widget>* content = nullptr;  ///< Of a mesh file.
  };

  /// Nothing after a fault.
  [[nodiscard]] std::optional<Geometry> read_geometry(const xml::Element& owner);
  [[nodiscard]] std::optional<CollisionShape> read_primitive(const xml::Element& element, UrdfValues& values);
  void add_visual(LinkId link, const Geometry& geometry, const xml::Element& element);
  void add_collision(LinkId link, const Geometry& geometry, const xml::Element& element);
  void note_no_extent(const xml::Element& element);

  const UrdfSource& source_;
  UrdfMaterials& materials_;
  Linkage& linkage_;
  Reporter& reporter_;
  Solids solids_;
  std::map<const std::vector<Widget>*, std::shared_ptr<const Mesh>> merged_;
};

}  // namespace daekit
