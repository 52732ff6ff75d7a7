#include "retyping.hpp"

#include <array>
#include <charconv>

namespace daekit::cli {
namespace {

std::string exact_text(double value) {
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr};
}

}  // namespace

std::vector<std::string> words_to_load(const Arguments& arguments, const std::string& path,
                                       const Linkage& linkage, std::span<const double> stored_values) {
  const std::string name = std::filesystem::path(path).filename().string();
  std::vector<std::string> words{name.size() > 1 && name.starts_with('-') ? "./" + name : name};
  if (!arguments.recipe.empty()) words.push_back("--recipe=" + arguments.recipe);
  for (const std::string& input : arguments.with) words.push_back("--with=" + input);
  if (arguments.seed != 0) words.push_back("--seed=" + std::to_string(arguments.seed));
  const LoadOptions& load = arguments.load;
  if (!load.root.empty()) words.push_back("--root=" + load.root);
  if (load.from != LoadFrom::automatic)
    words.emplace_back(load.from == LoadFrom::scene     ? "--from=scene"
                       : load.from == LoadFrom::physics ? "--from=physics"
                                                        : "--from=kinematics");
  for (const std::string& closure : arguments.close) words.push_back("--close=" + closure);
  if (!arguments.gravity.empty()) words.push_back("--gravity=" + arguments.gravity);
  if (!load.geometry) words.emplace_back("--no-geometry");
  if (load.keep_going) words.emplace_back("--keep-going");
  if (load.non_rigid == NonRigid::identity) words.emplace_back("--non-rigid=identity");
  if (!arguments.clip.empty()) words.push_back("--clip=" + arguments.clip);
  if (!arguments.time.empty()) words.push_back("--time=" + arguments.time);
  if (stored_values.empty()) return words;
  const bool has_moment = !arguments.clip.empty() || !arguments.time.empty();
  auto stored = stored_values.begin();
  for (const JointId joint : linkage.joints()) {
    const Mobility& mobility = linkage[joint].mobility;
    for (DofId dof{joint}; dof.index < mobility.size(); ++dof.index, ++stored) {
      const bool may_differ = linkage[dof].value != *stored || (has_moment && !is_set(linkage[dof].lock));
      if (!may_differ || linkage.is_closure(joint) || linkage.coupling(dof)) continue;
      const std::string component =
          mobility.size() == 1 ? "" : ':' + std::string(to_string(components(mobility.type())[dof.index]));
      words.insert(words.end(),
                   {"--set", linkage.path(joint) + component + '=' + exact_text(linkage[dof].value)});
    }
  }
  return words;
}

}  // namespace daekit::cli
