#include <daekit/formats/reports.hpp>
#include <daekit/linkage/solve.hpp>
#include <daekit/linkage/summary.hpp>
#include <ostream>

#include "diagnostics/json_writer.hpp"
#include "formats/common/shaders_json.hpp"
#include "formats/common/wording.hpp"
#include "formats/tree/physics_json.hpp"
#include "formats/tree/scene_json.hpp"
#include "scene/nodes.hpp"
#include "support/string_stream.hpp"

namespace daekit {
namespace {

constexpr int tree_format_version = 1;
constexpr auto json_lines = JsonWriter::Layout::lines;

template <class IdType>
void write_path(JsonWriter& json, std::string_view key, const Linkage& linkage, IdType id) {
  if (id) {
    json.field(key, linkage.path(id));
  } else {
    json.key(key).null();
  }
}

void write_flags(JsonWriter& json, const Flags& flags) {
  json.key("flags").array();
  for (const std::string_view name : flag_names(flags)) json.value(name);
  json.end();
}

void write_each_dof(JsonWriter& json, std::string_view key, const Mobility& mobility, double Dof::*member) {
  json.key(key).array();
  for (const Dof& dof : mobility) json.value(dof.*member);
  json.end();
}

void write_summary(JsonWriter& json, const Linkage& linkage, const Poses& poses) {
  const Summary summary = summarise(linkage, poses);
  json.key("summary").object().field("links", summary.links).field("joints", summary.joints);
  json.field("closures", summary.closures)
      .field("dof", summary.dof)
      .field("freedoms", count_freedoms(linkage));
  json.field("widgets", summary.widgets).field("shapes", summary.shapes).field("mass", summary.mass);
  json.field("triangles", summary.triangles).field("area", summary.area).key("bounds");
  if (summary.bounds.isEmpty()) {
    json.null();
  } else {
    json.array().value(coefficients(summary.bounds.min())).value(coefficients(summary.bounds.max())).end();
  }
  json.end();
}

/// The shaders that the widgets have named so far, each once.
struct ShaderList {
  std::size_t place_of(const Shaders& shaders) {
    const auto [entry, is_new] = places.try_emplace(&shaders, items.size());
    if (is_new) items.push_back(&shaders);
    return entry->second;
  }

