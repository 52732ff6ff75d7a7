// The bytes of the main file of each format. <daekit/formats/writers.hpp> says what they hold.
#pragma once

#include <daekit/formats/sweep.hpp>
#include "formats/common/output.hpp"
#include "formats/common/subject.hpp"

namespace daekit {

[[nodiscard]] std::string encode_glb(const Subject& subject, const GlbOptions& options, Output& output);
[[nodiscard]] std::string encode_obj(const Subject& subject, const FormatOptions& options, Output& output);
[[nodiscard]] std::string encode_stl(const Subject& subject, const FormatOptions& options, Output& output);
[[nodiscard]] std::string encode_urdf(const Subject& subject, const FormatOptions& options, Output& output);
[[nodiscard]] std::string encode_mjcf(const Subject& subject, const FormatOptions& options, Output& output);
[[nodiscard]] std::string encode_html(const Subject& subject, const HtmlOptions& options, Output& output);

/// Throws std::invalid_argument if there is no sweep.
void write_overlay_svg(std::ostream& out, std::span<const LabelledSweep> sweeps);

}  // namespace daekit
