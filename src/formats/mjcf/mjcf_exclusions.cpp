#include "formats/mjcf/mjcf_exclusions.hpp"

#include <set>

#include "contact/broad_phase.hpp"
#include "contact/neighbours.hpp"
#include "contact/overlap.hpp"
#include "formats/robots/drive_motion.hpp"
#include "linkage/internal/disjoint_sets.hpp"
#include "linkage/internal/mimic_limits.hpp"

namespace daekit {
namespace {

/// The lesser first.
using LinkPair = std::pair<LinkId, LinkId>;

/// How far a contact may push a joint from the pose: in radians, and relative to the size of what moves.
constexpr double small_turn = 0.005;
constexpr double small_slide = 0.01;

std::vector<bool> solid_links(const Colliders& colliders) {
  std::vector<bool> is_solid;
  for (const std::vector<CollisionShape>& shapes : colliders) is_solid.push_back(!shapes.empty());
  return is_solid;
}

class ExclusionSearch {
 public:
  ExclusionSearch(const MjcfModel& model, const Colliders& colliders)
      : model_(model),
        linkage_(model.linkage),
        colliders_(colliders),
        neighbours_(linkage_, solid_links(colliders)),
        margin_(1e-3 * model.moving_size),
        boxes_(colliders.size()),
        mechanisms_(colliders.size() + 1) {
    for (const LinkId link : linkage_.links()) {
      if (!colliders[link.index].empty()) links_of_[neighbours_.body_of(link)].push_back(link);
      for (const CollisionShape& shape : colliders[link.index])
        boxes_[link.index].push_back(box_around(shape));
    }
    for (const JointId closure : linkage_.closures()) {
      if (!is_afloat(linkage_[closure].mobility))
        mechanisms_.join(tree_of(linkage_.parent(closure)), tree_of(linkage_.child(closure)));
    }
  }

  std::set<LinkPair> run(std::span<const Drive> drives) && {
    for (const auto& [bodies, joint] : neighbours_.joined()) {
      if (!bodies.first || !bodies.second || !can_collide(bodies) || !is_hinge_within(joint, bodies))
        continue;
      for (const LinkId first : links_of_[bodies.first]) {
        for (const LinkId second : links_of_[bodies.second]) excluded_.emplace(std::minmax({first, second}));
      }
    }
    find_touching();
    for (const Drive& drive : drives) {
      if (!touching_.empty() && !model_.is_free(drive.dof.joint)) drop_those_parted_by(drive);
    }
    for (const auto& entry : touching_) excluded_.insert(entry.first);
    return std::move(excluded_);
  }

 private:
  /// 0 for all that is tied to the world.
  [[nodiscard]] std::uint32_t tree_of(LinkId link) const {
    return link && model_.free_roots[link.index] ? model_.free_roots[link.index].index + 1 : 0;
  }

  /// MuJoCo itself spares bodies that stand still, those that are welded together, and a body that moves and
  /// its children.
  [[nodiscard]] bool can_collide(const LinkPair& links) const {
    const LinkId first = neighbours_.body_of(links.first);
    const LinkId second = neighbours_.body_of(links.second);
    const auto carries = [&](LinkId parent, LinkId child) {
      const LinkId carrier = linkage_.carrier(child);
      return model_.moves[parent.index] && carrier && neighbours_.body_of(carrier) == parent &&
             model_.free_roots[child.index] != child;
    };
    return first != second && (model_.moves[first.index] || model_.moves[second.index]) &&
           !carries(first, second) && !carries(second, first);
  }

  /// In the world.
  [[nodiscard]] Eigen::AlignedBox3d box_of(LinkId link, std::size_t shape, const Pose& pose) const {
    return moved_box(boxes_[link.index][shape], pose * colliders_[link.index][shape].link_from_shape);
  }

  /// Whether the joint only turns, and both bodies have a shape near its pivot. A pendulum and the floor do
  /// not.
  [[nodiscard]] bool is_hinge_within(JointId joint, const LinkPair& bodies) {
    for (DofId dof{joint}; dof.index < linkage_[joint].mobility.size(); ++dof.index) {
      if (!is_angle(linkage_, dof) && !is_held(linkage_, dof)) return false;
    }
    const Eigen::Vector3d pivot =
        model_.poses[linkage_.child(joint)] * linkage_[joint].child_to_mobility.inverse().translation();
    double furthest = 0;
    double smallest = std::numeric_limits<double>::infinity();
    for (const LinkId body : {bodies.first, bodies.second}) {
      Eigen::AlignedBox3d box;
      for (const LinkId link : links_of_[body]) {
        for (std::size_t k = 0; k < colliders_[link.index].size(); ++k) {
          if (colliders_[link.index][k].kind != ShapeKind::plane)
            box.extend(box_of(link, k, model_.poses[link]));
        }
      }
      if (box.isEmpty()) return false;
      furthest = std::max(furthest, box.exteriorDistance(pivot));
      smallest = std::min(smallest, box.diagonal().norm());
    }
    return furthest < smallest / 4;
  }

