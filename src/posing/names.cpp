#include "posing/names.hpp"

#include <type_traits>

#include "diagnostics/codes/solving.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

constexpr std::size_t names_offered = 8;

/// The first few of `items`, each as `label` gives it.
template <class Items, class Label>
std::string offer_names(const Items& items, Label label) {
  std::string list;
  std::size_t count = 0;
  for (const auto& item : items) {
    if (count == names_offered) return list + " and " + std::to_string(items.size() - count) + " more";
    list += (count++ == 0 ? "" : ", ") + label(item);
  }
  return list;
}

/// A path or a name as the linkage spells it, so that the file's own spelling finds it too.
std::string sanitise_typed_name(std::string_view text) {
  if (!text.starts_with('/')) return sanitise_name(text);
  std::string path;
  for (const std::string_view name : split(text.substr(1), '/')) path += '/' + sanitise_name(name);
  return path;
}

/// A path may lack its first slash. A name that several have means the one at the top level, if there is one.
template <class Item>
std::vector<Item> find_typed_name(const Linkage& linkage, std::string_view text) {
  const auto find = [&](std::string_view typed) {
    if constexpr (std::is_same_v<Item, LinkId>) {
      return linkage.find_links(sanitise_typed_name(typed));
    } else {
      return linkage.find_joints(sanitise_typed_name(typed));
    }
  };
  std::vector<Item> found = find(text);
  std::vector<Item> by_path = found.size() == 1 ? found : find('/' + std::string(text));
  return by_path.empty() ? found : by_path;
}

template <class Item>
std::string hint_for_unknown(const Linkage& linkage, IdRange<Item> all, std::string_view text,
                             const std::string& kind) {
  if (all.empty()) return "The linkage has no " + kind + "s.";
  const std::string wanted = ascii_lower(sanitise_name(text.substr(text.rfind('/') + 1)));
  std::vector<Item> similar;
  for (const Item item : all) {
    if (ascii_lower(linkage.name(item)).find(wanted) != std::string::npos) similar.push_back(item);
  }
  const auto path = [&](Item item) { return linkage.path(item); };
  if (!similar.empty()) return "Did you mean " + offer_names(similar, path) + "?";
  return "The " + kind + "s are " + offer_names(all, path) + ".";
}

template <class Item>
struct NamedPart {
  Item item;  ///< Null after an error.
  std::optional<std::string_view> part;
};

/// `NAME` or `NAME:PART`. A colon in a name that the file gives, such as `rig:knee`, is no separator.
template <class Item>
NamedPart<Item> resolve_named_part(const Linkage& linkage, IdRange<Item> all, std::string_view text,
                                   const std::string& kind, Reporter& reporter) {
  std::optional<std::string_view> part;
  std::vector<Item> found = find_typed_name<Item>(linkage, text);
  if (const std::size_t colon = text.rfind(':'); colon != std::string_view::npos) {
    std::vector<Item> owners = find_typed_name<Item>(linkage, text.substr(0, colon));
    if (found.empty() || !owners.empty()) {
      found = std::move(owners);
      part = text.substr(colon + 1);
      text = text.substr(0, colon);
    }
  }
  if (found.size() == 1) return {found.front(), part};
  if (found.empty()) {
    reporter.add(codes::unknown_name, Location{}, "there is no " + kind + " " + quote(text),
                 hint_for_unknown(linkage, all, text, kind));
  } else {
    reporter.add(codes::ambiguous_name, Location{},
                 std::to_string(found.size()) + " " + kind + "s are named " + quote(text),
                 "Give its path: " + offer_names(found, [&](Item item) { return linkage.path(item); }) + ".");
  }
  return {};
}

}  // namespace

std::string component_list(const Joint& joint) {
  return offer_names(components(joint.mobility.type()),
                     [](Component component) { return std::string(to_string(component)); });
}

std::string dof_label(const Linkage& linkage, DofId dof) {
  const auto all = components(linkage[dof.joint].mobility.type());
  return linkage.path(dof.joint) + (all.size() == 1 ? "" : ':' + std::string(to_string(all[dof.index])));
}

std::vector<DofId> resolve_dofs(const Linkage& linkage, std::string_view text, Reporter& reporter) {
  std::string spelt(text);
  const std::size_t dot = text.rfind('.');
  if (dot != std::string_view::npos && is_one_of(text.substr(dot + 1), "tx ty tz ex ey ez") &&
      find_typed_name<JointId>(linkage, text).empty())
    spelt[dot] = ':';
  const auto [joint, component] = resolve_named_part(linkage, linkage.joints(), spelt, "joint", reporter);
  if (!joint) return {};
  const auto all = components(linkage[joint].mobility.type());
  std::vector<DofId> dofs;
  for (std::uint32_t index = 0; index < all.size(); ++index) {
    if (!component || *component == to_string(all[index])) dofs.push_back({joint, index});
  }
  if (dofs.empty()) {
    reporter.add(
        codes::unknown_name, Location{},
        "joint " + quote(linkage.path(joint)) + " has no degree of freedom " + quote(component.value_or("")),
        "It has " + component_list(linkage[joint]) + ".");
  }
  return dofs;
}

const Clip* resolve_clip(const Scene& scene, std::string_view name, Reporter& reporter) {
  for (const Clip& clip : scene.clips) {
    if (name.empty() || clip.name == name) return &clip;
  }
  if (name.empty()) {
    reporter.add(codes::option_unused, Location{}, "nothing in the scene moves, so the time has no bearing",
                 "'daekit tree' lists the clips.");
  } else {
    const std::string names = offer_names(scene.clips, [](const Clip& clip) { return quote(clip.name); });
    reporter.add(codes::unknown_name, Location{}, "there is no clip " + quote(name),
                 names.empty() ? "The scene has no clips." : "The clips are " + names + ".");
  }
  return nullptr;
}

std::optional<Track> resolve_frame(const Linkage& linkage, std::string_view text, Reporter& reporter) {
  const auto [link, part] = resolve_named_part(linkage, linkage.links(), text, "link", reporter);
  if (!link) return std::nullopt;
  if (!part) return Track{link};
  if (const Subframe* subframe = linkage.find_subframe(link, sanitise_name(*part)))
    return Track{link, subframe->name};
  const std::string names =
      offer_names(linkage.subframes(link), [](const Subframe& frame) { return frame.name; });
  reporter.add(codes::unknown_name, Location{},
               "link " + quote(linkage.path(link)) + " has no subframe " + quote(*part),
               names.empty() ? "It has no subframes." : "It has " + names + ".");
  return std::nullopt;
}

std::string track_name(const Linkage& linkage, const Track& track) {
  return linkage.path(track.link) + (track.subframe.empty() ? "" : ":" + track.subframe);
}

}  // namespace daekit
