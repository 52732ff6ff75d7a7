// The work of `summarise`, for callers that can do without the area.
#pragma once

#include <daekit/linkage/summary.hpp>
#include <unordered_map>

#include "linkage/internal/inertia.hpp"

namespace daekit::linkage {

enum class Area : std::uint8_t { skipped, measured };

/// Measures the instances of one mesh, sharing work between them.
class MeshGauge {
 public:
  explicit MeshGauge(const Mesh& mesh) : mesh_(mesh), used_(mesh.positions.size()) {
    for (const MeshPart& part : mesh.parts) {
      for (const std::uint32_t index : part.triangles) used_.at(index) = 1;
      for (const std::uint32_t index : part.lines) used_.at(index) = 1;
    }
  }

  void add_instance(const Eigen::Affine3d& world_from_mesh, bool with_area, Summary& summary) {
    summary.triangles += count_triangles(mesh_);
    if (with_area) summary.area += area(world_from_mesh.linear());
    extend(world_from_mesh.linear(), world_from_mesh.translation(), summary.bounds);
  }

 private:
  double area(const Eigen::Matrix3d& linear) {
    // Area depends only on the metric, and grows in proportion to it.
    const Eigen::Matrix3d metric = linear.transpose() * linear;
    const double size = metric.trace();
    if (size == 0) return 0;
    if (!metric_ || !(metric / size).isApprox(*metric_, 1e-12)) {
      metric_ = metric / size;
      area_per_size_ = sum_triangles(linear) / size;
    }
    return area_per_size_ * size;
  }

  [[nodiscard, gnu::flatten]] double sum_triangles(const Eigen::Matrix3d& linear) const {
    Eigen::Matrix3d cofactors;
    for (int c = 0; c < 3; ++c) cofactors.col(c) = linear.col((c + 1) % 3).cross(linear.col((c + 2) % 3));
    double sum = 0;
    for (const MeshPart& part : mesh_.parts) {
      for (std::size_t k = 0; k + 2 < part.triangles.size(); k += 3) {
        const Eigen::Vector3d a = mesh_.positions[part.triangles[k]].cast<double>();
        const Eigen::Vector3d b = mesh_.positions[part.triangles[k + 1]].cast<double>();
        const Eigen::Vector3d c = mesh_.positions[part.triangles[k + 2]].cast<double>();
        sum += (cofactors * (b - a).cross(c - a)).norm();
      }
    }
    return sum / 2;
  }

  void extend(const Eigen::Matrix3d& linear, const Eigen::Vector3d& offset, Eigen::AlignedBox3d& bounds) {
    if (linear_ && *linear_ != linear) {
      // From the second attitude on, an instance whose box lies inside the bounds needs no closer look.
      if (!own_box_) own_box_ = box_under(Eigen::Matrix3d::Identity());
      if (own_box_->isEmpty()) return;
      const Eigen::Vector3d centre = linear * own_box_->center() + offset;
      const Eigen::Vector3d half = linear.cwiseAbs() * own_box_->sizes() / 2;
      if (bounds.contains(Eigen::AlignedBox3d(centre - half, centre + half))) return;
    }
    if (linear_ != linear) box_ = box_under(linear);
    linear_ = linear;
    if (!box_.isEmpty()) bounds.extend(box_.translated(offset));
  }

  [[nodiscard, gnu::flatten]] Eigen::AlignedBox3d box_under(const Eigen::Matrix3d& linear) const {
    Eigen::AlignedBox3d box;
    for (std::size_t k = 0; k < used_.size(); ++k) {
      if (used_[k] == 0) continue;
      const Eigen::Vector3f& own = mesh_.positions[k];
      const Eigen::Vector3d turned =
          linear.col(0) * own.x() + linear.col(1) * own.y() + linear.col(2) * own.z();
      box.extend(turned);
    }
    return box;
  }

  const Mesh& mesh_;
  std::vector<std::uint8_t> used_;
  std::optional<Eigen::Matrix3d> metric_;  ///< The last one measured, scaled to a trace of 1.
  double area_per_size_ = 0;
  std::optional<Eigen::Matrix3d> linear_;  ///< The last one measured; `box_` is the box under it.
  Eigen::AlignedBox3d box_;
  std::optional<Eigen::AlignedBox3d> own_box_;
};

/// As `summarise`. It takes half the time if the area is skipped, which then stays 0.
[[nodiscard]] inline Summary measure(const Linkage& linkage, const Poses& poses, Area area) {
  Summary summary;
  summary.links = linkage.links().size();
  summary.joints = linkage.joints().size();
  summary.closures = linkage.closures().size();
  for (const JointId joint : linkage.joints()) {
    if (!linkage.is_closure(joint)) summary.dof += linkage[joint].mobility.size();
  }
  std::unordered_map<const Mesh*, MeshGauge> gauges;
  for (const LinkId link : linkage.links()) {
    summary.mass += mass_of(linkage[link]);
    summary.shapes += linkage.shapes(link).size();
    for (const Widget& widget : linkage.widgets(link)) {
      ++summary.widgets;
      MeshGauge& gauge = gauges.try_emplace(widget.mesh.get(), *widget.mesh).first->second;
      gauge.add_instance(poses[link] * widget.link_from_mesh, area == Area::measured, summary);
    }
  }
  return summary;
}

}  // namespace daekit::linkage
