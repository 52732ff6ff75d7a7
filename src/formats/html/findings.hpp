#pragma once

#include <daekit/diagnostics/diagnostic.hpp>
#include <daekit/linkage/model.hpp>

namespace daekit {

/// A page is passed on, so its findings name files without their folders. Whatever looks like an absolute
/// path or a `file:` URL counts as one, unless it is the path of a link, joint or sublinkage.
[[nodiscard]] Diagnostics without_folders(Diagnostics diagnostics, const Linkage& linkage);

}  // namespace daekit
