#include <daekit/formats/sweep.hpp>

#include "formats/common/encoders.hpp"
#include "support/string_stream.hpp"

namespace daekit {
namespace {

Result<void> write_encoded(const std::filesystem::path& path, Encode encode, const Protection& protect = {}) {
  const Context context({}, protect);
  return write_to_disk(path, context,
                       encoded_by(std::move(encode), path, SideNames(path, {}, true), context));
}

}  // namespace

Result<void> write_glb(const Linkage& linkage, const std::filesystem::path& path, const GlbOptions& options) {
  return write_encoded(path, [&](Output& output) { return encode_glb(linkage, options, output); });
}

Result<void> write_obj(const Linkage& linkage, const std::filesystem::path& path,
                       const FormatOptions& options) {
  return write_encoded(path, [&](Output& output) { return encode_obj(linkage, options, output); });
}

Result<void> write_stl(const Linkage& linkage, const std::filesystem::path& path,
                       const FormatOptions& options) {
  return write_encoded(path, [&](Output& output) { return encode_stl(linkage, options, output); });
}

Result<void> write_urdf(const Linkage& linkage, const std::filesystem::path& path,
                        const FormatOptions& options) {
  return write_encoded(path, [&](Output& output) { return encode_urdf(linkage, options, output); });
}

Result<void> write_html(const Linkage& linkage, const std::filesystem::path& path,
                        const HtmlOptions& options) {
  return write_encoded(path, [&](Output& output) { return encode_html(linkage, options, output); });
}

Result<void> write_svg_file(const Linkage& linkage, const Sweep& sweep, const std::filesystem::path& path,
                            const Protection& protect) {
  return write_overlay_svg_file(std::array{LabelledSweep{{}, &linkage, &sweep}}, path, protect);
}

Result<void> write_overlay_svg_file(std::span<const LabelledSweep> sweeps, const std::filesystem::path& path,
                                    const Protection& protect) {
  const auto draw = [&](Output&) {
    StringStream drawing;
    write_overlay_svg(drawing, sweeps);
    return std::move(drawing).str();
  };
  return write_encoded(path, draw, protect);
}

}  // namespace daekit
