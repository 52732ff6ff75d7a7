#include "io/archive.hpp"

#include <libdeflate.h>
#include <zip.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <utility>

#include "diagnostics/codes/reading.hpp"
#include "io/encoding.hpp"
#include "support/memory.hpp"
#include "support/text.hpp"
#include "support/utf8.hpp"

namespace daekit {
namespace {

std::string normal_member(std::string path) {
  std::replace(path.begin(), path.end(), '\\', '/');
  return std::filesystem::path(path).lexically_normal().relative_path().string();
}

/// A lack of memory must not pass for a damaged archive.
void throw_if_out_of_memory(const zip_error_t* error) {
  constexpr int zlib_memory_error = -4;
  const int code = zip_error_code_zip(error);
  if (code == ZIP_ER_MEMORY || (code == ZIP_ER_ZLIB && zip_error_code_system(error) == zlib_memory_error))
    throw std::bad_alloc();
}

using OpenMember = std::unique_ptr<zip_file_t, int (*)(zip_file_t*)>;

/// Unzips a sound, deflated member in one call. False for any other member.
bool inflate_at_once(zip_t* archive, const zip_stat_t& member, std::string& bytes) {
  if (member.comp_method != ZIP_CM_DEFLATE || member.encryption_method != ZIP_EM_NONE) return false;
  const OpenMember file(zip_fopen_index(archive, member.index, ZIP_FL_COMPRESSED), zip_fclose);
  const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  std::string packed(member.comp_size, '\0');
  if (!file || !inflater ||
      std::cmp_not_equal(zip_fread(file.get(), packed.data(), packed.size()), packed.size()))
    return false;
  bytes.clear();
  bytes.reserve(member.size);
  prepare_to_fill(bytes.data(), member.size);
  bytes.resize(member.size);
  return libdeflate_deflate_decompress(inflater.get(), packed.data(), packed.size(), bytes.data(),
                                       bytes.size(), nullptr) == LIBDEFLATE_SUCCESS &&
         libdeflate_crc32(0, bytes.data(), bytes.size()) == member.crc;
}

/// The text of the manifest's `<dae_root>`.
std::optional<std::string> manifest_root(const Archive& archive, const ManifestReader& read_manifest) {
  const auto manifest =
      std::find_if(archive.members().begin(), archive.members().end(), Archive::is_manifest);
  std::string bytes;
  if (manifest == archive.members().end() ||
      archive.read(*manifest, 1 << 20, bytes) != Archive::Outcome::read) {
    return std::nullopt;
  }
  const std::string root = read_manifest(decode_xml(bytes).text());
  return std::string(trim(root));
}

/// The `.dae` members that are nearest the top, without the shadow files of macOS.
std::vector<std::string> topmost_documents(const Archive& archive) {
  std::map<std::ptrdiff_t, std::vector<std::string>> by_depth;
  for (const std::string& member : archive.members()) {
    if (ascii_lower(member).ends_with(".dae") &&
        !std::filesystem::path(member).filename().string().starts_with("._")) {
      by_depth[std::count(member.begin(), member.end(), '/')].push_back(member);
    }
  }
  return by_depth.empty() ? std::vector<std::string>() : by_depth.begin()->second;
}

bool add_member(zip_t* archive, const std::string& path, std::string_view bytes) {
  zip_source_t* source = zip_source_buffer(archive, bytes.data(), bytes.size(), 0);
  const zip_int64_t added = source ? zip_file_add(archive, path.c_str(), source, ZIP_FL_ENC_GUESS) : -1;
  if (added < 0) {
    zip_source_free(source);
    return false;
  }
  constexpr zip_uint16_t first_of_january_1980 = (1 << 5) | 1;
  const auto index = static_cast<zip_uint64_t>(added);
  return zip_file_set_dostime(archive, index, 0, first_of_january_1980, 0) == 0 &&
         zip_set_file_compression(archive, index, ZIP_CM_DEFLATE, 6) == 0;
}

/// The most of a UTF-8 text that a zip file holds as a comment.
zip_uint16_t comment_length(std::string_view text) {
  return static_cast<zip_uint16_t>(truncate_utf8(text, ZIP_UINT16_MAX).size());
}

bool set_comment(zip_t* archive, std::string_view text) {
  return zip_set_archive_comment(archive, text.data(), comment_length(text)) == 0;
}

bool copy_member_metadata(zip_t* from, zip_uint64_t index, zip_t* to, zip_uint64_t twin) {
  zip_stat_t status;
  zip_uint8_t system = 0;
  zip_uint32_t attributes = 0;
  zip_uint32_t length = 0;
  const char* comment = zip_file_get_comment(from, index, &length, 0);
  return comment != nullptr && zip_stat_index(from, index, 0, &status) == 0 &&
         zip_file_get_external_attributes(from, index, 0, &system, &attributes) == 0 &&
         zip_file_set_external_attributes(to, twin, 0, system, attributes) == 0 &&
         zip_file_set_mtime(to, twin, status.mtime, 0) == 0 &&
         zip_file_set_comment(to, twin, comment, comment_length({comment, length}), ZIP_FL_ENC_GUESS) == 0;
}

}  // namespace

bool Archive::starts_like_one(std::string_view bytes) {
  return bytes.starts_with("PK\x03\x04") || bytes.starts_with("PK\x05\x06");
}

bool Archive::is_manifest(std::string_view member) { return ascii_lower(member) == "manifest.xml"; }

std::shared_ptr<const Archive> Archive::open(std::string bytes, std::string& problem,
                                             std::uint64_t max_bytes) {
  const std::shared_ptr<Archive> archive = unzip(std::move(bytes), problem);
  if (archive) archive->room_for_inner_ = std::make_shared<std::atomic<std::uint64_t>>(max_bytes);
  return archive;
}

std::shared_ptr<Archive> Archive::unzip(std::string bytes, std::string& problem) {
  auto archive = std::make_shared<Archive>();
  archive->bytes_ = std::move(bytes);
  zip_error_t error;
  zip_error_init(&error);
  zip_source_t* source = zip_source_buffer_create(archive->bytes_.data(), archive->bytes_.size(), 0, &error);
  archive->zip_ = source ? zip_open_from_source(source, ZIP_RDONLY, &error) : nullptr;
  if (!archive->zip_) {
    bool is_cut = zip_error_code_zip(&error) == ZIP_ER_NOZIP;
#ifdef ZIP_ER_TRUNCATED_ZIP  // Since libzip 1.11.
    is_cut = is_cut || zip_error_code_zip(&error) == ZIP_ER_TRUNCATED_ZIP;
#endif
    problem = is_cut ? "its end is missing" : ascii_lower(zip_error_strerror(&error));
    zip_source_free(source);
  }
  zip_error_fini(&error);
  throw_if_out_of_memory(&error);
  if (!archive->zip_) return nullptr;

  std::map<std::string, std::uint64_t> indices;
  const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(archive->zip_, 0));
  for (zip_uint64_t index = 0; index < count; ++index) {
    const char* name = zip_get_name(archive->zip_, index, 0);
    const std::string member = normal_member(name ? name : "");
    if (member.empty() || member.ends_with('/') || member == ".") continue;
    if (member.starts_with("../") || !indices.emplace(member, index).second) archive->stray_entry_ = member;
  }
  for (const auto& [member, index] : indices) {
    archive->members_.push_back(member);
    archive->indices_.push_back(index);
  }
  return archive;
}

