#include <fmt/format.h>

#include <cmath>
#include <daekit/formats/sweep.hpp>
#include <daekit/linkage/sweep.hpp>
#include <utility>

#include "formats/common/wording.hpp"
#include "io/files.hpp"
#include "io/replacing.hpp"
#include "posing/names.hpp"
#include "xml/build.hpp"
#include "xml/serialise.hpp"

namespace daekit {
namespace {

constexpr double plot_left = 80;
constexpr double plot_top = 48;
constexpr double plot_width = 600;
constexpr double plot_height = 440;
constexpr double plot_bottom = plot_top + plot_height;
constexpr double legend_row = 20;

/// Okabe and Ito's colours, which colour-blind readers can tell apart.
constexpr std::array<std::string_view, 7> track_colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                                        "#e69f00", "#56b4e9", "#000000"};

/// Maps two world axes onto the plot, at one scale.
struct PlotView {
  int across = 0;
  int upward = 1;
  Eigen::Vector3d centre = Eigen::Vector3d::Zero();
  double scale = plot_height;  ///< Pixels in one length unit.

  [[nodiscard]] double x(double world) const {
    return plot_left + plot_width / 2 + (world - centre[across]) * scale;
  }
  [[nodiscard]] double y(double world) const {
    return plot_top + plot_height / 2 - (world - centre[upward]) * scale;
  }
};

bool is_plotted(const SweepSample& sample, std::size_t track) {
  return sample.assembled && sample.tracks[track].translation().allFinite();
}

/// One track of one sweep.
struct PlottedPath {
  const LabelledSweep& of;
  std::size_t track;
};

PlotView fit_view(const Linkage& linkage, std::span<const PlottedPath> paths) {
  Eigen::AlignedBox3d all;
  Eigen::Vector3d motion = Eigen::Vector3d::Zero();
  for (const auto& [of, track] : paths) {
    Eigen::AlignedBox3d box;
    for (const SweepSample& sample : of.sweep->samples) {
      if (is_plotted(sample, track)) box.extend(Eigen::Vector3d(sample.tracks[track].translation()));
    }
    if (box.isEmpty()) continue;
    motion += box.sizes();
    all.extend(box);
  }
  if (all.isEmpty()) return {};
  int along = 2;
  for (const int axis : {1, 0}) {
    if (motion[axis] < motion[along] - 1e-9 * motion.maxCoeff()) along = axis;
  }
  PlotView view{along == 0 ? 1 : 0, along == 2 ? 1 : 2, all.center()};
  if (view.across == static_cast<int>(linkage.up_axis)) std::swap(view.across, view.upward);
  const double needed =
      std::max(all.sizes()[view.across] / plot_width, all.sizes()[view.upward] / plot_height);
  const double noise = 1e-9 * std::max(1.0, view.centre.norm());
  if (needed * plot_width > noise && std::isfinite(needed)) view.scale = 0.9 / needed;
  return view;
}

/// The multiples of 1, 2 or 5 times a power of ten that fall on an axis, 60 pixels or more apart.
std::vector<double> grid_values(double centre, double pixels, double scale) {
  const double least = 60 / scale;
  double step = std::pow(10.0, std::floor(std::log10(least)));
  for (const double factor : {2.0, 2.5, 2.0}) {
    if (step < least) step *= factor;
  }
  const double first = std::ceil((centre - pixels / 2 / scale) / step);
  std::vector<double> values;
  for (int i = 0; i <= 10 && (first + i) * step <= centre + pixels / 2 / scale; ++i) {
    values.push_back((first + i) * step + 0.0);
  }
  return values;
}

void add_label(xml::Element& svg, double x, double y, std::string_view anchor, std::string_view text) {
  xml::add(svg, "text",
           {{"x", fmt::format("{:.1f}", x)}, {"y", fmt::format("{:.1f}", y)}, {"text-anchor", anchor}}, text);
}

void add_grid(xml::Element& svg, const PlotView& view, std::string_view unit) {
  std::string lines;
  for (const double value : grid_values(view.centre[view.across], plot_width, view.scale)) {
    lines += fmt::format("M{:.1f} {}V{}", view.x(value), plot_top, plot_bottom);
    add_label(svg, view.x(value), plot_bottom + 18, "middle", fmt::format("{:.9g}", value));
  }
  for (const double value : grid_values(view.centre[view.upward], plot_height, view.scale)) {
    lines += fmt::format("M{} {:.1f}h{}", plot_left, view.y(value), plot_width);
    add_label(svg, plot_left - 8, view.y(value) + 4, "end", fmt::format("{:.9g}", value));
  }
  xml::add(svg, "path", {{"d", lines}, {"stroke", "#e2e2e2"}});
  xml::add(svg, "rect",
           {{"x", plot_left},
            {"y", plot_top},
            {"width", plot_width},
            {"height", plot_height},
            {"fill", "none"},
            {"stroke", "#888"}});
  add_label(svg, plot_left + plot_width, plot_bottom + 38, "end",
            fmt::format("{} ({})", "xyz"[view.across], unit));
  add_label(svg, plot_left - 8, plot_top - 10, "end", fmt::format("{} ({})", "xyz"[view.upward], unit));
}

/// Each run of assembled samples starts with a dot.
void add_track(xml::Element& svg, const PlotView& view, const Sweep& sweep, std::size_t track,
               std::string_view colour) {
  std::string path;
  bool drawing = false;
  for (const SweepSample& sample : sweep.samples) {
    const bool continues = std::exchange(drawing, is_plotted(sample, track));
    if (!drawing) continue;
    const double x = view.x(sample.tracks[track](view.across, 3));
    const double y = view.y(sample.tracks[track](view.upward, 3));
    path += fmt::format("{}{:.2f} {:.2f}", continues ? 'L' : 'M', x, y);
    if (!continues)
      xml::add(
          svg, "circle",
          {{"cx", fmt::format("{:.2f}", x)}, {"cy", fmt::format("{:.2f}", y)}, {"r", 4}, {"fill", colour}});
  }
  if (path.empty()) return;
  xml::add(svg, "path",
           {{"class", "track"},
            {"d", std::move(path)},
            {"fill", "none"},
            {"stroke", colour},
            {"stroke-width", 2},
            {"stroke-linejoin", "round"}});
}

std::string plot_title(std::span<const LabelledSweep> sweeps) {
  const Linkage& linkage = *sweeps.front().linkage;
  const SweepRequest& request = sweeps.front().sweep->request;
  const DofRange* range = request.range();
  std::string title =
      range ? fmt::format("{} from {} to {}", dof_name(linkage, range->dof, linkage.path(range->dof.joint)),
                          rounded(range->from), rounded(range->to))
            : "a path of " + grouped_count(request.samples(), "point");
  std::size_t missed = 0;
  std::size_t samples = 0;
  for (const LabelledSweep& one : sweeps) {
    samples += one.sweep->samples.size();
    for (const SweepSample& sample : one.sweep->samples) missed += sample.assembled ? 0 : 1;
  }
  if (missed > 0) title += fmt::format(" ({} of {} samples do not assemble)", missed, samples);
  return title;
}

}  // namespace

