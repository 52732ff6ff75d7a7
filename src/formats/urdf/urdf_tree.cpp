#include "formats/urdf/urdf_tree.hpp"

#include <fmt/format.h>

#include <unordered_map>

#include "diagnostics/codes/formats.hpp"
#include "formats/urdf/urdf_values.hpp"

namespace daekit {
namespace {

class UrdfTreeBuilder {
 public:
  UrdfTreeBuilder(const xml::Element& robot, Reporter& reporter)
      : robot_(robot), reporter_(reporter), links_(urdf_children(robot, "link")), nodes_(links_.size()) {}

  std::vector<UrdfBranch> build() && {
    if (links_.empty()) reporter_.add(codes::invalid_urdf, robot_, "the robot has no link");
    const std::vector<const xml::Element*> joints = urdf_children(robot_, "joint");
    link_indices_ = index_by_name(links_);
    index_by_name(joints);
    for (const xml::Element* joint : joints) attach(*joint);
    add_roots();
    add_rings();
    return std::move(branches_);
  }

 private:
  using Indices = std::unordered_map<std::string_view, std::size_t>;
  struct Node {
    const xml::Element* joint = nullptr;  ///< The first that names it as its child.
    std::optional<std::size_t> parent;
    std::vector<std::size_t> children;
    bool is_added = false;
    bool is_climbed = false;
  };

  Indices index_by_name(const std::vector<const xml::Element*>& elements) {
    Indices found;
    for (std::size_t at = 0; at < elements.size(); ++at) {
      const xml::Element& element = *elements[at];
      const std::string_view name = element.attribute("name");
      if (name.empty()) {
        refuse(element, fmt::format("the <{}> has no name", element.name()));
      } else if (!found.emplace(name, at).second) {
        refuse(element, fmt::format("there is already a {} named {}", element.name(), quote(name)));
      }
    }
    return found;
  }

  void refuse(const xml::Element& place, std::string message, std::string hint = {}) {
    is_broken_ = true;
    reporter_.add(codes::invalid_urdf, place, std::move(message), std::move(hint));
  }

  std::optional<std::size_t> end_of(const xml::Element& joint, std::string_view end) {
    const xml::Element* element = urdf_child(joint, end);
    const std::string_view name = element ? element->attribute("link") : "";
    if (const auto found = link_indices_.find(name); found != link_indices_.end()) return found->second;
    if (name.empty()) {
      refuse(joint, fmt::format("{} has no <{} link=\"...\">", urdf_label(joint), end));
    } else {
      refuse(*element,
             fmt::format("the {} of {} is {}, which is no link", end, urdf_label(joint), quote(name)));
    }
    return std::nullopt;
  }

  void attach(const xml::Element& joint) {
    const std::optional<std::size_t> parent = end_of(joint, "parent");
    const std::optional<std::size_t> child = end_of(joint, "child");
    if (!child) return;
    Node& node = nodes_[*child];
    if (node.joint)
      return refuse(
          joint, fmt::format("{} gives {} a second parent", urdf_label(joint), urdf_label(*links_[*child])),
          "URDF holds a tree. Cut the loop at a joint, and shut it with --close LINK_A=LINK_B.");
    node.joint = &joint;
    node.parent = parent;
    if (parent) nodes_[*parent].children.push_back(*child);
  }

  /// A faulty name or joint leaves links without a parent, which is then no fault of its own.
  void add_roots() {
    for (std::size_t at = 0; at < links_.size(); ++at) {
      if (nodes_[at].parent) continue;
      if (!branches_.empty() && !is_broken_)
        reporter_.add(codes::invalid_urdf, *links_[at],
                      fmt::format("the links {} and {} both have no parent",
                                  quote(branches_.front().link->attribute("name")),
                                  quote(links_[at]->attribute("name"))));
      add_subtree(at);
    }
  }

  [[nodiscard]] std::size_t parent_of(std::size_t link) const { return nodes_[link].parent.value_or(link); }

  /// What no root reaches is in a ring, or hangs from one.
  void add_rings() {
    for (std::size_t start = 0; start < links_.size(); ++start) {
      if (nodes_[start].is_added) continue;
      std::size_t at = start;
      while (!std::exchange(nodes_[at].is_climbed, true)) at = parent_of(at);
      const xml::Element* last = nodes_[at].joint;
      for (std::size_t other = parent_of(at); other != at; other = parent_of(other)) {
        const xml::Element* joint = nodes_[other].joint;
        if (std::pair(joint->line, joint->column) > std::pair(last->line, last->column)) last = joint;
      }
      refuse(*last, urdf_label(*last) + " closes a ring of joints, which hangs from no root");
      add_subtree(at);
    }
  }

  void add_subtree(std::size_t root) {
    std::vector<std::pair<std::size_t, std::size_t>> waiting{{root, 0}};  // A link, and its parent's branch.
    while (!waiting.empty()) {
      const auto [at, parent] = waiting.back();
      waiting.pop_back();
      Node& node = nodes_[at];
      if (std::exchange(node.is_added, true)) continue;
      for (std::size_t k = node.children.size(); k > 0; --k)
        waiting.emplace_back(node.children[k - 1], branches_.size());
      branches_.push_back({links_[at], at == root ? nullptr : node.joint, parent});
    }
  }

  const xml::Element& robot_;
  Reporter& reporter_;
  std::vector<const xml::Element*> links_;
  std::vector<Node> nodes_;  ///< One for each of `links_`.
  Indices link_indices_;
  std::vector<UrdfBranch> branches_;
  bool is_broken_ = false;
};

}  // namespace

std::vector<UrdfBranch> urdf_tree(const xml::Element& robot, Reporter& reporter) {
  return UrdfTreeBuilder(robot, reporter).build();
}

}  // namespace daekit