Archive::~Archive() {
  if (zip_) zip_discard(zip_);
}

const Archive* Archive::holder_of(std::string_view& member) const {
  const auto is_own = [&](std::string_view path) {
    return std::binary_search(members_.begin(), members_.end(), path);
  };
  if (is_own(member)) return this;
  for (std::size_t cut = member.find('/'); cut != std::string_view::npos; cut = member.find('/', cut + 1)) {
    if (!is_own(member.substr(0, cut))) continue;
    const Archive* nested = inner(member.substr(0, cut));
    member.remove_prefix(cut + 1);
    return nested ? nested->holder_of(member) : nullptr;
  }
  return nullptr;
}

bool Archive::contains(std::string_view member) const { return holder_of(member) != nullptr; }

std::vector<std::string> Archive::names_in(const std::string& folder) const {
  const std::string prefix = folder.empty() ? "" : folder + '/';
  std::set<std::string> names;
  for (auto member = std::lower_bound(members_.begin(), members_.end(), prefix);
       member != members_.end() && member->starts_with(prefix); ++member)
    names.insert(member->substr(prefix.size(), member->find('/', prefix.size()) - prefix.size()));
  return {names.begin(), names.end()};
}

const Archive* Archive::inner(std::string_view member) const {
  constexpr int deepest = 4;
  const Archive* holder = holder_of(member);
  if (holder != this) return holder ? holder->inner(member) : nullptr;
  const std::scoped_lock lock(mutex_);
  if (const auto known = inner_.find(member); known != inner_.end()) return known->second.get();
  std::shared_ptr<Archive> nested;
  std::string bytes;
  std::string problem;
  if (depth_ < deepest && read_own(member, *room_for_inner_, bytes) == Outcome::read) {
    *room_for_inner_ -= std::min<std::uint64_t>(bytes.size(), *room_for_inner_);
    nested = unzip(std::move(bytes), problem);
  }
  if (nested) {
    nested->depth_ = depth_ + 1;
    nested->room_for_inner_ = room_for_inner_;
  }
  return inner_.emplace(member, nested).first->second.get();
}

