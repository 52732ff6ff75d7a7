// "Curve Interpolation": every cubic of COLLADA becomes a Bézier curve.
#include "mapping/import/rig/samplers.hpp"

#include <fmt/format.h>

#include <numeric>

#include "support/text.hpp"

namespace daekit::rig {
namespace {

using Point = Eigen::Vector2d;  ///< A time and a value.

enum class Segment : std::uint8_t { linear, step, bezier, hermite, cardinal, bspline };

/// A sampler's sources. `order` sorts the keys by time.
struct SamplerData {
  std::vector<double> times;
  Table values;
  std::vector<Segment> segments;
  std::optional<Table> arriving;
  std::optional<Table> leaving;
  std::vector<std::size_t> order;
};

Extrapolation to_extrapolation(std::string_view name) {
  if (name == "GRADIENT") return Extrapolation::gradient;
  if (name == "CYCLE") return Extrapolation::cycle;
  if (name == "OSCILLATE") return Extrapolation::oscillate;
  return name == "CYCLE_RELATIVE" ? Extrapolation::cycle_relative : Extrapolation::constant;
}

/// Where the list is too short, its last entry goes on.
std::vector<Segment> read_segments(LoadContext& context, const collada::sampler_type& sampler,
                                   std::size_t keys) {
  constexpr std::array<std::string_view, 6> names{"LINEAR",  "STEP",     "BEZIER",
                                                  "HERMITE", "CARDINAL", "BSPLINE"};
  const Words words = read_words(context, optional_source(context, sampler, "INTERPOLATION"));
  std::vector<Segment> segments;
  for (const std::string_view word : words.items) {
    const auto found = std::find(names.begin(), names.end(), word);
    if (found == names.end())
      context.missing(codes::unknown_interpolation, *words.array, quote(word) + " is no interpolation",
                      "LINEAR is used");
    segments.push_back(found == names.end() ? Segment::linear : static_cast<Segment>(found - names.begin()));
  }
  segments.resize(keys, segments.empty() ? Segment::linear : Segment(segments.back()));
  return segments;
}

/// A tangent has a time for each value, or none.
std::optional<Table> read_tangents(LoadContext& context, const collada::sampler_type& sampler,
                                   std::string_view semantic, const SamplerData& data) {
  const std::size_t width = data.values.width;
  const collada::source_type* source = optional_source(context, sampler, semantic);
  std::optional<Table> table = read_table(context, source, 2 * width);
  if (table && table->width != 2 * width) table = read_table(context, source, width);
  if (!table) return table;
  for (const std::size_t wanted : {2 * width, width}) {
    if (table->numbers.size() == wanted * data.times.size()) table->width = wanted;
  }
  if ((table->width == width || table->width == 2 * width) && table->rows() >= data.order.size())
    return table;
  context.missing(codes::source_length, *source,
                  "the tangents " + quote(source->id()) + " do not fit the keys", "they are left out");
  return std::nullopt;
}

std::optional<SamplerData> read_sampler(LoadContext& context, const collada::sampler_type& sampler,
                                        std::size_t width) {
  std::optional<Table> times = read_table(context, needed_source(context, sampler, "INPUT"), 1);
  std::optional<Table> values = read_table(context, needed_source(context, sampler, "OUTPUT"), width);
  if (!times || !values) return std::nullopt;
  SamplerData data{std::move(times->numbers), std::move(*values)};
  if (data.values.numbers.size() == width * data.times.size()) data.values.width = width;
  if (data.values.rows() != data.times.size()) {
    context.missing(codes::source_length, sampler,
                    fmt::format("the sampler has {}, but values for {}", counted(data.times.size(), "time"),
                                data.values.rows()),
                    "the rest are left out");
  }
  data.order.resize(std::min(data.values.rows(), data.times.size()));
  if (data.order.empty()) return std::nullopt;
  std::iota(data.order.begin(), data.order.end(), 0);
  const auto earlier = [&](std::size_t a, std::size_t b) { return data.times[a] < data.times[b]; };
  if (!std::is_sorted(data.order.begin(), data.order.end(), earlier)) {
    context.missing(codes::key_order, sampler, "the keys are not in the order of their times",
                    "they are sorted");
    std::stable_sort(data.order.begin(), data.order.end(), earlier);
  }
  data.segments = read_segments(context, sampler, data.times.size());
  return data;
}

/// One of the values of each key. Keys count in the order of their times.
class Column {
 public:
  Column(const SamplerData& data, std::size_t column) : data_(data), column_(column) {}

