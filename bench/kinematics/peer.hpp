// Pinocchio's forward kinematics, kept apart because its headers compile slowly.
#pragma once

#include <Eigen/Geometry>
#include <functional>
#include <string>
#include <vector>

/// A revolute joint about a coordinate axis, which is Pinocchio's fastest kind.
struct RobotJoint {
  int parent;  ///< -1 is the world.
  Eigen::Isometry3d placement;
  int axis;
};

struct Peer {
  std::string version;
  /// Poses every joint, and returns the pose of the last.
  std::function<Eigen::Isometry3d(const Eigen::VectorXd&)> pose;
};

Peer make_peer(const std::vector<RobotJoint>& joints);