Archive::Outcome Archive::read(std::string_view member, std::uint64_t max_bytes, std::string& bytes) const {
  const Archive* holder = holder_of(member);
  return holder ? holder->read_own(member, max_bytes, bytes) : Outcome::damaged;
}

Archive::Outcome Archive::read_own(std::string_view member, std::uint64_t max_bytes,
                                   std::string& bytes) const {
  const auto found = std::lower_bound(members_.begin(), members_.end(), member);
  const std::uint64_t index = indices_[static_cast<std::size_t>(found - members_.begin())];
  const std::scoped_lock lock(mutex_);
  zip_stat_t status;
  if (zip_stat_index(zip_, index, 0, &status) != 0) return Outcome::damaged;
  if (status.size > std::min<std::uint64_t>(max_bytes, bytes.max_size())) return Outcome::too_large;
  // The stated sizes may be lies, so beyond a likely size the buffer grows with what really comes out.
  const std::uint64_t likely_most = 32 * std::uint64_t{bytes_.size()};
  if (status.size <= likely_most && status.comp_size <= bytes_.size() && inflate_at_once(zip_, status, bytes))
    return Outcome::read;
  const OpenMember file(zip_fopen_index(zip_, index, 0), zip_fclose);
  if (!file) {
    throw_if_out_of_memory(zip_get_error(zip_));
    return Outcome::damaged;
  }

  bytes.clear();
  for (std::uint64_t room = likely_most; bytes.size() <= status.size; room *= 2) {
    const std::size_t before = bytes.size();
    const std::size_t wanted = std::min(room, status.size + 1 - before);
    bytes.reserve(before + wanted);
    prepare_to_fill(bytes.data() + before, wanted);
    bytes.resize(before + wanted);
    const zip_int64_t count = zip_fread(file.get(), bytes.data() + before, wanted);
    if (count < 0) break;
    bytes.resize(before + static_cast<std::size_t>(count));
    if (static_cast<std::size_t>(count) == wanted) continue;
    char past_end = 0;
    return bytes.size() == status.size && zip_fread(file.get(), &past_end, 1) == 0 ? Outcome::read
                                                                                   : Outcome::damaged;
  }
  throw_if_out_of_memory(zip_file_get_error(file.get()));
  return Outcome::damaged;
}

