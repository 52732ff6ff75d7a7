#include "formats/urdf/urdf_fittings.hpp"

#include "diagnostics/codes/kinematics.hpp"
#include "diagnostics/codes/rules.hpp"
#include "linkage/inertia.hpp"
#include "linkage/shape_sizes.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

Eigen::Affine3d placement_of(const urdf::Pose& origin, const urdf::Geometry& geometry) {
  const auto* mesh =
      geometry.type == urdf::Geometry::MESH ? static_cast<const urdf::Mesh*>(&geometry) : nullptr;
  return pose_from_urdf(origin) *
         Eigen::Scaling(mesh ? Eigen::Vector3d(mesh->scale.x, mesh->scale.y, mesh->scale.z)
                             : Eigen::Vector3d::Ones());
}

std::optional<CollisionShape> plane_of(const UrdfElement& plane) {
  Eigen::Vector3d normal = Eigen::Vector3d::UnitZ();
  const std::string given = plane.attribute("normal");
  if (!given.empty() && !parse_numbers_into(given, std::span(normal.data(), 3))) return std::nullopt;
  if (!std::isnormal(normal.squaredNorm())) return std::nullopt;
  return CollisionShape{.kind = ShapeKind::plane, .link_from_shape = z_along(normal)};
}

bool defines_material(const UrdfElement& material) {
  return material.child("color") || material.child("texture");
}

std::shared_ptr<const Mesh> merged_triangles(const std::vector<Widget>& widgets) {
  if (widgets.size() == 1 && widgets[0].link_from_mesh.matrix().isIdentity(0)) return widgets[0].mesh;
  Mesh merged{.name = widgets.empty() ? "" : widgets[0].name, .parts = {MeshPart()}};
  for (const Widget& widget : widgets) {
    const Mesh placed = transformed({.positions = widget.mesh->positions, .parts = widget.mesh->parts},
                                    widget.link_from_mesh);
    const auto first = static_cast<std::uint32_t>(merged.positions.size());
    merged.positions.insert(merged.positions.end(), placed.positions.begin(), placed.positions.end());
    for (const MeshPart& part : placed.parts) {
      for (const std::uint32_t corner : part.triangles) merged.parts[0].triangles.push_back(first + corner);
    }
  }
  return std::make_shared<const Mesh>(std::move(merged));
}

}  // namespace

Pose pose_from_urdf(const urdf::Pose& pose) {
  return Eigen::Translation3d(pose.position.x, pose.position.y, pose.position.z) *
         Eigen::Quaterniond(pose.rotation.w, pose.rotation.x, pose.rotation.y, pose.rotation.z).normalized();
}

UrdfFittings::UrdfFittings(const UrdfSource& source, Linkage& linkage, Reporter& reporter)
    : source_(source), linkage_(linkage), reporter_(reporter) {
  const auto note = [&](const UrdfElement* material) {
    if (material && material->name == "material" && defines_material(*material))
      definitions_.emplace(material->attribute("name"), material);
  };
  for (const UrdfElement& element : source.robot.children) note(&element);
  for (const UrdfElement& link : source.robot.children) {
    for (const UrdfElement& visual : link.children) note(visual.child("material"));
  }
}

void UrdfFittings::add(LinkId link, const urdf::Link& parsed, const UrdfElement& element) {
  std::size_t visuals = 0;
  std::size_t collisions = 0;
  if (parsed.inertial) add_mass(link, *parsed.inertial, element);
  for (const UrdfElement& child : element.children) {
    if (child.name == "visual" && visuals < parsed.visual_array.size())
      add_visual(link, *parsed.visual_array[visuals++], child);
    if (child.name == "collision" && collisions < parsed.collision_array.size())
      add_collision(link, *parsed.collision_array[collisions++], child);
  }
}

void UrdfFittings::add_mass(LinkId link, const urdf::Inertial& inertial, const UrdfElement& element) {
  if (inertial.mass < 0)
    return reporter_.add(source_.of_tolerated, codes::invalid_mass, element,
                         "the mass is negative, and is left out");
  const std::array entries{inertial.ixx, inertial.ixy, inertial.ixz,
                           inertial.iyy, inertial.iyz, inertial.izz};
  const Pose frame = pose_from_urdf(inertial.origin);
  linkage_[link].mass_properties = {
      inertial.mass, frame.translation(),
      frame.linear() * inertia_from_entries(entries) * frame.linear().transpose()};
  if (!element.child("inertial")->child("inertia")) linkage_[link].mass_properties->inertia.reset();
}

