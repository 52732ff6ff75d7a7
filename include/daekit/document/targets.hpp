#pragma once

#include <daekit/api.hpp>
#include <daekit/diagnostics/result.hpp>
#include <daekit/document/document.hpp>
#include <optional>
#include <string_view>

namespace daekit {

/// What an animation channel sets.
struct AnimationTarget {
  const xs::type* element = nullptr;  ///< Such as a `collada::translate_type`.
  std::size_t size = 0;               ///< How many numbers the element has.
  /// Which of them, in the order in which they are written; `nullopt` for all of them.
  std::optional<std::size_t> index;
};

/// Resolves a `<channel>`'s target, such as `arm/translation.X`, `arm/transform(3)(0)` or `weights(2)`. There
/// is no value if it names no element (the error is `unresolved-sid`), or if the element has no such member
/// (`target-member`).
///
///     if (const auto target = resolve_target(document, "arm/translation.X")) std::cout << *target->index;
DAEKIT_API Result<AnimationTarget> resolve_target(const Document& document, std::string_view target);

}  // namespace daekit
