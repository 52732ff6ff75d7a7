// What URDF allows, but a simulator or a planner is likely to get wrong. All findings are warnings.
#pragma once

#include "formats/urdf/urdf_source.hpp"

namespace daekit {

/// Where a link was read from. What a fault has left incomplete is not judged.
struct UrdfLinkRecord {
  LinkId link;
  const xml::Element* element;
  const xml::Element* joint;  ///< To its parent; null for a root.
  bool has_whole_mass;
  bool has_whole_geometry;
};

/// Limits that exclude a joint's start, or the values that its mimic gives it.
void lint_urdf_limits(const Linkage& linkage, std::span<const UrdfLinkRecord> records, Reporter& reporter);

/// Moving links without mass, and inertias that are impossible or absurd for the link's size.
void lint_urdf_masses(const Linkage& linkage, std::span<const UrdfLinkRecord> records, Reporter& reporter);

}  // namespace daekit
