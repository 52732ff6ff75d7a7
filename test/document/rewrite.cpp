// Reads a document and writes it again, for checks in other languages: daekit-rewrite IN OUT [1.4|1.5]
#include <daekit/diagnostics/render.hpp>
#include <daekit/document/read.hpp>
#include <daekit/document/write.hpp>
#include <iostream>

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() != 2 && words.size() != 3)
    throw std::invalid_argument("usage: daekit-rewrite IN OUT [1.4|1.5]");
  const auto document = daekit::read_document(words[0], {.external_files = true});
  std::cerr << daekit::render_text(document.diagnostics());
  if (!document) return 1;
  daekit::WriteOptions options;
  if (words.size() == 3)
    options.version = words[2] == "1.4" ? daekit::ColladaVersion::v1_4 : daekit::ColladaVersion::v1_5;
  const auto written = daekit::write_document(*document, words[1], options);
  std::cerr << daekit::render_text(written.diagnostics());
  return written ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
