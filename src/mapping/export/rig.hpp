// What an exported scene has beyond its linkage.
#pragma once

#include "mapping/export/libraries.hpp"
#include "mapping/export/node_plan.hpp"

namespace daekit::exporting {

[[nodiscard]] std::string transform_sid(std::size_t step);

/// An empty sid is left out.
void add_transform(collada::node_type& node, const TransformStep& step, const std::string& sid);

class ControllerLibrary {
 public:
  /// All must outlive the library.
  ControllerLibrary(ExportContext& context, MeshLibrary& meshes, const Scene& scene, const NodePlan& plan)
      : context_(context), meshes_(meshes), scene_(scene), plan_(plan) {}

  /// Draws a shape that is skinned or morphed.
  void add_instance(collada::node_type& node, LinkId link, std::size_t index);
  /// The target of a channel on all weights of a morph that has been drawn.
  [[nodiscard]] const std::string& weights_path(LinkId link, std::size_t index) const {
    return weights_paths_.at({link, index});
  }

 private:
  collada::controller_type& add_controller(const std::string& wanted_id);
  /// Both return the URL of a new controller.
  [[nodiscard]] std::string add_morph(const Shape& shape, const Geometry& geometry,
                                      std::string& weights_path);
  [[nodiscard]] std::string add_skin(const Shape& shape, const Geometry& geometry, const std::string& url);

  ExportContext& context_;
  MeshLibrary& meshes_;
  const Scene& scene_;
  const NodePlan& plan_;
  std::map<std::pair<LinkId, std::size_t>, std::string> weights_paths_;
};

/// Gives the vertices that follow the world a link for their bone where the joint -1 cannot stand for it: in
/// 1.4.1, as assimp and three.js know no such joint, and where their matrix is singular.
void add_world_bone(Scene& scene, bool is_1_4);

/// The scene must move no joints.
void add_clips(ExportContext& context, const Scene& scene, const NodePlan& plan,
               const ControllerLibrary& controllers);

/// Both return the URL.
std::string add_camera(ExportContext& context, const Camera& camera);
std::string add_light(ExportContext& context, const Light& light);

}  // namespace daekit::exporting
