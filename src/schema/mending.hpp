// The valid value that is nearest to a faulty one.
#pragma once

#include <string>

#include "schema/values.hpp"
#include "support/loose_numbers.hpp"

namespace daekit::schema {

struct Mended {
  std::string text;    ///< It fits the type.
  bool clear = true;   ///< False if data was dropped or made up.
  bool usable = true;  ///< False if nothing of the value was understood: `text` is `neutral`.
};

/// Where a value stands.
struct Slot {
  const xml::Element& element;
  std::string_view name;  ///< The attribute's, or else the element's.
  const ValueType& type;
  std::string_view default_value;
};

[[nodiscard]] Mended mend_value(std::string_view text, const Slot& slot);

/// A valid value that changes least: the default, an identity transform, zero, ...
[[nodiscard]] std::string neutral_value(const Slot& slot);

/// Mends a number, or the items of a list of them, but not its length.
[[nodiscard]] Mended mend_numbers(std::string_view text, const Slot& slot);

}  // namespace daekit::schema
