// Laying out a Mechanism's variables, bodies and equations.
#include <set>

#include "linkage/solver/mechanism.hpp"

namespace daekit::linkage {

class Mechanism::Builder {
 public:
  Builder(Mechanism& mechanism, const Linkage& linkage, std::uint32_t stage,
          std::span<const std::uint32_t> stages)
      : out_(mechanism), linkage_(linkage), stage_(stage), stages_(stages) {
    out_.bodies_.emplace_back();
  }

  void add_group(const LoopGroup& group) {
    const auto place_of = [&](LinkId link) { return link == group.head ? Place{} : places_.at(link.index); };
    for (const LinkId link : group.links) {
      const Place carrier = place_of(linkage_.carrier(link));
      Place& place = places_[link.index] = {static_cast<std::uint32_t>(out_.bodies_.size())};
      Body& body = out_.bodies_.emplace_back();
      body.parent = carrier.body;
      if (const JointId id = linkage_.parent_joint(link)) {
        const Joint& joint = linkage_[id];
        body.motion = {joint.mobility.type(), joint.inverted};
        body.offset = compose(carrier.body_from_link, joint.mobility_to_parent);
        place.body_from_link = joint.child_to_mobility;
        add_joint_variables(body, id);
      } else {
        body.offset = compose(carrier.body_from_link, linkage_.carrier_from_link(link));
      }
    }
    for (const LoopEnds& ends : group.loops) add_loop(ends, place_of(ends.parent), place_of(ends.child));
  }

  void add_follower(DofId dof) {
    const Expression& formula = *linkage_.coupling(dof);
    Follower follower{variable_of(dof), formula, formula.inputs(), {}};
    for (const DofId input : follower.inputs) follower.input_variables.push_back(variable_of(input));
    out_.followers_.push_back(std::move(follower));
  }

  void finish() {
    measure();
    for (Variable& variable : out_.variables_) {
      if (!variable.is_angle) variable.unit = out_.length_;
      if (variable.is_own && !is_set(variable.demands.lock)) variable.unknown = new_unknowns(1);
    }
    place_junctions();
    add_equations();
    out_.system_.analyse(out_.unknowns_);
    find_free_balls();
  }

 private:
  struct Place {
    std::uint32_t body = 0;
    Pose body_from_link = Pose::Identity();
  };
  /// A path with this many unknowns ends at a junction, which keeps the blocks small.
  static constexpr std::size_t longest_path = 9;
  /// The tree cannot come apart, so its equations outweigh those of the loops.
  static constexpr double tree_weight = 1e12;

  std::uint32_t variable_of(DofId dof) {
    const auto [found, is_new] = known_.try_emplace(dof, static_cast<std::uint32_t>(out_.variables_.size()));
    if (!is_new) return found->second;
    const Joint& joint = linkage_[dof.joint];
    const bool is_coupled = linkage_.coupling(dof) != nullptr;
    const bool is_closure = linkage_.is_closure(dof.joint);
    Variable& variable = out_.variables_.emplace_back();
    variable.dof = dof;
    variable.is_angle = is_angle(components(joint.mobility.type())[dof.index]);
    variable.is_own = is_closure || stages_[dof.joint.index] == stage_;
    variable.is_dependent = variable.is_own && (is_closure || is_coupled);
    if (variable.is_own) variable.demands = demands_of(linkage_, dof);
    return found->second;
  }

  /// Joints come before couplings, so each joint's variables are new and lie together.
  void add_joint_variables(Body& body, JointId joint) {
    body.first = static_cast<std::uint32_t>(out_.variables_.size());
    body.count = static_cast<std::uint32_t>(linkage_[joint].mobility.size());
    for (std::uint32_t k = 0; k < body.count; ++k) {
      Variable& variable = out_.variables_[variable_of({joint, k})];
      variable.turns_links = variable.is_angle;
    }
  }

