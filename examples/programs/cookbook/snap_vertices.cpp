// Moves each vertex to the nearest point of a grid: snap-vertices IN STEP OUT
#include <daekit/daekit.hpp>
#include <iostream>

namespace collada = daekit::collada;

int main(int argc, char** argv) try {
  if (argc != 4) throw std::invalid_argument("usage: snap-vertices IN STEP OUT");
  daekit::Document document = *daekit::read_document(argv[1], {.external_files = true});
  const double step = std::stod(argv[2]);
  if (!(step > 0)) throw std::invalid_argument("the step must be positive");
  for (const auto* vertices : document.find_all<collada::vertices_type>()) {
    for (const auto& input : vertices->input()) {
      const auto* source = document.follow<collada::source_type>(input.source());
      if (input.semantic() != "POSITION" || !source) continue;
      // One row for each vertex. The matrix is the document's own array.
      if (auto points = daekit::edit_source(document, *source))
        *points = (*points / step).array().round() * step;
    }
  }

  const auto written = daekit::write_document(document, argv[3]);
  std::cerr << daekit::render_text(written.diagnostics());
  return written ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
