#include "formats/common/side_names.hpp"

#include <daekit/linkage/basics.hpp>
#include <fstream>
#include <map>

#include "io/file_names.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {
namespace fs = std::filesystem;

std::string plain_stem(const fs::path& file) { return sanitise_name(printable(file.stem().string())); }

/// The file that a line of daekit's URDF, MJCF, OBJ or MTL names; empty if none.
std::string_view file_in_line(std::string_view line) {
  for (const std::string_view start : {"<mesh filename=\"", " file=\""}) {
    const std::size_t at = line.find(start);
    if (at == std::string_view::npos) continue;
    line.remove_prefix(at + start.size());
    return line.substr(0, line.find('"'));
  }
  const std::string_view key = line.substr(0, line.find(' '));
  return key.starts_with("map_") || is_one_of(key, "mtllib norm bump")
             ? trim(line.substr(line.rfind(' ') + 1))
             : "";
}

/// The files that an output of daekit's names, directly or through others.
std::set<std::string> former_side_files(const fs::path& main) {
  std::set<std::string> found;
  std::vector<fs::path> unread{main};
  while (!unread.empty()) {
    const fs::path file = std::move(unread.back());
    unread.pop_back();
    std::error_code error;
    if (!fs::is_regular_file(file, error)) continue;
    std::ifstream text(file);
    bool is_ours = file != main;
    std::string line;
    for (int number = 0; (is_ours || number < 2) && std::getline(text, line) && !line.starts_with("o ");
         ++number) {
      is_ours = is_ours || line.find(maker_mark) != std::string::npos;
      const std::string_view name = is_ours ? file_in_line(line) : "";
      const bool is_new =
          !name.empty() && name.find('/') == std::string_view::npos && found.emplace(name).second;
      if (is_new && (name.ends_with(".obj") || name.ends_with(".mtl")))
        unread.push_back(main.parent_path() / name);
    }
  }
  return found;
}

}  // namespace

std::vector<std::string> plan_side_prefixes(std::span<const fs::path> outputs) {
  std::map<fs::path, std::vector<std::size_t>> by_folder;
  for (std::size_t at = 0; at < outputs.size(); ++at)
    by_folder[outputs[at].parent_path().lexically_normal()].push_back(at);
  std::vector<std::string> prefixes(outputs.size());
  for (auto& [folder, group] : by_folder) {
    std::stable_partition(group.begin(), group.end(),
                          [&](std::size_t at) { return outputs[at].stem() == plain_stem(outputs[at]); });
    UniqueNames names(true);
    std::set<std::string> stems;
    for (const std::size_t at : group)
      stems.insert(ascii_lower(prefixes[at] = names.claim(plain_stem(outputs[at]))));
    for (const std::size_t at : group) {
      const auto starts_another = [&](char separator) {
        const std::string start = ascii_lower(prefixes[at]) + separator;
        const auto next = stems.lower_bound(start);
        return next != stems.end() && next->starts_with(start);
      };
      // No stem holds a '+'.
      constexpr std::string_view separators = "_-.+";
      prefixes[at] += *std::find_if_not(separators.begin(), separators.end(), starts_another);
    }
  }
  return prefixes;
}

SideNames::SideNames(fs::path main, std::string prefix, bool on_disk)
    : main_(std::move(main)),
      prefix_(prefix.empty() ? plain_stem(main_) + '_' : std::move(prefix)),
      on_disk_(on_disk) {}

SideNames::Claim SideNames::claim(std::string_view label, std::string_view extension,
                                  const Context& context) {
  constexpr std::size_t most_label_bytes = 60;
  const auto [names, fresh] = names_by_extension_.try_emplace(std::string(extension), true);
  if (fresh && ascii_lower(main_.extension().string()) == extension)
    names->second.reserve(main_.stem().string());
  const std::string labelled = prefix_ + (label.empty() ? "own" : portable_name(label, most_label_bytes));
  for (std::string wanted = label.empty() ? prefix_.substr(0, prefix_.size() - 1) : labelled;;
       wanted = labelled) {
    std::string name = names->second.claim(wanted).append(extension);
    if (!folded_.insert(folded_name(name)).second) continue;
    std::error_code error;
    const fs::file_status status =
        on_disk_ ? fs::symlink_status(main_.parent_path() / name, error) : fs::file_status();
    if (!fs::exists(status)) return {std::move(name), false};
    if (!former_) former_ = former_side_files(main_);
    if (fs::is_regular_file(status) && former_->contains(name) && !spared_.contains(name) &&
        !context.has_read(main_.parent_path() / name))
      return {std::move(name), true};
  }
}

}  // namespace daekit