  void add_loop(const LoopEnds& ends, Place near, Place far) {
    Loop& loop = out_.loops_.emplace_back();
    loop.ends = ends;
    loop.body_from_child = far.body_from_link;
    if (ends.closure) {
      const Joint& joint = linkage_[ends.closure];
      near.body_from_link = compose(near.body_from_link, joint.mobility_to_parent);
      far.body_from_link = compose(far.body_from_link, joint.child_to_mobility.inverse());
      if (joint.inverted) std::swap(near, far);
      loop.joint.motion.type = joint.mobility.type();
      add_joint_variables(loop.joint, ends.closure);
    } else {
      loop.joint.first = static_cast<std::uint32_t>(out_.variables_.size());
      loop.joint.count = 6;
      for (std::uint32_t k = 0; k < 6; ++k) {
        out_.variables_.push_back({{{}, k}, {}, k >= 3, true, true, k >= 3});
      }
    }
    loop.joint.parent = near.body;
    loop.joint.offset = near.body_from_link;
    loop.end_body = far.body;
    loop.end_offset = far.body_from_link;
    if (has_ball(loop.joint.motion.type)) loop.home = home_of(loop.joint.first + loop.joint.count - 3);
  }

  /// A rotation vector may leap between its equivalents only if no demand tells them apart, or to come nearer
  /// to a whole target.
  [[nodiscard]] std::optional<Eigen::Vector3d> home_of(std::uint32_t first) const {
    Eigen::Vector3d home;
    int targets = 0;
    for (std::uint32_t k = 0; k < 3; ++k) {
      Demands demands = out_.variables_[first + k].demands;
      home[k] = demands.target.value;
      targets += static_cast<int>(demands.target.weight > 0);
      demands.target = {};
      if (!demands.is_empty()) return std::nullopt;
    }
    return targets % 3 == 0 ? std::optional(home) : std::nullopt;
  }

  /// Where a joint sits on the head says nothing of the mechanism's size.
  void measure() {
    std::vector<double> levers;
    const auto add_lever = [&](std::uint32_t body, const Pose& offset) {
      if (body != 0) levers.push_back(offset.translation().norm());
    };
    for (const Body& body : out_.bodies_) add_lever(body.parent, body.offset);
    for (const Loop& loop : out_.loops_) {
      add_lever(loop.joint.parent, loop.joint.offset);
      add_lever(loop.end_body, loop.end_offset);
    }
    double extent = 0;
    for (const auto& entry : places_)
      extent = std::max(extent, entry.second.body_from_link.translation().norm());
    const double metre = linkage_.meter > 0 && std::isfinite(linkage_.meter) ? 1 / linkage_.meter : 1;
    const double longest = levers.empty() ? 0 : *std::max_element(levers.begin(), levers.end());
    // If all the joints meet in one point, the levers are nothing but rounding.
    if (longest <= 1e-9 * metre || longest <= 10 * rounding_allowance * extent) {
      out_.length_ = out_.span_ = extent > 1e-9 * metre ? extent : metre;
      return;
    }
    double sum = 0;
    double count = 0;
    for (const double lever : levers) {
      if (lever < 1e-3 * longest) continue;
      sum += lever;
      ++count;
    }
    out_.length_ = sum / count;
    out_.span_ = longest;
  }

  std::uint32_t new_unknowns(std::size_t count) {
    out_.unknowns_ += count;
    return static_cast<std::uint32_t>(out_.unknowns_ - count);
  }

  void append_unknowns(const Body& body, std::vector<std::uint32_t>& unknowns) const {
    for (const Variable& variable : std::span(out_.variables_).subspan(body.first, body.count)) {
      if (variable.unknown != no_index) unknowns.push_back(variable.unknown);
    }
  }

