#include "formats/common/dds.hpp"

#include <squish.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "support/text.hpp"

namespace daekit {
namespace {

enum class DdsCoding : std::uint8_t { masks, bc1, bc2, bc3, bc4, bc5 };

struct DdsImage {
  PixelSize size;
  DdsCoding coding = DdsCoding::masks;
  std::size_t unit = 0;                  ///< The bytes of a texel, or of a block of 4 by 4.
  std::array<std::uint32_t, 4> masks{};  ///< The bits of red, green, blue and alpha.
  std::string_view data;
  std::string fault;
};

/// A little-endian number, of which the bytes past the end count as 0.
std::uint32_t dds_number(std::string_view bytes, std::size_t at, std::size_t size = 4) {
  std::uint32_t number = 0;
  if (at < bytes.size()) std::memcpy(&number, &bytes[at], std::min(size, bytes.size() - at));
  return number;
}

void take_four_cc(std::string_view name, DdsImage& image) {
  constexpr std::array<Names, 5> names{"DXT1", "DXT2 DXT3", "DXT4 DXT5", "ATI1 BC4U", "ATI2 BC5U"};
  const auto found =
      std::find_if(names.begin(), names.end(), [&](Names some) { return is_one_of(name, some); });
  if (found == names.end()) {
    const bool is_word = std::all_of(name.begin(), name.end(), [](char c) { return c >= ' '; });
    image.fault = "has the format " + (is_word ? quote(name) : std::to_string(dds_number(name, 0))) +
                  ", which daekit cannot decode";
    return;
  }
  image.coding = static_cast<DdsCoding>(found - names.begin() + 1);
  image.unit = image.coding == DdsCoding::bc1 || image.coding == DdsCoding::bc4 ? 8 : 16;
}

/// Each kind has three numbers: typeless, and then two ways to read it.
void take_dxgi_format(std::uint32_t format, DdsImage& image) {
  if (format >= 70 && format <= 83 && format != 81) {
    take_four_cc(std::array{"DXT1", "DXT3", "DXT5", "BC4U", "BC5U"}[(format - 70) / 3], image);
  } else if (format >= 27 && format <= 29) {
    image.unit = 4;
    image.masks = {0xFF, 0xFF00, 0xFF'0000, 0xFF00'0000};
  } else if (format == 87 || format == 88 || (format >= 90 && format <= 93)) {
    image.unit = 4;
    image.masks = {0xFF'0000, 0xFF00, 0xFF, format == 88 || format >= 92 ? 0 : 0xFF00'0000};
  } else if (format >= 94 && format <= 99) {
    take_four_cc(format < 97 ? "BC6H" : "BC7", image);
  } else {
    image.fault = "has the DXGI format " + std::to_string(format) + ", which daekit cannot decode";
  }
}

std::optional<DdsImage> read_dds_header(std::string_view bytes) {
  if (!bytes.starts_with("DDS |")) return std::nullopt;
  constexpr std::uint32_t has_alpha = 0x3;
  constexpr std::uint32_t has_four_cc = 0x4;
  constexpr std::uint32_t has_rgb = 0x40;
  constexpr std::uint32_t has_luminance = 0x2'0000;
  constexpr std::uint32_t longest_side = 1U << 20U;
  const auto side = [&](std::size_t at) {
    return static_cast<int>(std::min(dds_number(bytes, at), longest_side));
  };
  DdsImage image{.size = {side(16), side(12)}};
  const std::uint32_t flags = bytes.size() < 128 ? 0 : dds_number(bytes, 80);
  std::size_t start = 128;
  if ((flags & has_four_cc) != 0 && bytes.substr(84, 4) == "DX10") {
    take_dxgi_format(dds_number(bytes, 128), image);
    start += 20;
  } else if ((flags & has_four_cc) != 0) {
    take_four_cc(bytes.substr(84, 4), image);
  } else if ((flags & (has_rgb | has_luminance | has_alpha)) != 0 && dds_number(bytes, 88) <= 32) {
    image.unit = dds_number(bytes, 88) / 8;
    for (std::size_t part = 0; part < 3; ++part)
      image.masks[part] = dds_number(bytes, (flags & has_luminance) != 0 ? 92 : 92 + 4 * part);
    if ((flags & has_alpha) != 0) image.masks[3] = dds_number(bytes, 104);
  }
  image.data = bytes.substr(std::min(start, bytes.size()));
  const PixelSize blocks{(image.size.width + 3) / 4, (image.size.height + 3) / 4};
  const auto units =
      static_cast<std::uint64_t>((image.coding == DdsCoding::masks ? image.size : blocks).count());
  if (image.fault.empty() && (units * image.unit == 0 || units * image.unit > image.data.size()))
    image.fault = "is damaged or cut short";
  return image;
}

Pixels::Texel masked_texel(std::uint32_t bits, const std::array<std::uint32_t, 4>& masks) {
  Pixels::Texel texel{0, 0, 0, 255};
  for (std::size_t part = 0; part < 4; ++part) {
    if (const std::uint64_t mask = masks[part]; mask != 0)
      texel[part] = static_cast<std::uint8_t>(((bits & mask) * 255 + mask / 2) / mask);
  }
  return texel;
}

using DdsBlock = std::array<Pixels::Texel, 16>;

DdsBlock squished_block(const char* bytes, int flags) {
  DdsBlock block{};
  squish::Decompress(reinterpret_cast<squish::u8*>(block.data()), bytes, flags);
  return block;
}

/// One channel of BC4 or BC5 is coded as the alpha of BC3 is, and comes back as that.
DdsBlock channel_block(const char* bytes) {
  std::array<char, 16> as_bc3{};
  std::memcpy(as_bc3.data(), bytes, 8);
  return squished_block(as_bc3.data(), squish::kDxt5);
}

/// BC4 is grey. BC5 holds the x and y of normals, which give their z.
DdsBlock decode_block(DdsCoding coding, const char* bytes) {
  if (coding == DdsCoding::bc1) return squished_block(bytes, squish::kDxt1);
  if (coding == DdsCoding::bc2) return squished_block(bytes, squish::kDxt3);
  if (coding == DdsCoding::bc3) return squished_block(bytes, squish::kDxt5);
  DdsBlock block = channel_block(bytes);
  const DdsBlock second = coding == DdsCoding::bc5 ? channel_block(bytes + 8) : block;
  for (std::size_t k = 0; k < block.size(); ++k) {
    const std::uint8_t red = block[k][3];
    const std::uint8_t green = second[k][3];
    const double z =
        std::sqrt(std::max(0.0, 1 - std::pow(red / 127.5 - 1, 2) - std::pow(green / 127.5 - 1, 2)));
    const auto blue = static_cast<std::uint8_t>(std::lround(127.5 * (z + 1)));
    block[k] = {red, green, coding == DdsCoding::bc5 ? blue : red, 255};
  }
  return block;
}

}  // namespace

std::optional<PixelSize> measure_dds(std::string_view bytes) {
  const std::optional<DdsImage> image = read_dds_header(bytes);
  return image && image->fault.empty() ? std::optional(image->size) : std::nullopt;
}

std::string fault_of_dds(std::string_view bytes) { return read_dds_header(bytes).value_or(DdsImage()).fault; }

std::optional<Pixels> decode_dds(std::string_view bytes) {
  const std::optional<DdsImage> image = read_dds_header(bytes);
  if (!image || !image->fault.empty()) return std::nullopt;
  Pixels pixels(image->size);
  if (image->coding == DdsCoding::masks) {
    for (std::size_t k = 0; k < pixels.texels.size(); ++k)
      pixels.texels[k] = masked_texel(dds_number(image->data, k * image->unit, image->unit), image->masks);
    return pixels;
  }
  const auto [width, height] = image->size;
  const char* next = image->data.data();
  for (int top = 0; top < height; top += 4) {
    for (int left = 0; left < width; left += 4, next += image->unit) {
      const DdsBlock block = decode_block(image->coding, next);
      for (int k = 0; k < 16; ++k) {
        if (left + k % 4 < width && top + k / 4 < height) pixels.at(left + k % 4, top + k / 4) = block[k];
      }
    }
  }
  return pixels;
}

}  // namespace daekit
