// The equations of one piece of a linkage, and their derivatives.
#pragma once

#include "linkage/motion.hpp"
#include "linkage/solver/demands.hpp"
#include "linkage/solver/partition.hpp"
#include "linkage/solver/sparse_system.hpp"

namespace daekit::linkage {

inline constexpr std::uint32_t no_index = std::numeric_limits<std::uint32_t>::max();

/// A DoF of a tree joint or of a closure, or one of the six components by which a reach is missed.
struct Variable {
  DofId dof;  ///< The joint is null for a reach.
  Demands demands;
  bool is_angle = false;
  bool is_own = true;                ///< False if another stage decides it.
  bool is_dependent = false;         ///< It follows from the poses or from a formula.
  bool turns_links = false;          ///< An angle on a loop, so a large change may leave the branch.
  double unit = 1;                   ///< Its unknown counts in radians, or in the mechanism's typical length.
  std::uint32_t unknown = no_index;  ///< None if it is locked or not its own.
};

/// The values of the variables, and what restrains each just now.
struct Configuration {
  std::vector<double> values;
  std::vector<Bounds> bounds;
  std::vector<std::uint8_t> held;
};

/// How far the equations are from holding, in radians and relative lengths.
struct Misfit {
  double norm = 0;
  double worst = 0;
  [[nodiscard]] bool is_tolerable() const { return worst <= rounding_allowance; }
};

/// Closures and couplings have variables of their own, so that every limit is a bound on a variable and every
/// goal is a value for one. Each loop gives six equations, and each coupling one.
///
/// The linearised equations have six more unknowns for the twist of each junction, where loops part. So each
/// block of equations covers one short path between junctions, however long the loops are.
class Mechanism {
 public:
  /// A joint, and the frame after its motion. Poses are relative to the head of the loop group.
  struct Body {
    Motion motion;
    std::uint32_t parent = 0;  ///< Body 0 is the head.
    std::uint32_t first = 0;   ///< Its variables.
    std::uint32_t count = 0;
    std::uint32_t twist = no_index;  ///< A junction's first unknown.
    Pose offset = Pose::Identity();  ///< Of `before` in the parent's `after`.
    Pose before = Pose::Identity();
    Pose after = Pose::Identity();
  };
  /// It is shut when the `after` of its joint coincides with `end`.
  struct Loop {
    LoopEnds ends;
    Body joint;
    std::uint32_t end_body = 0;
    Pose end_offset = Pose::Identity();
    Pose end = Pose::Identity();
    Pose body_from_child = Pose::Identity();
    std::optional<Eigen::Vector3d> home;  ///< If given, a rotation vector is the equivalent nearest to it.
    Vector6d gap = Vector6d::Zero();      ///< The translation is relative to `length()`.
  };
  struct Follower {
    std::uint32_t variable = 0;
    Expression formula;
    std::vector<DofId> inputs;
    std::vector<std::uint32_t> input_variables;
    double gap = 0;
    std::size_t block = 0;
  };

  Mechanism(const Linkage& linkage, const Piece& piece, std::span<const std::uint32_t> stages);

  [[nodiscard]] const std::vector<Variable>& variables() const { return variables_; }
  [[nodiscard]] const std::vector<Loop>& loops() const { return loops_; }
  [[nodiscard]] const std::vector<Follower>& followers() const { return followers_; }
  /// The first variable of each rotation vector in the tree that nothing but the pose depends on.
  [[nodiscard]] const std::vector<std::uint32_t>& free_balls() const { return free_balls_; }
  [[nodiscard]] std::size_t unknowns() const { return unknowns_; }
  [[nodiscard]] SparseSystem& system() { return system_; }
  /// The typical distance between neighbouring joints.
  [[nodiscard]] double length() const { return length_; }
  /// Whether rounding explains an error.
  [[nodiscard]] bool tolerates(const PoseError& error) const {
    return error.translation <= rounding_allowance * span_ && error.rotation <= rounding_allowance;
  }

  /// Points the loops of the reaches at their targets.
  void aim(std::span<const Reach> reach);
  /// Poses the bodies, fits the dependent variables that are not held, and measures what is left.
  Misfit evaluate(Configuration& configuration);
  /// Fills `system()` at the last evaluation, with equations for a step that closes the gaps or keeps them.
  void linearise(const Configuration& configuration, bool close_gaps);

 private:
  /// Six equations: the twists of the joints along a path add up to the difference between those of its ends.
  struct Path {
    struct Term {
      std::uint32_t body;
      double sign;
    };
    std::vector<Term> joints;
    std::vector<Term> junctions;
    std::uint32_t loop = no_index;  ///< Its joint comes after the others. None: it ends at `junctions[0]`.
    std::size_t block = 0;
  };
  class Builder;

  void fit_joint(Loop& loop, Configuration& configuration) const;
  void linearise(const Path& path, const Configuration& configuration, bool close_gaps);

  std::vector<Variable> variables_;
  std::vector<Body> bodies_;
  std::vector<Loop> loops_;
  std::vector<Follower> followers_;
  std::vector<Path> paths_;
  std::vector<std::uint32_t> free_balls_;
  SparseSystem system_;
  std::size_t unknowns_ = 0;
  double length_ = 1;
  double span_ = 1;  ///< The longest distance between neighbouring joints.
};

}  // namespace daekit::linkage
