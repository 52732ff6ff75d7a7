#include "semantics/files.hpp"

#include <fmt/core.h>

#include "diagnostics/codes/rules.hpp"
#include "io/file_kinds.hpp"
#include "io/file_search.hpp"
#include "support/text.hpp"
#include "xml/version.hpp"

namespace daekit {
namespace {

bool is_relative_url(std::string_view url) {
  const std::size_t slash = url.find_first_of("/\\");
  return slash != 0 && url.find(':') >= slash;
}

}  // namespace

std::string how_to_allow(const Origin& origin, const Origin::Place& place) {
  if (place.refused.empty()) return {};
  const bool confined = !origin.surroundings || !origin.surroundings->has_nearby_folders;
  return fmt::format("To allow it, add --search-path '{}'{}.",
                     printable(place.refused.parent_path().string()),
                     confined ? ", or leave out --confine" : "");
}

std::string_view base_folder(const xml::Tree& tree) {
  for (const auto& [name, value] : tree.root->attributes()) {
    if (name->local == "base" && name->uri == xml_namespace_uri)
      return trim(value).substr(0, trim(value).find_last_of("/\\") + 1);
  }
  return {};
}

Origin::Place locate_file(const Origin& origin, const xml::Tree& tree, std::string_view url) {
  url = trim(url);
  if (const std::string_view base = base_folder(tree); !base.empty() && is_relative_url(url)) {
    if (Origin::Place based = origin.find(std::string(base).append(url)); based.access == Access::found)
      return based;
  }
  return origin.find(url);
}

bool is_data_url(std::string_view url) { return ascii_lower(trim(url).substr(0, 5)) == "data:"; }

ImagePlace locate_image(const Origin& origin, const xml::Tree& tree, std::string_view url) {
  ImagePlace place{locate_file(origin, tree, url), {}};
  if (place.named.access == Access::found || place.named.access == Access::disabled) return place;
  if (const std::size_t hash = url.rfind('#'); hash != std::string_view::npos) {
    const Origin::Place cut = locate_file(origin, tree, url.substr(0, hash));
    if (cut.access == Access::found) return {cut, {}};
  }
  place.candidates = search_file(origin, url, Sought::image);
  return place;
}

std::string describe_substitute(const Origin& origin, std::string_view url, const std::string& member) {
  return fmt::format("the image {} is taken from '{}'", quote(url), printable(origin.path_to(member)));
}

std::optional<ImageFault> fault_of_image(const Origin& origin, std::string_view url,
                                         const ImagePlace& place) {
  const Access access = place.named.access;
  if (access == Access::found || access == Access::disabled) return std::nullopt;
  const bool missing = access == Access::missing;
  ImageFault fault{missing ? &codes::missing_image : &codes::outside_reference,
                   fmt::format("the image {} {}", quote(trim(url)),
                               missing          ? "does not exist"
                               : origin.archive ? "is outside the archive"
                                                : "is outside the allowed folders"),
                   how_to_allow(origin, place.named)};
  const auto candidate = [&](std::size_t index) {
    return '\'' + printable(origin.path_to(place.candidates[index])) + '\'';
  };
  if (place.is_guess()) {
    fault.message += "; loading takes " + candidate(0);
    fault.hint = "Other programs may not find it. Write that path in the file.";
  } else if (!place.candidates.empty()) {
    fault.message +=
        fmt::format("; {} files have such a name and differ, such as {} and {}, so none is taken",
                    place.candidates.size(), candidate(0), candidate(1));
    fault.hint = "Write the path of the one that you mean.";
  }
  return fault;
}

bool passes_for_image(const Origin& origin, const Origin::Place& place, std::string_view bytes) {
  if (origin.archive || origin.held(place.member) || is_image(bytes)) return true;
  return !leads_up(place.member) && !(origin.surroundings && origin.surroundings->searches_images);
}

}  // namespace daekit
