#include "io/file_search.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "support/text.hpp"

namespace daekit {
namespace {
namespace fs = std::filesystem;

using Steps = std::span<const std::string_view>;
using Members = std::vector<std::string>;

constexpr std::size_t longest_tail = 8;
constexpr std::size_t most_spellings = 16;  ///< Of one path, where folders differ only in letter case.

/// A path from the top, without the "." that stands for the top itself.
std::string plain_member(const fs::path& path) {
  std::string member = path.lexically_normal().generic_string();
  if (member.ends_with('/')) member.pop_back();
  return member == "." ? "" : member;
}

class FileSearch {
 public:
  FileSearch(const Origin& origin, Sought sought, bool any_case) : origin_(origin), any_case_(any_case) {
    const fs::path document = origin.member;
    const std::string stem = document.stem().string();
    std::vector<std::string_view> usual_folders{"", "meshes"};
    if (sought == Sought::image)
      usual_folders = {"",    "textures", "materials/textures", "media/materials/textures", "images", "maps",
                       "tex", stem};
    for (const std::string& base : bases(document.parent_path())) {
      for (const std::string_view usual : usual_folders) {
        for (std::string& folder : usual.empty() ? Members{base} : below(base, split(usual, '/')))
          folders_.push_back(std::move(folder));
      }
    }
  }

  [[nodiscard]] Members find(Steps tail) const {
    Members found;
    for (const std::string& folder : folders_) {
      for (const std::string& member : below(folder, tail)) {
        const Origin::Place place = origin_.find_member(fs::path(member).lexically_normal());
        if (place.access == Access::found &&
            std::find(found.begin(), found.end(), place.member) == found.end())
          found.push_back(place.member);
      }
    }
    return found;
  }

 private:
  [[nodiscard]] Members bases(const fs::path& own) const {
    Members found{plain_member(own)};
    if (origin_.archive) {
      found.emplace_back();
      for (const std::string_view sibling : sibling_folders) found.push_back(plain_member(own / sibling));
      return found;
    }
    const std::vector<fs::path>& allowed = origin_.surroundings->allowed();
    for (const fs::path& folder : allowed)
      found.push_back(plain_member(folder.lexically_relative(allowed.front())));
    return found;
  }

  /// What exists at these steps below a folder.
  [[nodiscard]] Members below(const std::string& folder, Steps steps) const {
    Members reached{folder};
    for (const std::string_view step : steps) {
      for (const std::string& above : std::exchange(reached, {})) {
        for (const std::string& name : origin_.surroundings->names_like(origin_.archive, above, step)) {
          if ((any_case_ || name == step) && reached.size() < most_spellings)
            reached.push_back((fs::path(above) / name).generic_string());
        }
      }
    }
    return reached;
  }

  const Origin& origin_;
  bool any_case_;
  Members folders_;
};

bool have_same_bytes(const Origin& origin, const Members& members) {
  const std::optional<std::string> first = origin.read({Access::found, members.front()}).bytes;
  return first && std::all_of(members.begin() + 1, members.end(), [&](const std::string& member) {
           return origin.read({Access::found, member}).bytes == first;
         });
}

/// The names at the end of a path, after its last `..`, drive or scheme.
std::vector<std::string_view> last_steps(std::string_view path) {
  std::vector<std::string_view> steps;
  for (const std::string_view step : split(path, '/')) {
    if (step == ".." || step.ends_with(':')) {
      steps.clear();
    } else if (!step.empty() && step != ".") {
      steps.push_back(step);
    }
  }
  if (steps.size() > longest_tail) steps.erase(steps.begin(), steps.end() - longest_tail);
  return steps;
}

}  // namespace

Members search_file(const Origin& origin, std::string_view url, Sought sought) {
  const bool can_list =
      origin.archive || (!origin.supplied && origin.external_files && !origin.folder.empty());
  if (!can_list || !origin.surroundings || !origin.surroundings->searches_images) return {};
  Members spellings{percent_decode(trim(url))};
  if (spellings.front() != trim(url)) spellings.emplace_back(trim(url));
  for (std::string& path : spellings) std::replace(path.begin(), path.end(), '\\', '/');

  for (const bool any_case : {false, true}) {
    const FileSearch search(origin, sought, any_case);
    for (const std::string& path : spellings) {
      const std::vector<std::string_view> steps = last_steps(path);
      for (Steps tail = steps; !tail.empty(); tail = tail.subspan(1)) {
        Members found = search.find(tail);
        if (found.size() > 1 && have_same_bytes(origin, found)) found.resize(1);
        if (!found.empty()) return found;
      }
    }
  }
  return {};
}

}  // namespace daekit
