// `.zae` archives.
#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <atomic>
#include <functional>
#include <limits>
#include <map>
#include "diagnostics/reporter.hpp"

struct zip;

namespace daekit {

/// A zip file in memory. A member that is a zip file counts as a folder too, as in `parts.zip/wheel.dae`. Any
/// number of threads may read it.
struct ArchiveMember;

class Archive {
 public:
  [[nodiscard]] static bool starts_like_one(std::string_view bytes);
  [[nodiscard]] static bool is_manifest(std::string_view member);
  /// Null, with the cause in `problem`, if the bytes are no zip file. The archives in it, at any depth, may
  /// have `max_bytes` together.
  [[nodiscard]] static std::shared_ptr<const Archive> open(
      std::string bytes, std::string& problem,
      std::uint64_t max_bytes = std::numeric_limits<std::uint64_t>::max());

  [[nodiscard]] std::string_view bytes() const { return bytes_; }

  /// The paths of all its own files, sorted.
  [[nodiscard]] const std::vector<std::string>& members() const { return members_; }
  /// The name of a file that is no member, as it leads out of the archive or repeats another's; empty if
  /// none.
  [[nodiscard]] const std::string& stray_entry() const { return stray_entry_; }
  [[nodiscard]] bool contains(std::string_view member) const;
  /// The names of the files and folders in a folder, which is empty for the top.
  [[nodiscard]] std::vector<std::string> names_in(const std::string& folder) const;
  /// Null unless the member is an archive that can be opened, at most four deep.
  [[nodiscard]] const Archive* inner(std::string_view member) const;

  enum class Outcome : std::uint8_t { read, too_large, damaged };
  Outcome read(std::string_view member, std::uint64_t max_bytes, std::string& bytes) const;

  Archive() = default;
  Archive(const Archive&) = delete;
  Archive& operator=(const Archive&) = delete;
  ~Archive();

 private:
  friend std::string pack_zip(std::span<const ArchiveMember>, const Archive*, std::string_view);
  /// Gives a new archive what `pack_zip` keeps of this one. False for a lack of memory.
  [[nodiscard]] bool hand_on(zip* copy) const;
  [[nodiscard]] static std::shared_ptr<Archive> unzip(std::string bytes, std::string& problem);
  /// The archive that has a member as its own, with `member` cut to its path there. Null if none has.
  [[nodiscard]] const Archive* holder_of(std::string_view& member) const;
  Outcome read_own(std::string_view member, std::uint64_t max_bytes, std::string& bytes) const;

  std::string bytes_;
  zip* zip_ = nullptr;
  std::vector<std::string> members_;
  std::vector<std::uint64_t> indices_;
  std::string stray_entry_;
  int depth_ = 0;
  std::shared_ptr<std::atomic<std::uint64_t>> room_for_inner_;
  mutable std::recursive_mutex mutex_;  ///< Guards `zip_` and `inner_`.
  mutable std::map<std::string, std::shared_ptr<const Archive>, std::less<>> inner_;
};

/// Gives the text of the `<dae_root>` in a manifest, which is in UTF-8; empty if it has none.
using ManifestReader = std::function<std::string(std::string_view manifest)>;

struct RootDocument {
  std::string member;
  std::string fragment;   ///< Decoded, without its `#`.
  bool is_named = false;  ///< By the manifest.
};

/// The member that the manifest names, or else the likeliest COLLADA document.
[[nodiscard]] std::optional<RootDocument> find_root_document(const Archive& archive, const std::string& file,
                                                             const ManifestReader& read_manifest,
                                                             Reporter& reporter);

struct ArchiveMember {
  std::string path;
  std::string_view bytes;
};

/// The bytes of a zip file; the same for the same input. One that is a changed `original` keeps that one's
/// comment and folders, and the times, permissions and comments of its members.
[[nodiscard]] std::string pack_zip(std::span<const ArchiveMember> members, const Archive* original = nullptr,
                                   std::string_view comment = {});

}  // namespace daekit
