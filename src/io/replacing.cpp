#include "io/replacing.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <libdeflate.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>

#include "diagnostics/codes/reading.hpp"
#include "io/archive.hpp"
#include "io/extended_attributes.hpp"
#include "io/read_file.hpp"
#include "io/surroundings.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {
namespace fs = std::filesystem;

constexpr const char* mark_attribute = "user.daekit.output";

std::string checksum_of(std::string_view bytes) {
  return fmt::format("{} {:08x}", bytes.size(), libdeflate_crc32(0, bytes.data(), bytes.size()));
}

/// Fewer bytes at the end of the file.
std::string bytes_at(std::ifstream& file, std::uint64_t offset, std::size_t count) {
  std::string bytes(count, '\0');
  file.clear();
  file.seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), static_cast<std::streamsize>(count));
  bytes.resize(static_cast<std::size_t>(file.gcount()));
  return bytes;
}

/// Reads only the part of the file in which its format has the mark.
bool has_maker_mark(const fs::path& path, std::uint64_t size) {
  std::ifstream file(path, std::ios::binary);
  const std::string head = bytes_at(file, 0, 4096);
  std::string_view bytes = head;
  if (constexpr std::size_t json_start = 20; bytes.starts_with("glTF") && bytes.size() > json_start) {
    std::uint64_t json_size = 0;
    for (std::size_t at = 15; at >= 12; --at)
      json_size = json_size << 8U | static_cast<unsigned char>(bytes[at]);
    return bytes_at(file, json_start, std::min(json_size, size)).find(R"("asset":{"generator":"daekit",)") !=
           std::string::npos;
  }
  if (Archive::starts_like_one(bytes))  // The mark is the archive's comment.
    return size >= maker_mark.size() &&
           bytes_at(file, size - maker_mark.size(), maker_mark.size()) == maker_mark;
  if (bytes.starts_with("{\n  \"baseline_version\": ")) return true;
  if (bytes.starts_with("<?xml ") || bytes.starts_with("<!doctype "))
    bytes.remove_prefix(bytes.find('>') + 1);
  bytes = trim(bytes);
  const auto follows = [&](std::string_view opening) {
    return bytes.starts_with(opening) && bytes.substr(opening.size()).starts_with(maker_mark);
  };
  return follows("") || follows("# ") || follows("<!-- ");
}

/// Empty unless the path is a symbolic link that leads out of the folder.
fs::path target_outside(const fs::path& path, const fs::path& folder) {
  std::error_code error;
  if (folder.empty() || !fs::is_symlink(path, error)) return {};
  fs::path target = fs::canonical(path, error);
  return leads_up(target.lexically_relative(fs::canonical(folder, error))) ? target : fs::path();
}

/// The whole file is read only if it has the size of `bytes`, or the size that its attribute gives.
bool is_foreign(const fs::path& path, std::uint64_t size, std::string_view bytes) {
  if (size == 0 || has_maker_mark(path, size)) return false;
  const std::string checksum = attribute_value(path, mark_attribute).value_or("");
  if (size != bytes.size() && !checksum.starts_with(fmt::format("{} ", size))) return true;
  const FileBytes old = read_file(path, size, nullptr);
  return old.error || (old.bytes != bytes && checksum_of(old.bytes) != checksum);
}

}  // namespace

bool may_replace(const fs::path& path, std::string_view bytes, Replacement role, const Context& context,
                 Reporter& reporter) {
  const auto refuse = [&](const Code& code, std::string message, std::string hint = {}) {
    reporter.add(code, Location{path.string()}, std::move(message), std::move(hint));
    return false;
  };
  if (role != Replacement::input && context.has_read(path))
    return refuse(codes::would_overwrite, "the output would overwrite a file that is one of its inputs");
  if (const fs::path target = target_outside(path, context.protect.links_within); !target.empty())
    return refuse(codes::would_overwrite,
                  fmt::format("the file is a symbolic link to '{}', outside the folder, and is left as it is",
                              target.string()),
                  "Name that file itself, or remove the link.");
  struct stat status {};
  // Root may write anything, so the permissions are asked too.
  if (::stat(path.c_str(), &status) != 0 || (status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) == 0 ||
      ::faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) != 0)
    return refuse(codes::would_overwrite, "the file is read-only, and is left as it is",
                  "Make it writable, or write to another name or folder.");
  if (role == Replacement::input && status.st_nlink > 1)
    return refuse(
        codes::would_overwrite,
        fmt::format("the file has {} hard links, which replacing it would split; it is left as it is",
                    status.st_nlink),
        "Write a copy with --out-dir, and put that where you want it.");
  if (role == Replacement::output && context.protect.foreign_files &&
      is_foreign(path, static_cast<std::uint64_t>(status.st_size), bytes))
    return refuse(codes::output_exists, "the file exists, and is not marked as an output of daekit");
  return true;
}

void mark_by_attribute(const fs::path& file, std::string_view bytes) {
  set_attribute(file, mark_attribute, checksum_of(bytes));
}

std::string copy_metadata(const fs::path& from, const fs::path& to) {
  std::string failure;
  const auto check = [&](bool is_done, std::string_view what) {
    if (!is_done && failure.empty())
      failure = fmt::format("{} cannot be kept: {}", what, std::generic_category().message(errno));
  };
  struct stat old {};
  struct stat fresh {};
  check(::stat(from.c_str(), &old) == 0 && ::stat(to.c_str(), &fresh) == 0, "its owner");
  if (!failure.empty()) return failure;
  if (old.st_gid != fresh.st_gid) check(::chown(to.c_str(), fresh.st_uid, old.st_gid) == 0, "its group");
  if (old.st_uid != fresh.st_uid) check(::chown(to.c_str(), old.st_uid, old.st_gid) == 0, "its owner");
  // A new file inherits its folder's access list.
  remove_attribute(to, "system.posix_acl_access");
  for (const std::string& name : attribute_names(from)) {
    const std::optional<std::string> value = attribute_value(from, name);
    check(value && (value == attribute_value(to, name) || set_attribute(to, name, *value)),
          "its attribute " + quote(name));
  }
  check(::chmod(to.c_str(), old.st_mode & static_cast<mode_t>(fs::perms::mask)) == 0, "its permissions");
  return failure;
}

}  // namespace daekit
