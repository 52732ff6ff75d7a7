// Numbers, and lists of them, that are misspelt in a way whose intent is clear.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace daekit {

/// A number as C runtimes, Fortran and decimal-comma locales write it: `1,5`, `-1.#IND`, `inf`, `1.0D+3`.
[[nodiscard]] std::optional<double> read_loose_number(std::string_view word);

/// `text` with a space for each mark that can only separate items: brackets, `;`, no-break spaces, and
/// commas that are not between two characters of a word.
[[nodiscard]] std::string without_separators(std::string_view text);

/// Whether the commas inside the words of a list separate items, rather than mark decimals. `expected` is
/// the length that the list should have.
[[nodiscard]] bool commas_separate(std::string_view text, std::optional<std::size_t> expected, bool is_real);

}  // namespace daekit