  /// The four control points from a key to the next.
  [[nodiscard]] std::array<Point, 4> cubic(std::size_t key, Segment segment) const {
    const Point from = point(key);
    const Point to = point(key + 1);
    const double third = (to.x() - from.x()) / 3;
    if (segment == Segment::bspline) {
      return {Point(from.x(), (before(key, true) + 4 * from.y() + to.y()) / 6), (2 * from + to) / 3,
              (from + 2 * to) / 3, Point(to.x(), (from.y() + 4 * to.y() + after(key + 1, true)) / 6)};
    }
    if (segment == Segment::bezier)
      return {from, tangent(*data_.leaving, key, from.x() + third),
              tangent(*data_.arriving, key + 1, to.x() - third), to};
    const bool has_tangents = data_.leaving && data_.arriving;
    const Point leaving = has_tangents ? tangent(*data_.leaving, key, 3 * third)
                                       : Point(3 * third, (to.y() - before(key, false)) / 2);
    const Point arriving = has_tangents ? tangent(*data_.arriving, key + 1, 3 * third)
                                        : Point(3 * third, (after(key + 1, false) - from.y()) / 2);
    return {from, from + leaving / 3, to - arriving / 3, to};
  }

  [[nodiscard]] Point point(std::size_t key) const {
    const std::size_t row = data_.order[key];
    return {data_.times[row], data_.values.numbers[row * data_.values.width + column_]};
  }

 private:
  [[nodiscard]] Point tangent(const Table& table, std::size_t key, double time_if_none) const {
    const double* row = &table.numbers[data_.order[key] * table.width];
    return table.width == data_.values.width ? Point(time_if_none, row[column_]) : Point(row + 2 * column_);
  }

  /// The value next to a key. Outside the keys it is mirrored, unless a tangent may stand in.
  [[nodiscard]] double before(std::size_t key, bool by_tangent) const {
    if (key > 0) return point(key - 1).y();
    return by_tangent && data_.arriving ? tangent(*data_.arriving, key, 0).y()
                                        : 2 * point(key).y() - point(key + 1).y();
  }
  [[nodiscard]] double after(std::size_t key, bool by_tangent) const {
    if (key + 1 < data_.order.size()) return point(key + 1).y();
    return by_tangent && data_.leaving ? tangent(*data_.leaving, key, 0).y()
                                       : 2 * point(key).y() - point(key - 1).y();
  }

  const SamplerData& data_;
  std::size_t column_;
};

bool is_cubic(Segment segment) { return segment != Segment::linear && segment != Segment::step; }

/// A B-spline does not pass through its keys, so where one meets another kind of segment the curve jumps.
Curve to_curve(const SamplerData& data) {
  const std::size_t width = data.values.width;
  const bool has_cubics = std::any_of(data.segments.begin(), data.segments.end(), is_cubic);
  Curve curve{.width = width};
  const auto add_key = [&](std::size_t key) {
    curve.times.push_back(data.times[data.order[key]]);
    curve.interpolations.push_back(Interpolation::linear);
    for (std::size_t column = 0; column < width; ++column) {
      const Point point = Column(data, column).point(key);
      curve.values.push_back(point.y());
      if (has_cubics) curve.arriving.push_back(curve.leaving.emplace_back(point));
    }
  };
  add_key(0);
  for (std::size_t key = 0; key + 1 < data.order.size(); ++key) {
    const Segment segment = data.segments[data.order[key]];
    if (key > 0 && (segment == Segment::bspline) != (data.segments[data.order[key - 1]] == Segment::bspline))
      add_key(key);
    if (segment != Segment::linear)
      curve.interpolations.back() = is_cubic(segment) ? Interpolation::bezier : Interpolation::step;
    const std::size_t first = curve.values.size() - width;
    add_key(key + 1);
    for (std::size_t column = 0; is_cubic(segment) && column < width; ++column) {
      const std::array<Point, 4> points = Column(data, column).cubic(key, segment);
      curve.values[first + column] = points[0].y();
      curve.leaving[first + column] = points[1];
      curve.arriving[first + width + column] = points[2];
      curve.values[first + width + column] = points[3].y();
    }
  }
  return curve;
}

}  // namespace

std::shared_ptr<const Curve> read_curve(LoadContext& context, const collada::sampler_type& sampler,
                                        std::size_t width, bool is_matrix) {
  std::optional<SamplerData> data = read_sampler(context, sampler, width);
  if (!data) return nullptr;
  if (std::any_of(data->segments.begin(), data->segments.end(), is_cubic)) {
    data->arriving = read_tangents(context, sampler, "IN_TANGENT", *data);
    data->leaving = read_tangents(context, sampler, "OUT_TANGENT", *data);
  }
  for (Segment& segment : data->segments) {
    const bool lacks_tangents =
        (segment == Segment::bezier || segment == Segment::hermite) && !(data->arriving && data->leaving);
    // Exporters that sample matrices often leave the kind of the curve that they sampled.
    if (lacks_tangents && !is_matrix)
      context.warn(codes::missing_input, sampler,
                   "the sampler's curve needs tangents; without them it is linear");
    if (lacks_tangents) segment = Segment::linear;
  }
  auto curve = std::make_shared<Curve>(to_curve(*data));
  if (sampler.pre_behavior())
    curve->before = to_extrapolation(static_cast<const std::string&>(*sampler.pre_behavior()));
  if (sampler.post_behavior())
    curve->after = to_extrapolation(static_cast<const std::string&>(*sampler.post_behavior()));
  return curve;
}

}  // namespace daekit::rig
