// Whether text fits a simple type.
#pragma once

#include "schema/model.hpp"
#include "schema/spelling.hpp"

namespace daekit::schema {

/// Removes the first word from `text` and returns it; empty when there is none.
[[nodiscard]] std::string_view take_word(std::string_view& text);

[[nodiscard]] bool is_numeric(const ValueType& type);
/// Nothing unless the type's items are XML names.
[[nodiscard]] std::optional<NameKind> name_kind(const ValueType& type);

enum class Fit : std::uint8_t { fits, malformed, out_of_range, wrong_length };

/// Judges one item of a list, or a whole value that is no list, as it is.
[[nodiscard]] Fit item_fit(std::string_view item, const ValueType& type);

struct Verdict {
  Fit fit = Fit::fits;
  std::string_view item;     ///< The first that does not fit.
  std::size_t position = 0;  ///< Of `item`, from 1.
  std::size_t misfits = 0;
  std::size_t length = 0;
};

[[nodiscard]] Verdict judge(std::string_view text, const ValueType& type);
[[nodiscard]] inline bool fits(std::string_view text, const ValueType& type) {
  return judge(text, type).fit == Fit::fits;
}

}  // namespace daekit::schema
