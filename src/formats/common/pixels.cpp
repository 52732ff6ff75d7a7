#include "formats/common/pixels.hpp"

#include <stb_image.h>
#include <stb_image_write.h>

#include <climits>
#include <cstring>
#include <memory>
#include <new>

#include "formats/common/dds.hpp"

namespace daekit {
namespace {

const stbi_uc* stb_bytes(std::string_view bytes) { return reinterpret_cast<const stbi_uc*>(bytes.data()); }

}  // namespace

std::optional<PixelSize> measure_image(std::string_view bytes) {
  if (const std::optional<PixelSize> of_dds = measure_dds(bytes)) return of_dds;
  PixelSize size;
  int channels = 0;
  if (bytes.size() > INT_MAX || stbi_info_from_memory(stb_bytes(bytes), static_cast<int>(bytes.size()),
                                                      &size.width, &size.height, &channels) == 0)
    return std::nullopt;
  if (size.height < 0 && size.height != INT_MIN) size.height = -size.height;  // A BMP that starts at its top.
  return size.width > 0 && size.height > 0 ? std::optional(size) : std::nullopt;
}

std::optional<Pixels> decode_image(std::string_view bytes) {
  if (measure_dds(bytes)) return decode_dds(bytes);
  PixelSize size;
  int channels = 0;
  const std::unique_ptr<stbi_uc, void (*)(void*)> decoded(
      stbi_load_from_memory(stb_bytes(bytes), static_cast<int>(bytes.size()), &size.width, &size.height,
                            &channels, 4),
      stbi_image_free);
  const char* const cause = decoded ? nullptr : stbi_failure_reason();
  if (cause && cause == std::string_view("outofmem")) throw std::bad_alloc();
  if (!decoded || size.count() <= 0) return std::nullopt;
  Pixels pixels(size);
  std::memcpy(pixels.texels.data(), decoded.get(), pixels.texels.size() * sizeof(Pixels::Texel));
  return pixels;
}

std::string encode_png(const Pixels& pixels) {
  std::string png;
  const auto take = [](void* target, void* data, int size) noexcept {
    try {
      static_cast<std::string*>(target)->assign(static_cast<const char*>(data),
                                                static_cast<std::size_t>(size));
    } catch (const std::bad_alloc&) {
      static_cast<std::string*>(target)->clear();  // No exception may pass through stb, which is C.
    }
  };
  // It writes in one piece, and fails only for lack of memory.
  stbi_write_png_to_func(take, &png, pixels.size.width, pixels.size.height, 4, pixels.texels.data(), 0);
  if (png.empty()) throw std::bad_alloc();
  return png;
}

}  // namespace daekit
