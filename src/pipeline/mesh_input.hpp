#pragma once

#include <daekit/linkage/model.hpp>
#include <daekit/mapping/options.hpp>

#include "io/source_text.hpp"

namespace daekit {

/// An OBJ or STL file as one fixed link, in metres. OBJ has Y up, and STL has Z up. Nothing if it reports an
/// error. The source must have a `mesh_kind`.
[[nodiscard]] std::optional<Linkage> load_mesh_input(const SourceText& source, const Context& context,
                                                     const LoadOptions& options, Reporter& reporter);

}  // namespace daekit
