#pragma once

#include "formats/common/baking.hpp"

namespace daekit {

/// Spells drawings as Wavefront OBJ, with one material library and one copy of each texture for them all.
class ObjWriter {
 public:
  /// Adds the library of every material in the linkage, and their textures, to `output`.
  ObjWriter(const Linkage& linkage, Output& output);
  /// For drawings that have no materials.
  ObjWriter() = default;

  /// One object without groups, as some readers take only the first. The mesh is one from MeshBaker.
  [[nodiscard]] std::string text(const BakedMesh& baked, const Context& context) const;

  /// The name under which the library has the material.
  [[nodiscard]] const std::string& name(const Material& material) const { return names_.at(&material); }

 private:
  std::unordered_map<const Material*, std::string> names_;
  std::string library_file_;
};

}  // namespace daekit
