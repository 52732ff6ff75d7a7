// Adds a raised and turned marker node to a file's scene, and keeps all else: edit-document IN OUT
#include <daekit/daekit.hpp>
#include <iostream>

namespace collada = daekit::collada;

int main(int argc, char** argv) try {
  if (argc != 3) throw std::invalid_argument("usage: edit-document IN OUT");
  auto document = daekit::read_document(argv[1]);
  for (const auto& diagnostic : document.diagnostics()) std::cerr << diagnostic << '\n';
  if (!document) return 1;

  collada::node_type marker;
  marker.name("marker");
  // `append` keeps the order of children with different names, which matters for transforms.
  daekit::append(marker, marker.translate(), collada::translate_type(daekit::NumberList<double>{0, 0, 1}));
  daekit::append(marker, marker.rotate(), collada::rotate_type(daekit::NumberList<double>{0, 0, 1, 90}));
  for (auto& library : document->edit().library_visual_scenes()) {
    for (auto& scene : library.visual_scene()) scene.node().push_back(marker);
  }

  const auto written = daekit::write_document(*document, argv[2]);
  for (const auto& diagnostic : written.diagnostics()) std::cerr << diagnostic << '\n';
  return written ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
