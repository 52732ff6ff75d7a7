#include "mapping/import/geometry/images.hpp"

#include <xercesc/util/Base64.hpp>
#include <xercesc/util/Janitor.hpp>
#include <xercesc/util/PlatformUtils.hpp>
#include "diagnostics/codes/geometry.hpp"
#include "diagnostics/codes/rules.hpp"
#include "io/file_kinds.hpp"
#include "linkage/internal/materials.hpp"
#include "mapping/import/common/source_elements.hpp"
#include "semantics/files.hpp"
#include "support/text.hpp"
#include "xml/parser/xerces.hpp"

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

/// The bytes of a `data:` URL (RFC 2397); none if it is malformed.
std::vector<std::uint8_t> decode_data_url(std::string_view url) {
  const std::size_t comma = url.find(',');
  if (comma == std::string_view::npos) return {};
  std::string data = percent_decode(url.substr(comma + 1));
  if (!ascii_lower(url.substr(0, comma)).ends_with(";base64")) return {data.begin(), data.end()};
  std::erase_if(data, is_xml_space);
  data.resize((data.size() + 3) / 4 * 4, '=');
  start_xerces();
  xercesc::MemoryManager* memory = xercesc::XMLPlatformUtils::fgMemoryManager;
  XMLSize_t size = 0;
  const xercesc::ArrayJanitor<XMLByte> bytes(
      with_bad_alloc([&] {
        return xercesc::Base64::decode(reinterpret_cast<const XMLByte*>(data.c_str()), &size, memory);
      }),
      memory);
  if (!bytes.get()) return {};
  return {bytes.get(), bytes.get() + size};
}

}  // namespace

ImageLoader::Shared ImageLoader::share(Image image) {
  return shared_.share(std::make_shared<const Image>(std::move(image)));
}

ImageLoader::Shared ImageLoader::read_file(const xs::uri& url, Image image) {
  const xml::Element& element = context_.lookup.element_of(url);
  const Origin& origin = context_.lookup.index().origin_of(element);
  const ImagePlace found = locate_image(origin, element.tree(), url);
  const Origin::Place place = found.taken();
  if (found.is_guess()) {
    context_.report(Severity::note, codes::image_substituted, url,
                    describe_substitute(origin, url, place.member));
  } else if (auto fault = fault_of_image(origin, url, found)) {
    context_.report(Severity::warning, *fault->code, url, std::move(fault->message), std::move(fault->hint));
  }
  if (place.access != Access::found) return share(std::move(image));

  Shared& known = by_file_[{origin.archive.get(), place.member}];
  if (known) return known;
  const auto [bytes, is_private] = origin.read(place);
  if (!bytes && !is_private) {
    context_.warn(codes::missing_image, url, "the image " + quote(url) + " cannot be read");
  } else if (!bytes || !passes_for_image(origin, place, *bytes)) {
    const FileKind* kind = bytes ? kind_of_content(*bytes) : nullptr;
    context_.warn(codes::not_an_image, url,
                  quote(url) + " is " + (kind ? std::string(kind->description) + ", " : "") + "not an image");
  } else {
    image.bytes.assign(bytes->begin(), bytes->end());
  }
  return known = share(std::move(image));
}

ImageLoader::Shared ImageLoader::read(const collada::image_type& element) {
  const collada::image_source_type* data = image_data(element);
  if (!data) return nullptr;
  Image image;
  image.source_element = read_source_element(context_.lookup.element_of(element));
  if (element.id()) image.name = *element.id();
  if (element.name() && !element.name()->empty()) image.name = *element.name();
  if (data->hex()) {
    for (const xs::hex_binary& piece : *data->hex())
      image.bytes.insert(image.bytes.end(), piece.begin(), piece.end());
  } else if (data->ref() && is_data_url(*data->ref())) {
    image.bytes = decode_data_url(trim(*data->ref()));
    if (image.bytes.empty())
      context_.warn(codes::not_an_image, *data->ref(), "this data: URL is malformed or empty");
  } else if (data->ref() && !data->ref()->empty()) {
    image.url = *data->ref();
    return read_file(*data->ref(), std::move(image));
  }
  return image.bytes.empty() ? nullptr : share(std::move(image));
}

ImageLoader::Shared ImageLoader::load(const collada::image_type& image) {
  const auto [entry, is_new] = by_element_.try_emplace(&image);
  if (is_new) entry->second = read(image);
  return entry->second;
}

}  // namespace daekit
