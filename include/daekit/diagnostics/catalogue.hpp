#pragma once

#include <daekit/api.hpp>
#include <daekit/diagnostics/diagnostic.hpp>
#include <span>
#include <string_view>

namespace daekit {

/// One kind of finding.
struct Code {
  std::string_view name;  ///< Stable, in kebab-case.
  Severity severity;      ///< The usual one; a fault that loading gets past is lowered to a warning.
  std::string_view summary;
  std::string_view hint;
};

/// Every code that daekit reports, sorted by name.
///
///     for (const Code& code : catalogue()) std::cout << code.name << ": " << code.summary << '\n';
[[nodiscard]] DAEKIT_API std::span<const Code> catalogue();

/// The catalogue's entry of this name. Returns null if there is none.
///
///     if (const Code* code = find_code("cannot-read")) std::cout << code->hint << '\n';
[[nodiscard]] DAEKIT_API const Code* find_code(std::string_view name);

}  // namespace daekit
