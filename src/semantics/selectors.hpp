// The end of an animation target, which picks one of an element's values.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include "semantics/index.hpp"

namespace daekit {

/// The element whose content an animation of `target` sets: the array of a source or of its only `<param>`, a
/// parameter's value, or else the target itself. Null if there is none.
[[nodiscard]] const xml::Element* animated_values(const Index& index, const xml::Element& target);

/// Which of `size` values a selector picks: `.X` and its kin, `(i)`, or `(column)(row)` of a matrix, whose
/// values are listed by rows. Nothing if it picks none.
[[nodiscard]] std::optional<std::uint64_t> selected_value(std::string_view selector, std::uint64_t size);

}  // namespace daekit
