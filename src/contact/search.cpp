#include "contact/search.hpp"

#include <daekit/contact/contacts.hpp>

#include "contact/broad_phase.hpp"
#include "contact/interior.hpp"
#include "contact/overlap.hpp"
#include "linkage/internal/shape_sizes.hpp"

namespace daekit {

const CollisionEngine* collision_engine() {
  return static_cast<const CollisionEngine*>(daekit_collision_engine());
}

ContactSearch::ContactSearch(const Linkage& linkage, Solids& solids, bool by_meshes)
    : solids_(solids), by_meshes_(by_meshes) {
  take_shapes(linkage);
  neighbours_.emplace(linkage, is_solid_);
}

void ContactSearch::take_shapes(const Linkage& linkage) {
  while (pieces_.size() < linkage.links().size()) {
    const LinkId link{static_cast<std::uint32_t>(pieces_.size())};
    std::vector<Piece>& own = pieces_.emplace_back();
    for (CollisionShape& shape : colliders_of(linkage, link, solids_, by_meshes_)) {
      const auto [known, is_new] =
          mesh_bounds_.try_emplace(has_mesh(shape.kind) ? shape.mesh.get() : nullptr);
      if (is_new || known->first == nullptr) known->second = box_around(shape);
      if (shape.kind == ShapeKind::plane || known->second.sizes().allFinite())
        own.push_back({link, std::move(shape), known->second});
    }
    is_solid_.push_back(!own.empty());
  }
}

bool ContactSearch::extend(const Linkage& linkage) {
  take_shapes(linkage);
  return neighbours_.value().extend(linkage, is_solid_);
}

bool ContactSearch::drop(std::span<const LinkId> subtree) {
  std::vector<LinkId> solids;
  std::copy_if(subtree.begin(), subtree.end(), std::back_inserter(solids),
               [this](LinkId link) { return is_solid_[link.index]; });
  return neighbours_.value().drop(subtree.front(), solids);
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

std::optional<Eigen::Vector3d> ContactSearch::point_inside(const Piece& outer, const Pose& here,
                                                           const Piece& inner, const Pose& there) {
  if (outer.shape.kind != ShapeKind::mesh) return std::nullopt;
  const Pose outer_from_inner = here.inverse() * there;
  const auto is_inside = [&](const Eigen::Vector3d& point) {
    return outer.bounds.contains(outer_from_inner * point) &&
           encloses(*outer.shape.mesh, outer_from_inner * point);
  };
  if (!has_mesh(inner.shape.kind))
    return is_inside(Eigen::Vector3d::Zero()) ? std::optional(there.translation().eval()) : std::nullopt;
  for (const std::shared_ptr<const Mesh>& piece : solids_.pieces_of(inner.shape.mesh)) {
    const Eigen::Vector3d point = piece->positions.front().cast<double>();
    if (is_inside(point)) return there * point;
  }
  return std::nullopt;
}

std::optional<Touch> ContactSearch::touch(const Piece& first, const Piece& second) {
  const Pose& here = first.pose;
  const Pose& there = second.pose;
  if (first.shape.kind == ShapeKind::plane) {
    const double depth = overlap_of(first.shape, here, second.shape, there);
    if (!(depth >= 0)) return std::nullopt;
    return Touch{depth, furthest_point(second.shape, there, -here.linear().col(2))};
  }
  const CollisionEngine* engine = collision_engine();
  if (engine == nullptr) return Touch{0, here.translation()};
  const Prepared& one = prepared(first);
  const Prepared& other = prepared(second);
  if (!one.convex || !other.convex) return std::nullopt;
  std::optional<Touch> of_hulls = engine->collide(one.convex.get(), here, other.convex.get(), there);
  // FCL's own depth can be twice too great, as between a capsule and a hull.
  if (of_hulls) of_hulls->depth = std::max(0.0, overlap_of(one.hull, here, other.hull, there));
  if (!of_hulls || (one.exact == one.convex && other.exact == other.convex)) return of_hulls;
  const std::optional<Touch> exact = engine->collide(one.exact.get(), here, other.exact.get(), there);
  if (exact) return Touch{std::min(exact->depth, of_hulls->depth), exact->point};
  std::optional<Eigen::Vector3d> inside = point_inside(first, here, second, there);
  if (!inside) inside = point_inside(second, there, first, here);
  return inside ? std::optional(Touch{of_hulls->depth, *inside}) : std::nullopt;
}

Eigen::AlignedBox3d ContactSearch::place(LinkId link, const Pose& pose) {
  Eigen::AlignedBox3d whole;
  for (Piece& piece : pieces_[link.index]) {
    piece.pose = pose * piece.shape.link_from_shape;
    piece.box = moved_box(piece.bounds, piece.pose);
    whole.extend(piece.box);
  }
  return whole;
}

std::vector<Contact> ContactSearch::find(const Poses& poses) {
  std::vector<LinkId> links;
  for (const LinkId link : IdRange<LinkId>(pieces_.size())) place(links.emplace_back(link), poses[link]);
  return find_among(links, [](LinkId, LinkId) { return true; });
}

std::vector<Contact> ContactSearch::find_among(std::span<const LinkId> links,
                                               const std::function<bool(LinkId, LinkId)>& matter) {
  std::vector<const Piece*> pieces;
  std::vector<Eigen::AlignedBox3d> boxes;
  for (const LinkId link : links) {
    for (const Piece& piece : pieces_[link.index]) boxes.push_back(pieces.emplace_back(&piece)->box);
  }
  std::map<std::pair<LinkId, LinkId>, Touch> deepest;
  // A plane starts before any other shape, and so comes first.
  for_each_meeting(boxes, [&](std::size_t one, std::size_t other) {
    const Piece& first = *pieces[one];
    const Piece& second = *pieces[other];
    if ((*neighbours_)(first.link, second.link) || !matter(first.link, second.link)) return;
    const std::optional<Touch> found = touch(first, second);
    if (!found) return;
    Touch& known = deepest.try_emplace(std::minmax({first.link, second.link}), *found).first->second;
    if (found->depth > known.depth) known = *found;
  });
  std::vector<Contact> contacts;
  contacts.reserve(deepest.size());
  for (const auto& [pair, found] : deepest)
    contacts.push_back({pair.first, pair.second, found.depth, found.point});
  std::stable_sort(contacts.begin(), contacts.end(),
                   [](const Contact& a, const Contact& b) { return a.depth > b.depth; });
  return contacts;
}

std::optional<std::vector<Contact>> find_contacts(const Linkage& linkage) {
  if (collision_engine() == nullptr) return std::nullopt;
  Solids solids;
  return ContactSearch(linkage, solids, collides_by_meshes(linkage)).find(world_poses(linkage));
}

}  // namespace daekit
