#include "lods/description.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <daekit/lods/lods.hpp>
#include "contact/overlap.hpp"
#include "formats/common/wording.hpp"
#include "linkage/internal/shape_sizes.hpp"
#include "scene/extent.hpp"
#include "support/string_stream.hpp"
#include "support/text.hpp"

namespace daekit {
namespace lods {
namespace {

/// In the order of JointType.
constexpr std::array<const char*, 11> joint_interfaces{
    "hingejoint",       "sliderjoint",     "cylindricaljoint", "ballsocketjoint",
    "planarjoint",      "cartesian2joint", "cartesian3joint",  "pinsliderjoint",
    "pointsliderjoint", "pointplanejoint", "generaljoint"};

Json triple(const Eigen::Vector3d& vector) { return {vector.x() + 0.0, vector.y() + 0.0, vector.z() + 0.0}; }

/// Sets `pos` and `ori`, each with a prefix.
void add_pose(Json& to, const std::string& prefix, const Pose& pose) {
  const std::array<double, 7> numbers = pose_numbers(pose);
  to[prefix + "pos"] = triple(pose.translation());
  to[prefix + "ori"] = {numbers[3], numbers[4], numbers[5], numbers[6]};
}

void add_if_finite(Json& to, const char* key, double value) {
  if (std::isfinite(value)) to[key] = value;
}

Json describe_joint(const Linkage& linkage, JointId id) {
  const Joint& joint = linkage[id];
  const bool is_welded = is_weld(linkage, id);
  const JointType type = joint.mobility.type();
  Json made{{"@type", is_welded ? "fixedjoint" : joint_interfaces.at(static_cast<std::size_t>(type))},
            {"label", linkage.path(id)}};
  const Pose in_child = joint.child_to_mobility.inverse();
  add_pose(made, "local", in_child);
  add_pose(made, "linklocal", is_welded ? child_to_parent(joint) * in_child : joint.mobility_to_parent);
  if (linkage.is_closure(id)) made["closure"] = true;
  if (joint.inverted && !is_welded) made["inverted"] = true;
  if (joint.mobility.size() > 1) return made;
  made["localaxis"] = triple(in_child.linear().col(2) * (joint.inverted ? -1 : 1));
  add_if_finite(made, "lowstop", joint.mobility[0].lower);
  add_if_finite(made, "highstop", joint.mobility[0].upper);
  add_if_finite(made, type == JointType::revolute ? "torque" : "force", joint.mobility[0].effort_limit);
  return made;
}

void add_articulation(const Linkage& linkage, std::span<const DofId> dofs, Json& interfaces) {
  for (std::size_t place = 0; place < dofs.size(); ++place) {
    const DofId id = dofs[place];
    interfaces["articulation"]["values"].push_back(linkage[id].value);
    if (!has_tweaker(linkage, id)) continue;
    Json tweaker{{"path", {values_path[0], values_path[1], place}}};
    add_if_finite(tweaker, "min", linkage[id].lower);
    add_if_finite(tweaker, "max", linkage[id].upper);
    interfaces["root"]["interactions"].push_back(
        {{"label", dof_name(linkage, id, linkage.path(id.joint))}, {"propref", std::move(tweaker)}});
  }
}

/// Whether it is a number, or a list of numbers, that the vocabulary's `float(32)` holds.
bool is_single_precision(const Json& numbers) {
  return !numbers.is_null() && std::all_of(numbers.begin(), numbers.end(), [](const Json& number) {
    return std::abs(number.get<double>()) <= std::numeric_limits<float>::max();
  });
}

Json describe_materials(std::span<const Widget> widgets) {
  std::optional<Json> agreed;
  for (const Widget& widget : widgets) {
    for (const auto& material : widget.materials) {
      Json own = Json::object();
      if (!material->diffuse_texture) own["diffuse"] = triple(material->diffuse.head<3>());
      if (!material->emission_texture) own["emission"] = triple(material->emission.head<3>());
      if (!material->opacity_texture) own["opacity"] = material->opacity;
      if (!agreed) agreed = own;
      for (const char* key : {"diffuse", "emission", "opacity"}) {
        if ((*agreed)[key] != own[key] || !is_single_precision(own[key])) agreed->erase(key);
      }
    }
  }
  return agreed.value_or(Json::object());
}

}  // namespace

bool has_tweaker(const Linkage& linkage, DofId id) {
  const Dof& dof = linkage[id];
  return !linkage.is_closure(id.joint) && linkage.coupling(id) == nullptr && dof.lower != dof.upper &&
         (!is_set(dof.lock) || linkage[id.joint].mobility.size() == 1);
}

std::vector<DofId> articulation_of(const Linkage& linkage, LinkId link, std::span<const JointId> closures) {
  std::vector<DofId> dofs;
  const auto add = [&](JointId joint) {
    if (!joint || is_weld(linkage, joint)) return;
    for (DofId dof{joint}; dof.index < linkage[joint].mobility.size(); ++dof.index) dofs.push_back(dof);
  };
  add(linkage.parent_joint(link));
  std::for_each(closures.begin(), closures.end(), add);
  return dofs;
}

const Eigen::AlignedBox3d& Describer::box_of(const std::shared_ptr<const Mesh>& mesh) {
  const auto [entry, is_new] = boxes_.try_emplace(mesh);
  if (is_new) entry->second = bounds_of(*mesh);
  return entry->second;
}

/// The link's only shape, or else the box around its shapes, or around its meshes. A mere mass is a point.
void Describer::add_proxy(const Linkage& linkage, LinkId link, Json& interfaces) {
  const std::span<const CollisionShape> shapes = linkage.shapes(link);
  const Pose frame = shapes.size() == 1 ? shapes[0].link_from_shape : Pose::Identity();
  Eigen::AlignedBox3d box;
  const auto enclose = [&](const Eigen::AlignedBox3d& part, const Eigen::Affine3d& link_from_part) {
    if (!part.isEmpty() && part.sizes().allFinite())
      box.extend(part.transformed(frame.inverse() * link_from_part));
  };
  for (const CollisionShape& shape : shapes) {
    if (shape.kind != ShapeKind::plane)
      enclose(has_mesh(shape.kind) ? box_of(shape.mesh) : box_around(shape), shape.link_from_shape);
  }
  for (const Widget& widget : shapes.empty() ? linkage.widgets(link) : std::span<const Widget>())
    enclose(box_of(widget.mesh), widget.link_from_mesh);
  const std::optional<MassProperties>& mass = linkage[link].mass_properties;
  if (box.isEmpty() && !mass) return;
  const bool is_sphere = box.isEmpty() || (shapes.size() == 1 && shapes[0].kind == ShapeKind::sphere);
  Json& proxy = interfaces[is_sphere ? "physicssphere" : "physicsbox"];
  proxy[is_sphere ? "radius" : "extents"] =
      is_sphere ? Json(box.isEmpty() ? 0.0 : shapes[0].radius) : triple(box.sizes());
  add_pose(proxy, "local",
           box.isEmpty() && mass ? Pose(Eigen::Translation3d(mass->com))
                                 : frame * Eigen::Translation3d(box.center()));
  proxy["weight"] = mass ? mass->mass.value_or(0) : 0.0;
  if (mass) proxy["localcom"] = triple(mass->com);
  if (!mass || !mass->inertia) return;
  for (const auto& row : mass->inertia->rowwise()) proxy["inertia"].push_back(triple(row));
}

Objects Describer::describe(const Subject& subject) {
  std::erase_if(boxes_, [](const auto& entry) { return entry.first.use_count() == 1; });
  const Linkage& linkage = subject.linkage;
  const Poses poses = world_poses(linkage);
  std::vector<std::vector<JointId>> closures(linkage.links().size());
  for (const JointId closure : linkage.closures()) closures[linkage.child(closure).index].push_back(closure);
  Objects objects;
  objects[0]["root"]["label"] = "/";
  add_pose(objects[0]["root"], "", Pose::Identity());
  for (const LinkId link : linkage.links()) {
    Json& interfaces = objects[subject.id_of(link)];
    Json& root = interfaces["root"];
    add_pose(root, "", poses[link]);
    root["label"] = linkage.path(link);
    root["parent"] = subject.id_of(linkage.carrier(link));
    if (!linkage.widgets(link).empty()) {
      interfaces["display"]["mesh"] = subject.mesh_uri(link);
      interfaces["displaymaterial"] = describe_materials(linkage.widgets(link));
    }
    Json& physics = interfaces["physics"];
    const Vector6d velocity = subject.velocity ? subject.velocity(link) : Vector6d::Zero();
    physics["lvel"] = triple(velocity.head<3>());
    physics["avel"] = triple(velocity.tail<3>());
    const auto add_link = [&](JointId joint) {
      physics["link"].push_back(
          {{"object", subject.id_of(linkage.parent(joint))}, {"joint", describe_joint(linkage, joint)}});
    };
    if (linkage.parent_joint(link)) add_link(linkage.parent_joint(link));
    std::for_each(closures[link.index].begin(), closures[link.index].end(), add_link);
    add_proxy(linkage, link, interfaces);
    add_articulation(linkage, articulation_of(linkage, link, closures[link.index]), interfaces);
  }
  return objects;
}

std::string mesh_uri(std::string_view file, std::string_view path) {
  return percent_encode(file) + '#' + percent_encode(path);
}

void write_object(JsonWriter& json, ObjectId id, const Json& interfaces) {
  write_value(json.object().field("oid", id).key("interfaces"), interfaces);
  json.end();
}

void write_object_list(JsonWriter& json, double meter, UpAxis up_axis, const Objects& objects) {
  json.field("meter", meter).field("up_axis", to_string(up_axis));
  json.key("objects").array(JsonWriter::Layout::lines);
  for (const auto& [id, interfaces] : objects) write_object(json, id, interfaces);
  json.end();
}

}  // namespace lods

std::string render_lods(const Linkage& linkage, std::string_view file) {
  StringStream out;
  const lods::Objects objects =
      lods::Describer().describe({linkage, [](LinkId link) { return link.index + 1U; },
                                  [&](LinkId link) { return lods::mesh_uri(file, linkage.path(link)); }});
  JsonWriter json(out);
  json.object(JsonWriter::Layout::lines).field("format_version", 1);
  lods::write_object_list(json, linkage.meter, linkage.up_axis, objects);
  json.end();
  out << '\n';
  return std::move(out).str();
}

}  // namespace daekit
