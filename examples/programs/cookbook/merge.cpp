// Adds the scene of another file to a document, and lists where the nodes are: merge IN OTHER OUT
#include <daekit/daekit.hpp>
#include <iostream>

namespace collada = daekit::collada;

int main(int argc, char** argv) try {
  if (argc != 4) throw std::invalid_argument("usage: merge IN OTHER OUT");
  daekit::Document document = *daekit::read_document(argv[1], {.external_files = true});
  const daekit::Document other = *daekit::read_document(argv[2], {.external_files = true});
  const auto scenes = other.find_all<collada::visual_scene_type>();
  if (scenes.empty()) throw std::invalid_argument("the other file has no visual scene");

  // The scene becomes one node, with its meshes, materials, images, skins and animation.
  const auto id = daekit::import_element(document, other, *scenes.front());
  std::cerr << daekit::render_text(id.diagnostics());
  if (!id) return 1;

  for (const daekit::PlacedNode& placed : *daekit::place_nodes(document)) {
    const Eigen::RowVector3d position = placed.world_from_node.translation();
    if (placed.node->id()) std::cout << *placed.node->id() << " is at " << position << '\n';
  }

  const auto written = daekit::write_document(document, argv[3]);
  std::cerr << daekit::render_text(written.diagnostics());
  return written ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
