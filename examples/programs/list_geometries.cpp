// Lists a file's geometries through the generated types: list-geometries FILE
#include <daekit/daekit.hpp>
#include <iostream>

int main(int argc, char** argv) try {
  if (argc != 2) throw std::invalid_argument("usage: list-geometries FILE");
  const auto document = daekit::read_document(argv[1]);
  for (const auto& diagnostic : document.diagnostics()) std::cerr << diagnostic << '\n';
  if (!document) return 1;

  for (const auto& library : document->root().library_geometries()) {
    for (const auto& geometry : library.geometry()) {
      std::cout << (geometry.id() ? geometry.id()->c_str() : "(no id)") << " at line "
                << document->locate(geometry).line << '\n';
      if (!geometry.mesh()) continue;
      for (const auto& input : geometry.mesh()->vertices().input()) {
        const auto* source = document->follow<daekit::collada::source_type>(input.source());
        const auto numbers = source != nullptr ? daekit::view_source(*document, *source) : std::nullopt;
        if (numbers)
          std::cout << "  " << input.semantic() << ": " << numbers->rows() << " x " << numbers->cols()
                    << '\n';
      }
    }
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
