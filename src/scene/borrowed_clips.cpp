#include "scene/borrowed_clips.hpp"

#include <algorithm>
#include <daekit/linkage/poses.hpp>
#include <set>

#include "linkage/internal/source_element.hpp"
#include "scene/axes.hpp"
#include "scene/baked_clips.hpp"
#include "scene/curves.hpp"
#include "scene/joint_motion.hpp"
#include "scene/nodes.hpp"

namespace daekit {
namespace {

std::array<std::string_view, 3> words_for(const Linkage& linkage, LinkId link) {
  const SourceElementPtr& source = linkage[link].source_element;
  if (!source) return {"", "", linkage.name(link)};
  return {source->id, source->sid, source->name.empty() ? linkage.name(link) : source->name};
}

/// The metres in one unit of a node.
double metres_in(const Scene& scene, LinkId link) {
  const double scale = std::cbrt(std::abs(link_from_node(scene, link).determinant()));
  return scene.linkage.meter * (std::isnormal(scale) ? scale : 1);
}

/// Puts the steps and the clips of a motion on a copy of the character.
class Rehearsal {
 public:
  Rehearsal(const Scene& character, const Scene& motion)
      : scene(character),
        finder_(character),
        motion_(motion),
        poses_(world_poses(character.linkage)),
        motion_poses_(world_poses(motion.linkage)) {
    scene.clips.clear();
    for (const LinkId link : scene.linkage.links()) {
      for (std::size_t index = 0; index < scene.nodes[link.index].shapes.size(); ++index) {
        if (!scene.nodes[link.index].shapes[index].weights.empty()) morphs_.emplace_back(link, index);
      }
    }
    for (const Clip& clip : motion.clips) {
      for (const auto& [link, channels] : channels_by_link(clip, Animated::transform)) moving_.insert(link);
    }
  }

  Scene scene;

  /// False if the channel finds nothing to set.
  bool add(const Channel& channel, Clip& clip) {
    const LinkId link = finder_.find(motion_.linkage, channel.link);
    if (channel.what == Animated::weights) return add_weights(channel, link, clip);
    if (!link) return false;
    const auto [entry, is_new] = players_.try_emplace(link, Player{channel.link});
    if (is_new) entry->second.first_step = take_steps(link, channel.link);
    if (entry->second.source != channel.link) return false;
    clip.channels.push_back(
        {link, channel.what, entry->second.first_step + channel.item, channel.member, channel.curve});
    return true;
  }

 private:
  struct Player {
    LinkId source;
    std::size_t first_step = 0;
  };

  [[nodiscard]] bool is_carried_by_motion(LinkId source) const {
    for (LinkId at = motion_.linkage.carrier(source); at; at = motion_.linkage.carrier(at)) {
      if (moving_.contains(at)) return true;
    }
    return false;
  }

  /// Returns the place of the first. Where the files differ in unit or up axis, matrices make up for it.
  std::size_t take_steps(LinkId link, LinkId source) {
    const Scene& character = finder_.character;
    const Linkage& own = character.linkage;
    const Linkage& other = motion_.linkage;
    const bool stands_in = own[link].source_element == other[source].source_element;
    Eigen::Affine3d before = Eigen::Affine3d::Identity();
    Eigen::Affine3d after = Eigen::Affine3d::Identity();
    if (!stands_in && own.meter != other.meter) {
      before.scale(metres_in(motion_, other.carrier(source)) / metres_in(character, own.carrier(link)));
      after.scale(metres_in(character, link) / metres_in(motion_, source));
    }
    if (!stands_in && own.up_axis != other.up_axis && !is_carried_by_motion(source)) {
      before.linear() *= poses_[own.carrier(link)].linear().transpose() *
                         turn_between(own.up_axis, other.up_axis) *
                         motion_poses_[other.carrier(source)].linear();
    }
    scene.nodes[link.index].transforms = framed(before, motion_.nodes[source.index].transforms, after);
    return is_needless(before) ? 0 : 1;
  }

  [[nodiscard]] const std::vector<MorphTarget>& targets_of(const Channel& channel) const {
    return *motion_.nodes[channel.link.index].shapes[channel.item].targets;
  }

  static bool are_named_alike(const std::vector<MorphTarget>& these, const std::vector<MorphTarget>& those) {
    return std::ranges::equal(these, those, {}, &MorphTarget::name, &MorphTarget::name);
  }

