#pragma once

#include <daekit/linkage/model.hpp>

#include "mapping/import/geometry/widgets.hpp"

namespace daekit::nodes {

/// Adds the visual scene graph that the options choose. If `onto` is a link, it stands for the root. Faults
/// go to the context, and after an error the linkage is fit only to be discarded.
/// Returns the extras of the elements that it reached.
std::vector<const MsimExtra*> import_scene(LoadContext& context, WidgetLoader& widgets, Linkage& linkage,
                                           LinkId onto = {});

/// Reads the gravity and properties of an `msim_linkage`. What the linkage already has stays.
void read_linkage_extra(LoadContext& context, const MsimExtra& extra, Linkage& linkage);

}  // namespace daekit::nodes
