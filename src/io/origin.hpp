#pragma once

#include <cstdint>
#include <filesystem>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include "io/held_files.hpp"
#include "io/surroundings.hpp"

namespace daekit {

class Archive;

enum class Access : std::uint8_t {
  found,
  missing,
  outside,   ///< Not in the allowed folders or the archive: `../x`, another path, a link out, `http:`.
  disabled,  ///< Other files were not asked for, or the document came from no folder.
};

/// Where a document lies. It gives access to the files in its archive or the allowed folders, and no others.
struct Origin {
  /// Where a URL without its fragment leads; it is percent-decoded here.
  struct Place {
    Access access;
    std::string member;  ///< From the folder or the archive's top, normalised. Set if found or missing.
    std::filesystem::path refused{};  ///< If it is outside, and could be allowed: the file on disk.
    bool is_respelt = false;  ///< `member` is the file's real path, where the URL leads through links.
  };
  [[nodiscard]] Place find(std::string_view url) const;
  /// As `find`, for a path that is not encoded.
  [[nodiscard]] Place find_path(std::string path) const;
  /// As `find_path`, for a normal path from the folder or the archive's top.
  [[nodiscard]] Place find_member(const std::filesystem::path& other) const;
  /// Whether a member is a file on disk that is no asset of a model, by its real name or by its content. Such
  /// a file must reach neither an output nor a diagnostic.
  [[nodiscard]] bool is_private(const std::string& other) const;
  struct Content {
    /// Nothing unless the place was found, and its file is readable, not private and within `max_bytes`.
    std::optional<std::string> bytes;
    bool is_private = false;
  };
  [[nodiscard]] Content read(const Place& place) const;
  /// The origin of the document at a place that was found.
  [[nodiscard]] Origin at(const Place& place) const;

  /// The bytes of a member that is attached or supplied; null for any other.
  [[nodiscard]] SharedBytes held(const std::string& other) const;
  /// The path from this document to another member.
  [[nodiscard]] std::string path_to(const std::string& other) const;

  std::string name;              ///< For locations.
  std::filesystem::path folder;  ///< Of the first document, or of its archive; empty if it has none.
  std::shared_ptr<const Archive> archive;
  std::string member;  ///< This document, from the folder or the archive's top.
  bool external_files = false;
  std::uint64_t max_bytes = std::numeric_limits<std::uint64_t>::max();
  std::shared_ptr<SuppliedFiles> supplied;           ///< If set, it stands in for the folder.
  std::shared_ptr<Attachments> attachments;          ///< If set, they come before all other files.
  std::shared_ptr<const Surroundings> surroundings;  ///< If not set, only the folder is allowed.
  std::string fragment;  ///< The id that an archive's manifest gives after the name of this document.
  std::shared_ptr<FilesRead> files_read;  ///< If set, it records what is read from disk.
  bool is_named_by_manifest = false;      ///< The manifest of its archive leads to it.
};

}  // namespace daekit
