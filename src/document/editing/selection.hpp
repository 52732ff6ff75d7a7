// What must go with an element into another document.
#pragma once

#include <unordered_set>

#include "semantics/mentions.hpp"

namespace daekit::editing {

[[nodiscard]] inline bool is_node_or_scene(const xml::Element& element) {
  return element.is("node") || element.is("visual_scene");
}

[[nodiscard]] inline bool is_library_item(const xml::Element& element) {
  return element.parent() && element.parent()->name().starts_with("library_") && !element.is("asset") &&
         !element.is("extra");
}

/// An element is taken whole, or as a *frame*: with its asset, transforms and extras, and only those other
/// children that are selected too. A bone is a frame, and so is an animation that also moves other things.
class Selection {
 public:
  /// `wanted` is a node, a visual scene or a child of a library, in a tree of the finder's index.
  Selection(const xml::Element& wanted, MentionFinder& finder);

  /// The nodes and visual scenes that hold the wanted node and the frames that it needs, as they are nested.
  [[nodiscard]] const std::vector<const xml::Element*>& placed() const { return placed_; }
  /// All else that no other selected element holds.
  [[nodiscard]] std::vector<const xml::Element*> items() const;

  [[nodiscard]] bool is_whole(const xml::Element& element) const { return whole_.contains(&element); }
  /// Whether an element above it is taken whole.
  [[nodiscard]] bool is_covered(const xml::Element& element) const;
  /// The children that go with a frame. For an animation, they include the keys that its channels borrow.
  [[nodiscard]] std::vector<const xml::Element*> children_of_frame(const xml::Element& frame) const;

 private:
  void take_whole(const xml::Element& element);
  void take_frame(const xml::Element& frame);
  void need(const xml::Element& element, const Mention& mention, const xml::Element* animation);
  void follow_mentions();
  void join_frames();
  void take_animations();
  [[nodiscard]] bool is_taken(const xml::Element& element) const;

  const xml::Element& wanted_;
  MentionFinder& finder_;
  std::unordered_set<const xml::Element*> whole_;
  std::unordered_set<const xml::Element*> frames_;
  std::vector<const xml::Element*> order_;  ///< Of both, as they were taken.
  std::vector<const xml::Element*> needed_nodes_;
  std::unordered_set<const xml::Element*> nested_;  ///< The placed nodes, and those below them that go along.
  std::vector<const xml::Element*> placed_;
  /// For each channel, sampler and source that is taken by itself, the animation that is to hold it.
  std::unordered_map<const xml::Element*, const xml::Element*> homes_;
  std::unordered_map<const xml::Element*, std::vector<const xml::Element*>>
      keys_;                                 ///< The same, by animation.
  std::vector<const xml::Element*> unread_;  ///< Whose mentions are still to be followed.
};

}  // namespace daekit::editing
