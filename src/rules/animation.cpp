// <sampler>, <channel> and <animation_clip>.
#include <algorithm>
#include <array>

#include "rules/checks.hpp"
#include "rules/references.hpp"
#include "rules/sources.hpp"
#include "semantics/selectors.hpp"
#include "support/saturating.hpp"

namespace daekit::rules {
namespace {

void check_key_order(Inspection& inspection, const Source& keys) {
  struct Topic;
  const auto times = floats_of(inspection, keys);
  if (times.empty() || !inspection.first_time<Topic>(*keys.array)) return;
  for (std::uint64_t key = 1; key < keys.readable; ++key) {
    const double before = times[keys.start(key - 1)];
    const double time = times[keys.start(key)];
    if (time < before) {
      inspection.report(codes::key_order, *keys.array, "key {} is at {}, before key {} at {}", key + 1,
                        format_number(time), key, format_number(before));
      return;
    }
  }
}

/// "Curve Interpolation" defines six kinds, of which two read tangents.
bool check_interpolations(Inspection& inspection, const Source& source) {
  struct Interpolations {
    bool need_tangents = false;
  };
  if (!source.array) return false;
  const auto read = [&] {
    Interpolations found;
    for (const auto name : words_of(inspection, source)) {
      found.need_tangents = found.need_tangents || name == "BEZIER" || name == "HERMITE";
      if (is_one_of(name, "LINEAR BEZIER STEP HERMITE CARDINAL BSPLINE")) continue;
      inspection.report(codes::unknown_interpolation, *source.array, "{} is no interpolation of COLLADA",
                        quote(name));
      break;
    }
    return found;
  };
  return inspection.remember<Interpolations>(*source.array, read).need_tangents;
}

/// The number of values that an animation may set in the element; 0 if that cannot be told.
std::uint64_t animated_size(Inspection& inspection, const Element& target) {
  const Element* value = animated_values(inspection.index(), target);
  return value ? list_length(inspection, *value) : 0;
}

/// Exporters that write all sixteen cells of a matrix keep those of its last row at 0.
void check_matrix_cell(Inspection& inspection, const Element& channel, std::string_view selector,
                       const Source& output) {
  struct Values {
    bool are_zero;
  };
  const std::uint64_t cell = selected_value(selector, 16).value_or(0);
  if (cell < 12 || cell == 15) return;
  const auto read = [&] {
    return Values{std::ranges::all_of(floats_of(inspection, output), std::logical_not<>())};
  };
  if (!inspection.remember<Values>(*output.array, read).are_zero)
    inspection.report(codes::idle_channel, channel,
                      "{} is in the last row of the matrix, which moves nothing", quote(selector));
}

}  // namespace

// <sampler>: its inputs give each key a time, a value, an interpolation and perhaps tangents.
void check_sampler(Inspection& inspection, const Element& sampler) {
  check_plain_inputs(inspection, sampler);
  // The specification asks for INTERPOLATION too, but readers take its absence to mean LINEAR.
  if (require_inputs(inspection, sampler, "INPUT OUTPUT")) {
    require_inputs(inspection, sampler, "INTERPOLATION", Severity::warning);
  }
  const Source* keys = input_source(inspection, sampler, "INPUT");
  if (keys) check_key_order(inspection, *keys);
  const Source* interpolations = input_source(inspection, sampler, "INTERPOLATION");
  if (interpolations && check_interpolations(inspection, *interpolations)) {
    require_inputs(inspection, sampler, "IN_TANGENT OUT_TANGENT", Severity::warning);
  }
  for (const auto* semantic : {"OUTPUT", "IN_TANGENT", "OUT_TANGENT"}) {
    if (!check_same_length(inspection, sampler, "INPUT", semantic)) return;
  }
  // An interpolation describes the segment after its key, so the last key needs none.
  if (keys && interpolations && keys->count == saturating_sum(interpolations->count.value_or(0), 1)) return;
  check_same_length(inspection, sampler, "INPUT", "INTERPOLATION");
}

// <channel>: source is a sampler, and target a sid path that may end in a member ("Address Syntax").
void check_channel(Inspection& inspection, const Element& channel) {
  struct Output {
    const Source* source;
  };
  const Element* sampler = check_local_source(inspection, channel);
  const auto path = channel.find_attribute("target");
  const SidTarget target = path ? check_sidref(inspection, channel, *path) : SidTarget{};
  const std::uint64_t size = target.element ? animated_size(inspection, *target.element) : 0;
  if (size == 0) return;
  if (!target.selector.empty() && !selected_value(target.selector, size)) {
    inspection.report(codes::target_member, channel, "{} has {}, and {} is none of them",
                      label(*target.element), counted(size, "value"), quote(target.selector));
    return;
  }
  if (!sampler || (target.selector.empty() && !is_one_of(target.element->name(), transform_kinds))) return;
  const auto find_output = [&] { return Output{input_source(inspection, *sampler, "OUTPUT")}; };
  const Source* output = inspection.remember<Output>(*sampler, find_output).source;
  const std::uint64_t width = target.selector.empty() ? size : 1;
  if (!output || !output->array || output->readable == 0) return;
  if (target.element->is("matrix")) check_matrix_cell(inspection, channel, target.selector, *output);
  if (output->stride == width) return;
  inspection.report(codes::channel_width, channel, "the sampler gives {} for each key, but {} takes {}",
                    counted(output->stride, "value"), quote(*path), width);
}

void check_animation_clip(Inspection& inspection, const Element& clip) {
  const auto start = parse_number<double>(clip.find_attribute("start").value_or("0"));
  const auto end = parse_number<double>(clip.attribute("end"));
  if (start && end && *start > *end) {
    inspection.report(codes::reversed_limits, clip, "{} starts at {}, after its end at {}", label(clip),
                      format_number(*start), format_number(*end));
  }
}

}  // namespace daekit::rules
