#include "linkage/statics/equations.hpp"

namespace daekit::linkage {

Equations::Equations(const EquilibriumProblem& problem, const Group& group)
    : problem_(problem),
      group_(group),
      variables_(static_cast<Eigen::Index>(group.variables.size())),
      unknowns_(static_cast<std::uint32_t>(variables_)),
      length_(problem.size_of(group)) {
  lay_out_edges();
  std::vector<double> distances;
  for (const Edge& edge : edges_) {
    std::vector<std::uint32_t> unknowns = variables_of(edge.joint);
    for (const std::optional<Body>& body : {edge.parent, edge.child}) {
      if (!body) continue;
      for (std::uint32_t k = 0; k < 6; ++k) unknowns.push_back(body->twist + k);
      if (const double distance = (point(edge) - point(body->link)).norm(); distance > 1e-5 * length_)
        distances.push_back(distance);
    }
    system_.add_block(6, std::move(unknowns), 1);
  }
  for (const DofId follower : group.followers) system_.add_block(1, variables_of(follower), 1);
  system_.analyse(unknowns_);
  std::sort(distances.begin(), distances.end());
  if (!distances.empty()) length_ = distances[distances.size() / 2];
}

void Equations::lay_out_edges() {
  std::vector<Edge> closures;
  for (const LoopGroup& loops : group_.loops) {
    std::map<LinkId, std::optional<Body>> bodies;
    for (const LinkId link : loops.links) {
      bodies[link] = Body{link, std::exchange(unknowns_, unknowns_ + 6)};
      edges_.push_back(
          {problem_.linkage.parent_joint(link), bodies[problem_.linkage.carrier(link)], bodies[link]});
    }
    for (const LoopEnds& loop : loops.loops)
      closures.push_back({loop.closure, bodies[loop.parent], bodies[loop.child]});
  }
  edges_.insert(edges_.end(), closures.begin(), closures.end());
}

Eigen::Vector3d Equations::point(LinkId link) const {
  const JointId joint = problem_.linkage.parent_joint(link);
  return (joint ? problem_.end_of(joint) : problem_.poses()[link]).translation();
}

Eigen::Vector3d Equations::point(const Edge& edge) const {
  return edge.joint ? problem_.end_of(edge.joint).translation().eval() : point(edge.child.value().link);
}

std::vector<std::uint32_t> Equations::variables_of(JointId joint) const {
  std::vector<std::uint32_t> found;
  for (DofId dof{joint}; joint && dof.index < problem_.linkage[joint].mobility.size(); ++dof.index) {
    if (group_.column_of(dof) >= 0) found.push_back(static_cast<std::uint32_t>(group_.column_of(dof)));
  }
  return found;
}

std::vector<std::uint32_t> Equations::variables_of(DofId follower) const {
  std::vector<DofId> dofs = problem_.linkage.coupling(follower)->inputs();
  dofs.push_back(follower);
  std::vector<std::uint32_t> found;
  for (const DofId dof : dofs) {
    if (group_.column_of(dof) >= 0) found.push_back(static_cast<std::uint32_t>(group_.column_of(dof)));
  }
  return found;
}

void Equations::fill(std::span<double> entries, const Edge& edge) const {
  Eigen::Map<Eigen::Matrix<double, 6, Eigen::Dynamic, Eigen::RowMajor>> block(
      entries.data(), 6, static_cast<Eigen::Index>(entries.size() / 6));
  const Eigen::Vector3d at = point(edge);
  Eigen::Index column = 0;
  const std::vector<std::uint32_t> variables = variables_of(edge.joint);
  const auto twists = variables.empty() ? std::array<Twist, 6>() : problem_.twists_of(edge.joint, at);
  for (const std::uint32_t variable : variables) {
    const DofId dof = group_.variables[variable];
    Twist twist = twists[dof.index] * (moves(variable) ? -problem_.unit_of(dof, length_) : 0);
    twist.head<3>() /= length_;
    block.col(column++) = twist;
  }
  for (const auto& [body, sign] : {std::pair(edge.parent, -1.0), std::pair(edge.child, 1.0)}) {
    if (!body) continue;
    const Eigen::Vector3d lever = (at - point(body->link)) / length_;
    for (int k = 0; k < 6; ++k) {
      Twist twist = sign * Twist::Unit(k);
      if (k >= 3) twist.head<3>() = twist.tail<3>().cross(lever);
      block.col(column++) = twist;
    }
  }
}

void Equations::fill(std::span<double> entries, DofId follower) const {
  auto entry = entries.begin();
  for (const std::uint32_t variable : variables_of(follower)) {
    const DofId dof = group_.variables[variable];
    const double slope =
        dof == follower ? 1 : -problem_.linkage.coupling(follower)->derivative(problem_.reader(), dof);
    *entry++ = moves(variable) && std::isfinite(slope)
                   ? slope * problem_.unit_of(dof, length_) / problem_.unit_of(follower, length_)
                   : 0;
  }
}

void Equations::linearise(const Eigen::VectorXi& fixed) {
  fixed_ = fixed;
  std::size_t block = 0;
  for (const Edge& edge : edges_) fill(system_.entries(block++), edge);
  for (const DofId follower : group_.followers) fill(system_.entries(block++), follower);
  elimination_ = system_.eliminate();
  motions_.reset();
}

Eigen::Index Equations::freedoms() const {
  return static_cast<Eigen::Index>(elimination_.value().free_unknowns().size());
}

const Eigen::MatrixXd& Equations::motions() {
  if (motions_) return *motions_;
  Eigen::MatrixXd& basis = motions_.emplace(variables_, freedoms());
  // A variable that moves alone is orthogonal to all else as it is. Those go last.
  Eigen::Index tied = 0;
  Eigen::Index alone = basis.cols();
  for (const std::uint32_t free : elimination_.value().free_unknowns()) {
    Eigen::VectorXd motion = elimination_.value().null_vector(free).head(variables_);
    if (free < variables_ && motion.squaredNorm() == 1) {
      basis.col(--alone) = motion;
      continue;
    }
    for (int pass = 0; pass < 2; ++pass)
      motion -= basis.leftCols(tied) * (basis.leftCols(tied).transpose() * motion);
    basis.col(tied++) = motion.normalized();
  }
  basis.rightCols(basis.cols() - alone).rowwise().reverseInPlace();
  return basis;
}

Eigen::VectorXd Equations::shortest(const Eigen::VectorXd& change) {
  Eigen::VectorXd right =
      Eigen::VectorXd::Zero(static_cast<Eigen::Index>(6 * edges_.size() + group_.followers.size()));
  right.tail(change.size()) = change;
  const Eigen::VectorXd any = elimination_.value().solve(std::move(right)).head(variables_);
  return any - motions() * (motions().transpose() * any);
}

Eigen::VectorXd Equations::nearest(const Eigen::VectorXd& gradient) {
  Eigen::VectorXd right = Eigen::VectorXd::Zero(unknowns_);
  right.head(variables_) = gradient - motions() * (motions().transpose() * gradient);
  return elimination_.value().solve_transposed(std::move(right)).tail(group_.equations());
}

}  // namespace daekit::linkage
