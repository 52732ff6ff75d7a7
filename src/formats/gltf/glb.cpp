#include "formats/gltf/glb.hpp"

#include "formats/common/encoders.hpp"
#include "formats/common/losses.hpp"
#include "formats/gltf/glb_optics.hpp"
#include "formats/gltf/glb_rig.hpp"
#include "scene/chained_bones.hpp"
#include "scene/deform.hpp"
#include "scene/joint_motion.hpp"

namespace daekit {
namespace {

int add_link(GlbFile& file, int parent, const Linkage& linkage, LinkId link, const Pose& pose) {
  const int node = file.add_node(parent, linkage.name(link), pose);
  const auto widgets = linkage.widgets(link);
  for (const Widget& widget : widgets) file.add_widget(node, widget, widgets.size() == 1);
  return node;
}

/// One root, which some readers need, with the links' tree below it.
LinkNodes add_tree(GlbFile& file, const Linkage& linkage, const Pose& turn) {
  const bool one_root = linkage.children({}).size() == 1;
  const int root = one_root ? GlbFile::no_node : file.add_node(GlbFile::no_node, "world");
  LinkNodes nodes{std::vector<int>(linkage.links().size())};
  for (const LinkId link : linkage.depth_first()) {
    const LinkId carrier = linkage.carrier(link);
    const Pose pose = linkage.carrier_from_link(link);
    const int node = add_link(file, carrier ? nodes.by_link[carrier.index] : root, linkage, link,
                              carrier ? pose : turn * pose);
    for (const Subframe& subframe : linkage.subframes(link))
      file.add_node(node, subframe.name, subframe.pose);
    nodes.by_link[link.index] = node;
  }
  return nodes;
}

void add_flattened(GlbFile& file, const Linkage& linkage, const Pose& turn) {
  BakedMesh flat = file.baker.flatten(linkage, turn);
  weld_vertices(flat.mesh);
  flat.mesh.name = file.output.stem();
  const int node = file.add_node(GlbFile::no_node, file.output.stem());
  file.model.nodes[node].mesh =
      file.assets.add_mesh(file.assets.add_geometry(std::move(flat.mesh)), flat.materials);
}

bool is_rigged(const Scene& scene) { return !scene.clips.empty() || has_deformed_shapes(scene); }

LinkNodes add_scene(GlbFile& file, const Scene& scene, const Pose& turn) {
  if (!is_rigged(scene)) return add_tree(file, scene.linkage, turn);
  if (!moves_joints(scene) && !has_chained_bones(scene)) return add_rig(file, scene, turn);
  if (std::optional<Scene> moving = with_moving_nodes(scene)) {
    add_links_for_chained_bones(*moving);
    return add_rig(file, *moving, turn);
  }
  file.output.report(codes::output_too_large, "the joints of a clip move too wildly to be sampled");
  return add_tree(file, scene.linkage, turn);
}

Scene without_joint_channels(Scene scene) {
  for (std::size_t k = 0; k < scene.clips.size(); ++k) {
    scene.clips[k].name = std::to_string(k);
    std::erase_if(scene.clips[k].channels,
                  [](const Channel& channel) { return channel.what == Animated::joint; });
  }
  std::erase_if(scene.clips, [](const Clip& clip) { return clip.channels.empty(); });
  return scene;
}

}  // namespace

std::string puppet_glb(const Scene& scene, std::span<const LinkId> links, Output& output) {
  GlbFile file(scene.linkage.meter, output);
  Scene rig = is_rigged(scene) ? without_joint_channels(scene) : Scene();
  add_links_for_chained_bones(rig);
  LinkNodes nodes{std::vector<int>(links.size())};
  if (is_rigged(rig)) {
    nodes = add_rig(file, rig, Pose::Identity());
  } else {
    for (const LinkId link : links)
      nodes.by_link[link.index] = add_link(file, GlbFile::no_node, scene.linkage, link, Pose::Identity());
  }
  add_cameras(file, scene, nodes);
  const auto mark = [&](int node, const char* key, std::size_t place) {
    file.model.nodes[node].extras =
        tinygltf::Value(tinygltf::Value::Object{{key, tinygltf::Value(static_cast<int>(place))}});
  };
  for (std::size_t k = 0; k < links.size(); ++k) {
    mark(nodes.by_link[links[k].index], "link", k);
    for (auto [at, end] = nodes.skinned.equal_range(links[k]); at != end; ++at)
      mark(at->second, "drawnBy", k);
  }
  return file.bytes();
}

std::string encode_glb(const Scene& scene, const ConvertOptions& options, Output& output) {
  using enum Feature;
  GlbFile file(scene.linkage.meter, output);
  const Pose turn = output_turn(scene.linkage, options.up, OutputUp::y);
  std::vector<Feature> kept{hierarchy,      lines,           materials,        textures,
                            texture_wrap,   texture_filters, second_texcoords, double_sided,
                            vertex_colours, shaders,         texture_turns,    metalness};
  if (options.flatten) {
    report_losses(scene, "flattened glTF", kept, output);
    add_flattened(file, scene.linkage, turn);
    return file.bytes();
  }
  kept.insert(kept.end(), {subframes, skins, morphs, clips, cameras, lights});
  if (moves_joints(scene)) kept.insert(kept.end(), {motion, closures, couplings});
  report_losses(scene, "glTF", kept, output);
  const LinkNodes nodes = add_scene(file, scene, turn);
  add_cameras(file, scene, nodes);
  add_lights(file, scene, nodes);
  return file.bytes();
}

}  // namespace daekit
