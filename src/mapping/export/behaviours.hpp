#pragma once

#include <daekit/bindings/collada.hpp>

#include "semantics/behaviours.hpp"

namespace daekit::exporting {

/// Adds an `<extra>` for each technique. `behaviours` may be null.
void write_behaviours(const Behaviours* behaviours, xsd::cxx::tree::sequence<collada::extra_type>& extras);

}  // namespace daekit::exporting
