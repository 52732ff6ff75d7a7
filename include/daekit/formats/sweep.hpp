// The results of a sweep as a table and as a drawing, in the linkage's own units and axes.
#pragma once

#include <daekit/api.hpp>
#include <daekit/diagnostics/result.hpp>
#include <daekit/io/overwriting.hpp>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <span>
#include <string>

namespace daekit {

class Linkage;
struct Sweep;
struct SweepRequest;
struct SweepSample;

/// A header, then a row for each sample: `step`, `assembled` (1 or 0), the driven DoF, every other DoF that
/// can move, each track's `.x .y .z .qw .qx .qy .qz`, and each closure's `.error_translation` and
/// `.error_rotation`. On a path, `reached`, `miss_translation` and `miss_rotation` stand for the driven DoF.
/// Efforts and contacts come last, if the samples have them. Columns are named by path. `sweep` must be one
/// of `linkage`.
DAEKIT_API void write_csv(std::ostream& out, const Linkage& linkage, const Sweep& sweep);

/// For `NamedSweep::on_sample`: it writes what `write_csv` does, one row with each call. A locked DoF has a
/// column if the first sample moves it. The stream and the linkage must outlive the function.
[[nodiscard]] DAEKIT_API std::function<void(const SweepRequest&, const SweepSample&)> csv_rows(
    std::ostream& out, const Linkage& linkage);

/// The tracked paths to scale, seen along the world axis in which they move least. A path is broken where
/// samples did not assemble. `sweep` must be one of `linkage`.
DAEKIT_API void write_svg(std::ostream& out, const Linkage& linkage, const Sweep& sweep);

/// As `write_svg`, to a file that appears whole or not at all.
DAEKIT_API Result<void> write_svg_file(const Linkage& linkage, const Sweep& sweep,
                                       const std::filesystem::path& path, const Protection& protect = {});

/// One of several sweeps that are compared. All have the same tracks.
struct LabelledSweep {
  std::string label;
  const Linkage* linkage = nullptr;
  const Sweep* sweep = nullptr;  ///< One of that linkage.
};

/// As `write_csv` for each, with the label in a first column that is named `variant`. The header is written
/// again only where it changes.
DAEKIT_API void write_overlay_csv(std::ostream& out, std::span<const LabelledSweep> sweeps);

/// As `write_svg_file`, with all in one drawing. There must be at least one.
DAEKIT_API Result<void> write_overlay_svg_file(std::span<const LabelledSweep> sweeps,
                                               const std::filesystem::path& path,
                                               const Protection& protect = {});

}  // namespace daekit
