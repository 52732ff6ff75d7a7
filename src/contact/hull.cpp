#include "contact/hull.hpp"

#include <libqhull_r/libqhull_r.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <utility>

namespace daekit {
namespace {

/// One run of the reentrant Qhull, whose messages go to memory.
class Qhull {
 public:
  Qhull() : log_(open_memstream(&messages_, &length_)) {
    if (log_ == nullptr) throw std::bad_alloc();
    qh_zero(state_.get(), log_);
  }
  Qhull(const Qhull&) = delete;
  Qhull& operator=(const Qhull&) = delete;
  ~Qhull() {
    int pieces = 0;
    int bytes = 0;
    qh_freeqhull(state_.get(), False);
    qh_memfreeshort(state_.get(), &pieces, &bytes);
    static_cast<void>(std::fclose(log_));
    std::free(messages_);
  }

  /// Three places among the points for each face, in any winding. Empty if Qhull fails.
  std::vector<std::uint32_t> faces_of(std::vector<Eigen::Vector3d>& points, std::string options) {
    qhT* qh = state_.get();
    const int status = qh_new_qhull(qh, 3, static_cast<int>(points.size()), points.front().data(), False,
                                    options.data(), nullptr, log_);
    if (status == qh_ERRmem) throw std::bad_alloc();
    std::vector<std::uint32_t> corners;
    for (facetT* face = status == 0 ? qh->facet_list : nullptr; face != nullptr && face->next != nullptr;
         face = face->next) {
      const setelemT* vertices = face->vertices->e;
      for (int k = 0; k < 3; ++k)
        corners.push_back(
            static_cast<std::uint32_t>(qh_pointid(qh, static_cast<vertexT*>(vertices[k].p)->point)));
    }
    return corners;
  }

 private:
  std::unique_ptr<qhT> state_ = std::make_unique<qhT>();
  char* messages_ = nullptr;
  std::size_t length_ = 0;
  std::FILE* log_;
};

/// Of points within a unit of the origin, with the faces turned outward. Empty if its volume is less.
std::vector<std::uint32_t> hull_faces(std::vector<Eigen::Vector3d>& points, double least_volume) {
  // Joggled input always gives triangles, where the merging of nearly coplanar faces can fail. With many
  // points, Qhull's own joggle is too small, and it starts again several times. This one is still lost in a
  // float.
  constexpr std::size_t many = 20'000;
  std::vector<std::uint32_t> corners =
      Qhull().faces_of(points, points.size() > many ? "qhull QJ1e-8 Pp" : "qhull QJ Pp");
  Eigen::Vector3d inside = Eigen::Vector3d::Zero();
  for (const std::uint32_t corner : corners) inside += points[corner] / static_cast<double>(corners.size());
  double volume = 0;
  for (std::size_t k = 0; k < corners.size(); k += 3) {
    const double cone = (points[corners[k]] - inside)
                            .dot((points[corners[k + 1]] - inside).cross(points[corners[k + 2]] - inside));
    if (cone < 0) std::swap(corners[k + 1], corners[k + 2]);
    volume += std::abs(cone) / 6;
  }
  if (volume < least_volume) corners.clear();
  return corners;
}

}  // namespace

bool is_flat(const Mesh& mesh) {
  // Each round takes away the direction in which the positions still reach furthest from the first.
  Eigen::Matrix3d across = Eigen::Matrix3d::Identity();
  double size = 0;
  for (int round = 0; round < 3; ++round) {
    Eigen::Vector3d furthest = Eigen::Vector3d::Zero();
    for (const Eigen::Vector3f& position : mesh.positions) {
      const Eigen::Vector3d offset = across * (position - mesh.positions.front()).cast<double>();
      if (offset.allFinite() && offset.squaredNorm() > furthest.squaredNorm()) furthest = offset;
    }
    size = std::max(size, furthest.norm());
    if (furthest.norm() <= 1e-6 * size) return true;
    across -= furthest * furthest.transpose() / furthest.squaredNorm();
  }
  return false;
}

Mesh convex_hull(const Mesh& mesh) {
  std::vector<Eigen::Vector3d> points;
  Eigen::AlignedBox3d box;
  for (const Eigen::Vector3f& position : mesh.positions) {
    if (position.allFinite()) box.extend(points.emplace_back(position.cast<double>()));
  }
  Mesh hull{.name = mesh.name, .parts = {MeshPart()}};
  const double size = points.empty() ? 0 : box.diagonal().norm();
  if (size == 0) return hull;
  const auto key = [](const Eigen::Vector3d& point) { return std::array{point.x(), point.y(), point.z()}; };
  std::sort(points.begin(), points.end(), [&](const auto& a, const auto& b) { return key(a) < key(b); });
  points.erase(std::unique(points.begin(), points.end()), points.end());
  for (Eigen::Vector3d& point : points) point = (point - box.center()) / size;

  // Far from the origin, a thin hull would be flat again as floats.
  const Eigen::Vector3d grain = box.center().cwiseAbs() / size * std::numeric_limits<float>::epsilon();
  const Eigen::Vector3d padding = (2 * grain).cwiseMax(5e-4);
  std::vector<std::uint32_t> corners;
  if (points.size() > 3) corners = hull_faces(points, std::max(1e-7, grain.maxCoeff() / 10));
  if (corners.empty()) {
    for (const Eigen::Vector3d& point : std::exchange(points, {})) {
      for (int k = 0; k < 6; ++k)
        points.emplace_back(point + (k < 3 ? 1 : -1) * padding[k % 3] * Eigen::Vector3d::Unit(k % 3));
    }
    corners = hull_faces(points, 0);
  }
  std::map<std::uint32_t, std::uint32_t> places;
  for (const std::uint32_t corner : corners) {
    const auto [place, is_new] = places.try_emplace(corner, static_cast<std::uint32_t>(places.size()));
    if (is_new) {
      // The padding must not take a point past the last float.
      constexpr double most = std::numeric_limits<float>::max();
      const Eigen::Vector3d position = points[corner] * size + box.center();
      hull.positions.emplace_back(position.cwiseMax(-most).cwiseMin(most).cast<float>());
    }
    hull.parts[0].triangles.push_back(place->second);
  }
  return hull;
}

}  // namespace daekit
