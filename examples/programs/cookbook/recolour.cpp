// Gives a material a plain colour: recolour IN MATERIAL R G B OUT
#include <daekit/daekit.hpp>
#include <iostream>

namespace collada = daekit::collada;

int main(int argc, char** argv) try {
  if (argc != 7) throw std::invalid_argument("usage: recolour IN MATERIAL R G B OUT");
  daekit::Document document = *daekit::read_document(argv[1], {.external_files = true});
  const auto* material = document.find<collada::material_type>(argv[2]);
  auto* effect = material ? document.edit<collada::effect_type>(material->instance_effect().url()) : nullptr;
  if (!effect) throw std::invalid_argument("no material with an effect in this file has that id");

  collada::fx_common_color_or_texture_type paint;
  paint.color(collada::fx_common_color_or_texture_color(
      daekit::NumberList<double>{std::stod(argv[3]), std::stod(argv[4]), std::stod(argv[5]), 1}));
  for (auto* technique : document.edit_all<collada::profile_common_technique>(*effect)) {
    if (technique->constant()) technique->constant()->emission(paint);
    if (technique->lambert()) technique->lambert()->diffuse(paint);
    if (technique->phong()) technique->phong()->diffuse(paint);
    if (technique->blinn()) technique->blinn()->diffuse(paint);
  }

  const auto written = daekit::write_document(document, argv[6]);
  std::cerr << daekit::render_text(written.diagnostics());
  return written ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
