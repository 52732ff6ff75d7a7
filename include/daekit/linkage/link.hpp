// Links, their subframes, and sublinkages.
#pragma once

#include <daekit/api.hpp>
#include <daekit/linkage/joint.hpp>
#include <memory>

namespace daekit {

struct MassProperties {
  std::optional<double> mass;                     ///< In kilograms.
  Eigen::Vector3d com = Eigen::Vector3d::Zero();  ///< The centre of mass, in the link.
  /// About `com`, along the link's axes, in kilograms times the linkage's length unit squared.
  std::optional<Eigen::Matrix3d> inertia;
  double com_widget_scale = 1;
  bool com_widget_enabled = false;
  bool subtree_com_widget_enabled = false;
};

/// The content of `Behaviour` techniques. It is private to the library, and only a World acts on it.
struct Behaviours;

/// A rigid body. Its name, place in the tree, subframes and widgets are kept by the Linkage.
struct Link {
  std::optional<MassProperties> mass_properties;
  Flags flags;
  Properties properties;
  std::shared_ptr<const Behaviours> behaviours{};  ///< Null if it has none.
  SourceElementPtr source_element{};
};

/// A named frame on a link.
struct Subframe {
  std::string name;
  Pose pose = Pose::Identity();  ///< In the link.
  std::optional<std::string> type;
  std::vector<std::string> connectable_subframe_types;
  std::vector<JointType> connectable_joint_types;
  SourceElementPtr source_element{};
};

/// When a sublinkage is solved: with its surroundings, before them, or after them.
enum class Disposition : std::uint8_t { simultaneous, driving, driven };

[[nodiscard]] DAEKIT_API std::string_view to_string(Disposition disposition);
/// The inverse of `to_string`. Returns `nullopt` if no disposition has this name.
///
///     const Sublinkage leg{parse_disposition("driven").value_or(Disposition::simultaneous)};
[[nodiscard]] DAEKIT_API std::optional<Disposition> parse_disposition(std::string_view name);

/// A ground link and its descendants, with names of their own.
struct Sublinkage {
  Disposition disposition = Disposition::simultaneous;
  Properties properties;
};

}  // namespace daekit
