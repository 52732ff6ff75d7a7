#include "io/extended_attributes.hpp"

#ifdef __linux__
#include <sys/xattr.h>
#endif

#include <cerrno>

#include "support/text.hpp"

namespace daekit {

#ifdef __linux__

namespace {

/// `fill` takes a buffer and its size, and returns the length that it needs or has used.
template <class Fill>
std::optional<std::string> fetch_attribute_bytes(Fill fill) {
  for (ssize_t size = fill(nullptr, 0); size >= 0; size = fill(nullptr, 0)) {
    std::string bytes(static_cast<std::size_t>(size) + 1, '\0');  // A size of 0 would only ask again.
    size = fill(bytes.data(), bytes.size());
    if (size >= 0) return bytes.substr(0, static_cast<std::size_t>(size));
    if (errno != ERANGE) break;
  }
  return std::nullopt;
}

}  // namespace

bool can_read_attributes() { return true; }

std::vector<std::string> attribute_names(const std::filesystem::path& file) {
  const std::string list = fetch_attribute_bytes([&](char* buffer, std::size_t size) {
                             return ::listxattr(file.c_str(), buffer, size);
                           }).value_or("");
  std::vector<std::string> names;
  for (const std::string_view name : split(list, '\0')) {
    if (!name.empty()) names.emplace_back(name);
  }
  return names;
}

std::optional<std::string> attribute_value(const std::filesystem::path& file, const std::string& name) {
  return fetch_attribute_bytes(
      [&](char* buffer, std::size_t size) { return ::getxattr(file.c_str(), name.c_str(), buffer, size); });
}

bool set_attribute(const std::filesystem::path& file, const std::string& name, std::string_view value) {
  return ::setxattr(file.c_str(), name.c_str(), value.data(), value.size(), 0) == 0;
}

void remove_attribute(const std::filesystem::path& file, const std::string& name) {
  ::removexattr(file.c_str(), name.c_str());
}

#else

bool can_read_attributes() { return false; }

std::vector<std::string> attribute_names(const std::filesystem::path&) { return {}; }

std::optional<std::string> attribute_value(const std::filesystem::path&, const std::string&) {
  errno = ENOTSUP;
  return std::nullopt;
}

bool set_attribute(const std::filesystem::path&, const std::string&, std::string_view) {
  errno = ENOTSUP;
  return false;
}

void remove_attribute(const std::filesystem::path&, const std::string&) {}

#endif

}  // namespace daekit
