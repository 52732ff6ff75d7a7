#include <fmt/core.h>

#include "schema/spelling.hpp"
#include "semantics/references.hpp"
#include "support/text.hpp"
#include "versions/rules.hpp"

namespace daekit::versions {
namespace {

using Renames = std::unordered_map<std::string_view, std::string_view>;

/// The paths that led to a parameter through its technique, and those that lead to it now.
using MovedPaths = std::unordered_map<std::string, std::string>;

void rename_uses(Element& scope, const Renames& renames) {
  if (renames.empty()) return;
  xml::for_each_element(scope, [&](Element& element) {
    for (const std::string_view name : {"ref", "param", "texture", "sampler", "source"}) {
      const auto renamed = renames.find(trim(element.attribute(name)));
      if (renamed != renames.end()) element.set_attribute(name, renamed->second);
    }
    const auto renamed = element.is("param") ? renames.find(trim(element.text())) : renames.end();
    if (renamed != renames.end()) element.set_text(renamed->second);
  });
}

void note_move(const Element& technique, std::string_view old, std::string_view sid, MovedPaths& moved) {
  const std::string_view effect = trim(technique.parent()->parent()->attribute("id"));
  const std::string path = fmt::format("{}/{}", effect, sid);
  moved[fmt::format("{}/{}/{}", effect, technique.attribute("sid"), old)] = path;
  if (const auto id = technique.find_attribute("id")) moved[fmt::format("{}/{}", *id, old)] = path;
}

void hoist_profile(Element& profile, MovedPaths& moved, Upgrade& upgrade) {
  Element* const first_technique = profile.child("technique");
  Element* first_parameter = profile.child("newparam");
  repair::NamePool sids(profile.tree());
  for (const Element& child : profile.children()) sids.take(trim(child.attribute("sid")));
  for (Element& technique : profile.children("technique")) {
    Renames renames;
    for (Element& child : technique.children()) {
      const bool setting = child.is("setparam");
      if (!setting && !is_one_of(child.name(), {"newparam", "code", "include"})) continue;
      const std::string_view old = trim(child.attribute(setting ? "ref" : "sid"));
      if (setting) {
        if (child.find_attribute("program") || !schema::is_name(old) ||
            old.find('.') != std::string_view::npos) {
          upgrade.retire(child, "a technique's <setparam> for one program or for a part of a value");
          continue;
        }
        // A technique's own value becomes a parameter that only this technique uses.
        sids.take(old);
        child.rename("newparam");
        child.remove_attribute("ref");
      }
      if (!old.empty()) {
        const std::string_view sid = sids.take(old) ? old : sids.fresh(old);
        if (sid != old) renames[old] = sid;
        child.set_attribute("sid", sid);
        note_move(technique, old, sid, moved);
      }
      profile.insert(child, child.is("newparam") || !first_parameter ? first_technique : first_parameter);
      if (!first_parameter && child.is("newparam")) first_parameter = &child;
    }
    rename_uses(technique, renames);
  }
}

/// `float1` and `float1x1` are `float`, and `float1x3` is `float3`; likewise for the other scalars.
std::string plain_type(std::string_view type) {
  const std::size_t digit = type.find('1');
  if (digit == std::string_view::npos ||
      !is_one_of(type.substr(0, digit), {"bool", "int", "half", "fixed", "float"})) {
    return std::string(type);
  }
  const std::string_view columns = type.substr(digit).starts_with("1x") ? type.substr(digit + 2) : "";
  return std::string(type.substr(0, digit)).append(columns == "1" ? "" : columns);
}

/// Why 1.5 cannot hold this part of a value; empty if it can.
std::string_view obstacle(const Element& element) {
  if (element.is("connect_param")) return "<connect_param> in an effect";
  if (element.is("array") && !element.first_child()) return "an <array> without values";
  if (element.is("usertype") && element.first_child() && !element.first_child()->is("setparam")) {
    return "a <usertype> whose members have no names";
  }
  return {};
}

void upgrade_value(Element& element, bool gles) {
  if (const std::string type = gles ? std::string(element.name()) : plain_type(element.name());
      type != element.name()) {
    element.rename(type);
  } else if (element.is("usertype")) {
    rename_attribute(element, "name", "typename");
  } else if (element.is("array") && !element.find_attribute("length")) {
    std::size_t length = 0;
    for (const Element* item = element.first_child(); item; item = item->next()) ++length;
    element.set_attribute("length", std::to_string(length));
  }
}

}  // namespace

void hoist_parameters(const std::vector<Element*>& effects, Upgrade& upgrade) {
  MovedPaths moved;
  for (Element* effect : effects) {
    for (Element& profile : effect->children()) {
      if (is_profile(profile)) hoist_profile(profile, moved, upgrade);
    }
  }
  if (moved.empty()) return;
  for (const Reference& reference : find_references(upgrade.root())) {
    if (reference.form != Form::sidref) continue;
    const std::string_view value = reference.value();
    const std::size_t selector = std::min(value.find_first_of(".(", value.rfind('/')), value.size());
    for (const std::size_t end : {value.size(), selector}) {
      const auto path = moved.find(std::string(value.substr(0, end)));
      if (path == moved.end()) continue;
      if (!reference.attribute.empty()) upgrade.keep_original(*reference.holder);
      reference.set(path->second + std::string(value.substr(end)));
      break;
    }
  }
}

void upgrade_values(Element& scope, Upgrade& upgrade) {
  std::vector<std::pair<Element*, std::string_view>> refused;
  bool gles = false;
  xml::walk(scope, [&](Element& holder) {
    if (is_profile(holder)) gles = holder.is("profile_GLES");
    if (!is_one_of(holder.name(), {"newparam", "setparam", "bind_uniform"}))
      return !xml::has_open_content(holder);
    std::string_view why;
    xml::for_each_element(holder, [&](const Element& part) { why = why.empty() ? obstacle(part) : why; });
    if (why.empty()) {
      xml::for_each_element(holder, [&](Element& part) { upgrade_value(part, gles); });
    } else {
      refused.emplace_back(&holder, why);
    }
    return false;
  });
  for (const auto& [holder, why] : refused) upgrade.retire(*holder, std::string(why));
}

void downgrade_values(Element& scope) {
  xml::for_each_element(scope, [](Element& element) {
    if (element.is("usertype")) rename_attribute(element, "typename", "name");
    if (element.is("array")) drop_default(element, "resizable", "false");
  });
}

}  // namespace daekit::versions
