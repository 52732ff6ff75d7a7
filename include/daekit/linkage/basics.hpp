// The small types that every part of a linkage shares. Lengths are in the linkage's unit, angles in radians.
#pragma once

#include <compare>
#include <cstdint>
#include <daekit/api.hpp>
#include <daekit/eigen.hpp>
#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <string>
#include <string_view>

namespace daekit {

/// A rigid transform of column vectors. Eigen leaves a default-constructed one uninitialised.
using Pose = Eigen::Isometry3d;
using Vector6d = Eigen::Matrix<double, 6, 1>;

/// "Not given", for a limit, target, posture or lock. It is NaN: test for it with `is_set`.
inline constexpr double unset = std::numeric_limits<double>::quiet_NaN();
[[nodiscard]] constexpr bool is_set(double value) { return value == value; }

/// Free-form annotations. daekit stores them and gives them no meaning.
using Properties = std::map<std::string, std::string, std::less<>>;

/// What the COLLADA element that something was loaded from has beside its meaning: its id, and the `<extra>`s
/// of other programs. It is private to the library, and exporting writes it back. It is null for what was
/// made in code.
struct SourceElement;
using SourceElementPtr = std::shared_ptr<const SourceElement>;

/// What a user asked a viewer to do with a link or a joint.
struct Flags {
  bool visible = false;
  bool hidden = false;
  bool highlighted = false;
  bool masked = false;
  bool operator==(const Flags&) const = default;
};

/// A position in one of a Linkage's lists, counted from 0 in the order of adding. Null by default.
template <class Item>
struct Id {
  std::uint32_t index = std::numeric_limits<std::uint32_t>::max();
  explicit constexpr operator bool() const { return index != std::numeric_limits<std::uint32_t>::max(); }
  auto operator<=>(const Id&) const = default;  // NOLINT(modernize-use-nullptr): a fault of clang-tidy 14
};

using LinkId = Id<struct Link>;              ///< Null stands for the world.
using JointId = Id<struct Joint>;            ///< A tree joint or a closure.
using SublinkageId = Id<struct Sublinkage>;  ///< Null stands for the top level.

/// One degree of freedom of one joint.
struct DofId {
  JointId joint;
  std::uint32_t index = 0;
  auto operator<=>(const DofId&) const = default;  // NOLINT(modernize-use-nullptr): a fault of clang-tidy 14
};

/// The ids from 0 up to a count, for a range-based `for`.
///
///     for (const LinkId link : linkage.links()) std::cout << linkage.path(link) << '\n';
template <class IdType>
class IdRange {
 public:
  struct Iterator {
    std::uint32_t index;
    IdType operator*() const { return {index}; }
    void operator++() { ++index; }
    bool operator==(const Iterator&) const = default;
  };
  explicit IdRange(std::size_t count) : count_(static_cast<std::uint32_t>(count)) {}
  [[nodiscard]] Iterator begin() const { return {0}; }
  [[nodiscard]] Iterator end() const { return {count_}; }
  [[nodiscard]] std::size_t size() const { return count_; }
  [[nodiscard]] bool empty() const { return count_ == 0; }

 private:
  std::uint32_t count_;
};

/// The pose of `tx ty tz ex ey ez`: rotate by the rotation vector `e`, then translate by `t`.
///
///     const Pose lifted_and_turned = to_pose(Vector6d(0, 0, 1, 0, 0, EIGEN_PI / 2));
[[nodiscard]] DAEKIT_API Pose to_pose(const Vector6d& components);
/// The inverse of `to_pose`. The rotation vector is at most pi long.
///
///     const double angle = to_components(z_along({1, 0, 0})).tail<3>().norm();  // pi / 2
[[nodiscard]] DAEKIT_API Vector6d to_components(const Pose& pose);
/// The shortest rotation that turns z into `axis`. Throws std::invalid_argument if `axis` has no direction.
///
///     const Joint slide{.mobility = JointType::prismatic, .mobility_to_parent = z_along({1, 0, 0})};
[[nodiscard]] DAEKIT_API Pose z_along(const Eigen::Vector3d& axis);

/// Replaces each ASCII character other than a letter, digit, underscore, hyphen or full stop with an
/// underscore.
///
///     const std::string name = sanitise_name("left arm");  // "left_arm"
[[nodiscard]] DAEKIT_API std::string sanitise_name(std::string_view name);

}  // namespace daekit
