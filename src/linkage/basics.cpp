#include <daekit/linkage/basics.hpp>
#include <stdexcept>

#include "linkage/rotation.hpp"

namespace daekit {

Pose to_pose(const Vector6d& components) {
  Pose pose = Pose::Identity();
  pose.linear() = linkage::exp_rotation(components.tail<3>());
  pose.translation() = components.head<3>();
  return pose;
}

Vector6d to_components(const Pose& pose) {
  Vector6d components;
  components.head<3>() = pose.translation();
  components.tail<3>() = linkage::log_rotation(pose.linear());
  return components;
}

Pose z_along(const Eigen::Vector3d& axis) {
  const double largest = axis.cwiseAbs().maxCoeff();
  if (!axis.allFinite() || largest == 0) throw std::invalid_argument("daekit: the axis has no direction");
  const Eigen::Vector3d z = (axis / largest).normalized();
  // Rodrigues' formula about (-z.y, z.x, 0), in a form that is exact for the coordinate axes.
  const double sine = std::hypot(z.x(), z.y());
  const double u = sine > 0 ? z.x() / sine : 0;
  const double v = sine > 0 ? z.y() / sine : 1;
  const double versine = 1 - z.z();
  Pose pose = Pose::Identity();
  pose.linear().col(0) = Eigen::Vector3d(1 - versine * u * u, -versine * u * v, -z.x());
  pose.linear().col(1) = Eigen::Vector3d(-versine * u * v, 1 - versine * v * v, -z.y());
  pose.linear().col(2) = z;
  return pose;
}

std::string sanitise_name(std::string_view name) {
  std::string result(name);
  for (char& c : result) {
    const bool alphanumeric = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
    if (!alphanumeric && c != '-' && c != '.' && static_cast<unsigned char>(c) < 0x80) c = '_';
  }
  return result;
}

}  // namespace daekit
