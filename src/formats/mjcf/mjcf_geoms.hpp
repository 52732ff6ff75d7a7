#pragma once

#include "contact/solids.hpp"
#include "formats/mjcf/mjcf_model.hpp"

namespace daekit {

/// Gives each body its visual and its collision geoms, with their assets and files, and excludes the pairs of
/// bodies that touch or are neighbours.
void add_mjcf_geoms(MjcfModel& model, Solids& solids);

}  // namespace daekit
