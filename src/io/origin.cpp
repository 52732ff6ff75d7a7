#include "io/origin.hpp"

#include <algorithm>

#include "io/archive.hpp"
#include "io/file_kinds.hpp"
#include "io/read_file.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

/// A path with forward slashes; nothing for a URL with a scheme other than `file`, a host or a drive.
std::optional<std::filesystem::path> path_of(std::string url) {
  std::replace(url.begin(), url.end(), '\\', '/');
  if (ascii_lower(url.substr(0, 17)) == "file://localhost/") url.erase(0, 16);
  if (ascii_lower(url.substr(0, 5)) == "file:") url.erase(0, url.substr(5, 2) == "//" ? 7 : 5);
  if (url.find(':') < url.find('/') || url.starts_with("//") || url.find('\0') != std::string::npos)
    return std::nullopt;
  return url;
}

Origin::Place find_on_disk(const Surroundings& surroundings, const std::filesystem::path& member) {
  if (surroundings.allowed().empty()) return {Access::outside};
  const std::filesystem::path& folder = surroundings.allowed().front();
  const std::filesystem::path named = (folder / member).lexically_normal();
  std::error_code absent;
  const std::filesystem::path real = std::filesystem::canonical(named, absent);
  if (!surroundings.allows(absent ? named : real)) return {Access::outside, {}, absent ? named : real};
  return {!absent && std::filesystem::is_regular_file(real, absent) ? Access::found : Access::missing,
          (surroundings.allows(named) ? named : real).lexically_relative(folder).string()};
}

/// How many of the folders on the way to a member are symbolic links.
std::size_t links_before(std::filesystem::path folder, const std::filesystem::path& member) {
  std::error_code absent;
  std::size_t links = 0;
  for (const std::filesystem::path& step : member.parent_path())
    links += std::filesystem::is_symlink(folder /= step, absent) ? 1 : 0;
  return links;
}

/// By the real name, which for a link is that of its target.
bool leads_to_asset_name(const std::filesystem::path& file) {
  std::error_code absent;
  return has_asset_name(std::filesystem::weakly_canonical(file, absent));
}

}  // namespace

Origin::Place Origin::find_path(std::string path) const {
  const std::optional<std::filesystem::path> local = path_of(std::move(path));
  if (!local) return {Access::outside};
  Place place = find_member((std::filesystem::path(member).parent_path() / *local).lexically_normal());
  const bool is_on_disk = place.access == Access::found && !archive && !supplied && !held(place.member);
  // Documents that refer to each other through linked folders would get ever more names.
  if (is_on_disk && links_before(folder, member) > 0 && links_before(folder, place.member) > 1) {
    std::error_code absent;
    place = find_member(std::filesystem::relative(folder / place.member, folder, absent));
    place.is_respelt = true;
  }
  return place;
}

Origin::Place Origin::find_member(const std::filesystem::path& other) const {
  if (attachments && attachments->files.contains(other.string())) return {Access::found, other.string()};
  if (archive || supplied) {
    if (other.is_absolute() || leads_up(other)) return {Access::outside};
    const bool exists = archive ? archive->contains(other.string()) : held(other.string()) != nullptr;
    return {exists ? Access::found : Access::missing, other.string()};
  }
  if (!external_files || folder.empty()) return {Access::disabled};
  return surroundings ? find_on_disk(*surroundings, other) : find_on_disk(Surroundings(folder, {}), other);
}

Origin::Place Origin::find(std::string_view url) const {
  url = trim(url);
  Place place = find_path(percent_decode(url));
  if (place.access == Access::missing && url.find('%') != std::string_view::npos) {
    if (Place literal = find_path(std::string(url)); literal.access == Access::found) return literal;
  }
  return place;
}

SharedBytes Origin::held(const std::string& other) const {
  if (attachments) {
    if (const auto found = attachments->files.find(other); found != attachments->files.end())
      return found->second;
  }
  return supplied && !archive ? supplied->find(other) : nullptr;
}

std::string Origin::path_to(const std::string& other) const {
  return std::filesystem::path(other)
      .lexically_relative(std::filesystem::path(member).parent_path())
      .generic_string();
}

bool Origin::is_private(const std::string& other) const {
  return !archive && !held(other) && !leads_to_asset_name(folder / other) &&
         read({Access::found, other}).is_private;
}

Origin::Content Origin::read(const Place& place) const {
  if (place.access != Access::found) return {};
  if (const SharedBytes in_memory = held(place.member)) return {*in_memory};
  if (archive) {
    std::string bytes;
    if (archive->read(place.member, max_bytes, bytes) != Archive::Outcome::read) return {};
    return {std::move(bytes)};
  }
  FileBytes file = read_file(folder / place.member, max_bytes, files_read.get());
  if (!leads_to_asset_name(folder / place.member) && !is_asset(file.bytes)) return {.is_private = true};
  return file.error ? Content{} : Content{std::move(file.bytes)};
}

Origin Origin::at(const Place& place) const {
  Origin other = *this;
  other.member = place.member;
  other.fragment.clear();
  other.is_named_by_manifest = false;
  if (!archive) {
    other.name = (folder / place.member).lexically_normal().string();
  } else {
    const std::string own_part = '/' + member;
    if (name.ends_with(own_part)) other.name.resize(name.size() - own_part.size());
    other.name += '/' + place.member;
  }
  return other;
}

}  // namespace daekit
