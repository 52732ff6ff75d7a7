// Which loops of a linkage overlap.
#pragma once

#include <algorithm>
#include <daekit/linkage/model.hpp>
#include <unordered_map>

#include "linkage/internal/disjoint_sets.hpp"

namespace daekit::linkage {

/// A closure, or a reach, which closes a loop through the world.
struct LoopEnds {
  JointId closure;        ///< Null for a reach.
  std::size_t index = 0;  ///< In `Linkage::closures()`, or in the request.
  LinkId parent;
  LinkId child;
};

/// Loops that overlap. What moves `head` carries them along and cannot open them.
struct LoopGroup {
  LinkId head;
  std::vector<LinkId> links;  ///< Those below `head` that the loops pass, each after its carrier.
  std::vector<LoopEnds> loops;
};

/// Finds which loops share an edge of the tree. A link stands for the edge to its carrier.
class LoopGrouper {
 public:
  /// The loops must lie below `top`, and all links with later ids than that too.
  explicit LoopGrouper(const Linkage& linkage, LinkId top = {})
      : linkage_(linkage),
        top_(top),
        depths_(slot({static_cast<std::uint32_t>(linkage.links().size())})),
        edges_(depths_.size()),
        heads_(depths_.size()) {
    for (const LinkId link : linkage.depth_first(top)) {
      if (link != top) depths_[slot(link)] = depths_[slot(linkage.carrier(link))] + 1;
    }
  }

  std::vector<LoopGroup> group(const std::vector<LoopEnds>& loops) {
    std::vector<LinkId> passed;
    std::vector<std::uint32_t> an_edge;
    an_edge.reserve(loops.size());
    for (const LoopEnds& loop : loops) an_edge.push_back(trace(loop, passed));

    std::vector<LoopGroup> groups;
    std::unordered_map<std::uint32_t, std::size_t> group_of;
    for (std::size_t k = 0; k < loops.size(); ++k) {
      const auto [found, is_new] = group_of.try_emplace(edges_.find(an_edge[k]), groups.size());
      if (is_new) groups.push_back({heads_[found->first].value(), {}, {}});
      groups[found->second].loops.push_back(loops[k]);
    }
    std::sort(passed.begin(), passed.end(), [&](LinkId a, LinkId b) {
      return std::pair(depths_[slot(a)], a.index) < std::pair(depths_[slot(b)], b.index);
    });
    for (const LinkId link : passed) groups[group_of.at(edges_.find(slot(link)))].links.push_back(link);
    for (const LinkId link : passed) {
      edges_.isolate(slot(link));
      heads_[slot(link)].reset();
    }
    return groups;
  }

 private:
  /// 0 for the top, also if that is the world.
  [[nodiscard]] std::uint32_t slot(LinkId link) const { return link.index - top_.index; }

  /// Climbs from both ends until they meet, leaping over each earlier group, and joins all that it touches.
  std::uint32_t trace(const LoopEnds& loop, std::vector<LinkId>& passed) {
    std::vector<std::uint32_t> touched;
    LinkId a = loop.parent;
    LinkId b = loop.child;
    while (a != b) {
      LinkId& deeper = depths_[slot(a)] > depths_[slot(b)] ? a : b;
      std::optional<LinkId>& head = heads_[touched.emplace_back(edges_.find(slot(deeper)))];
      if (!head) {
        head = linkage_.carrier(deeper);
        passed.push_back(deeper);
      }
      deeper = *head;
    }
    for (const std::uint32_t edge : touched) edges_.join(edge, touched.back());
    heads_[touched.back()] = a;
    return touched.back();
  }

  const Linkage& linkage_;
  LinkId top_;
  std::vector<std::uint32_t> depths_;
  DisjointSets edges_;
  std::vector<std::optional<LinkId>> heads_;  ///< By the representative edge of a group.
};

/// The groups of the closures from the place `first` on in `Linkage::closures()`. `top` is as for a
/// LoopGrouper.
[[nodiscard]] inline std::vector<LoopGroup> group_closures(const Linkage& linkage, LinkId top = {},
                                                           std::size_t first = 0) {
  std::vector<LoopEnds> loops;
  for (std::size_t k = first; k < linkage.closures().size(); ++k) {
    const JointId closure = linkage.closures()[k];
    loops.push_back({closure, k, linkage.parent(closure), linkage.child(closure)});
  }
  return loops.empty() ? std::vector<LoopGroup>() : LoopGrouper(linkage, top).group(loops);
}

}  // namespace daekit::linkage
