// The results of sweeps as a table and as a drawing, in the linkage's own units and axes.
#pragma once

#include <daekit/api.hpp>
#include <daekit/diagnostics/result.hpp>
#include <daekit/io/input.hpp>
#include <daekit/linkage/sweep.hpp>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace daekit {

/// A sweep with the linkage that it is of. Sweeps that are compared have the same tracks, and a label each.
struct LabelledSweep {
  const Linkage* linkage;
  const Sweep* sweep;
  std::string label;

  /// Both must outlive it.
  LabelledSweep(const Linkage& of, const Sweep& samples, std::string name = {})
      : linkage(&of), sweep(&samples), label(std::move(name)) {}
};

/// A header, then a row for each sample: `step`, `assembled` (1 or 0), the driven DoF, every other DoF that
/// can move, each track's `.x .y .z .qw .qx .qy .qz`, and each closure's `.error_translation` and
/// `.error_rotation`. On a path, `reached`, `miss_translation` and `miss_rotation` stand for the driven DoF.
/// Efforts and contacts come last, if the samples have them. Columns are named by path. A label goes in a
/// first column that is named `variant`, and the header comes again only where it changes.
///
///     std::cout << render_csv({{linkage, samples}});
[[nodiscard]] DAEKIT_API std::string render_csv(const std::vector<LabelledSweep>& sweeps);

/// For `NamedSweep::on_sample`: each call gives the next row of `render_csv`, and the first the header too. A
/// locked DoF has a column if the first sample moves it. The linkage must outlive the function.
///
///     NamedSweep turn{NamedRange{"drive", 0, 1, 10}};
///     const auto row = csv_rows(linkage);
///     turn.on_sample = [&](const auto& request, const auto& sample) { std::cout << row(request, sample); };
///     const auto swept = sweep_linkage(linkage, turn);
[[nodiscard]] DAEKIT_API std::function<std::string(const SweepRequest&, const SweepSample&)> csv_rows(
    const Linkage& linkage);

/// The tracked paths to scale, seen along the world axis in which they move least. A path is broken where
/// samples did not assemble. Throws std::invalid_argument if there is no sweep.
///
///     const std::string drawing = render_svg({{linkage, samples}});
[[nodiscard]] DAEKIT_API std::string render_svg(const std::vector<LabelledSweep>& sweeps);

/// Puts that drawing in a file. If it cannot be written, the result is false and no file has changed.
///
///     const auto written = write_svg_file({{linkage, samples}}, "curve.svg");
DAEKIT_API Result<void> write_svg_file(const std::vector<LabelledSweep>& sweeps,
                                       const std::filesystem::path& path, const ReadOptions& read = {});

}  // namespace daekit
