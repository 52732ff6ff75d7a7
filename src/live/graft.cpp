#include "live/graft.hpp"

#include <set>
#include <unordered_map>

#include "contact/solids.hpp"
#include "linkage/internal/dofs.hpp"
#include "linkage/internal/shape_sizes.hpp"
#include "scene/axes.hpp"
#include "support/unique_names.hpp"

namespace daekit::live {
namespace {

class Grafter {
 public:
  Grafter(Linkage& whole, const Linkage& part, LinkId ground)
      : whole_(whole),
        part_(part),
        ground_(ground),
        scale_(part.meter / whole.meter),
        turn_(turn_between(whole.up_axis, part.up_axis)) {}

  /// Each link must come after its carrier, and the inputs of the coupled DoF must be among the joints.
  void copy(std::span<const LinkId> links, std::span<const JointId> closures,
            std::span<const DofId> coupled) {
    for (const LinkId link : links) copy_link(link);
    for (const JointId closure : closures) {
      joints_[closure.index] = whole_.add_closure(part_.name(closure), twin(part_.parent(closure)),
                                                  twin(part_.child(closure)), restated(closure));
    }
    for (const DofId dof : coupled) {
      const Expression formula = with_inputs(*part_.coupling(dof), [&](DofId input) {
        return times(1 / factor_of(input), Expression(twin(input)));
      });
      static_cast<void>(whole_.couple(twin(dof), times(factor_of(dof), formula)));
    }
  }

  [[nodiscard]] LinkId twin(LinkId link) const { return link ? links_.at(link.index) : ground_; }

 private:
  static Expression times(double factor, const Expression& term) {
    return factor == 1 ? term : factor * term;
  }

  [[nodiscard]] DofId twin(DofId dof) const { return {joints_.at(dof.joint.index), dof.index}; }
  [[nodiscard]] double factor_of(DofId dof) const { return is_angle(part_, dof) ? 1 : scale_; }

  /// `frame` is the link that the pose is given in.
  [[nodiscard]] Pose restated(Pose pose, LinkId frame) const {
    pose.translation() *= scale_;
    return frame ? pose : turn_ * pose;
  }

  [[nodiscard]] Joint restated(JointId id) const {
    Joint joint = part_[id];
    joint.mobility_to_parent = restated(joint.mobility_to_parent, part_.parent(id));
    joint.child_to_mobility.translation() *= scale_;
    for (DofId dof{id}; scale_ != 1 && dof.index < joint.mobility.size(); ++dof.index) {
      for (double Dof::*length : {&Dof::value, &Dof::lower, &Dof::upper, &Dof::target, &Dof::posture,
                                  &Dof::lock, &Dof::rest, &Dof::velocity_limit})
        joint.mobility[dof.index].*length *= factor_of(dof);
    }
    return joint;
  }

  void copy_link(LinkId link) {
    const LinkId carrier = part_.carrier(link);
    const JointId joint = part_.parent_joint(link);
    NewLink fresh{part_.name(link), twin(carrier)};
    if (joint) {
      fresh.joint = restated(joint);
      fresh.joint_name = part_.name(joint);
    }
    fresh.ground_from_link = restated(part_.carrier_from_link(link), carrier);
    if (const SublinkageId own = part_.sublinkage_of(link); own && part_.ground(own) == link) {
      fresh.sublinkage = part_[own];
      fresh.sublinkage_name = part_.name(own);
    }
    const LinkId made = links_[link.index] = whole_.add_link(std::move(fresh));
    if (joint) joints_[joint.index] = whole_.parent_joint(made);
    whole_[made] = part_[link];
    if (std::optional<MassProperties>& mass = whole_[made].mass_properties) {
      mass->com *= scale_;
      if (mass->inertia) *mass->inertia *= scale_ * scale_;
    }
    for (Subframe subframe : part_.subframes(link)) {
      subframe.pose.translation() *= scale_;
      whole_.add_subframe(made, std::move(subframe));
    }
    for (Widget widget : part_.widgets(link)) {
      widget.link_from_mesh.prescale(scale_);
      whole_.add_widget(made, std::move(widget));
    }
    for (const CollisionShape& shape : part_.shapes(link)) {
      const CollisionShape scaled = solids_.transformed(shape, Eigen::Affine3d(Eigen::Scaling(scale_)));
      if (has_extent(scaled)) whole_.add_shape(made, scaled);
    }
  }

  Linkage& whole_;
  const Linkage& part_;
  LinkId ground_;
  double scale_;
  Pose turn_;
  std::unordered_map<std::uint32_t, LinkId> links_;
  std::unordered_map<std::uint32_t, JointId> joints_;
  Solids solids_;
};

}  // namespace

LinkId graft(Linkage& whole, const Linkage& part, const std::string& name, LinkId parent,
             const Pose& parent_from_ground) {
  UniqueNames names;  // The part's links keep theirs.
  for (const LinkId link : part.links()) names.reserve(part.name(link));
  NewLink fresh{.name = names.claim(name),
                .parent = parent,
                .ground_from_link = parent_from_ground,
                .sublinkage = Sublinkage(),
                .sublinkage_name = name};
  if (parent) fresh.joint.emplace().mobility_to_parent = parent_from_ground;
  const LinkId ground = whole.add_link(std::move(fresh));
  whole[ground].behaviours = part.behaviours;
  Grafter(whole, part, ground).copy(part.depth_first(), part.closures(), part.coupled_dofs());
  return ground;
}

Linkage excerpt(const Linkage& whole, std::span<const LinkId> links, std::span<const JointId> closures) {
  std::set<LinkId> seen{LinkId()};
  std::vector<LinkId> order;
  std::vector<JointId> joints(closures.begin(), closures.end());
  for (const LinkId link : links) {
    const auto known = static_cast<std::ptrdiff_t>(order.size());
    for (LinkId above = link; seen.insert(above).second; above = whole.carrier(above)) order.push_back(above);
    std::reverse(order.begin() + known, order.end());
    if (whole.parent_joint(link)) joints.push_back(whole.parent_joint(link));
  }
  std::vector<DofId> coupled;
  for (const JointId joint : joints) {
    for (DofId dof{joint}; dof.index < whole[joint].mobility.size(); ++dof.index) {
      if (whole.coupling(dof)) coupled.push_back(dof);
    }
  }
  Linkage part;
  part.meter = whole.meter;
  part.up_axis = whole.up_axis;
  Grafter grafter(part, whole, {});
  grafter.copy(order, closures, coupled);
  for (const LinkId link : links) seen.erase(link);
  for (const LinkId above : seen) {
    if (!above || !whole.parent_joint(above)) continue;
    Joint& joint = part[part.parent_joint(grafter.twin(above))];
    joint = {.mobility_to_parent = child_to_parent(joint)};
  }
  return part;
}

}  // namespace daekit::live
