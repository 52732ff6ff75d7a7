#include "formats/urdf/urdf_link_reader.hpp"

#include <fmt/format.h>

#include "diagnostics/codes/formats.hpp"
#include "diagnostics/codes/kinematics.hpp"
#include "formats/urdf/primitive_texcoords.hpp"
#include "linkage/internal/inertia.hpp"
#include "linkage/internal/shape_sizes.hpp"
#include "support/numbers.hpp"

namespace daekit {
namespace {

std::optional<CollisionShape> plane_of(const xml::Element& plane) {
  Eigen::Vector3d normal = Eigen::Vector3d::UnitZ();
  const std::string_view given = plane.attribute("normal");
  if (!given.empty() && !parse_numbers_into(given, std::span(normal.data(), 3))) return std::nullopt;
  if (!std::isnormal(normal.squaredNorm())) return std::nullopt;
  return CollisionShape{.kind = ShapeKind::plane, .link_from_shape = z_along(normal)};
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

bool UrdfLinkReader::add_mass(LinkId link, const xml::Element& element) {
  const xml::Element* inertial = urdf_child(element, "inertial");
  if (!inertial) return true;
  const auto tolerate = [&](const xml::Element& place, std::string_view lack, std::string_view outcome) {
    reporter_.add(source_.policy.of_clear_intent, codes::invalid_urdf, place,
                  fmt::format("{} has no {}; {}", urdf_label(place), lack, outcome));
  };
  const xml::Element* mass = urdf_child(*inertial, "mass");
  if (!mass) {
    tolerate(*inertial, "<mass>", "it is left out");
    return false;
  }
  UrdfValues values(source_, source_.policy.of_missing_data, "inertial", reporter_);
  const Pose frame = values.origin(*inertial);
  MassProperties body{values.number(*mass, "value"), frame.translation()};
  if (const xml::Element* inertia = urdf_child(*inertial, "inertia")) {
    if (const std::string absent = absent_attributes(*inertia, "ixy ixz iyz"); !absent.empty())
      tolerate(*inertia, absent, "0 is taken");
    const std::array entries{values.number(*inertia, "ixx"),    values.number(*inertia, "ixy", 0),
                             values.number(*inertia, "ixz", 0), values.number(*inertia, "iyy"),
                             values.number(*inertia, "iyz", 0), values.number(*inertia, "izz")};
    body.inertia = frame.linear() * inertia_from_entries(entries) * frame.linear().transpose();
  } else {
    tolerate(*inertial, "<inertia>", "the link has only a mass");
  }
  if (body.mass < 0) {
    reporter_.add(source_.policy.of_clear_intent, codes::invalid_mass, *mass,
                  urdf_label(*mass) + " is negative, and is left out");
    return false;
  }
  if (values.sound()) linkage_[link].mass_properties = body;
  return values.sound();
}

bool UrdfLinkReader::add_geometry(LinkId link, const xml::Element& element) {
  bool is_whole = true;
  for (const xml::Element* part : urdf_children(element)) {
    const bool is_visual = part->is("visual") && source_.geometry;
    if (!is_visual && !part->is("collision")) continue;
    const std::optional<Geometry> geometry = read_geometry(*part);
    if (!geometry) {
      is_whole = false;
    } else if (is_visual) {
      add_visual(link, *geometry, *part);
    } else {
      add_collision(link, *geometry, *part);
    }
    // A reference to no material is a fault, even where the mesh has its own or is missing.
    if (is_visual && source_.lint) std::ignore = materials_.of_visual(*part, true);
  }
  return is_whole;
}

std::optional<UrdfLinkReader::Geometry> UrdfLinkReader::read_geometry(const xml::Element& owner) {
  UrdfValues values(source_, source_.policy.of_missing_data, owner.name(), reporter_);
  Geometry geometry{values.origin(owner)};
  const xml::Element* holder = urdf_child(owner, "geometry");
  const xml::Element* shape = holder ? urdf_child(*holder) : nullptr;
  if (!shape) {
    values.refuse(holder ? *holder : owner, holder ? "has no shape" : "has no <geometry>");
  } else if (!shape->is("mesh")) {
    geometry.primitive = read_primitive(*shape, values);
  } else {
    geometry.placement.scale(values.vector(*shape, "scale", Eigen::Vector3d::Ones()));
    if (!source_.geometry) return std::nullopt;
    if (trim(shape->attribute("filename")).empty()) {
      values.refuse(*shape, "has no filename");
    } else {
      geometry.content = source_.meshes(*shape);
    }
    if (!geometry.content) return std::nullopt;
  }
  return values.sound() ? std::optional(std::move(geometry)) : std::nullopt;
}

std::optional<CollisionShape> UrdfLinkReader::read_primitive(const xml::Element& element,
                                                             UrdfValues& values) {
  if (element.is("plane")) {
    std::optional<CollisionShape> plane = plane_of(element);
    if (!plane)
      reporter_.add(source_.policy.of_clear_intent, codes::invalid_shape, element,
                    "the normal is not three numbers with a direction; the shape is left out");
    return plane;
  }
  CollisionShape shape;
  if (element.is("box")) {
    shape.size = values.vector(element, "size");
  } else if (element.is("sphere")) {
    shape = {.kind = ShapeKind::sphere, .radius = values.number(element, "radius")};
  } else if (element.is("cylinder") || element.is("capsule")) {
    shape = {.kind = element.is("capsule") ? ShapeKind::capsule : ShapeKind::cylinder,
             .radius = values.number(element, "radius"),
             .length = values.number(element, "length")};
  } else {
    values.refuse(element, "is no shape of URDF", "Use <box>, <sphere>, <cylinder>, <capsule> or <mesh>.");
  }
  shape = thickened(shape);
  if (has_extent(shape)) return shape;
  if (std::min({shape.size.minCoeff(), shape.radius, shape.length}) < 0) {
    reporter_.add(source_.policy.of_clear_intent, codes::invalid_shape, element,
                  urdf_label(element) + " has a negative size; the shape is left out");
  } else if (values.sound()) {
    note_no_extent(element);
  }
  return std::nullopt;
}

void UrdfLinkReader::add_visual(LinkId link, const Geometry& geometry, const xml::Element& element) {
  std::vector<Widget> widgets;
  if (geometry.content) widgets = *geometry.content;
  if (const std::optional<CollisionShape>& shape = geometry.primitive) {
    std::shared_ptr<const Mesh> mesh = solids_.mesh_of(*shape);
    if (materials_.of_visual(element, true)->diffuse_texture)
      mesh = std::make_shared<const Mesh>(with_texcoords(*mesh, shape->kind));
    widgets.push_back({linkage_.name(link), std::move(mesh), {materials_.of_visual(element, true)}});
    widgets.back().link_from_mesh = shape->link_from_shape;
  }
  for (Widget& widget : widgets) {
    if (const std::string_view name = element.attribute("name"); !name.empty()) widget.name = name;
    widget.link_from_mesh = geometry.placement * widget.link_from_mesh;
    // As in RViz, a mesh keeps the materials that it has.
    for (std::shared_ptr<const Material>& material : widget.materials) {
      if (geometry.content && material == default_material())
        material = materials_.of_visual(element, !widget.mesh->texcoords.empty());
    }
    linkage_.add_widget(link, std::move(widget));
  }
}

void UrdfLinkReader::note_no_extent(const xml::Element& element) {
  reporter_.add(Severity::note, codes::invalid_shape, element,
                urdf_label(element) + " has no extent, and is left out");
}

void UrdfLinkReader::add_collision(LinkId link, const Geometry& geometry, const xml::Element& element) {
  std::optional<CollisionShape> shape = geometry.primitive;
  if (geometry.content) {
    std::shared_ptr<const Mesh>& merged = merged_[geometry.content];
    if (!merged) merged = merged_triangles(*geometry.content);
    shape = {.kind = ShapeKind::mesh, .mesh = merged};
  }
  if (!shape) return;
  shape = solids_.transformed(*shape, geometry.placement);
  has_extent(*shape) ? linkage_.add_shape(link, std::move(*shape)) : note_no_extent(element);
}

}  // namespace daekit
