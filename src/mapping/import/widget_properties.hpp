#pragma once

#include <daekit/linkage/basics.hpp>

#include "mapping/import/context.hpp"

namespace daekit {

/// The properties in the `msim_widget` of an `instance_geometry` or `instance_controller`, if it has one.
[[nodiscard]] Properties widget_properties(LoadContext& context, const xs::type& instance);

}  // namespace daekit
