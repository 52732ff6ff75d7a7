#include "formats/common/textures.hpp"

#include <fmt/format.h>

#include "formats/common/dds.hpp"
#include "io/file_kinds.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

constexpr std::int64_t most_pixels_of_one = std::int64_t{8192} * 8192;
constexpr std::int64_t most_pixels_in_all = 32 * most_pixels_of_one;

/// Normals point out of the surface, so on average they are far more blue than red or green.
bool looks_like_normals(const Pixels& pixels) {
  Eigen::Array3d sum = Eigen::Array3d::Zero();
  for (const Pixels::Texel& texel : pixels.texels) sum += Eigen::Array3d(texel[0], texel[1], texel[2]);
  const Eigen::Array3d mean = sum / static_cast<double>(pixels.texels.size()) / 255;
  return (mean.head<2>() - 0.5).abs().maxCoeff() < 0.2 && mean[2] > mean.head<2>().maxCoeff() + 0.15;
}

/// White stands four texels above black.
Pixels slopes_of(const Pixels& heights) {
  const auto [width, height] = heights.size;
  const auto level = [&heights, width = width, height = height](int x, int y) {
    const Pixels::Texel& texel = heights.at((x + width) % width, (y + height) % height);
    return 4 * (texel[0] + texel[1] + texel[2]) / (3 * 255.0);
  };
  Pixels normals(heights.size);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const Eigen::Vector3d normal(level(x - 1, y) - level(x + 1, y), level(x, y + 1) - level(x, y - 1), 2);
      const Eigen::Array3d colour = (normal.normalized().array() + 1) / 2;
      normals.at(x, y) = {to_byte(colour[0]), to_byte(colour[1]), to_byte(colour[2]), 255};
    }
  }
  return normals;
}

/// A cut-out has half-clear texels only along its edges.
AlphaMode alpha_mode_of(const Pixels& pixels) {
  std::size_t clear = 0;
  std::size_t partial = 0;
  for (const Pixels::Texel& texel : pixels.texels) {
    clear += texel[3] < 16 ? 1 : 0;
    partial += texel[3] >= 16 && texel[3] < 250 ? 1 : 0;
  }
  if (clear + partial == 0) return AlphaMode::opaque;
  return 2 * partial < clear && 8 * partial < pixels.texels.size() ? AlphaMode::mask : AlphaMode::blend;
}

}  // namespace

void PortableImages::refuse(const Image& image, std::string_view reason) {
  output_.report(codes::texture_left_out,
                 fmt::format("left out the image {}, which {}",
                             quote(image.url.empty() ? image.name : image.url), reason));
}

bool PortableImages::admit(const Image& image, PixelSize size) {
  output_.context.check_stop();
  const bool fits = size.count() <= most_pixels_of_one && (pixels_ += size.count()) <= most_pixels_in_all;
  if (!fits) refuse(image, "has too many pixels to recode");
  return fits;
}

std::optional<Pixels> PortableImages::decode(const Image& image) {
  const std::optional<PixelSize> size = measure_image(bytes_of(image));
  if (size && !admit(image, *size)) return std::nullopt;
  std::optional<Pixels> pixels = size ? decode_image(bytes_of(image)) : std::nullopt;
  if (pixels) return pixels;
  if (const std::string fault = fault_of_dds(bytes_of(image)); !fault.empty()) {
    refuse(image, "is a DDS image that " + fault);
  } else if (const FileKind* kind = kind_of_content(bytes_of(image))) {
    refuse(image, fmt::format("is {} that daekit cannot decode", kind->description));
  } else {
    refuse(image, image.bytes.empty() ? "was not read" : "is damaged or of an unknown kind");
  }
  return std::nullopt;
}

const PortableImage* PortableImages::keep(std::string name, const Pixels& pixels) {
  return &made_.emplace_back(PortableImage{std::move(name), encode_png(pixels)});
}