std::string render_svg(const std::vector<LabelledSweep>& sweeps) {
  if (sweeps.empty()) throw std::invalid_argument("there is no sweep to draw");
  const Linkage& linkage = *sweeps.front().linkage;
  std::vector<PlottedPath> paths;
  for (const LabelledSweep& one : sweeps) {
    for (std::size_t track = 0; track < one.sweep->request.tracks.size(); ++track)
      paths.push_back({one, track});
  }
  const PlotView view = fit_view(linkage, paths);
  const double width = plot_left + plot_width + 40;
  const double height = plot_bottom + 50 + legend_row * static_cast<double>(paths.size());
  xml::Tree tree;
  xml::Element& svg = xml::add_root(tree, "svg",
                                    {{"width", width},
                                     {"height", height},
                                     {"viewBox", fmt::format("0 0 {} {}", width, height)},
                                     {"font-family", "sans-serif"},
                                     {"font-size", 13}},
                                    "http://www.w3.org/2000/svg");
  xml::add_comment(svg, fmt::format("{}.", maker_mark));
  xml::add(svg, "rect", {{"width", width}, {"height", height}, {"fill", "#fff"}});
  add_label(svg, plot_left + plot_width / 2, plot_top - 20, "middle", plot_title(sweeps));
  add_grid(svg, view, unit_symbol(linkage.meter));
  for (std::size_t index = 0; index < paths.size(); ++index) {
    const auto& [of, track] = paths[index];
    const std::string_view colour = track_colours[index % track_colours.size()];
    add_track(svg, view, *of.sweep, track, colour);
    const double y = plot_bottom + 44 + legend_row * static_cast<double>(index);
    xml::add(svg, "path",
             {{"d", fmt::format("M{} {}h24", plot_left, y)}, {"stroke", colour}, {"stroke-width", 3}});
    add_label(
        svg, plot_left + 32, y + 4, "start",
        track_name(*of.linkage, of.sweep->request.tracks[track]) + (of.label.empty() ? "" : ", ") + of.label);
  }
  return xml::serialise(svg);
}

Result<void> write_svg_file(const std::vector<LabelledSweep>& sweeps, const std::filesystem::path& path,
                            const ReadOptions& read) {
  const Context context(read);
  return write_to_disk(path, context, [&](Reporter&) { return FileSet{render_svg(sweeps)}; });
}

}  // namespace daekit