  /// A channel on the same shape of the matching link, or else on the only shape whose targets have the same
  /// names.
  [[nodiscard]] std::optional<Channel> on_own_morph(Channel channel, LinkId link) const {
    const std::vector<MorphTarget>& given = targets_of(channel);
    channel.link = link;
    if (link && channel.item < scene.nodes[link.index].shapes.size() &&
        !scene.nodes[link.index].shapes[channel.item].weights.empty())
      return channel;
    std::size_t found = 0;
    for (const auto& [other, index] : morphs_) {
      if (!are_named_alike(*scene.nodes[other.index].shapes[index].targets, given)) continue;
      channel.link = other;
      channel.item = index;
      ++found;
    }
    return found == 1 ? std::optional(channel) : std::nullopt;
  }

  /// Targets are matched by name. Where no name matches, shapes with as many targets are matched in order.
  bool add_weights(const Channel& channel, LinkId link, Clip& clip) const {
    const std::optional<Channel> moved = on_own_morph(channel, link);
    if (!moved) return false;
    const std::vector<MorphTarget>& given = targets_of(channel);
    const std::vector<MorphTarget>& own = *scene.nodes[moved->link.index].shapes[moved->item].targets;
    const auto place_of = [&](const MorphTarget& target) {
      return static_cast<std::size_t>(std::ranges::find(own, target.name, &MorphTarget::name) - own.begin());
    };
    const bool is_in_order =
        own.size() == given.size() &&
        (are_named_alike(own, given) || std::ranges::none_of(given, [&](const MorphTarget& target) {
           return place_of(target) < own.size();
         }));
    if (is_in_order) clip.channels.push_back(*moved);
    bool is_whole = true;
    for (std::size_t column = 0; !is_in_order && column < channel.curve->width; ++column) {
      const std::size_t place = place_of(given[channel.member.value_or(column)]);
      if (place < own.size())
        clip.channels.push_back(
            {moved->link, channel.what, moved->item, place, column_of(*channel.curve, column)});
      is_whole = is_whole && place < own.size();
    }
    return is_whole;
  }

  NodeFinder finder_;
  const Scene& motion_;
  Poses poses_;
  Poses motion_poses_;
  std::vector<std::pair<LinkId, std::size_t>> morphs_;  ///< The character's shapes that morph.
  std::set<LinkId> moving_;                             ///< Of the motion.
  std::map<LinkId, Player> players_;                    ///< By the character's link.
};

}  // namespace

NodeFinder::NodeFinder(const Scene& scene) : character(scene) {
  for (const LinkId link : scene.linkage.links()) {
    for (std::size_t kind = 0; const std::string_view word : words_for(scene.linkage, link)) {
      const auto [entry, is_new] = by_word_[kind++].try_emplace(sanitise_name(word), link);
      if (!is_new || word.empty()) entry->second = {};
    }
  }
}

LinkId NodeFinder::find_among(std::size_t kind, std::string_view word) const {
  const auto found = by_word_[kind].find(sanitise_name(word));
  return word.empty() || found == by_word_[kind].end() ? LinkId() : found->second;
}

LinkId NodeFinder::find(std::string_view word) const {
  LinkId found;
  for (std::size_t kind = 0; !found && kind < by_word_.size(); ++kind) found = find_among(kind, word);
  return found;
}

LinkId NodeFinder::find(const Linkage& other, LinkId link) const {
  const std::array<std::string_view, 3> words = words_for(other, link);
  LinkId found;
  for (std::size_t kind = 0; !found && kind < words.size(); ++kind) found = find_among(kind, words[kind]);
  for (std::size_t kind = 0; !found && kind < words.size(); ++kind) found = find(words[kind]);
  return found;
}

std::optional<BorrowedClips> borrow_clips(Scene& character, const Scene& motion) {
  std::optional<Scene> baked = with_moving_nodes(character);
  if (!baked || !bake_clips(*baked)) return std::nullopt;
  Rehearsal stage(*baked, motion);
  BorrowedClips borrowed;
  for (std::size_t index = 0; index < motion.clips.size(); ++index) {
    const Clip& given = motion.clips[index];
    Clip clip{given.name, given.start, given.end};
    for (const Channel& channel : given.channels) {
      if (!stage.add(channel, clip)) borrowed.unmatched.emplace_back(index, channel);
    }
    if (!clip.channels.empty()) stage.scene.clips.push_back(std::move(clip));
  }
  if (stage.scene.clips.empty()) return borrowed;
  if (!bake_clips(stage.scene)) return std::nullopt;
  borrowed.clips = std::move(stage.scene.clips);
  for (const Clip& clip : borrowed.clips) {
    for (const auto& [link, channels] : channels_by_link(clip, Animated::transform)) {
      std::vector<TransformStep>& steps = baked->nodes[link.index].transforms;
      if (steps.empty()) steps = {matrix_step(stored_transform(*baked, link))};
    }
  }
  character = std::move(*baked);
  return borrowed;
}

}  // namespace daekit
