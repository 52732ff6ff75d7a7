#include "repair/conform/changes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <unordered_map>
#include <utility>

#include "repair/damage.hpp"
#include "support/text.hpp"
#include "xml/numbers.hpp"

namespace daekit::repair {
namespace {

/// Parts that describe or decorate. A fault in them changes no shape, pose or mass.
constexpr auto decorative_elements = std::to_array<std::string_view>(
    {"asset", "extra", "technique", "bind_material", "evaluate_scene", "instance_camera", "instance_light",
     "instance_force_field", "instance_physics_material", "physics_material", "library_animations",
     "library_animation_clips", "library_cameras", "library_effects", "library_force_fields",
     "library_images", "library_lights", "library_materials", "library_physics_materials"});

/// Attributes that label or repeat what the content says.
constexpr auto label_attributes =
    std::to_array<std::string_view>({"id", "sid", "name", "layer", "type", "count", "digits", "magnitude",
                                     "minInclusive", "maxInclusive", "material", "set", "base", "version"});

bool is_decorative(const xml::Element& element) {
  return std::find(decorative_elements.begin(), decorative_elements.end(), element.name()) !=
         decorative_elements.end();
}

bool is_frame_of_reference(std::string_view name) { return name == "unit" || name == "up_axis"; }

/// Whether the element is outside all decorative parts. The unit and axis of an `<asset>` are not decorative.
bool is_in_loaded_part(const xml::Element& element, bool frame_of_reference) {
  for (const xml::Element* at = &element; at; at = at->parent()) {
    if (is_decorative(*at) && !(frame_of_reference && at->is("asset"))) return false;
  }
  return true;
}

}  // namespace

bool loading_reads(const xml::Element& element, std::string_view attribute) {
  return std::find(label_attributes.begin(), label_attributes.end(), attribute) == label_attributes.end() &&
         is_in_loaded_part(element, is_frame_of_reference(element.name()));
}

bool loading_misses(const xml::Element& element, const schema::ElementRule* meant, Schema schema) {
  const std::string_view name = meant ? meant->name() : element.name();
  if (!is_in_loaded_part(element, is_frame_of_reference(name))) return false;
  if (meant)
    return std::find(decorative_elements.begin(), decorative_elements.end(), name) ==
           decorative_elements.end();
  static constexpr auto structural = std::to_array<std::string_view>({"node",
                                                                      "matrix",
                                                                      "translate",
                                                                      "rotate",
                                                                      "scale",
                                                                      "skew",
                                                                      "lookat",
                                                                      "instance_geometry",
                                                                      "instance_node",
                                                                      "instance_controller",
                                                                      "instance_visual_scene",
                                                                      "mesh",
                                                                      "source",
                                                                      "float_array",
                                                                      "accessor",
                                                                      "vertices",
                                                                      "input",
                                                                      "p",
                                                                      "ph",
                                                                      "vcount",
                                                                      "triangles",
                                                                      "polylist",
                                                                      "polygons",
                                                                      "trifans",
                                                                      "tristrips",
                                                                      "unit",
                                                                      "up_axis",
                                                                      "bind_shape_matrix",
                                                                      "joint",
                                                                      "instance_joint",
                                                                      "revolute",
                                                                      "prismatic",
                                                                      "axis",
                                                                      "limits",
                                                                      "min",
                                                                      "max",
                                                                      "link",
                                                                      "attachment_full",
                                                                      "attachment_start",
                                                                      "attachment_end",
                                                                      "rigid_body",
                                                                      "mass",
                                                                      "mass_frame",
                                                                      "inertia"});
  bool found = false;
  xml::walk(element, [&](const xml::Element& inner) {
    found = found || inner.full_name().uri == msim_namespace || inner.name().starts_with("msim_");
    return !found;
  });
  xml::walk(element, [&](const xml::Element& inner) {
    found = found || (inner.full_name().uri == schema::namespace_of(schema) &&
                      std::find(structural.begin(), structural.end(), inner.name()) != structural.end());
    return !found && !is_decorative(inner);
  });
  return found;
}

void Changes::warn(const schema::Finding& finding, std::string_view change) {
  if (is_made_up(*finding.place)) return;
  const bool is_answered = finding.hint.starts_with("Did you mean");
  reporter_.add(Severity::warning, *finding.code, *finding.place,
                fmt::format("{}; {}", finding.message, change),
                is_answered ? "Correct the file, or let `daekit fix` do so." : finding.hint);
}

void Changes::damage(const schema::Finding& finding, const xml::Element& holder) {
  if (is_made_up(*finding.place) || !damaged_.insert(&holder).second) return;
  record_damage(holder, *finding.code, finding.message, finding.place, finding.hint);
  tree_.damage.back().is_hidden = true;
}

xml::Element& Changes::make_up(xml::Element& parent, const schema::ElementRule& rule) {
  xml::Element& child = parent.add_child(rule.name());
  if (rule.type().content == schema::Content::unchecked) child.set_namespace(mathml_namespace, {});
  made_up_.insert(&child);
  return child;
}

xml::Element& Changes::add_record(xml::Element& origin, std::string_view kind) {
  return *records_.emplace_back(&origin, &aside_record(origin, kind)).second;
}

void Changes::set_aside(xml::Element& element) {
  xml::Element* origin = element.parent();
  records_.emplace_back(origin, &take_aside(element));
}

void Changes::set_aside_attribute(xml::Element& element, xml::Attribute attribute) {
  xml::Element& record = add_record(element, "attribute");
  record.set_attribute("name", attribute.name->local);
  if (!attribute.name->uri.empty()) record.set_attribute("namespace", attribute.name->uri);
  record.set_text(attribute.value);
  element.remove_attribute(attribute.name);
}

void Changes::set_aside_text(xml::Element& element) {
  const std::string text = schema::loose_text(element);
  if (!trim(text).empty()) add_record(element, "text").set_text(trim(text));
  element.set_text({});
  for (xml::Element& child : element.children()) child.set_tail({});
}

xml::Element& Changes::host_for(xml::Element& origin) const {
  std::vector<xml::Element*> path;
  for (xml::Element* at = &origin; at; at = at->parent()) path.push_back(at);
  xml::Element* host = tree_.root;
  const schema::ElementRule* rule =
      path.back() == host ? schema::global_element(schema_, host->name()) : nullptr;
  for (auto at = path.rbegin() + 1; rule && at != path.rend(); ++at) {
    rule = rule->type().child((*at)->name());
    if (rule && rule->type().ends_with_extras) host = *at;
  }
  return *host;
}

void Changes::finish() {
  const xml::Element* last_origin = nullptr;
  xml::Element* host = tree_.root;
  for (const auto& [origin, record] : records_) {
    if (std::exchange(last_origin, origin) != origin) host = &host_for(*origin);
    keep_record(*record, *host);
  }
  records_.clear();
}

}  // namespace daekit::repair
