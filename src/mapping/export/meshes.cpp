#include "mapping/common/meshes.hpp"
#include "linkage/internal/materials.hpp"
#include "linkage/internal/shape_sizes.hpp"
#include "mapping/export/extras.hpp"
#include "mapping/export/geometry.hpp"
#include "mapping/export/libraries.hpp"
#include "scene/deform.hpp"

namespace daekit::exporting {
namespace {

using conditioning::Numbering;

/// The slot's name if it is an XML name that no earlier part has; else one that is.
std::string symbol_for(const std::string& slot, UniqueNames& taken) {
  std::string symbol = sanitise_name(slot.empty() ? "default" : slot);
  std::replace_if(
      symbol.begin(), symbol.end(), [](char c) { return static_cast<unsigned char>(c) > 127; }, '_');
  if (symbol.front() <= '9') symbol.insert(0, 1, '_');
  return taken.claim(symbol);
}

std::string name_of_target(const MorphTarget& target) { return target.name.empty() ? "target" : target.name; }

/// Whether the skin and the morph do the same to two vertices.
bool move_alike(const Shape& shape, std::size_t first, std::size_t second) {
  if (shape.skin &&
      !std::ranges::equal(influences_of(*shape.skin, first), influences_of(*shape.skin, second)))
    return false;
  const auto agrees = [&](const MorphTarget& target) {
    return target.positions[first] == target.positions[second];
  };
  return shape.weights.empty() || std::all_of(shape.targets->begin(), shape.targets->end(), agrees);
}

/// Vertices share a position if they did in their file, or for a mesh that has none, if they lie at one
/// point.
Numbering number_positions(const Shape& shape) {
  const Mesh& mesh = *shape.mesh;
  const std::size_t count = mesh.positions.size();
  struct Row {
    Eigen::Vector3f position;
    std::uint32_t source_index;
  };
  std::vector<Row> rows;
  rows.reserve(count);
  for (std::size_t k = 0; k < count; ++k)
    rows.push_back({mesh.positions[k], mesh.source_indices.size() == count ? mesh.source_indices[k] : 0});
  Numbering shared(rows, 1);
  for (std::size_t k = 0; is_deformed(shape) && k < count; ++k) {
    if (!move_alike(shape, k, shared.row_of[shared.number_of[k]])) return one_position_each(mesh);
  }
  return shared;
}

}  // namespace

Shape shape_of(const Scene& scene, LinkId link, std::size_t index) {
  const Widget& widget = scene.linkage.widgets(link)[index];
  if (scene.nodes.empty()) return {widget.mesh, widget.link_from_mesh};
  const Shape& shape = scene.nodes[link.index].shapes[index];
  return is_deformed(shape) ? shape : Shape{widget.mesh, shape.node_from_mesh};
}

MeshLibrary::MeshLibrary(ExportContext& context, const Scene& scene, std::span<const LinkId> links)
    : context_(context), materials_(context) {
  std::map<const Mesh*, Eigen::Matrix4d> first_places;
  const auto place = [&](const Mesh& mesh, const Eigen::Matrix4d& matrix) {
    if (first_places.try_emplace(&mesh, matrix).first->second != matrix) various_.insert(&mesh);
  };
  std::set<const void*> morphs;
  for (const LinkId link : links) {
    for (const CollisionShape& shape : scene.linkage.shapes(link)) {
      if (has_mesh(shape.kind)) place(*shape.mesh, Eigen::Matrix4d::Identity());
    }
    for (std::size_t index = 0; const Widget& widget : scene.linkage.widgets(link)) {
      const Shape shape = shape_of(scene, link, index++);
      const auto is_own = [](const auto& material) { return material != default_material(); };
      if (std::any_of(widget.materials.begin(), widget.materials.end(), is_own))
        painted_.insert(shape.mesh.get());
      if (!is_deformed(shape)) {
        place(*shape.mesh, shape.node_from_mesh.matrix());
      } else if (!shape.weights.empty() && morphs.insert(shape.targets.get()).second) {
        for (const MorphTarget& target : *shape.targets) target_names_.insert(name_of_target(target));
      }
    }
  }
}

void MeshLibrary::add_geometry(const Mesh& mesh, const Geometry& geometry, const Numbering& positions) {
  std::unique_ptr<collada::geometry_type> element =
      geometry_of(mesh, geometry.id, geometry.symbols, positions, context_.ids);
  if (!geometry.name.empty()) element->name(xml_safe(geometry.name));
  context_.add_foreign_extras(mesh.source_element, element->mesh()->extra(), true);
  context_.add_foreign_extras(mesh.source_element, element->extra());
  only_library(context_.root.library_geometries()).geometry().push_back(std::move(element));
}

/// It has one part, and no material.
std::string MeshLibrary::add_target(Shape shape, std::size_t index, const Eigen::Affine3d& baked,
                                    const Numbering& positions) {
  std::fill(shape.weights.begin(), shape.weights.end(), 0);
  shape.weights[index] = 1;
  Mesh whole = transformed(morphed(shape), baked);
  MeshPart part{.triangles = all_triangles(whole)};
  if (part.triangles.empty() && !whole.parts.empty()) part.lines = whole.parts.front().lines;
  const std::string name = name_of_target((*shape.targets)[index]);
  const Geometry target{context_.ids.fresh(name), name, {""}};
  add_geometry(
      {.positions = std::move(whole.positions), .normals = std::move(whole.normals), .parts = {part}}, target,
      positions);
  return target.id;
}

const Geometry& MeshLibrary::geometry_for(const Shape& shape) {
  const Mesh& mesh = *shape.mesh;
  const bool is_baked = !shape.skin && !shape.node_from_mesh.matrix().isIdentity(1e-12);
  const Eigen::Affine3d baked = is_baked ? shape.node_from_mesh : Eigen::Affine3d::Identity();
  Key key{&mesh, {}, shape.skin.get(), shape.targets.get()};
  Eigen::Matrix4d::Map(std::get<1>(key).data()) = baked.matrix();
  const auto [entry, fresh] = geometries_.try_emplace(key);
  Geometry& geometry = entry->second;
  if (!fresh) return geometry;

  geometry = {context_.ids.claim(mesh.source_element, mesh.name.empty() ? "mesh" : mesh.name + "-mesh"),
              mesh.name,
              {}};
  while (context_.is_1_4 && target_names_.contains(geometry.name)) geometry.name += "_drawn";
  // three.js gives parts the wrong materials if only some have a symbol.
  const auto has_slot = [](const MeshPart& part) { return !part.slot.empty(); };
  const bool has_symbols =
      painted_.contains(&mesh) || std::any_of(mesh.parts.begin(), mesh.parts.end(), has_slot);
  UniqueNames taken;
  for (const MeshPart& part : mesh.parts)
    geometry.symbols.push_back(has_symbols ? symbol_for(part.slot, taken) : "");

  Numbering positions = number_positions(shape);
  if (is_baked) {
    add_geometry(transformed(mesh, baked), geometry, positions);
  } else {
    add_geometry(mesh, geometry, positions);
  }
  for (std::size_t k = 0; k < shape.weights.size(); ++k)
    geometry.target_ids.push_back(add_target(shape, k, baked, positions));
  if (shape.skin) geometry.vertex_of = std::move(positions.row_of);
  return geometry;
}

std::string MeshLibrary::url_of(const CollisionShape& shape) {
  return has_mesh(shape.kind) ? "#" + geometry_for({shape.mesh}).id : "";
}

template <class Instance>
void MeshLibrary::describe(const Widget& widget, const Geometry& geometry, Instance& instance,
                           const std::string& morph) {
  if (widget.name != geometry.name) instance.name(xml_safe(widget.name));

  collada::bind_material_technique_common bindings;
  for (std::size_t index = 0; index < geometry.symbols.size(); ++index) {
    if (geometry.symbols[index].empty()) continue;
    const Material& material = shown_material(widget, index);
    collada::instance_material_type binding(geometry.symbols[index], materials_.url_of(material));
    for (const bool second : {false, true}) {
      const bool is_read =
          std::any_of(texture_roles.begin(), texture_roles.end(), [&](const TextureRole& role) {
            return material.*role.texture && (material.*role.texture)->uses_second_texcoords == second;
          });
      if (!is_read || (second ? widget.mesh->second_texcoords : widget.mesh->texcoords).empty()) continue;
      collada::instance_material_bind_vertex_input coordinates(texcoord_names[second ? 1 : 0], "TEXCOORD");
      coordinates.input_set(collada::uint_type(second ? 1 : 0));
      binding.bind_vertex_input().push_back(coordinates);
    }
    bindings.instance_material().push_back(binding);
  }
  if (!bindings.instance_material().empty()) instance.bind_material(collada::bind_material_type(bindings));

  if (!widget.properties.empty() || !morph.empty()) {
    msim::widget_type extra;
    write_properties(widget.properties, extra.property());
    if (!morph.empty()) extra.morph(morph);
    add_msim_extra(instance, "msim_widget", extra);
  }
}

template void MeshLibrary::describe(const Widget&, const Geometry&, collada::instance_geometry_type&,
                                    const std::string&);
template void MeshLibrary::describe(const Widget&, const Geometry&, collada::instance_controller_type&,
                                    const std::string&);

}  // namespace daekit::exporting
