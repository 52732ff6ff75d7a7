#include "semantics/link_paths.hpp"

#include <functional>
#include <optional>
#include <span>
#include <unordered_map>

#include "schema/spelling.hpp"
#include "semantics/elements.hpp"
#include "support/numbers.hpp"

namespace daekit {
namespace {

constexpr std::string_view joint_suffix = "_joint";

bool is_msim_technique(const xml::Element& element) {
  return element.is("technique") && element.attribute("profile") == "MSim";
}

std::vector<LinkPath> link_paths(xml::Element& root) {
  std::vector<LinkPath> paths;
  for (xml::Element* technique : collect(root, is_msim_technique)) {
    xml::walk(*technique, [&](xml::Element& element) {
      if (element.is("child_link")) paths.push_back({&element, trim(element.text())});
      if (element.is("term") && element.find_attribute("joint"))
        paths.push_back({&element, trim(element.attribute("joint"))});
      return true;
    });
  }
  return paths;
}

/// The MSim extra that says what a node or a visual scene becomes; null if it has none.
const xml::Element* role_of(const xml::Element& owner) {
  for (const xml::Element& extra : owner.children("extra")) {
    for (const xml::Element& technique : extra.children()) {
      for (const std::string_view name : {"msim_link", "msim_closure", "msim_user_subframe", "msim_skip"}) {
        if (is_msim_technique(technique) && technique.child(name)) return technique.child(name);
      }
    }
  }
  return nullptr;
}

std::string_view attribute_in(const xml::Element* role, std::string_view child, std::string_view attribute) {
  return role && role->child(child) ? role->child(child)->attribute(attribute) : "";
}

/// That of the link or closure that the element becomes.
std::string link_name(const xml::Element& owner) {
  const xml::Element* role = role_of(owner);
  std::string_view name = role ? role->attribute("name") : "";
  for (const std::string_view attribute : {"name", "id", "sid"}) {
    if (name.empty()) name = owner.attribute(attribute);
  }
  if (name.empty()) name = role && role->is("msim_closure") ? "closure" : "link";
  return schema::legal_name(name);
}

std::string joint_name(const xml::Element& owner) {
  const std::string_view given = attribute_in(role_of(owner), "parent_joint", "name");
  return given.empty() ? link_name(owner).append(joint_suffix) : schema::legal_name(given);
}

/// Whether the last of `scopes` are the sublinkages around `start`, as far as both are known.
bool is_in_scopes(const xml::Element* start, std::span<const std::string> scopes) {
  for (const xml::Element* at = start; at && !scopes.empty(); at = at->parent()) {
    const xml::Element* role = role_of(*at);
    if (!role || !role->child("ground_link")) continue;
    const std::string_view given = attribute_in(role, "ground_link", "sublinkage_name");
    if (scopes.back() != (given.empty() ? link_name(*at) : schema::legal_name(given))) return false;
    scopes = scopes.first(scopes.size() - 1);
  }
  return true;
}

/// Also true where an instance or a skip may bring one.
bool may_have_subframe(const xml::Element& link, std::string_view name) {
  if (link.name().starts_with("library_") || link.child("instance_node")) return true;
  for (const xml::Element& node : link.children("node")) {
    const xml::Element* role = role_of(node);
    if (role && (role->is("msim_skip") ||
                 (role->is("msim_user_subframe") && link_name(node) == schema::legal_name(name))))
      return true;
  }
  return false;
}

std::vector<std::string> names_in(std::string_view path) {
  std::vector<std::string> names;
  for (const std::string_view name : split(path, '/')) {
    if (!name.empty()) names.push_back(schema::legal_name(name));
  }
  return names;
}

/// The elements that become links and joints, by their names.
class PathTargets {
 public:
  explicit PathTargets(const xml::Element& root) {
    xml::for_each_element(root, [&](const xml::Element& element) {
      if (!element.is("node") && !element.is("visual_scene")) return;
      const xml::Element* role = role_of(element);
      if (role && role->is("msim_closure")) {
        joints_.emplace(link_name(element), &element);
      } else if (!role || role->is("msim_link")) {
        links_.emplace(link_name(element), &element);
        joints_.emplace(joint_name(element), &element);
      }
    });
  }

  /// Whether the path fits an element, and one that passes `test` if that is given.
  [[nodiscard]] bool any_fits(const LinkPath& found,
                              const std::function<bool(const xml::Element&)>& test = {}) const {
    const std::vector<std::string> names = names_in(found.path);
    if (names.empty()) return false;
    const std::span scopes = std::span(names).first(names.size() - 1);
    const bool is_joint = found.holder->is("term");
    const auto [first, last] = (is_joint ? joints_ : links_).equal_range(names.back());
    return std::any_of(first, last, [&](const auto& named) {
      const xml::Element& element = *named.second;
      return (is_in_scopes(&element, scopes) || (is_joint && is_in_scopes(element.parent(), scopes))) &&
             (!test || test(element));
    });
  }

 private:
  std::unordered_multimap<std::string, const xml::Element*> links_;
  std::unordered_multimap<std::string, const xml::Element*> joints_;
};

}  // namespace

bool is_in_msim_extra(const xml::Element& element) {
  const xml::Element* at = element.parent();
  while (at && !is_msim_technique(*at)) at = at->parent();
  return at != nullptr;
}

std::unordered_set<std::string> names_in_link_paths(xml::Element& root) {
  std::unordered_set<std::string> names;
  for (const LinkPath& found : link_paths(root)) {
    for (const std::string& name : names_in(found.path)) {
      names.insert(name);
      if (name.ends_with(joint_suffix)) names.insert(name.substr(0, name.size() - joint_suffix.size()));
    }
  }
  return names;
}

std::vector<LinkPath> dead_link_paths(xml::Element& root) {
  std::vector<LinkPath> paths = link_paths(root);
  if (paths.empty()) return paths;
  const PathTargets targets(root);
  std::erase_if(
      paths, [&](const LinkPath& found) { return targets.any_fits(found) || names_in(found.path).empty(); });
  return paths;
}

std::vector<LinkPath> dead_subframe_names(xml::Element& root) {
  std::optional<PathTargets> targets;
  const auto lacks = [&](const xml::Element& owner, xml::Element& placement, std::string_view name) {
    if (placement.is("mobility_to_parent")) return !may_have_subframe(*owner.parent(), name);
    xml::Element* child = placement.parent()->child("child_link");
    if (!child) return !may_have_subframe(owner, name);
    if (!targets) targets.emplace(root);
    // A path that fits nothing is among the dead paths.
    const LinkPath path{child, trim(child->text())};
    return targets->any_fits(path) &&
           !targets->any_fits(path, [&](const xml::Element& link) { return may_have_subframe(link, name); });
  };
  std::vector<LinkPath> dead;
  for (xml::Element* technique : collect(root, is_msim_technique)) {
    const xml::Element& owner = *technique->parent()->parent();
    xml::walk(*technique, [&](xml::Element& element) {
      if (!element.is("mobility_to_parent") && !element.is("child_to_mobility")) return true;
      const std::string_view name = trim(element.text());
      std::vector<double> numbers;
      const bool is_pose = parse_numbers(name, numbers) && numbers.size() == 6;
      if (owner.is("node") && !is_pose && lacks(owner, element, name)) dead.push_back({&element, name});
      return false;
    });
  }
  return dead;
}

}  // namespace daekit
