// Mechanisms whose motion is known in closed form, for the tests and the benchmark.
#pragma once

#include <cmath>
#include <daekit/linkage/linkage.hpp>
#include <numbers>
#include <random>

namespace daekit::test {

using Eigen::Vector3d;
inline constexpr double pi = std::numbers::pi;

inline Pose at(const Vector3d& position) { return Pose(Eigen::Translation3d(position)); }

inline double distance(const Pose& a, const Pose& b) { return (a.matrix() - b.matrix()).norm(); }

class Dice {
 public:
  explicit Dice(std::uint32_t seed) : engine_(seed) {}
  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(engine_()) * 0x1p-32;
  }
  Pose pose(double size = 1) {
    Vector6d components;
    for (double& component : components) component = between(-size, size);
    return to_pose(components);
  }

 private:
  std::mt19937 engine_;
};

/// A joint at `in_parent` and `in_child`, with its axes along theirs.
inline Joint joint_at(JointType type, const Vector3d& in_parent,
                      const Vector3d& in_child = Vector3d::Zero()) {
  Joint joint;
  joint.mobility = type;
  joint.mobility_to_parent = at(in_parent);
  joint.child_to_mobility = at(-in_child);
  return joint;
}

inline Joint hinge(double x, double angle = 0) {
  Joint joint = joint_at(JointType::revolute, {x, 0, 0});
  joint.mobility[0].value = angle;
  return joint;
}

/// The 22 kinds are the eleven types, plain and then inverted.
inline Joint random_joint(Dice& dice, int kind) {
  Joint joint;
  joint.mobility = static_cast<JointType>(kind % 11);
  joint.inverted = kind % 22 >= 11;
  joint.mobility_to_parent = dice.pose();
  joint.child_to_mobility = dice.pose();
  // NOLINTNEXTLINE(modernize-loop-convert): a Mobility's iterators are const.
  for (std::size_t k = 0; k < joint.mobility.size(); ++k) joint.mobility[k].value = dice.between(-1.5, 1.5);
  return joint;
}

/// Adds the closure, moved on its parent so that it is shut at its values.
inline void add_shut_closure(Linkage& linkage, LinkId parent, LinkId child, Joint closure) {
  const Poses poses = world_poses(linkage);
  closure.mobility_to_parent = poses[parent].inverse() * poses[child] * child_to_parent(closure).inverse() *
                               closure.mobility_to_parent;
  linkage.add_closure("", parent, child, closure);
}

/// The joint is named after the link.
inline LinkId add(Linkage& linkage, const std::string& name, LinkId parent, const Joint& joint) {
  NewLink link;
  link.name = link.joint_name = name;
  link.parent = parent;
  link.joint = joint;
  return linkage.add_link(link);
}

inline DofId dof(const Linkage& linkage, std::string_view joint, std::uint32_t index = 0) {
  return {linkage.find_joint(joint), index};
}

inline SolveRequest holding(std::vector<Setting> settings) { return {std::move(settings), {}}; }

inline SolveRequest reaching(LinkId link, const Pose& pose) {
  return {{}, {{link, pose.translation(), Eigen::Quaterniond(pose.linear())}}};
}

inline double heading(const Vector3d& v) { return std::atan2(v.y(), v.x()); }

/// The point of the xy plane that is `from_a` from `a` and `from_b` from `b`, to the left of the line a-b.
inline Vector3d apex(const Vector3d& a, double from_a, const Vector3d& b, double from_b) {
  const double base = (b - a).norm();
  const Vector3d along = (b - a) / base;
  const double x = (from_a * from_a - from_b * from_b + base * base) / (2 * base);
  return a + x * along + std::sqrt(from_a * from_a - x * x) * Vector3d::UnitZ().cross(along);
}

struct FourBar {
  double ground = 4;
  double crank = 1;
  double coupler = 3.5;
  double rocker = 3;

  [[nodiscard]] Vector3d elbow(double angle) const {
    return {crank * std::cos(angle), crank * std::sin(angle), 0};
  }
  [[nodiscard]] Vector3d pin(double angle) const {
    return apex(elbow(angle), coupler, {ground, 0, 0}, rocker);
  }
  [[nodiscard]] double rocker_angle(double angle) const {
    return heading(pin(angle) - Vector3d(ground, 0, 0));
  }

  /// Adds the links and joints `crank`, `coupler` and `rocker`, and the closure `pin`.
  void add_to(Linkage& linkage, LinkId base, double crank_at, double coupler_at, double rocker_at) const {
    const LinkId first = add(linkage, "crank", base, hinge(0, crank_at));
    const LinkId second = add(linkage, "coupler", first, hinge(crank, coupler_at));
    const LinkId third = add(linkage, "rocker", base, hinge(ground, rocker_at));
    linkage.add_closure("pin", second, third, joint_at(JointType::revolute, {coupler, 0, 0}, {rocker, 0, 0}));
  }
  void add_to(Linkage& linkage, LinkId base, double angle) const {
    add_to(linkage, base, angle, heading(pin(angle) - elbow(angle)) - angle, rocker_angle(angle));
  }
  [[nodiscard]] Linkage shut_at(double angle) const {
    Linkage linkage;
    add_to(linkage, {}, angle);
    settle(linkage);
    return linkage;
  }
};

