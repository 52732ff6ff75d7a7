#include <fmt/format.h>

#include "linkage/internal/materials.hpp"
#include "linkage/internal/shape_sizes.hpp"
#include "mapping/export/extras.hpp"
#include "mapping/export/geometry.hpp"
#include "mapping/export/libraries.hpp"
#include "support/unique_names.hpp"

namespace daekit::exporting {
namespace {

/// The slot's name if it is an XML name that no earlier part has; else one that is.
std::string symbol_for(const std::string& slot, UniqueNames& taken) {
  std::string symbol = sanitise_name(slot.empty() ? "default" : slot);
  std::replace_if(
      symbol.begin(), symbol.end(), [](char c) { return static_cast<unsigned char>(c) > 127; }, '_');
  if (symbol.front() <= '9') symbol.insert(0, 1, '_');
  return taken.claim(symbol);
}

}  // namespace

MeshLibrary::MeshLibrary(Document& document, const Linkage& linkage, std::span<const LinkId> links)
    : document_(document), materials_(document) {
  for (const LinkId link : links) {
    for (const Widget& widget : linkage.widgets(link)) {
      for (std::size_t index = 0; index < widget.mesh->parts.size(); ++index) {
        if (widget.materials[index] != default_material()) painted_.insert(&widget.mesh->parts[index]);
      }
    }
  }
}

const MeshLibrary::Written& MeshLibrary::written_for(const Widget& widget) {
  Key key{widget.mesh.get(), {}};
  Eigen::Matrix4d::Map(key.second.data()) = widget.link_from_mesh.matrix();
  const auto [entry, fresh] = geometries_.try_emplace(key);
  Written& written = entry->second;
  if (!fresh) return written;

  const std::string id = fmt::format("mesh-{}", geometries_.size());
  written.url = "#" + id;
  UniqueNames taken;
  for (const MeshPart& part : widget.mesh->parts) {
    const bool bare = part.slot.empty() && !painted_.contains(&part);
    written.symbols.push_back(bare ? "" : symbol_for(part.slot, taken));
  }
  only_library(document_.edit().library_geometries())
      .geometry()
      .push_back(widget.link_from_mesh.matrix().isIdentity(1e-12)
                     ? geometry_of(*widget.mesh, id, written.symbols)
                     : geometry_of(transformed(*widget.mesh, widget.link_from_mesh), id, written.symbols));
  return written;
}

std::string MeshLibrary::url_of(const CollisionShape& shape) {
  return has_mesh(shape.kind) ? url_of(Widget{.mesh = shape.mesh}) : "";
}

std::string MeshLibrary::add_variant(const Widget& widget, const Mesh& mesh) {
  std::string id = fmt::format("target-{}", ++variants_);
  const Written& written = written_for(widget);
  only_library(document_.edit().library_geometries())
      .geometry()
      .push_back(geometry_of(mesh, id, written.symbols));
  return id;
}

template <class Instance>
void MeshLibrary::describe(const Widget& widget, Instance& instance) {
  const Written& written = written_for(widget);
  instance.name(xml_safe(widget.name));

  collada::bind_material_technique_common bindings;
  for (std::size_t index = 0; index < written.symbols.size(); ++index) {
    if (written.symbols[index].empty()) continue;
    const Material& material = *widget.materials[index];
    collada::instance_material_type binding(written.symbols[index], materials_.url_of(material));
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

  if (!widget.properties.empty()) {
    msim::widget_type extra;
    write_properties(widget.properties, extra.property());
    add_msim_extra(instance, "msim_widget", extra);
  }
}

template void MeshLibrary::describe(const Widget&, collada::instance_geometry_type&);
template void MeshLibrary::describe(const Widget&, collada::instance_controller_type&);

}  // namespace daekit::exporting
