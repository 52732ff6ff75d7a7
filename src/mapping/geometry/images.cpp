#include "mapping/geometry/images.hpp"

#include "diagnostics/codes/rules.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

/// The data of a two-dimensional image, at its largest size.
const collada::image_source_type* image_data(const collada::image_type& image) {
  if (image.init_from()) return &*image.init_from();
  if (!image.create_2d()) return nullptr;
  for (const auto& level : image.create_2d()->init_from()) {
    if (level.mip_index() == 0 && level.array_index() == 0) return &level;
  }
  return nullptr;
}

void read_image_file(LoadContext& context, const xs::uri& url, Image& image) {
  const Origin& origin = context.lookup.index().origin_of(context.lookup.element_of(url));
  const Origin::Place place = origin.find(url);
  std::string bytes;
  if (place.access == Access::found && origin.read(place, bytes)) {
    image.bytes.assign(bytes.begin(), bytes.end());
  } else if (place.access == Access::outside) {
    context.warn(codes::outside_reference, url,
                 "the image " + quote(url) + " is outside the file's folder, and is not read");
  } else if (place.access != Access::disabled) {
    context.warn(codes::missing_image, url,
                 "the image " + quote(url) +
                     (place.access == Access::missing ? " does not exist" : " cannot be read"));
  }
}

}  // namespace

std::shared_ptr<const Image> read_image(LoadContext& context, const collada::image_type& image) {
  const collada::image_source_type* data = image_data(image);
  if (!data) return nullptr;
  Image result;
  if (image.id()) result.name = *image.id();
  if (image.name() && !image.name()->empty()) result.name = *image.name();
  if (data->hex()) {
    for (const xs::hex_binary& piece : *data->hex())
      result.bytes.insert(result.bytes.end(), piece.begin(), piece.end());
  } else if (data->ref() && !data->ref()->empty()) {
    result.url = *data->ref();
    read_image_file(context, *data->ref(), result);
  }
  if (result.url.empty() && result.bytes.empty()) return nullptr;
  return std::make_shared<const Image>(std::move(result));
}

}  // namespace daekit
