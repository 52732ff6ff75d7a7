#include "pipeline/mesh_input.hpp"

#include <fmt/format.h>

#include "diagnostics/codes/mapping.hpp"
#include "diagnostics/codes/meshes.hpp"
#include "io/file_kinds.hpp"
#include "pipeline/mesh_files.hpp"

namespace daekit {

std::optional<Scene> load_mesh_input(const SourceText& source, const Context& context,
                                     const LoadOptions& options, Reporter& reporter) {
  context.reach(Stage::mapping);
  const Origin& origin = source.origin();
  const FileKind& kind = *source.mesh_kind();
  MeshFiles files(origin, context, options, fault_policy(context.strict, options.keep_going), reporter);
  if (kind.is_gltf()) {
    std::optional<Scene> scene = files.read_gltf_file(origin, source.text(), options, context, reporter);
    context.reach(Stage::mapping, 1, 1);
    return scene;
  }
  if (!options.root.empty()) {
    reporter.add(codes::invalid_root, Location{origin.name},
                 fmt::format("a root chooses part of a COLLADA scene, and none of {}", kind.description),
                 "Leave out --root.");
    return std::nullopt;
  }
  Linkage linkage;
  const bool is_obj = kind.extension() == ".obj";
  linkage.up_axis = is_obj ? UpAxis::y : UpAxis::z;
  const LinkId link = linkage.add_link({.name = mesh_name(origin)});
  if (options.geometry) {
    const MeshFiles::Content widgets = files.read_obj_or_stl(origin, kind, source.text(), reporter);
    if (!widgets) return std::nullopt;
    for (const Widget& widget : *widgets) linkage.add_widget(link, widget);
  }
  reporter.add(codes::unit_assumed, Location{origin.name},
               fmt::format("{} is taken to be in metres, with {} up", kind.description, is_obj ? 'Y' : 'Z'));
  context.reach(Stage::mapping, 1, 1);
  return linkage;
}

}  // namespace daekit
