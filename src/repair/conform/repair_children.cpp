#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "diagnostics/codes/schema.hpp"
#include "repair/conform/repairs.hpp"
#include "support/text.hpp"
#include "xml/compare.hpp"
#include "xml/numbers.hpp"

namespace daekit::repair {
namespace {

/// A plan is made without the right to edit; whoever carries it out has that right.
xml::Element& editable(const xml::Element* element) { return *const_cast<xml::Element*>(element); }

bool holds_only_notes(const xml::Element& element) {
  for (const xml::Element& child : element.children()) {
    if (!child.is("asset") && !child.is("extra")) return false;
  }
  return true;
}

/// What to remove, rather than make up content for an element that has none: itself, or ancestors that hold
/// nothing else. Null if it is needed.
xml::Element* hollow_shell(xml::Element& element, Schema schema) {
  if (!holds_only_notes(element)) return nullptr;
  for (xml::Element* shell = &element; shell->parent() && is_mere_container(*shell);
       shell = shell->parent()) {
    if (is_dispensable(*shell, schema)) return shell;
    if (shell->previous() || shell->next()) break;
  }
  return nullptr;
}

/// Some exporters write one `<p>` for each face where one must hold them all.
void join_index_lists(xml::Element& element, Changes& changes) {
  xml::Element* first = element.child("p");
  if (!first || !(element.is("triangles") || element.is("polylist") || element.is("lines"))) return;
  std::string joined;
  for (xml::Element& list : element.children("p")) {
    if (&list == first || list.first_child() || &list.full_name() != &first->full_name()) continue;
    if (joined.empty()) {
      changes.warn({&codes::surplus_element, &list,
                    fmt::format("{} takes all its indices in one <p>", schema::tag(element.name())),
                    "Join the lists."},
                   "joined the lists");
      joined = xml::content_of(*first);
    }
    joined += ' ' + xml::content_of(list);
    list.detach();
  }
  if (joined.empty()) return;
  first->set_text(joined);
  xml::lift_numbers(*first);
}

/// Gives a profile's `<technique>` the `<extra>` that it needs here.
void wrap_techniques(xml::Element& element, const schema::Type& type, Changes& changes) {
  if (type.child("technique") || !type.child("extra")) return;
  for (xml::Element& technique : element.children("technique")) {
    if (!technique.find_attribute("profile")) continue;
    changes.warn(
        schema::unknown_child(element, type, {schema::Step::Kind::unknown, &technique}, changes.schema()),
        "put it in an <extra>");
    element.add_child("extra").insert(technique);
  }
}

/// Gives each instance that stands straight in a `<visual_scene>` the `<node>` that it needs.
void wrap_instances(xml::Element& element, const schema::Type& type, Changes& changes) {
  if (!element.is("visual_scene")) return;
  for (xml::Element& child : element.children()) {
    if (!is_one_of(child.name(),
                   "instance_node instance_geometry instance_controller instance_camera instance_light"))
      continue;
    changes.warn(
        schema::unknown_child(element, type, {schema::Step::Kind::unknown, &child}, changes.schema()),
        "put it in a <node>");
    xml::Element& node = element.add_child("node", &child);
    node.line = child.line;
    node.column = child.column;
    node.insert(child);
  }
}

bool is_blank(const xml::Element& element) {
  return !element.first_child() && !element.numbers() && element.attributes().empty() &&
         trim(element.text()).empty();
}

/// Returns whether loading may miss the child.
bool remove_child(xml::Element& parent, const schema::Type& type, const schema::Step& step,
                  Changes& changes) {
  xml::Element& child = editable(step.element);
  const bool surplus = step.kind == schema::Step::Kind::surplus;
  const schema::Finding finding = surplus ? schema::surplus_child(parent, step)
                                          : schema::unknown_child(parent, type, step, changes.schema());
  if (surplus &&
      (is_blank(child) || (step.sibling && xml::same_content(child, *step.sibling, xml::Ids::may_differ)))) {
    changes.warn(finding, "removed it");
    child.detach();
    return false;
  }
  const bool missed = loading_misses(child, step.rule, changes.schema());
  if (missed) changes.damage(finding, parent);
  changes.warn(finding, "moved it to an <extra>");
  changes.set_aside(child);
  return missed;
}

void report_kept_child(xml::Element& parent, const schema::Type& type, const schema::Step& step,
                       Changes& changes) {
  if (step.sibling) changes.warn(schema::misplaced_child(parent, step), "moved it");
  if (!step.misnamed) return;
  const Schema schema = changes.schema();
  changes.warn(schema::unknown_child(parent, type, step, schema),
               "read it as " + schema::tag(step.rule->name()));
  xml::Element& child = editable(step.element);
  const std::string_view uri = schema::namespace_of(*step.rule, schema);
  const std::string_view wrong_uri = child.full_name().uri;
  child.rename(step.rule->name());
  if (uri == wrong_uri) return;
  xml::walk(child, [&](xml::Element& inner) {
    if (inner.full_name().uri != wrong_uri) return false;
    inner.set_namespace(uri, uri == mathml_namespace ? "" : parent.full_name().prefix);
    return !inner.is("technique") || !inner.find_attribute("profile");
  });
}

void add_missing_child(xml::Element& parent, const schema::Step& step, const schema::Finding& finding,
                       Changes& changes) {
  const bool has_data = step.rule->smallest_size > 1 || step.rule->type().content == schema::Content::value;
  const xml::Element& child = changes.make_up(parent, *step.rule);
  if (has_data && loading_reads(child)) changes.damage(finding, parent);
  changes.warn(finding, "added a neutral " + schema::tag(step.rule->name()));
}

/// The kind of library that holds such elements, or null.
const schema::ElementRule* library_for(const xml::Element& element, const schema::Type& root, Schema schema) {
  if (element.is("asset") || element.is("extra")) return nullptr;
  for (const schema::ElementRule& rule : root.children()) {
    if (rule.name().starts_with("library_") && schema::rule_for(element, rule.type(), schema)) return &rule;
  }
  return nullptr;
}

}  // namespace

bool is_mere_container(const xml::Element& element) {
  if (schema::is_library(element) || element.is("extra") || element.is("animation") ||
      element.is("transparent"))
    return true;
  const auto attributes = element.attributes();
  return std::all_of(attributes.begin(), attributes.end(),
                     [](xml::Attribute a) { return a.name->local == "name"; });
}

bool is_dispensable(const xml::Element& child, Schema schema) {
  if (!child.parent()) return false;
  const schema::ElementRule* rule = schema::rule_of(child, schema);
  if (rule && rule->optional) return true;
  // A library, or a group of animations, needs only one of its kind.
  const auto is_twin = [&](const xml::Element* other) { return other && other->is(child.name()); };
  return (child.is("animation") || schema::is_library(*child.parent())) &&
         (is_twin(child.previous()) || is_twin(child.next()));
}

void rehome_strays(xml::Element& root, Changes& changes) {
  const Schema schema = changes.schema();
  const schema::Type& root_type = schema::global_element(schema, "COLLADA")->type();
  std::map<const schema::ElementRule*, xml::Element*> libraries;
  xml::Element* scene = root.child("scene");
  xml::Element* asset = root.child("asset");
  const auto rehome = [&](xml::Element& stray, const schema::Type& type, xml::Element& place) {
    if (type.child(stray.name())) return;
    const auto warn = [&](std::string_view home) {
      changes.warn(
          schema::unknown_child(*stray.parent(), type, {schema::Step::Kind::unknown, &stray}, schema),
          "moved it to " + schema::tag(home));
    };
    if (const schema::ElementRule* rule = library_for(stray, root_type, schema)) {
      warn(rule->name());
      xml::Element*& library = libraries[rule];
      if (!library) library = &root.add_child(rule->name(), &place);
      stray.detach();
      library->insert(stray);
    } else if (stray.is("unit") || stray.is("up_axis") ||
               (stray.is("instance_visual_scene") && &stray == &place)) {
      const bool is_note = !stray.is("instance_visual_scene");
      xml::Element*& home = is_note ? asset : scene;
      warn(is_note ? "asset" : "scene");
      if (!home) home = &root.add_child(is_note ? "asset" : "scene", is_note ? root.first_child() : &place);
      stray.detach();
      home->insert(stray);
    }
  };
  for (xml::Element& part : root.children()) {
    const schema::ElementRule* rule = schema::rule_for(part, root_type, schema);
    if (!rule) rehome(part, root_type, part);
    if (!rule || !schema::is_library(part) || schema::children_fit(part, rule->type(), schema)) continue;
    for (xml::Element& item : part.children()) {
      if (!item.is("unit") && !item.is("up_axis")) rehome(item, rule->type(), part);
    }
  }
}

bool conform_children(xml::Element& element, const schema::Type& type, Changes& changes) {
  const Schema schema = changes.schema();
  if (schema::children_fit(element, type, schema)) return true;
  join_index_lists(element, changes);
  wrap_techniques(element, type, changes);
  wrap_instances(element, type, changes);
  const std::vector<schema::Step> plan = schema::plan_children(element, type, schema);
  std::vector<schema::Finding> gaps;
  for (const schema::Step& step : plan) {
    if (step.kind == schema::Step::Kind::keep) report_kept_child(element, type, step, changes);
    if (step.kind == schema::Step::Kind::missing) gaps.push_back(schema::missing_child(element, step));
  }
  bool lost_data = false;
  for (const schema::Step& step : plan) {
    if (step.kind != schema::Step::Kind::unknown && step.kind != schema::Step::Kind::surplus) continue;
    lost_data |= remove_child(element, type, step, changes);
  }
  if (xml::Element* shell =
          gaps.empty() || changes.is_made_up(element) ? nullptr : hollow_shell(element, schema)) {
    if (lost_data) changes.damage(gaps.front(), *shell->parent());
    const std::string what = shell == &element ? "it" : "the " + schema::tag(shell->name()) + " around it";
    const bool has_notes =
        element.first_child() || (!schema::is_library(element) && !element.attributes().empty());
    changes.warn(gaps.front(), has_notes ? fmt::format("moved {} to an <extra>", what) : "removed " + what);
    if (has_notes) {
      changes.set_aside(*shell);
    } else {
      shell->detach();
    }
    return false;
  }
  auto gap = gaps.begin();
  for (const schema::Step& step : plan) {
    if (step.kind == schema::Step::Kind::missing) add_missing_child(element, step, *gap++, changes);
    if (step.kind != schema::Step::Kind::keep) continue;
    editable(step.element).detach();
    element.insert(editable(step.element));
  }
  return true;
}

}  // namespace daekit::repair
