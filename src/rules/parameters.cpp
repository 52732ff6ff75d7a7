#include "rules/parameters.hpp"

#include "rules/checks.hpp"
#include "rules/declarations.hpp"
#include "rules/references.hpp"

namespace daekit::rules {
namespace {

constexpr Names kinematics_owners =
    "instance_kinematics_scene kinematics_scene articulated_system kinematics_model formula animation_clip";

const Element* find_parameter_in(Inspection& inspection, const Element& owner, std::string_view name) {
  const Element* parameter = find_declared(inspection, owner, "newparam", name);
  if (!parameter) parameter = find_declared(inspection, owner, "bind", name);
  return parameter ? parameter : inspection.index().find_sid(owner, name);
}

std::string_view parameter_name(const Element& param) {
  return trim(param.find_attribute("ref").value_or(param.text()));
}

/// The next link of a chain; `&link` itself at the end.
const Element* next_link(Inspection& inspection, const Element& link) {
  if (link.is("SIDREF")) return resolve_sidref(inspection, link, link.text()).element;
  if (link.is("param") || link.is("connect_param"))
    return find_parameter(inspection, link, parameter_name(link));
  return link.is("newparam") || link.is("bind") || link.is("setparam") ? link.first_child() : &link;
}

/// Whether a `<setparam>` anywhere may give the parameter another value.
bool is_overridden(Inspection& inspection, const Element& link) {
  struct SetNames : std::unordered_set<std::string_view> {};
  if (!link.is("newparam")) return false;
  const Element& root = inspection.index().root();
  const auto collect = [&] {
    SetNames names;
    xml::walk(root, [&](const Element& element) {
      const auto ref = element.is("setparam") ? trim(element.attribute("ref")) : "";
      if (!ref.empty()) names.insert(ref.substr(ref.rfind('/') + 1));
      return !element.is("library_geometries") && !xml::has_open_content(element);
    });
    return names;
  };
  return inspection.remember<SetNames>(root, collect).contains(trim(link.attribute("sid")));
}

/// Whether the scope of a name includes an instance that does not resolve, which is the one cause.
bool has_broken_scope(Inspection& inspection, const Element& owner) {
  struct Scope {
    bool is_broken = false;
  };
  const auto search = [&] {
    Scope scope;
    xml::for_each_element(owner, [&](const Element& element) {
      if (element.name().starts_with("instance_") && !resolve_instance(inspection, element))
        scope.is_broken = true;
    });
    return scope;
  };
  return inspection.remember<Scope>(owner, search).is_broken;
}

void check_parameter_name(Inspection& inspection, const Element& from, std::string_view name,
                          Severity severity = Severity::error) {
  if (find_parameter(inspection, from, name)) return;
  if (name.find('/') != std::string_view::npos) {
    check_sidref(inspection, from, name, {}, severity);
  } else if (!has_broken_scope(inspection, owner_of(from))) {
    inspection.add(severity, codes::unresolved_parameter, from,
                   fmt::format("{} names {}, which is no parameter in scope", tag(from), quote(name)));
  }
}

}  // namespace

const Element* find_parameter(Inspection& inspection, const Element& from, std::string_view name) {
  if (name.empty()) return nullptr;
  if (name.find('/') != std::string_view::npos) return resolve_sidref(inspection, from, name).element;
  if (const Element* near = find_enclosing_parameter(inspection, from, name)) return near;
  const Element& owner = owner_of(from);
  const Element* scene =
      owner.is("instance_kinematics_scene") ? resolve_instance(inspection, owner) : nullptr;
  const Element* found = scene ? find_parameter_in(inspection, *scene, name) : nullptr;
  if (!found) found = find_parameter_in(inspection, owner, name);
  return found ? found : inspection.index().find_id(name, from);
}

const Element* final_value(Inspection& inspection, const Element& holder) {
  struct End {
    const Element* value = nullptr;
    bool is_known = false;
  };
  auto& ends = inspection.state<std::unordered_map<const Element*, End>>();
  std::vector<End*> chain;
  const Element* at = holder.first_child();
  while (at) {
    const auto [entry, is_new] = ends.try_emplace(at);
    if (!is_new) {
      if (!entry->second.is_known)
        inspection.report(codes::instance_cycle, *at, "{} is defined by itself", label(*at));
      at = entry->second.value;
      break;
    }
    chain.push_back(&entry->second);
    const Element* next = is_overridden(inspection, *at) ? nullptr : next_link(inspection, *at);
    if (next == at) break;
    at = next;
  }
  for (End* end : chain) *end = {at, true};
  return at;
}

std::optional<double> final_number(Inspection& inspection, const Element& holder) {
  const Element* value = holder.first_child() ? final_value(inspection, holder) : &holder;
  if (!value) return std::nullopt;
  return inspection.remember<std::optional<double>>(*value,
                                                    [&] { return parse_number<double>(value->text()); });
}

// <param> (reference): the name of a parameter, in its text or its ref. Elsewhere it belongs to an effect.
void check_param(Inspection& inspection, const Element& param) {
  if (param.parent()->is("accessor")) return;
  if (is_one_of(owner_of(param).name(), kinematics_owners)) {
    check_parameter_name(inspection, param, parameter_name(param));
  } else {
    check_effect_param(inspection, param);
  }
}

void check_sidref_value(Inspection& inspection, const Element& sidref) {
  check_sidref_list(inspection, sidref);
  if (sidref.parent()->is("newparam")) (void)final_value(inspection, *sidref.parent());
}

// <setparam>: ref is a parameter of what its parent instances.
void check_setparam(Inspection& inspection, const Element& setparam) {
  const auto name = trim(setparam.attribute("ref"));
  if (name.empty() || !is_one_of(owner_of(setparam).name(), kinematics_owners)) return;
  const Element* target = resolve_instance(inspection, *setparam.parent());
  if (target && find_parameter_in(inspection, *target, name)) return;
  check_parameter_name(inspection, setparam, name, Severity::warning);
}

// <formula>: a <csymbol> with the encoding COLLADA names a parameter, a joint or another formula.
void check_math(Inspection& inspection, const Element& math) {
  xml::walk(math, [&](const Element& element) {
    if (element.is("csymbol") && trim(element.attribute("encoding")) == "COLLADA") {
      const auto name = trim(element.text());
      check_parameter_name(inspection, element, name.substr(name.starts_with('#') ? 1 : 0));
    }
    return true;
  });
}

}  // namespace daekit::rules
