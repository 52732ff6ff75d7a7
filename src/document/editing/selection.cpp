#include "document/editing/selection.hpp"

namespace daekit::editing {
namespace {

using xml::Element;

bool is_part_of_frame(const Element& child) {
  if (child.is("extra")) return !has_parent(child, "visual_scene");
  return child.is("asset") || is_one_of(child.name(), transform_kinds);
}

/// The nearest element at or above `start` for which `wanted` holds; null if there is none.
template <class Predicate>
const Element* nearest(const Element& start, Predicate wanted) {
  const Element* at = &start;
  while (at && !wanted(*at)) at = at->parent();
  return at;
}

}  // namespace

Selection::Selection(const Element& wanted, MentionFinder& finder) : wanted_(wanted), finder_(finder) {
  if (is_node_or_scene(wanted)) needed_nodes_.push_back(&wanted);
  take_whole(wanted);
  follow_mentions();
  if (wanted.is("animation") || wanted.is("animation_clip")) return;
  take_animations();
  follow_mentions();
}

bool Selection::is_covered(const Element& element) const {
  return element.parent() && nearest(*element.parent(), [&](const Element& at) { return is_whole(at); });
}

bool Selection::is_taken(const Element& element) const {
  if (is_whole(element) || is_covered(element)) return true;
  const Element* part =
      nearest(element, [](const Element& at) { return at.parent() && is_node_or_scene(*at.parent()); });
  if (is_node_or_scene(element)) return nested_.contains(&element);
  return part && is_part_of_frame(*part) && nested_.contains(part->parent());
}

void Selection::take_whole(const Element& element) {
  if (is_covered(element) || !whole_.insert(&element).second) return;
  if (!frames_.contains(&element)) order_.push_back(&element);
  unread_.push_back(&element);
}

void Selection::take_frame(const Element& frame) {
  if (is_whole(frame) || !frames_.insert(&frame).second) return;
  order_.push_back(&frame);
  for (const Element& child : frame.children()) {
    if (is_part_of_frame(child) && is_node_or_scene(frame)) unread_.push_back(&child);
  }
}

/// `animation` is the one that is to hold the mention, if it is a frame.
void Selection::need(const Element& element, const Mention& mention, const Element* animation) {
  if (const Element* node = nearest(element, is_node_or_scene)) {
    const Element& holder = *mention.reference.holder;
    if (holder.is("instance_node") || holder.is("msim_skip")) {
      if (&element == mention.target) return take_whole(*node);
    }
    needed_nodes_.push_back(node);
    return;
  }
  const Element* keys = nearest(element, [](const Element& at) {
    return has_parent(at, "animation") && (at.is("sampler") || at.is("source"));
  });
  if (keys && animation) {
    if (homes_.try_emplace(keys, animation).second) keys_[animation].push_back(keys);
    take_whole(*keys);
  } else if (const Element* item = nearest(element, is_library_item)) {
    take_whole(*item);
  }
}

void Selection::follow_mentions() {
  for (std::size_t next = 0; next < unread_.size(); join_frames()) {
    for (; next < unread_.size(); ++next) {
      const Element& part = *unread_[next];
      const auto home = homes_.find(&part);
      const Element* animation = home == homes_.end() ? nullptr : home->second;
      for (const Mention& mention : finder_.within(part)) {
        if (mention.named) need(*mention.named, mention, animation);
        if (mention.target && mention.target != mention.named) need(*mention.target, mention, animation);
      }
    }
  }
  unread_.clear();
}

/// The needed nodes keep their places relative to each other, so all between them and their nearest common
/// ancestor is taken too.
void Selection::join_frames() {
  std::vector<const Element*> nodes;
  std::unordered_map<const Element*, std::size_t> below;  // How many of `nodes` each element is or holds.
  std::unordered_set<const Element*> seen;
  for (const Element* node : needed_nodes_) {
    const bool goes_anyway = node != &wanted_ && (is_whole(*node) || is_covered(*node));
    if (goes_anyway || !seen.insert(node).second) continue;
    nodes.push_back(node);
    for (const Element* at = node; at; at = at->parent()) ++below[at];
  }
  nested_.clear();
  placed_.clear();
  for (const Element* node : nodes) {
    for (const Element* at = node; nested_.insert(at).second; at = at->parent()) {
      take_frame(*at);
      if (below[at] < nodes.size() && is_node_or_scene(*at->parent())) continue;
      placed_.push_back(at);
      break;
    }
  }
}

void Selection::take_animations() {
  const Element& root = *wanted_.tree().root;
  for (const Element& library : root.children("library_animations")) {
    for (const Mention& mention : finder_.within(library)) {
      const Element& channel = *mention.reference.holder;
      if (!channel.is("channel") || mention.reference.attribute != "target" || !mention.named ||
          !is_taken(*mention.named) || (mention.target && !is_taken(*mention.target)) || is_covered(channel))
        continue;
      homes_.emplace(&channel, channel.parent());
      keys_[channel.parent()].push_back(&channel);
      take_whole(channel);
      for (const Element* at = channel.parent(); at->is("animation"); at = at->parent()) take_frame(*at);
    }
  }
  for (const Element& library : root.children("library_animation_clips")) {
    for (const Mention& mention : finder_.within(library)) {
      const Element& instance = *mention.reference.holder;
      if (!instance.is("instance_animation") || !frames_.contains(mention.target)) continue;
      take_frame(*instance.parent());
      whole_.insert(&instance);
    }
  }
}

std::vector<const Element*> Selection::items() const {
  std::vector<const Element*> found;
  for (const Element* element : order_) {
    const bool stands_alone = is_node_or_scene(*element) ? is_whole(*element) && !nested_.contains(element)
                                                         : is_library_item(*element);
    if (stands_alone && !is_covered(*element)) found.push_back(element);
  }
  return found;
}

std::vector<const Element*> Selection::children_of_frame(const Element& frame) const {
  std::vector<const Element*> children;
  for (const Element& child : frame.children()) {
    const bool is_selected = child.is("node")
                                 ? nested_.contains(&child)
                                 : frames_.contains(&child) || (is_whole(child) && !homes_.contains(&child));
    if (is_selected || is_part_of_frame(child)) children.push_back(&child);
  }
  if (const auto keys = keys_.find(&frame); keys != keys_.end()) {
    for (const Element* part : keys->second) {
      if (!is_covered(*part)) children.push_back(part);
    }
  }
  return children;
}

}  // namespace daekit::editing
