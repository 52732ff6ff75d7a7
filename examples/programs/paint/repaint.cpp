// Reads a typed extra, follows its IDREF, and writes it back with one more coat: repaint IN OUT
#include <daekit/daekit.hpp>
#include <iostream>
#include <paint.hpp>  // Generated from paint.xsd.

int main(int argc, char** argv) try {
  if (argc != 3) throw std::invalid_argument("usage: repaint IN OUT");
  // `*` on a result that has no value throws, with the first error as its message.
  daekit::Document document = *daekit::read_document(argv[1]);
  auto* door = document.edit<daekit::collada::node_type>("door");
  if (door == nullptr) throw std::runtime_error("there is no node 'door'");

  auto finish = *daekit::get_extra<acme::finish>(*door, acme::extra_name("finish"));
  if (!finish) throw std::runtime_error("the door has no finish");
  const auto paint = *daekit::find_extra<acme::paint>(document, acme::extra_name("paint"), finish->paint());
  if (!paint) throw std::runtime_error("there is no such paint");
  std::cout << finish->coats() << " coats of " << paint->id() << ", green " << paint->colour().at(1) << '\n';

  finish->coats(finish->coats() + 1);
  daekit::set_extra(*door, acme::extra_name("finish"), *finish);
  const auto written = daekit::write_document(document, argv[2]);
  for (const auto& diagnostic : written.diagnostics()) std::cerr << diagnostic << '\n';
  return written ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
