#include "recipe/linkage/tree.hpp"

#include <numeric>

#include "linkage/internal/disjoint_sets.hpp"

namespace daekit::recipe {
namespace {

/// Walks out from a link over the joints that are allowed. Gives the links in the order of reaching them.
std::vector<std::size_t> spread(const Sketch& sketch, const std::vector<bool>& is_allowed,
                                std::vector<Tree::Branch>& branches, std::size_t start = 0) {
  auto joints_of = sketch.joints_by_link();
  // Joints with values are those that people drive, so they are to be listed first.
  for (auto& joints : joints_of)
    std::stable_partition(joints.begin(), joints.end(),
                          [&](const auto& entry) { return !sketch.joints[entry.first].values.empty(); });
  branches.assign(sketch.links.size(), {});
  std::vector<std::size_t> order{start};
  for (std::size_t next = 0; next < order.size(); ++next) {
    const std::size_t link = order[next];
    for (const auto& [joint, end] : joints_of[link]) {
      const std::size_t other = sketch.joints[joint].ends[1 - end].link;
      if (!is_allowed[joint] || other == start || branches[other].depth != 0) continue;
      branches[other] = {joint, end, link, branches[link].depth + 1};
      order.push_back(other);
    }
  }
  return order;
}

}  // namespace

Tree::Tree(const Sketch& sketch) {
  const std::vector<SketchJoint>& joints = sketch.joints;
  spread(sketch, std::vector(joints.size(), true), branches);
  for (std::size_t link = 1; link < sketch.links.size(); ++link) {
    const SketchLink& loose = sketch.links[link];
    if (branches[link].depth == 0)
      (loose.group == 0 ? loose.source : sketch.groups[loose.group].use)
          .refuse("is not joined to the ground", codes::invalid_linkage,
                  "Links are joined where they have a point of the same name, and parts by a joint with "
                  "'between'.");
  }
  std::vector<bool> is_coupled(joints.size());
  for (std::size_t joint = 0; joint < joints.size(); ++joint) {
    for (const auto& [leader, factor] : joints[joint].follows) is_coupled[joint] = is_coupled[leader] = true;
  }
  const auto depth = [&](std::size_t joint) {
    return branches[joints[joint].ends[0].link].depth + branches[joints[joint].ends[1].link].depth;
  };
  // Only tree joints can be coupled, and a part must be a subtree.
  const auto rank = [&](std::size_t index) {
    const SketchJoint& joint = joints[index];
    const std::size_t group = sketch.links[joint.ends[0].link].group;
    const bool is_in_part = group != 0 && group == sketch.links[joint.ends[1].link].group;
    return std::tuple(!is_coupled[index], !is_in_part, joint.values.empty(), !joint.is_declared,
                      depth(index));
  };
  std::vector<std::size_t> ranked(joints.size());
  std::iota(ranked.begin(), ranked.end(), 0);
  std::stable_sort(ranked.begin(), ranked.end(),
                   [&](std::size_t a, std::size_t b) { return rank(a) < rank(b); });

  linkage::DisjointSets joined(sketch.links.size());
  std::vector<bool> is_in_tree(joints.size());
  for (const std::size_t joint : ranked) {
    const auto first = static_cast<std::uint32_t>(joints[joint].ends[0].link);
    const auto second = static_cast<std::uint32_t>(joints[joint].ends[1].link);
    is_in_tree[joint] = joined.find(first) != joined.find(second);
    joined.join(first, second);
    if (is_in_tree[joint]) continue;
    if (is_coupled[joint])
      joints[joint].source.refuse("is in a loop whose joints all follow or are followed");
    closures.push_back(joint);
  }
  std::stable_sort(closures.begin(), closures.end(),
                   [&](std::size_t a, std::size_t b) { return depth(a) < depth(b); });
  order = spread(sketch, is_in_tree, branches);
}

std::vector<std::size_t> Tree::loop_of(const Sketch& sketch, std::size_t closure) const {
  std::vector<bool> is_allowed(sketch.joints.size(), true);
  std::for_each(std::find(closures.begin(), closures.end(), closure), closures.end(),
                [&](std::size_t joint) { is_allowed[joint] = false; });
  const std::array<End, 2>& ends = sketch.joints[closure].ends;
  std::vector<Branch> ways;
  spread(sketch, is_allowed, ways, ends[1].link);
  std::vector<std::size_t> loop{ends[0].link};
  while (loop.back() != ends[1].link) loop.push_back(ways[loop.back()].parent);
  std::rotate(loop.begin(), std::min_element(loop.begin(), loop.end()), loop.end());
  return loop;
}

}  // namespace daekit::recipe
