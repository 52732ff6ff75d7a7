// What must hold, and what is kept, when an output takes the place of a file.
#pragma once

#include "io/context.hpp"

namespace daekit {

/// Stands in the head of each output that has room for it, and tells it from anyone else's file.
inline constexpr std::string_view maker_mark = "Written by daekit";

enum class Replacement : std::uint8_t {
  side_file,
  output,
  input,  ///< The call works in place.
};

/// Whether the regular file at `path` may be replaced by these bytes. If not, the cause is reported.
[[nodiscard]] bool may_replace(const std::filesystem::path& path, std::string_view bytes, Replacement role,
                               const Context& context, Reporter& reporter);

/// Marks a file with these bytes as an output by an extended attribute, which holds until they change. It
/// does nothing on a file system without those.
void mark_by_attribute(const std::filesystem::path& file, std::string_view bytes);

/// Gives the file `to` the owner, group, extended attributes and permissions of `from`, as far as it can.
/// Returns the first that it could not give, with the cause; empty if it gave all.
[[nodiscard]] std::string copy_metadata(const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace daekit
