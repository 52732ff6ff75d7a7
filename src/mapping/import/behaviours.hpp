#pragma once

#include <daekit/linkage/model.hpp>

#include "mapping/import/common/context.hpp"

namespace daekit {

/// Gives the behaviours of a node to the link that it moves with, and those of the visual scene to the
/// linkage.
void keep_behaviours(LoadContext& context, Linkage& linkage);

}  // namespace daekit
