#include <daekit/linkage/poses.hpp>
#include <stdexcept>
#include <utility>

#include "linkage/motion.hpp"

namespace daekit {
namespace {

MobilityFit fit_closure(const Linkage& linkage, const Poses& poses, JointId closure) {
  const Pose& parent = poses[linkage.parent(closure)];
  return fit_mobility(linkage[closure], linkage::compose(parent.inverse(), poses[linkage.child(closure)]));
}

/// Stores a value, and leaves a fixed joint without heap memory if it does not change.
void store_value(Mobility& mobility, std::size_t index, double value) {
  if (std::as_const(mobility)[index].value != value) mobility[index].value = value;
}

}  // namespace

Poses world_poses(const Linkage& linkage) {
  Poses poses(linkage.links().size());
  for (const LinkId link : linkage.depth_first()) {
    linkage::compose(poses[linkage.carrier(link)], linkage.carrier_from_link(link), poses[link]);
  }
  return poses;
}

PoseError joint_error(const Linkage& linkage, const Poses& poses, JointId joint) {
  return linkage.is_closure(joint) ? fit_closure(linkage, poses, joint).error : PoseError{};
}

std::vector<DofId> settle(Linkage& linkage) {
  std::vector<DofId> undefined;
  const Expression::Values values = [&linkage](DofId dof) { return std::as_const(linkage)[dof].value; };
  for (const DofId dof : linkage.coupled_dofs()) {
    const double value = linkage.coupling(dof)->evaluate(values);
    if (std::isfinite(value)) {
      linkage[dof].value = value;
    } else {
      undefined.push_back(dof);
    }
  }
  if (linkage.closures().empty()) return undefined;

  const Poses poses = world_poses(linkage);
  for (const JointId closure : linkage.closures()) {
    Mobility& mobility = linkage[closure].mobility;
    Vector6d fitted = fit_closure(linkage, poses, closure).values;
    const Eigen::Vector3d held = mobility.six_values().tail<3>();
    const Eigen::Vector3d turned = linkage::nearest_equivalent(fitted.tail<3>(), held);
    if ((turned - held).norm() <= 1e-5 * std::max(1.0, held.norm())) fitted.tail<3>() = turned;
    mobility.set_six_values(fitted);
  }
  return undefined;
}

std::vector<DofId> set_values(Linkage& linkage, std::span<const Setting> settings) {
  // An id that is out of range throws before anything changes.
  for (const Setting& setting : settings) static_cast<void>(std::as_const(linkage)[setting.dof]);
  for (const Setting& setting : settings) linkage[setting.dof].value = setting.value;
  return settle(linkage);
}

std::vector<double> all_values(const Linkage& linkage) {
  std::vector<double> values;
  for (const JointId joint : linkage.joints()) {
    for (const Dof& dof : linkage[joint].mobility) values.push_back(dof.value);
  }
  return values;
}

std::vector<std::size_t> value_offsets(const Linkage& linkage) {
  std::vector<std::size_t> offsets{0};
  offsets.reserve(linkage.joints().size() + 1);
  for (const JointId joint : linkage.joints())
    offsets.push_back(offsets.back() + linkage[joint].mobility.size());
  return offsets;
}

void set_all_values(Linkage& linkage, std::span<const double> values) {
  if (values.size() != value_offsets(linkage).back()) {
    throw std::invalid_argument("daekit: the list does not hold one value for each DoF");
  }
  std::size_t next = 0;
  for (const JointId joint : linkage.joints()) {
    Mobility& mobility = linkage[joint].mobility;
    for (std::size_t k = 0; k < mobility.size(); ++k) store_value(mobility, k, values[next++]);
  }
}

}  // namespace daekit