/// Six spherical-prismatic-spherical struts; the platform hangs from the first, and closures hold the rest.
struct Stewart {
  Linkage linkage;
  LinkId platform;
  Pose home = at({0, 0, 1});

  static Vector3d foot(int k) {
    return on_circle(1, 2 * pi / 3 * std::floor(k / 2.0) + (k % 2 == 0 ? -0.25 : 0.25));
  }
  static Vector3d head(int k) {
    return on_circle(0.6, 2 * pi / 3 * std::floor(k / 2.0) + (k % 2 == 0 ? -0.8 : 0.8));
  }
  static Vector3d on_circle(double radius, double angle) {
    return {radius * std::cos(angle), radius * std::sin(angle), 0};
  }

  Stewart() {
    for (int k = 0; k < 6; ++k) {
      const Vector3d strut = home * head(k) - foot(k);
      Joint ankle = joint_at(JointType::spherical, foot(k));
      ankle.mobility.set_six_values(to_components(z_along(strut)));
      Joint slide = joint_at(JointType::prismatic, Vector3d::Zero());
      slide.mobility[0].value = strut.norm();
      const LinkId rod = add(linkage, "rod" + std::to_string(k), add(linkage, "tube", {}, ankle), slide);
      Joint neck = joint_at(JointType::spherical, Vector3d::Zero(), head(k));
      neck.mobility.set_six_values(-ankle.mobility.six_values());
      if (k == 0) platform = add(linkage, "platform", rod, neck);
      if (k > 0) linkage.add_closure("neck", rod, platform, neck);
    }
  }

  [[nodiscard]] std::vector<Setting> struts_for(const Pose& pose) const {
    std::vector<Setting> settings(6);
    for (int k = 0; k < 6; ++k)
      settings[k] = {dof(linkage, "rod" + std::to_string(k)), (pose * head(k) - foot(k)).norm()};
    return settings;
  }
};

/// A strip of triangles of unit bars: each new node hangs from the two before it, by three joints and one
/// loop. Every third node has a ram in one bar, so 300 loops have 1,000 joints.
struct Truss {
  /// The tree runs along the diagonals, which makes each loop short, or along both chords, which makes the
  /// loops as long as the truss.
  enum class Tree { diagonals, chords };

  Linkage linkage;
  std::vector<DofId> rams;
  LinkId last;  ///< The last node is at its (1, 0, 0).

  Truss(int loops, Tree tree) {
    struct Node {
      Vector3d position;
      LinkId link;
      double direction;
    };
    std::vector<Node> nodes{{node_at(0), {}, 0}, {node_at(1), {}, 0}};
    const auto add_bar = [&](const Node& from, const Vector3d& to, bool has_ram) {
      Joint joint = joint_at(JointType::revolute, from.link ? Vector3d::UnitX() : from.position);
      joint.mobility[0].value = heading(to - from.position) - from.direction;
      LinkId bar = add(linkage, "bar", from.link, joint);
      if (has_ram) {
        bar = add(linkage, "ram", bar, axis_joint(JointType::prismatic, Pose::Identity(), Vector3d::UnitX()));
        rams.push_back({linkage.parent_joint(bar), 0});
      }
      return Node{to, bar, heading(to - from.position)};
    };
    for (int k = 2; k < loops + 2; ++k) {
      const Node chord = add_bar(nodes[k - 2], node_at(k), k % 3 == 0);
      const Node diagonal = add_bar(nodes[k - 1], node_at(k), false);
      linkage.add_closure("pin", chord.link, diagonal.link,
                          joint_at(JointType::revolute, {1, 0, 0}, {1, 0, 0}));
      nodes.push_back(tree == Tree::chords ? chord : diagonal);
    }
    last = nodes.back().link;
    settle(linkage);
  }

  static Vector3d node_at(int k) { return {k / 2.0, k % 2 * std::sqrt(0.75), 0}; }

  [[nodiscard]] SolveRequest extending(double stroke) const {
    SolveRequest request;
    for (const DofId ram : rams) request.set.push_back({ram, stroke});
    return request;
  }

  /// Where the last node lies with every ram out by `stroke`.
  [[nodiscard]] Vector3d tip(double stroke) const {
    Vector3d older = node_at(0);
    Vector3d newer = node_at(1);
    for (std::size_t k = 2; k < linkage.closures().size() + 2; ++k) {
      const double chord = k % 3 == 0 ? 1 + stroke : 1;
      const Vector3d next = k % 2 == 0 ? apex(newer, 1, older, chord) : apex(older, chord, newer, 1);
      older = newer;
      newer = next;
    }
    return newer;
  }
};

/// A 7-joint arm with limits, shaped like a human's. Its last link is `hand`.
inline Linkage make_arm(double scale = 1) {
  Linkage arm;
  arm.meter = 1 / scale;
  LinkId link;
  for (int k = 0; k < 7; ++k) {
    const Vector3d axis = k % 2 == 0 ? Vector3d::UnitZ() : Vector3d::UnitY();
    Joint joint = axis_joint(JointType::revolute, at(Vector3d(k == 3 ? 0.05 : 0, 0, 0.2) * scale), axis);
    joint.mobility[0].upper = k % 2 == 0 ? 2.9 : 2;
    joint.mobility[0].lower = k == 3 ? -0.5 : -joint.mobility[0].upper;
    link = add(arm, k == 6 ? "hand" : "arm", link, joint);
  }
  return arm;
}

}  // namespace daekit::test