  std::vector<const Shaders*> items;
  std::map<const Shaders*, std::size_t> places;
};

void write_widget_members(JsonWriter& json, const Widget& widget, ShaderList& shaders) {
  json.field("name", widget.name).field("triangles", count_triangles(*widget.mesh));
  json.field("normals", !widget.mesh->normals.empty()).key("materials").array();
  for (const auto& material : widget.materials) {
    json.object().field("name", material->name).field("diffuse", coefficients(material->diffuse));
    json.field("opacity", material->opacity);
    if (material->shaders) json.field("shaders", shaders.place_of(*material->shaders));
    json.end();
  }
  json.end();
}

void write_link(JsonWriter& json, const Scene& scene, const Poses& poses, LinkId link, ShaderList& shaders) {
  const Linkage& linkage = scene.linkage;
  json.object().field("path", linkage.path(link)).field("name", linkage.name(link));
  write_path(json, "parent_joint", linkage, linkage.parent_joint(link));
  json.field("pose", pose_numbers(poses[link]));
  if (const auto& properties = linkage[link].mass_properties) {
    json.field("mass", properties->mass.value_or(unset)).field("com", coefficients(properties->com));
  } else {
    json.key("mass").null().key("com").null();
  }
  write_flags(json, linkage[link].flags);
  json.key("subframes").array();
  for (const Subframe& subframe : linkage.subframes(link)) {
    json.object().field("name", subframe.name).key("type");
    subframe.type ? json.value(*subframe.type) : json.null();
    json.field("pose", pose_numbers(subframe.pose)).end();
  }
  json.end().key("widgets").array();
  for (std::size_t k = 0; k < linkage.widgets(link).size(); ++k) {
    write_widget_members(json.object(), linkage.widgets(link)[k], shaders);
    if (!scene.nodes.empty()) write_shape_members(json, linkage, scene.nodes[link.index].shapes[k]);
    json.end();
  }
  write_body_members(json.end(), linkage, link);
  json.end();
}

/// `efforts` are the joint's own, or none.
void write_joint(JsonWriter& json, const Linkage& linkage, const Poses& poses, JointId id,
                 std::span<const double> efforts) {
  const Joint& joint = linkage[id];
  json.object().field("path", linkage.path(id)).field("name", linkage.name(id));
  json.field("kind", linkage.is_closure(id) ? "closure" : "tree")
      .field("type", to_string(joint.mobility.type()));
  write_path(json, "parent", linkage, linkage.parent(id));
  write_path(json, "child", linkage, linkage.child(id));
  json.field("inverted", joint.inverted);
  write_each_dof(json, "q", joint.mobility, &Dof::value);
  json.key("limits").array();
  for (const Dof& dof : joint.mobility) json.array().value(dof.lower).value(dof.upper).end();
  json.end();
  write_each_dof(json, "target", joint.mobility, &Dof::target);
  write_each_dof(json, "posture", joint.mobility, &Dof::posture);
  write_each_dof(json, "lock", joint.mobility, &Dof::lock);
  write_each_dof(json, "effort_limit", joint.mobility, &Dof::effort_limit);
  write_each_dof(json, "velocity_limit", joint.mobility, &Dof::velocity_limit);
  if (!efforts.empty()) json.field("effort", efforts);
  json.key("formula").array();
  for (std::uint32_t index = 0; index < joint.mobility.size(); ++index) {
    const Expression* formula = linkage.coupling({id, index});
    formula != nullptr ? json.value(formula_text(linkage, *formula)) : json.null();
  }
  json.end();
  write_flags(json, joint.flags);
  json.key("soft_goal").object().field("priority", joint.soft_goal_priority);
  json.field("weight", joint.soft_goal_weight).end().key("stiffness");
  if (joint.springs == Springs::none) {
    json.null();
  } else {
    write_each_dof(json.object(), "values", joint.mobility, &Dof::stiffness);
    write_each_dof(json, "rest", joint.mobility, &Dof::rest);
    json.field("enabled", joint.springs == Springs::enabled).end();
  }
  const PoseError error = joint_error(linkage, poses, id);
  json.key("error")
      .object()
      .field("translation", error.translation)
      .field("rotation", error.rotation)
      .end()
      .end();
}

}  // namespace

std::string render_json(const Scene& scene, std::span<const Diagnostic> diagnostics,
                        const Measurements& measured) {
  check_scene(scene);
  StringStream out;
  const Linkage& linkage = scene.linkage;
  const Poses poses = world_poses(linkage);
  JsonWriter json(out);
  json.object(json_lines).field("format_version", tree_format_version).field("meter", linkage.meter);
  json.field("up_axis", to_string(linkage.up_axis)).field("diagnostics", diagnostics);
  write_summary(json, linkage, poses);
  write_residuals(json, measured);
  write_physics_members(json, linkage, measured);
  json.key("linkages").array(json_lines);
  for (const SublinkageId id : linkage.sublinkages()) {
    json.object().field("path", linkage.path(id)).field("disposition", to_string(linkage[id].disposition));
    json.field("ground", linkage.path(linkage.ground(id))).end();
  }
  json.end().key("links").array(json_lines);
  ShaderList shaders;
  for (const LinkId link : linkage.links()) write_link(json, scene, poses, link, shaders);
  json.end().key("joints").array(json_lines);
  const std::vector<std::size_t> offsets = value_offsets(linkage);
  for (const JointId joint : linkage.joints())
    write_joint(json, linkage, poses, joint, efforts_of(measured, offsets, joint));
  write_scene_members(json.end(), scene);
  json.key("shaders").array(json_lines);
  for (const Shaders* item : shaders.items) write_shaders(json, *item);
  json.end().end();
  out << '\n';
  return std::move(out).str();
}

std::string render_json_failure(std::span<const Diagnostic> diagnostics, const Measurements& measured) {
  StringStream out;
  JsonWriter json(out);
  json.object(json_lines).field("format_version", tree_format_version).field("diagnostics", diagnostics);
  write_residuals(json, measured);
  json.end();
  out << '\n';
  return std::move(out).str();
}

}  // namespace daekit
