// The extended attributes of files. POSIX has no calls for them, so a file has none except on Linux.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace daekit {

/// False on a system whose files may have attributes that this build cannot see.
[[nodiscard]] bool can_read_attributes();

/// Empty if the file system has none.
[[nodiscard]] std::vector<std::string> attribute_names(const std::filesystem::path& file);

/// Nothing, with the cause in `errno`, if the file has no such attribute or it cannot be read.
[[nodiscard]] std::optional<std::string> attribute_value(const std::filesystem::path& file,
                                                         const std::string& name);

/// False, with the cause in `errno`, if it cannot be set.
bool set_attribute(const std::filesystem::path& file, const std::string& name, std::string_view value);

void remove_attribute(const std::filesystem::path& file, const std::string& name);

}  // namespace daekit
