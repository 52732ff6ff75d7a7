// Prints the diagnostics of calls that no command makes, for test_codes.py: library-call CALL FILE
#include <daekit/daekit.hpp>
#include <iostream>

namespace {

daekit::Diagnostics read_after_stop(const char* file) {
  std::stop_source source;
  source.request_stop();
  const daekit::Monitor monitor{{}, source.get_token()};
  return daekit::read_document(file, {.monitor = &monitor}).diagnostics();
}

daekit::Diagnostics add_unclosed_extra(const char* file) {
  auto document = daekit::read_document(file);
  daekit::collada::extra_type extra;
  extra.technique().push_back(daekit::Technique("Paint", "<coats>2"));
  document->edit<daekit::collada::node_type>("arm")->extra().push_back(extra);
  return daekit::validate(*document).diagnostics;
}

daekit::Diagnostics load_onto_metres(const char* file) {
  daekit::Linkage linkage;
  return daekit::load_onto(linkage, linkage.add_link({.name = "mount"}), *daekit::read_document(file))
      .diagnostics();
}

daekit::Diagnostics remove_arm(const char* file) {
  daekit::Document document = *daekit::read_document(file);
  return daekit::remove_element(document, *document.find("arm")).diagnostics();
}

daekit::Diagnostics import_arm(const char* file) {
  const daekit::Document from = *daekit::read_document(file);
  daekit::Document document;
  return daekit::import_element(document, from, *from.find("arm")).diagnostics();
}

daekit::Diagnostics write_as_1_4(const char* file) {
  return daekit::to_xml(*daekit::read_document(file), {.version = daekit::ColladaVersion::v1_4})
      .diagnostics();
}

daekit::Diagnostics call(std::string_view name, const char* file) {
  if (name == "read-after-stop") return read_after_stop(file);
  if (name == "add-unclosed-extra") return add_unclosed_extra(file);
  if (name == "load-onto-metres") return load_onto_metres(file);
  if (name == "remove-arm") return remove_arm(file);
  if (name == "import-arm") return import_arm(file);
  if (name == "write-as-1.4") return write_as_1_4(file);
  throw std::invalid_argument("there is no such call");
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 3) throw std::invalid_argument("usage: library-call CALL FILE");
  const daekit::Diagnostics found = call(argv[1], argv[2]);
  std::cerr << daekit::render_text(found);
  return daekit::has_errors(found) ? 1 : 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