std::optional<CollisionShape> UrdfFittings::primitive(const urdf::Geometry& geometry,
                                                      const UrdfElement& owner) {
  CollisionShape shape;
  if (const UrdfElement* plane = owner.child("geometry")->child("plane")) {
    std::optional<CollisionShape> read = plane_of(*plane);
    if (!read)
      reporter_.add(source_.of_tolerated, codes::invalid_shape, *plane,
                    "the normal is not three numbers with a direction; the shape is left out");
    return read;
  }
  if (geometry.type == urdf::Geometry::BOX) {
    const urdf::Vector3& size = static_cast<const urdf::Box&>(geometry).dim;
    shape.size = {size.x, size.y, size.z};
    // A box without height is a common way to say a plate.
    if ((shape.size.array() == 0).count() == 1 && shape.size.minCoeff() == 0)
      shape.size = shape.size.cwiseMax(1e-6 * shape.size.maxCoeff());
  } else if (geometry.type == urdf::Geometry::SPHERE) {
    shape = {.kind = ShapeKind::sphere, .radius = static_cast<const urdf::Sphere&>(geometry).radius};
  } else {
    const auto& cylinder = static_cast<const urdf::Cylinder&>(geometry);
    shape = {.kind = owner.child("geometry")->child("capsule") ? ShapeKind::capsule : ShapeKind::cylinder,
             .radius = cylinder.radius,
             .length = cylinder.length};
  }
  if (has_extent(shape)) return shape;
  if (std::min({shape.size.minCoeff(), shape.radius, shape.length}) < 0)
    reporter_.add(source_.of_tolerated, codes::invalid_shape, owner,
                  "a size is negative; the shape is left out");
  return std::nullopt;
}

const std::vector<Widget>* UrdfFittings::mesh_content(const UrdfElement& owner) const {
  return source_.geometry ? source_.meshes(*owner.child("geometry")->child("mesh")) : nullptr;
}

std::shared_ptr<const Material> UrdfFittings::material_of(const urdf::Visual& visual,
                                                          const UrdfElement& element, bool has_texcoords) {
  const UrdfElement* own = element.child("material");
  if (!visual.material || own == nullptr) return default_material();
  std::shared_ptr<const Material>& known = materials_[{visual.material.get(), has_texcoords}];
  if (known) return known;
  const auto named = definitions_.find(visual.material_name);
  const bool is_own = visual.material_name.empty() || named == definitions_.end();
  const UrdfElement& definition = is_own ? *own : *named->second;
  if (!defines_material(definition)) {
    reporter_.add(Severity::warning, codes::unbound_material, *own,
                  "the material " + quote(visual.material_name) + " is defined nowhere; a default is used",
                  "Give it a <color>, here or in a <material> of the <robot>.");
    return known = default_material();
  }
  Material material{.name = visual.material_name.empty() ? "material" : visual.material_name};
  // urdfdom makes a material black if it is used before its definition, so the colour is taken from that.
  std::vector<double> rgba;
  if (const UrdfElement* colour = definition.child("color");
      colour && parse_numbers(colour->attribute("rgba"), rgba) && rgba.size() == 4) {
    material.diffuse = {rgba[0], rgba[1], rgba[2], 1};
    material.opacity = rgba[3];
  }
  const UrdfElement* texture = has_texcoords ? definition.child("texture") : nullptr;
  if (auto image = texture && !texture->attribute("filename").empty() ? source_.images(*texture) : nullptr)
    material.diffuse_texture = Texture{std::move(image)};
  return known = std::make_shared<const Material>(std::move(material));
}

void UrdfFittings::add_visual(LinkId link, const urdf::Visual& visual, const UrdfElement& element) {
  std::vector<Widget> widgets;
  if (visual.geometry->type == urdf::Geometry::MESH) {
    if (const std::vector<Widget>* content = mesh_content(element)) widgets = *content;
  } else if (const std::optional<CollisionShape> shape = primitive(*visual.geometry, element)) {
    widgets.push_back({linkage_.name(link), solids_.mesh_of(*shape), {default_material()}});
    widgets.back().link_from_mesh = shape->link_from_shape;
  }
  for (Widget& widget : widgets) {
    if (!visual.name.empty()) widget.name = visual.name;
    widget.link_from_mesh = placement_of(visual.origin, *visual.geometry) * widget.link_from_mesh;
    // As in RViz, a mesh keeps the materials that it has.
    for (std::shared_ptr<const Material>& material : widget.materials) {
      if (material == default_material())
        material = material_of(visual, element, !widget.mesh->texcoords.empty());
    }
    linkage_.add_widget(link, std::move(widget));
  }
}

void UrdfFittings::add_collision(LinkId link, const urdf::Collision& collision, const UrdfElement& element) {
  std::optional<CollisionShape> shape;
  if (collision.geometry->type != urdf::Geometry::MESH) {
    shape = primitive(*collision.geometry, element);
  } else if (const std::vector<Widget>* content = mesh_content(element)) {
    std::shared_ptr<const Mesh>& merged = merged_[content];
    if (!merged) merged = merged_triangles(*content);
    shape = {.kind = ShapeKind::mesh, .mesh = merged};
  }
  if (shape) shape = solids_.transformed(*shape, placement_of(collision.origin, *collision.geometry));
  if (shape && has_extent(*shape)) linkage_.add_shape(link, std::move(*shape));
}

}  // namespace daekit
