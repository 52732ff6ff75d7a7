#pragma once

#include <set>

#include "formats/urdf/urdf_source.hpp"

namespace daekit {

/// Reads the materials of a robot, each once. As in ROS, the first definition of a name holds everywhere,
/// and those of the `<robot>` come first.
class UrdfMaterials {
 public:
  UrdfMaterials(const UrdfSource& source, Reporter& reporter);

  /// The default if the visual has none. Without `has_texcoords`, a texture is reported and left out.
  [[nodiscard]] std::shared_ptr<const Material> of_visual(const xml::Element& visual, bool has_texcoords);

  /// Reports the faults of the materials that nothing has asked for.
  void check_unused();

 private:
  [[nodiscard]] Material coloured(const xml::Element& definition, Severity of_faults);

  const UrdfSource& source_;
  Reporter& reporter_;
  std::vector<const xml::Element*> all_;                         ///< That have a colour or a texture.
  std::map<std::string_view, const xml::Element*> definitions_;  ///< By name; or the first use of one.
  std::map<const xml::Element*, std::shared_ptr<const Material>> plain_;
  std::map<const xml::Element*, std::shared_ptr<const Material>> textured_;
  std::set<const xml::Element*> untextured_;  ///< Those whose texture some mesh could not take.
};

}  // namespace daekit
