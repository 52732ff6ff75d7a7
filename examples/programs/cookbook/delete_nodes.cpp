// Deletes the nodes that have a name, and all cameras: delete-nodes IN NAME OUT
#include <daekit/daekit.hpp>
#include <iostream>

namespace collada = daekit::collada;

int main(int argc, char** argv) try {
  if (argc != 4) throw std::invalid_argument("usage: delete-nodes IN NAME OUT");
  daekit::Document document = *daekit::read_document(argv[1], {.external_files = true});
  const auto cameras = document.find_all<collada::camera_type>();
  std::vector<const daekit::xs::type*> unwanted(cameras.begin(), cameras.end());
  for (const auto* node : document.find_all<collada::node_type>()) {
    if (node->name() && *node->name() == argv[2]) unwanted.push_back(node);
  }
  // Their instances and their animation go too, and a note names each.
  const auto removed = daekit::remove_elements(document, unwanted);
  std::cerr << daekit::render_text(removed.diagnostics());
  if (!removed) return 1;

  const auto written = daekit::write_document(document, argv[3]);
  std::cerr << daekit::render_text(written.diagnostics());
  return written ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
