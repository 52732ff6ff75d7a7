#include "formats/tree/physics_json.hpp"

#include <daekit/linkage/statics.hpp>

#include "formats/common/wording.hpp"
#include "linkage/internal/inertia.hpp"
#include "linkage/internal/shape_sizes.hpp"

namespace daekit {

void write_body_members(JsonWriter& json, const Linkage& linkage, LinkId link) {
  if (const auto& mass = linkage[link].mass_properties; mass && mass->inertia) {
    json.field("inertia", inertia_entries(*mass->inertia));
  } else {
    json.key("inertia").null();
  }
  json.key("shapes").array();
  for (const CollisionShape& shape : linkage.shapes(link)) {
    json.object().field("type", to_string(shape.kind)).field("pose", pose_numbers(shape.link_from_shape));
    if (shape.kind == ShapeKind::box) json.field("size", coefficients(shape.size));
    if (has_radius(shape.kind)) json.field("radius", shape.radius);
    if (has_length(shape.kind)) json.field("length", shape.length);
    if (shape.kind == ShapeKind::mesh) json.field("triangles", count_triangles(*shape.mesh));
    json.field("friction", shape.friction).field("static_friction", shape.static_friction);
    json.field("restitution", shape.restitution).end();
  }
  json.end();
}

void write_residuals(JsonWriter& json, const Measurements& measured) {
  if (!measured.solve) return;
  const auto write_list = [&](std::string_view key, const std::vector<NamedResidual>& residuals) {
    json.key(key).array();
    for (const NamedResidual& residual : residuals) {
      json.object().field("path", residual.name).field("met", residual.met);
      json.field("translation", residual.error.translation).field("rotation", residual.error.rotation).end();
    }
    json.end();
  };
  json.key("solve")
      .object()
      .field("converged", measured.solve->converged)
      .field("iterations", measured.solve->iterations);
  write_list("closures", measured.solve->closures);
  write_list("targets", measured.solve->targets);
  write_list("reach", measured.solve->reach);
  json.end();
}

void write_physics_members(JsonWriter& json, const Linkage& linkage, const Measurements& measured) {
  json.field("gravity", coefficients(gravity_of(linkage)));
  if (measured.efforts) json.field("energy", potential_energy(linkage));
  if (!measured.contacts) return;
  json.key("contacts").array(JsonWriter::Layout::lines);
  for (const Contact& contact : *measured.contacts) {
    json.object()
        .key("links")
        .array()
        .value(linkage.path(contact.first))
        .value(linkage.path(contact.second))
        .end();
    json.field("depth", contact.depth).field("point", coefficients(contact.point)).end();
  }
  json.end();
}

}  // namespace daekit
