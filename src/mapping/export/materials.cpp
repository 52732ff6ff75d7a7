#include <fmt/format.h>

#include <daekit/document/write.hpp>

#include "document/lookup.hpp"
#include "io/file_kinds.hpp"
#include "io/file_names.hpp"
#include "mapping/common/shader_profiles.hpp"
#include "mapping/export/effects.hpp"
#include "mapping/export/extras.hpp"
#include "mapping/export/libraries.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"
#include "xml/parser/parse.hpp"

namespace daekit::exporting {
namespace {

/// A plain name that ends in a digest of the content, so that documents can share a folder and no other file
/// is overwritten.
std::string file_name_for(const Image& image, std::string_view bytes) {
  std::uint32_t digest = 2166136261U;  // FNV-1a
  for (const char byte : bytes) digest = (digest ^ static_cast<unsigned char>(byte)) * 16777619U;
  const std::string mark = fmt::format("-{:08x}", digest);

  const std::string name = file_name_in(image.url);
  std::string stem = portable_name(name.empty() ? image.name : name);
  std::string extension(is_image(bytes) ? kind_of_content(bytes)->extension() : "");
  if (const std::size_t dot = stem.rfind('.'); dot != std::string::npos) {
    if (extension.empty()) extension = portable_name(stem.substr(dot), 8);
    stem.resize(dot);
  }
  std::replace(stem.begin(), stem.end(), '.', '_');
  if (stem.ends_with(mark)) stem.resize(stem.size() - mark.size());
  return (stem.empty() ? "texture" : portable_name(stem, 100)) + mark + extension;
}

}  // namespace

const std::string& MaterialLibrary::url_of(const Image& image) {
  const auto [entry, fresh] = images_.try_emplace(&image);
  if (!fresh) return entry->second;
  // In 1.5, the id is a sampler's sid too.
  const std::string wanted = image.name.empty() ? "image" : image.name + "-image";
  const std::string id = context_.is_1_4 ? context_.ids.claim(image.source_element, wanted)
                                         : context_.ids.claim_for_paths(image.source_element, wanted);

  collada::image_init_from source;
  if (image.bytes.empty()) {
    source.ref(xml_safe(image.url));
  } else {
    std::string bytes(image.bytes.begin(), image.bytes.end());
    const std::string file = file_name_for(image, bytes);
    if (attached_.insert(file).second) attach_file(context_.document, file, std::move(bytes));
    source.ref(file);
  }
  collada::image_type element;
  element.id(id);
  if (!image.name.empty()) element.name(xml_safe(image.name));
  if (!source.ref()->empty()) element.init_from(source);
  context_.add_foreign_extras(image.source_element, element.extra());
  only_library(context_.root.library_images()).image().push_back(element);
  return entry->second = "#" + id;
}

void MaterialLibrary::add_shaders(const Shaders& shaders, std::optional<collada::effect_type>& effect,
                                  std::optional<collada::instance_effect_type>& instance) {
  constexpr std::string_view uri = collada_1_5_namespace;
  xml::Tree tree;
  xml::Element& holder = tree.create(tree.intern("holder", uri));
  std::string problem;
  bool fits = parse_content(shaders.collada, uri, holder, problem) && holder.child("effect") &&
              holder.child("instance_effect");
  xml::for_each_element(holder, [&](xml::Element& element) {
    if (!refers_to_image(element)) return;
    const std::string_view url = element.attribute("url");
    const auto place = url.empty() ? std::nullopt : parse_number<std::uint64_t>(url.substr(1));
    fits = fits && place && *place < shaders.images.size() && shaders.images[*place];
    if (fits) element.set_attribute("url", url_of(*shaders.images[*place]));
  });
  // libxsd refuses to assign an element over one with the same id, so each is made afresh.
  const auto bind = [&](auto& typed, const char* name, const char* attribute, const std::string& value) {
    if (fits) holder.child(name)->set_attribute(attribute, value);
    fits = fits && detail::with_dom(*holder.child(name), uri,
                                    [&](const xercesc::DOMElement& element) { typed.emplace(element); });
  };
  bind(effect, "effect", "id", effect->id());
  bind(instance, "instance_effect", "url", instance->url());
  if (!fits) throw std::invalid_argument("daekit: Shaders::collada is no <effect> and <instance_effect>");
}

const std::string& MaterialLibrary::url_of(const Material& material) {
  const auto [entry, fresh] = materials_.try_emplace(&material);
  if (!fresh) return entry->second;
  const std::string id = context_.ids.claim(material.source_element,
                                            material.name.empty() ? "material" : material.name + "-material");

  const std::string effect_id = context_.ids.fresh(id + "-effect");
  std::optional<collada::effect_type> effect(std::in_place, effect_id);
  std::optional<collada::instance_effect_type> instance(std::in_place, "#" + effect_id);
  if (material.shaders && !material.shaders->collada.empty())
    add_shaders(*material.shaders, effect, instance);
  add_common_profile(context_, *effect, material, [&](const Image& image) { return url_of(image); });
  only_library(context_.root.library_effects()).effect().push_back(*effect);

  collada::material_type element(*instance);
  element.id(id);
  if (!material.name.empty()) element.name(xml_safe(material.name));
  context_.add_foreign_extras(material.source_element, element.extra());
  only_library(context_.root.library_materials()).material().push_back(element);
  return entry->second = "#" + id;
}

}  // namespace daekit::exporting