  /// That of the two shapes that overlap most. It is exact only within twice the margin.
  [[nodiscard]] double overlap(const LinkPair& links, const Pose& here, const Pose& there) const {
    const std::vector<CollisionShape>& ones = colliders_[links.first.index];
    const std::vector<CollisionShape>& others = colliders_[links.second.index];
    double most = -2 * margin_;
    for (std::size_t one = 0; one < ones.size(); ++one) {
      const Eigen::AlignedBox3d box = grown(box_of(links.first, one, here), 2 * margin_);
      for (std::size_t other = 0; other < others.size(); ++other) {
        if (box.intersects(box_of(links.second, other, there)))
          most = std::max(most, overlap_of(ones[one], here * ones[one].link_from_shape, others[other],
                                           there * others[other].link_from_shape, 2 * margin_));
      }
    }
    return most;
  }

  void find_touching() {
    std::vector<Eigen::AlignedBox3d> boxes(colliders_.size());
    for (const LinkId link : linkage_.links()) {
      for (std::size_t k = 0; k < colliders_[link.index].size(); ++k)
        boxes[link.index].extend(grown(box_of(link, k, model_.poses[link]), margin_));
    }
    for_each_meeting(boxes, [&](std::size_t one, std::size_t other) {
      const LinkPair links =
          std::minmax({LinkId{static_cast<std::uint32_t>(one)}, LinkId{static_cast<std::uint32_t>(other)}});
      if (!can_collide(links) || excluded_.contains(links) ||
          mechanisms_.find(tree_of(links.first)) != mechanisms_.find(tree_of(links.second)))
        return;
      model_.output.context.check_stop();
      const double depth = overlap(links, model_.poses[links.first], model_.poses[links.second]);
      if (!(depth > -margin_)) return;
      // To part these, a contact could bend any joint between them far from the pose.
      if (depth > 2 * margin_ && !neighbours_(links.first, links.second)) {
        excluded_.insert(links);
        return;
      }
      touching_.emplace(links, depth);
      partners_[links.first].push_back(links.second);
      partners_[links.second].push_back(links.first);
    });
  }

  void drop_those_parted_by(const Drive& drive) {
    const DriveMotion motion = motion_of_drive(linkage_, model_.poses, drive);
    const Dof& dof = linkage_[drive.dof];
    const double reach = is_angle(linkage_, drive.dof) ? small_turn : small_slide * model_.moving_size;
    for (const double way : {reach, -reach}) {
      const double step = std::clamp(dof.value + way, range_of(dof).lower,
                                     std::max(range_of(dof).lower, range_of(dof).upper)) -
                          dof.value;
      const auto pose_of = [&](LinkId link) {
        const auto found = motion.find(link);
        return found == motion.end() ? model_.poses[link] : found->second.moved(model_.poses[link], step);
      };
      for (const auto& entry : motion) {
        for (const LinkId partner : partners_[entry.first]) {
          const auto pair = touching_.find(std::minmax({entry.first, partner}));
          if (pair == touching_.end() || (partner < entry.first && motion.contains(partner))) continue;
          const double depth = overlap(pair->first, pose_of(pair->first.first), pose_of(pair->first.second));
          if (depth < std::min(pair->second, 0.0) - margin_ / 10) touching_.erase(pair);
        }
      }
    }
  }

  const MjcfModel& model_;
  const Linkage& linkage_;
  const Colliders& colliders_;
  Neighbours neighbours_;
  double margin_;                                        ///< Shapes that are nearer count as touching.
  std::vector<std::vector<Eigen::AlignedBox3d>> boxes_;  ///< Of the colliders, in their own frames.
  linkage::DisjointSets mechanisms_;                     ///< Of `tree_of`, joined by closures.
  std::map<LinkId, std::vector<LinkId>> links_of_;       ///< The solid ones of each rigid body.
  std::set<LinkPair> excluded_;
  std::map<LinkPair, double> touching_;  ///< With their overlap, as long as no drive is known to part them.
  std::map<LinkId, std::vector<LinkId>> partners_;
};

}  // namespace

void exclude_pairs(MjcfModel& model, const Colliders& colliders, std::span<const Drive> drives) {
  if (drives.empty() && model.linkage.closures().empty()) return;
  const std::set<LinkPair> pairs = ExclusionSearch(model, colliders).run(drives);
  for (const auto& [first, second] : pairs)
    xml::add(model.contacts, "exclude",
             {{"body1", model.body(first).name}, {"body2", model.body(second).name}});
  if (pairs.empty()) return;
  model.output.report(codes::contacts_excluded,
                      fmt::format("{} that cannot part will not collide",
                                  grouped_count(pairs.size(), "pair of links", "pairs of links")));
}

}  // namespace daekit
