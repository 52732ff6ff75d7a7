// The options whose values have parts, such as `--set JOINT=V,V`. Each `parse_` function throws UsageError.
#pragma once

#include <fast_float/fast_float.h>

#include <charconv>
#include <daekit/pipeline/load.hpp>
#include <optional>

#include "arguments.hpp"

namespace daekit::cli {

/// A number as typed: it may have a plus sign, and spaces around it. Nothing if the text is no `T`.
template <class T>
[[nodiscard]] std::optional<T> number_in(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  const char* const end = text.data() + (text.find_last_not_of(' ') + 1);
  T value{};
  const auto parsed = [&] {
    if constexpr (std::is_floating_point_v<T>) {
      return fast_float::from_chars(text.data(), end, value);  // libc++ 19 has none for these.
    } else {
      return std::from_chars(text.data(), end, value);
    }
  }();
  return parsed.ec == std::errc() && parsed.ptr == end ? std::optional(value) : std::nullopt;
}

/// The pieces between each `separator`.
[[nodiscard]] std::vector<std::string> items_in(const std::string& list, char separator);

[[nodiscard]] SceneSetup parse_setup(const Arguments& arguments);
[[nodiscard]] double parse_duration(const Arguments& arguments);
[[nodiscard]] std::vector<Gain> parse_gains(const Arguments& arguments);
[[nodiscard]] ConditionOptions parse_steps(const Arguments& arguments);
[[nodiscard]] NamedSweep parse_sweep(const Arguments& arguments);
/// Takes `ADAPTER=VALUE` apart.
[[nodiscard]] std::pair<std::string, std::string> parse_recipe_input(const std::string& text);
/// One `ADAPTER=VALUE` for each value.
[[nodiscard]] std::vector<std::string> parse_overlay(const Arguments& arguments);
[[nodiscard]] std::vector<ProfileSchema> parse_profiles(const Arguments& arguments);

}  // namespace daekit::cli
