#include "bench/kinematics/peer.hpp"

#include <pinocchio/algorithm/kinematics.hpp>

Peer make_peer(const std::vector<RobotJoint>& joints) {
  const std::vector<pinocchio::JointModel> kinds{pinocchio::JointModelRX(), pinocchio::JointModelRY(),
                                                 pinocchio::JointModelRZ()};
  pinocchio::Model model;
  for (const RobotJoint& joint : joints) {
    model.addJoint(joint.parent + 1, kinds[joint.axis], pinocchio::SE3(joint.placement.matrix()),
                   "joint" + std::to_string(model.njoints));
  }
  return {PINOCCHIO_VERSION, [model, data = pinocchio::Data(model)](const Eigen::VectorXd& q) mutable {
            pinocchio::forwardKinematics(model, data, q);
            return Eigen::Isometry3d(data.oMi.back().toHomogeneousMatrix());
          }};
}