  void place_junctions() {
    std::vector<std::size_t> branches(out_.bodies_.size());
    for (const Body& body : out_.bodies_) ++branches[body.parent];
    for (const Loop& loop : out_.loops_) {
      ++branches[loop.joint.parent];
      ++branches[loop.end_body];
    }
    std::vector<std::size_t> since_junction(out_.bodies_.size());
    std::vector<std::uint32_t> unknowns;
    for (std::size_t k = 1; k < out_.bodies_.size(); ++k) {
      Body& body = out_.bodies_[k];
      unknowns.clear();
      append_unknowns(body, unknowns);
      since_junction[k] = since_junction[body.parent] + unknowns.size();
      if (branches[k] < 2 && since_junction[k] < longest_path) continue;
      body.twist = new_unknowns(6);
      since_junction[k] = 0;
    }
  }

  /// Adds the terms of the twist of `body`: its joints up to the nearest junction, and that junction.
  void climb(Path& path, std::uint32_t body, double sign) const {
    for (; body != 0 && out_.bodies_[body].twist == no_index; body = out_.bodies_[body].parent) {
      path.joints.push_back({body, sign});
    }
    if (body != 0) path.junctions.push_back({body, sign});
  }

  void add_path(Path path) {
    std::vector<std::uint32_t> unknowns;
    for (const Path::Term& term : path.joints) append_unknowns(out_.bodies_[term.body], unknowns);
    if (path.loop != no_index) append_unknowns(out_.loops_[path.loop].joint, unknowns);
    for (const Path::Term& term : path.junctions) {
      for (std::uint32_t k = 0; k < 6; ++k) unknowns.push_back(out_.bodies_[term.body].twist + k);
    }
    path.block = out_.system_.add_block(6, std::move(unknowns), path.loop == no_index ? tree_weight : 1);
    out_.paths_.push_back(std::move(path));
  }

  void add_equations() {
    for (std::uint32_t k = 1; k < out_.bodies_.size(); ++k) {
      if (out_.bodies_[k].twist == no_index) continue;
      Path path{{{k, 1}}, {{k, -1}}};
      climb(path, out_.bodies_[k].parent, 1);
      add_path(std::move(path));
    }
    for (std::uint32_t k = 0; k < out_.loops_.size(); ++k) {
      Path path{{}, {}, k};
      climb(path, out_.loops_[k].end_body, 1);
      climb(path, out_.loops_[k].joint.parent, -1);
      add_path(std::move(path));
    }
    for (Follower& follower : out_.followers_) {
      std::vector<std::uint32_t> unknowns{out_.variables_[follower.variable].unknown};
      for (const std::uint32_t input : follower.input_variables)
        unknowns.push_back(out_.variables_[input].unknown);
      std::erase(unknowns, no_index);
      follower.block = out_.system_.add_block(1, std::move(unknowns), 1);
    }
  }

  void find_free_balls() {
    std::set<JointId> coupled;
    for (const Follower& follower : out_.followers_) {
      coupled.insert(out_.variables_[follower.variable].dof.joint);
      for (const DofId input : follower.inputs) coupled.insert(input.joint);
    }
    for (const Body& body : out_.bodies_) {
      if (body.count == 0 || !has_ball(body.motion.type)) continue;
      const std::uint32_t first = body.first + body.count - 3;
      const auto is_free = [&](std::uint32_t k) { return out_.variables_[first + k].demands.is_empty(); };
      if (is_free(0) && is_free(1) && is_free(2) && !coupled.contains(out_.variables_[first].dof.joint)) {
        out_.free_balls_.push_back(first);
      }
    }
  }

  Mechanism& out_;
  const Linkage& linkage_;
  std::uint32_t stage_;
  std::span<const std::uint32_t> stages_;
  std::unordered_map<std::uint32_t, Place> places_;  ///< By link.
  std::map<DofId, std::uint32_t> known_;
};

Mechanism::Mechanism(const Linkage& linkage, const Piece& piece, std::span<const std::uint32_t> stages) {
  Builder builder(*this, linkage, piece.stage, stages);
  for (const LoopGroup& group : piece.groups) builder.add_group(group);
  for (const DofId dof : piece.followers) builder.add_follower(dof);
  builder.finish();
}

}  // namespace daekit::linkage
