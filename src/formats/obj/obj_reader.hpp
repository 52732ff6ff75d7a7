#pragma once

#include "formats/obj/mtl_reader.hpp"

namespace daekit {

struct ObjMesh {
  Mesh mesh;  ///< One part for each material, with the polygons cut into triangles.
  std::vector<std::shared_ptr<const Material>> materials;  ///< One for each part.
};

/// Finds a material library. It reports, without a place, why it gives none.
using MtlFinder = std::function<std::optional<MtlFile>(const std::string& path, Reporter&)>;

/// Nothing if it reports an error. `file` is the name for locations.
[[nodiscard]] std::optional<ObjMesh> read_obj(const std::string& file, std::string_view bytes,
                                              const MtlFinder& finder, FaultPolicy policy,
                                              const Context& context, Reporter& reporter);

}  // namespace daekit
