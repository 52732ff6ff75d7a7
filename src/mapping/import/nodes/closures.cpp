#include <fmt/format.h>

#include <daekit/linkage/poses.hpp>
#include <unordered_map>

#include "mapping/import/nodes/expand.hpp"
#include "mapping/import/nodes/joints.hpp"
#include "posing/open_loops.hpp"
#include "support/text.hpp"

namespace daekit::nodes {
namespace {

class ClosureBuilder {
 public:
  ClosureBuilder(LoadContext& context, const Expanded& expanded, Linkage& linkage, std::size_t earlier_links)
      : context_(context),
        expanded_(expanded),
        linkage_(linkage),
        earlier_links_(earlier_links),
        poses_(world_poses(linkage)) {}

  void run() {
    std::unordered_map<const JointSpec*, PathIndex::Question> questions;
    for (const PendingClosure& closure : expanded_.closures) {
      if (!questions.contains(closure.spec)) questions[closure.spec] = index_.ask(closure.spec->child_link);
    }
    for (std::uint32_t element = 0; element < expanded_.placed.size(); ++element) {
      const Placed& placed = expanded_.placed[element];
      if (placed.link) index_.offer(element, placed.part->name, placed.scope);
    }
    for (const PendingClosure& closure : expanded_.closures) {
      const JointSpec& spec = *closure.spec;
      const Placed& parent = expanded_.placed[closure.holder];
      const std::optional<Placed> child = find_child(spec, questions[&spec], closure.holder);
      if (!child) {
        context_.missing(codes::msim_unknown_link, place_in(*spec.place, "child_link"),
                         fmt::format("{} names no link", quote(spec.child_link)), "the closure is left out");
      } else if (child->link == parent.link) {
        context_.missing(codes::msim_self_closure, place_in(*spec.place, "child_link"),
                         fmt::format("{} is the link that holds this closure", quote(spec.child_link)),
                         "the closure is left out");
      } else {
        add(spec, closure.holder_from_closure, parent, *child);
      }
    }
  }

 private:
  std::optional<Placed> find_child(const JointSpec& spec, PathIndex::Question question,
                                   std::uint32_t holder) {
    if (const auto found = index_.find(question, holder, expanded_.tree)) return expanded_.placed[*found];
    if (earlier_links_ == 0) return std::nullopt;
    const auto [entry, fresh] = earlier_children_.try_emplace(question);
    if (fresh) entry->second = find_earlier(path_steps(spec.child_link));
    if (!entry->second) return std::nullopt;
    const Eigen::Matrix3d* identity = &expanded_.leftovers.front();
    return Placed{nullptr, identity, identity, nullptr, nullptr, entry->second};
  }

  /// The same search as among loaded links, from the link that is loaded onto.
  LinkId find_earlier(const std::vector<std::string>& steps) const {
    if (steps.empty()) return {};
    const LinkId exact = linkage_.find_link(fmt::format("/{}", fmt::join(steps, "/")));
    if (exact && exact.index < earlier_links_) return exact;

    std::unordered_map<std::uint32_t, std::size_t> heights;
    for (LinkId at = expanded_.placed.front().link; at; at = linkage_.carrier(at)) {
      heights.emplace(at.index, heights.size());
    }
    std::optional<std::pair<std::size_t, LinkId>> best;
    for (const LinkId link : linkage_.find_links(steps.back())) {
      const std::vector<std::string> own = path_steps(linkage_.path(link));
      const auto shared = static_cast<std::ptrdiff_t>(std::min(own.size(), steps.size()));
      if (link.index >= earlier_links_ || !std::equal(own.end() - shared, own.end(), steps.end() - shared))
        continue;
      LinkId at = link;
      while (at && !heights.contains(at.index)) at = linkage_.carrier(at);
      const std::pair rank(at ? heights[at.index] : heights.size(), link);
      if (!best || rank < *best) best = rank;
    }
    return best ? best->second : LinkId();
  }

  /// Moves the joint's two frames as the points of their links moved.
  void follow_distortion(const JointSpec& spec, Joint& joint, const Placed& parent, const Placed& child) {
    context_.warn(codes::msim_distorted_joint, *spec.place,
                  "this closure is under a shear or uneven scale; its frames move with their links");
    joint.mobility_to_parent.translation() = *parent.leftover * spec.joint.mobility_to_parent.translation();
    Pose frame = joint.child_to_mobility.inverse();
    frame.translation() = Eigen::Vector3d(*child.leftover * frame.translation());
    joint.child_to_mobility = frame.inverse();
  }

  /// False if a named subframe is missing.
  bool place_on_subframes(const JointSpec& spec, Joint& joint, const Placed& parent, const Placed& child) {
    const auto take = [&](const Placed& owner, std::string& name, std::string_view element, Pose& pose,
                          bool inverse) {
      if (name.empty()) return true;
      const Subframe* subframe =
          named_subframe(context_, linkage_, owner, name, place_in(*spec.place, element));
      if (!subframe) return false;
      name = subframe->name;
      pose = inverse ? subframe->pose.inverse() : subframe->pose;
      return true;
    };
    const bool on_child =
        take(child, joint.child_subframe, "child_to_mobility", joint.child_to_mobility, true);
    return take(parent, joint.parent_subframe, "mobility_to_parent", joint.mobility_to_parent, false) &&
           on_child;
  }

  void add(const JointSpec& spec, const Conversion& conversion, const Placed& parent, const Placed& child) {
    Joint joint = spec.joint;
    const std::optional<double> scale = uniform_scale(*parent.leftover * conversion.scale);
    scale_lengths(joint, scale.value_or(1));
    joint.mobility_to_parent.prerotate(conversion.turn);
    if (!scale) follow_distortion(spec, joint, parent, child);
    if (!place_on_subframes(spec, joint, parent, child)) return;

    const Pose& world_from_parent = poses_[parent.link];
    const Pose& world_from_child = poses_[child.link];
    const PoseError error = fit_values(joint, world_from_parent.inverse() * world_from_child);
    const double reach =
        std::max(world_from_parent.translation().norm(), world_from_child.translation().norm());
    if (exceeds_rounding(error, joint, reach)) {
      context_.warn(codes::open_loop, *spec.place,
                    fmt::format("the closure {} is open by {}", quote(spec.name), describe_error(error)));
    }
    prefer_values(context_, joint, spec.values, scale.value_or(1), *spec.place);
    check_limits(context_, joint, &Dof::value, *spec.place);
    linkage_.add_closure(spec.name, parent.link, child.link, std::move(joint));
  }

  LoadContext& context_;
  const Expanded& expanded_;
  Linkage& linkage_;
  std::size_t earlier_links_;
  Poses poses_;
  PathIndex index_;
  std::unordered_map<PathIndex::Question, LinkId> earlier_children_;
};

}  // namespace

void add_closures(LoadContext& context, const Expanded& expanded, Linkage& linkage,
                  std::size_t earlier_links) {
  if (!expanded.closures.empty()) ClosureBuilder(context, expanded, linkage, earlier_links).run();
}

}  // namespace daekit::nodes
