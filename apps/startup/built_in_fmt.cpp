// The compiled part of fmt 9, of which Debian has only a shared library.
#define FMT_HEADER_ONLY
#include <fmt/format.h>

namespace daekit::startup {

/// Makes the compiler emit what the other sources expect from the library. The rest follows from these.
[[gnu::used]] std::string (*const format_any)(fmt::string_view, fmt::format_args) = fmt::vformat;
[[gnu::used]] bool (*const is_printable)(std::uint32_t) = fmt::detail::is_printable;
[[gnu::used]] const auto decimal_point = fmt::detail::decimal_point_impl<char>;
[[gnu::used]] const auto thousands_separator = fmt::detail::thousands_sep_impl<char>;

}  // namespace daekit::startup