std::optional<RootDocument> find_root_document(const Archive& archive, const std::string& file,
                                               const ManifestReader& read_manifest, Reporter& reporter) {
  const std::optional<std::string> named = manifest_root(archive, read_manifest);
  if (named) {
    // A '#' may start a fragment, or be part of the name.
    for (const std::size_t hash : {std::min(named->find('#'), named->size()), named->size()}) {
      const std::string path = named->substr(0, hash);
      for (const std::string& spelling : {percent_decode(path), path}) {
        if (!archive.contains(normal_member(spelling))) continue;
        return RootDocument{normal_member(spelling),
                            percent_decode(named->substr(std::min(hash + 1, named->size()))), true};
      }
    }
  }
  const std::vector<std::string> documents = topmost_documents(archive);
  if (documents.empty()) {
    reporter.add(codes::bad_archive, Location{file}, "the archive holds no .dae file");
    return std::nullopt;
  }
  const auto like_archive = std::find_if(documents.begin(), documents.end(), [&](const std::string& member) {
    return std::filesystem::path(member).stem() == std::filesystem::path(file).stem();
  });
  const std::string& chosen = like_archive == documents.end() ? documents.front() : *like_archive;
  if (named) {
    reporter.add(codes::archive_manifest, Location{file},
                 "the manifest's root " + quote(*named) + " is not in the archive; reading " + quote(chosen));
  } else if (documents.size() > 1) {
    reporter.add(codes::archive_manifest, Location{file},
                 "the archive has several documents and no manifest; reading " + quote(chosen));
  }
  return RootDocument{chosen, {}};
}

bool Archive::hand_on(zip_t* copy) const {
  const std::scoped_lock lock(mutex_);
  const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(zip_, 0));
  for (zip_uint64_t index = 0; index < count; ++index) {
    const char* name = zip_get_name(zip_, index, 0);
    const std::string member = normal_member(name ? name : "");
    zip_int64_t twin = zip_name_locate(copy, member.c_str(), 0);
    if (twin < 0 && member.ends_with('/') && !member.starts_with("../")) {
      twin = zip_dir_add(copy, member.c_str(), ZIP_FL_ENC_GUESS);
      if (twin < 0) return false;
    }
    if (twin >= 0 && !copy_member_metadata(zip_, index, copy, static_cast<zip_uint64_t>(twin))) return false;
  }
  int length = 0;
  const char* comment = zip_get_archive_comment(zip_, &length, 0);
  return comment != nullptr && set_comment(copy, {comment, static_cast<std::size_t>(length)});
}

std::string pack_zip(std::span<const ArchiveMember> members, const Archive* original,
                     std::string_view comment) {
  // All is in memory, so only a lack of that makes a step fail.
  const std::unique_ptr<zip_source_t, void (*)(zip_source_t*)> buffer(
      zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
  zip_t* archive = buffer ? zip_open_from_source(buffer.get(), ZIP_TRUNCATE, nullptr) : nullptr;
  if (!archive) throw std::bad_alloc();
  zip_source_keep(buffer.get());
  bool sound = true;
  // The manifest goes first, so that an archive that is read and written again keeps its bytes.
  std::vector<ArchiveMember> ordered(members.begin(), members.end());
  std::stable_partition(ordered.begin(), ordered.end(),
                        [](const ArchiveMember& member) { return Archive::is_manifest(member.path); });
  for (const auto& [path, bytes] : ordered) sound = sound && add_member(archive, path, bytes);
  sound = sound && (original ? original->hand_on(archive) : set_comment(archive, comment));
  if (!sound || zip_close(archive) != 0) {
    zip_discard(archive);
    throw std::bad_alloc();
  }
  zip_stat_t status;
  if (zip_source_stat(buffer.get(), &status) != 0 || zip_source_open(buffer.get()) != 0)
    throw std::bad_alloc();
  std::string packed(status.size, '\0');
  if (zip_source_read(buffer.get(), packed.data(), packed.size()) != static_cast<zip_int64_t>(packed.size()))
    throw std::bad_alloc();
  return packed;
}

}  // namespace daekit