const PortableImage* PortableImages::plain(const Image& image) {
  const auto [entry, fresh] = plain_.try_emplace(&image);
  if (!fresh) return entry->second;
  const std::string_view bytes = bytes_of(image);
  const FileKind* kind = kind_of_content(bytes);
  if (kind && is_one_of(kind->extension(), ".png .jpg") && measure_image(bytes))
    return entry->second = &made_.emplace_back(
               PortableImage{image.name, std::string(bytes), kind->extension() == ".jpg"});
  const std::optional<Pixels> pixels = decode(image);
  return entry->second = pixels ? keep(image.name, *pixels) : nullptr;
}

const PortableImage* PortableImages::png(const Image& image) {
  const auto [entry, fresh] = pngs_.try_emplace(&image);
  const std::optional<Pixels> pixels = fresh ? decode(image) : std::nullopt;
  return pixels ? entry->second = keep(image.name, *pixels) : entry->second;
}

const PortableImage* PortableImages::normals(const Image& bump) {
  const auto [entry, fresh] = normals_.try_emplace(&bump);
  const std::optional<Pixels> pixels = fresh ? decode(bump) : std::nullopt;
  if (!pixels) return entry->second;
  return entry->second =
             looks_like_normals(*pixels) ? plain(bump) : keep(bump.name + "_normals", slopes_of(*pixels));
}

const PortableImage* PortableImages::changed(const Image& image, std::string_view label,
                                             const std::function<void(Pixels::Texel&)>& change) {
  std::optional<Pixels> pixels = decode(image);
  if (!pixels) return nullptr;
  bool differs = false;
  for (Pixels::Texel& texel : pixels->texels) {
    const Pixels::Texel before = texel;
    change(texel);
    differs = differs || texel != before;
  }
  return differs ? keep(fmt::format("{}_{}", image.name, label), *pixels) : nullptr;
}

std::optional<Pixels> PortableImages::decode_opacity(const Material& material) {
  std::optional<Pixels> pixels = decode(*material.opacity_texture->image);
  if (!pixels) return pixels;
  for (Pixels::Texel& texel : pixels->texels) {
    const Eigen::Vector4d rgba = Eigen::Vector4d(texel[0], texel[1], texel[2], texel[3]) / 255;
    texel.fill(to_byte(opacity_of(rgba, material.opacity_mode, material.opacity_texture_factor)));
  }
  return pixels;
}

const PortableImage* PortableImages::opacity(const Material& material) {
  const Image& image = *material.opacity_texture->image;
  const auto [entry, fresh] =
      opacities_.try_emplace({&image, material.opacity_mode, material.opacity_texture_factor});
  const std::optional<Pixels> pixels = fresh ? decode_opacity(material) : std::nullopt;
  return pixels ? entry->second = keep(image.name + "_opacity", *pixels) : entry->second;
}

PortableImages::Covered PortableImages::with_opacity(const Image* colours, const Material& material) {
  const Image& mask = *material.opacity_texture->image;
  const auto [entry, fresh] =
      covered_.try_emplace({colours, {&mask, material.opacity_mode, material.opacity_texture_factor}});
  Covered& covered = entry->second;
  if (!fresh) return covered;
  const std::optional<Pixels> opacities = decode_opacity(material);
  if (opacities) covered.alpha_mode = alpha_mode_of(*opacities);
  const bool is_own_alpha = colours == &mask && material.opacity_mode == OpacityMode::alpha_one &&
                            material.opacity_texture_factor == 1;
  if (covered.alpha_mode == AlphaMode::opaque || is_own_alpha)
    return covered = {colours ? plain(*colours) : nullptr, covered.alpha_mode};

  const std::optional<Pixels> paint = colours ? decode(*colours) : std::nullopt;
  PixelSize size = opacities->size;
  if (paint) size = {std::max(size.width, paint->size.width), std::max(size.height, paint->size.height)};
  if (!admit(mask, size)) return covered = {colours ? plain(*colours) : nullptr};
  Pixels merged(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      merged.at(x, y) = paint ? paint->under(x, y, size) : Pixels::Texel{255, 255, 255, 255};
      merged.at(x, y)[3] = opacities->under(x, y, size)[3];
    }
  }
  covered.image = keep((colours ? colours->name : mask.name) + "_alpha", merged);
  return covered;
}

}  // namespace daekit
