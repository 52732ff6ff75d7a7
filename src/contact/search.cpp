#include "contact/search.hpp"

#include <daekit/contact/contacts.hpp>
#include <numeric>

#include "contact/overlap.hpp"
#include "linkage/internal/shape_sizes.hpp"

namespace daekit {
namespace {

std::optional<Touch> touch_plane(const Pose& plane, const CollisionShape& shape, const Pose& pose) {
  const Eigen::Vector3d down = -plane.linear().col(2);
  const Eigen::Vector3d lowest = pose * furthest_point(shape, pose.linear().transpose() * down);
  const double depth = down.dot(lowest - plane.translation());
  return depth >= 0 ? std::optional(Touch{depth, lowest}) : std::nullopt;
}

}  // namespace

const CollisionEngine* collision_engine() {
  return static_cast<const CollisionEngine*>(daekit_collision_engine());
}

ContactSearch::ContactSearch(const Linkage& linkage, Solids& solids, double margin) : solids_(solids) {
  std::vector<bool> is_solid(linkage.links().size());
  std::map<const Mesh*, Eigen::AlignedBox3d> bounds;
  for (const LinkId link : linkage.links()) {
    for (CollisionShape& shape : solids.shapes_of(linkage, link)) {
      if (margin > 0) shape = grown(std::move(shape), margin);
      if (!has_extent(shape)) continue;
      const auto [known, is_new] = bounds.try_emplace(has_mesh(shape.kind) ? shape.mesh.get() : nullptr);
      if (is_new || known->first == nullptr) known->second = box_around(shape);
      if (!known->second.sizes().allFinite()) continue;
      pieces_.push_back({link, std::move(shape), known->second});
      is_solid[link.index] = true;
    }
  }
  neighbours_.emplace(linkage, is_solid);
}

CollisionShape ContactSearch::grown(CollisionShape shape, double margin) {
  shape.size.array() += 2 * margin;
  shape.radius += margin;
  if (shape.kind == ShapeKind::cylinder) shape.length += 2 * margin;
  if (shape.kind == ShapeKind::plane) shape.link_from_shape.translate(margin * Eigen::Vector3d::UnitZ());
  if (!has_mesh(shape.kind)) return shape;
  CollisionShape hull{.kind = ShapeKind::hull, .mesh = solids_.hull_of(shape.mesh)};
  if (!has_extent(hull)) return hull;
  const Eigen::AlignedBox3d box = box_around(hull);
  const Eigen::Vector3d scales = 1 + 2 * margin / box.sizes().array();
  return solids_.transformed(hull, shape.link_from_shape * Eigen::Translation3d(box.center()) *
                                       Eigen::Scaling(scales) * Eigen::Translation3d(-box.center()));
}

const ContactSearch::Prepared& ContactSearch::prepared(const Piece& piece) {
  const CollisionShape& shape = piece.shape;
  const void* key = has_mesh(shape.kind) ? static_cast<const void*>(shape.mesh.get()) : &piece;
  const auto [entry, is_new] = prepared_.try_emplace({key, shape.kind});
  Prepared& made = entry->second;
  if (!is_new) return made;
  made.hull = has_mesh(shape.kind)
                  ? CollisionShape{.kind = ShapeKind::hull, .mesh = solids_.hull_of(shape.mesh)}
                  : shape;
  if (!has_extent(made.hull)) return made;
  made.exact = made.convex = collision_engine()->prepare(made.hull);
  if (shape.kind == ShapeKind::mesh && count_triangles(*shape.mesh) > 0 && !solids_.is_convex(shape.mesh))
    made.exact = collision_engine()->prepare(shape);
  return made;
}

std::optional<Touch> ContactSearch::touch(const Piece& first, const Piece& second, const Poses& poses) {
  const Pose here = poses[first.link] * first.shape.link_from_shape;
  const Pose there = poses[second.link] * second.shape.link_from_shape;
  if (first.shape.kind == ShapeKind::plane)
    return second.shape.kind == ShapeKind::plane ? std::nullopt : touch_plane(here, second.shape, there);
  const CollisionEngine* engine = collision_engine();
  if (engine == nullptr) return Touch{0, here.translation()};
  const Prepared& one = prepared(first);
  const Prepared& other = prepared(second);
  if (!one.convex || !other.convex) return std::nullopt;
  std::optional<Touch> of_hulls = engine->collide(one.convex.get(), here, other.convex.get(), there);
  // FCL's own depth can be twice too great, as between a capsule and a hull.
  if (of_hulls)
    of_hulls->depth = std::max(0.0, overlap_of(one.hull, here, other.hull, there, of_hulls->normal));
  if (!of_hulls || (one.exact == one.convex && other.exact == other.convex)) return of_hulls;
  std::optional<Touch> exact = engine->collide(one.exact.get(), here, other.exact.get(), there);
  if (exact) exact->depth = std::min(exact->depth, of_hulls->depth);
  return exact;
}

std::vector<Contact> ContactSearch::find(const Poses& poses, const std::function<bool(LinkId)>& matters) {
  const Eigen::Vector3d far = Eigen::Vector3d::Constant(std::numeric_limits<double>::infinity());
  std::vector<Eigen::AlignedBox3d> boxes;
  boxes.reserve(pieces_.size());
  for (const Piece& piece : pieces_) {
    boxes.push_back(piece.shape.kind == ShapeKind::plane
                        ? Eigen::AlignedBox3d(-far, far)
                        : piece.bounds.transformed(poses[piece.link] * piece.shape.link_from_shape));
  }
  // Sorted along x, a box meets only those that start before it ends. Planes come first.
  std::vector<std::size_t> order(pieces_.size());
  std::iota(order.begin(), order.end(), 0);
  std::erase_if(order, [&](std::size_t k) { return boxes[k].min().hasNaN(); });
  std::stable_sort(order.begin(), order.end(),
                   [&](std::size_t a, std::size_t b) { return boxes[a].min().x() < boxes[b].min().x(); });
  std::map<std::pair<LinkId, LinkId>, Touch> deepest;
  for (auto one = order.begin(); one != order.end(); ++one) {
    for (auto other = one + 1; other != order.end() && boxes[*other].min().x() <= boxes[*one].max().x();
         ++other) {
      const Piece& first = pieces_[*one];
      const Piece& second = pieces_[*other];
      if (!boxes[*one].intersects(boxes[*other]) || (*neighbours_)(first.link, second.link)) continue;
      if (matters && !matters(first.link) && !matters(second.link)) continue;
      const std::optional<Touch> found = touch(first, second, poses);
      if (!found) continue;
      Touch& known = deepest.try_emplace(std::minmax({first.link, second.link}), *found).first->second;
      if (found->depth > known.depth) known = *found;
    }
  }
  std::vector<Contact> contacts;
  contacts.reserve(deepest.size());
  for (const auto& [links, found] : deepest)
    contacts.push_back({links.first, links.second, found.depth, found.point});
  std::stable_sort(contacts.begin(), contacts.end(),
                   [](const Contact& a, const Contact& b) { return a.depth > b.depth; });
  return contacts;
}

std::optional<std::vector<Contact>> find_contacts(const Linkage& linkage) {
  if (collision_engine() == nullptr) return std::nullopt;
  Solids solids;
  return ContactSearch(linkage, solids).find(world_poses(linkage));
}

}  // namespace daekit
