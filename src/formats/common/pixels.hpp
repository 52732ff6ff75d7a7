// Decoded images.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace daekit {

struct PixelSize {
  int width = 0;
  int height = 0;

  [[nodiscard]] std::int64_t count() const { return std::int64_t{width} * height; }
};

/// RGBA, row by row from the top.
struct Pixels {
  using Texel = std::array<std::uint8_t, 4>;

  explicit Pixels(PixelSize extent) : size(extent), texels(static_cast<std::size_t>(extent.count())) {}

  [[nodiscard]] Texel& at(int x, int y) { return texels[index(x, y)]; }
  [[nodiscard]] const Texel& at(int x, int y) const { return texels[index(x, y)]; }
  /// The texel that lies under one of a grid of another size.
  [[nodiscard]] const Texel& under(int x, int y, PixelSize grid) const {
    return at(static_cast<int>(std::int64_t{x} * size.width / grid.width),
              static_cast<int>(std::int64_t{y} * size.height / grid.height));
  }

  PixelSize size;
  std::vector<Texel> texels;

 private:
  [[nodiscard]] std::size_t index(int x, int y) const {
    return static_cast<std::size_t>(std::int64_t{y} * size.width + x);
  }
};

/// From the header alone. Nothing if the image is damaged or of an unknown kind.
[[nodiscard]] std::optional<PixelSize> measure_image(std::string_view bytes);
[[nodiscard]] std::optional<Pixels> decode_image(std::string_view bytes);
[[nodiscard]] std::string encode_png(const Pixels& pixels);

}  // namespace daekit
