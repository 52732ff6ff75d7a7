// Adding the clips of other files to a character.
#include <fmt/format.h>

#include <daekit/pipeline/load.hpp>

#include "diagnostics/codes/formats.hpp"
#include "diagnostics/codes/mapping.hpp"
#include "io/file_names.hpp"
#include "pipeline/loading.hpp"
#include "scene/borrowed_clips.hpp"
#include "scene/deform.hpp"
#include "scene/nodes.hpp"
#include "support/text.hpp"
#include "support/unique_names.hpp"

namespace daekit {
namespace {

/// Its meshes matter only for the morphs that it plays, and their looks not at all. Its channels may name
/// nodes that only the character has.
std::optional<Scene> read_motion(const Input& input, const Scene& character, const ReadOptions& read,
                                 Reporter& reporter) {
  const LoadOptions options{.geometry = count_deformers(character).morphs > 0, .from = LoadFrom::scene};
  Result<Scene> motion = load_motion_file(input, character, options, read);
  Diagnostics found = motion.diagnostics();
  std::erase_if(found, [](const Diagnostic& finding) {
    const bool is_for_character =
        finding.code == "unresolved-sid" && finding.location.element.find("/channel") != std::string::npos;
    return finding.severity == Severity::note ||
           (finding.severity == Severity::warning &&
            (is_for_character || is_one_of(finding.code, "missing-image unbound-material")));
  });
  reporter.append(std::move(found));
  return motion ? std::optional(*std::move(motion)) : std::nullopt;
}

std::vector<Clip> clips_in(const Input& input, Scene& character, const ReadOptions& read,
                           Reporter& reporter) {
  const std::optional<Scene> motion = read_motion(input, character, read, reporter);
  if (!motion) return {};
  const Location file{input.name};
  std::optional<BorrowedClips> borrowed = borrow_clips(character, *motion);
  if (!borrowed) {
    reporter.add(codes::output_too_large, file, "the clips move too wildly to be sampled");
    return {};
  }
  for (const auto& [clip, channel] : borrowed->unmatched) {
    const bool is_morph = channel.what == Animated::weights;
    reporter.add(codes::unmatched_channel, file,
                 fmt::format("in the clip {}, a channel on {}{} finds no {} in the character",
                             quote(motion->clips[clip].name), is_morph ? "the morph of " : "",
                             quote(motion->linkage.name(channel.link)), is_morph ? "such target" : "node"));
  }
  if (borrowed->clips.empty())
    reporter.add(Severity::warning, codes::left_out, file, "the file has no clip that moves the character",
                 "'daekit tree' lists its nodes and clips.");
  return std::move(borrowed->clips);
}

}  // namespace

Result<void> add_animations(Scene& scene, const std::vector<Input>& files, const ReadOptions& read) {
  check_scene(scene);
  if (files.empty()) return Result<void>();
  return unless_cancelled(files.front().name, [&] {
    const Context context(read);
    Reporter reporter;
    Scene character = scene;
    std::vector<std::vector<Clip>> added;
    std::map<std::string, std::size_t> uses;
    UniqueNames names;
    for (const Clip& clip : scene.clips) uses[clip.name] += names.reserve(clip.name) ? 1 : 0;
    for (const Input& file : files) {
      context.check_stop();
      for (const Clip& clip : added.emplace_back(clips_in(file, character, context.nested(), reporter)))
        ++uses[clip.name];
    }
    for (std::size_t file = 0; file < files.size(); ++file) {
      for (Clip& clip : added[file]) {
        const bool takes_file_name = uses[clip.name] > 1 && added[file].size() == 1;
        clip.name = names.claim(takes_file_name ? stem_or(files[file].name, clip.name) : clip.name);
        character.clips.push_back(std::move(clip));
      }
    }
    if (!reporter.has_errors()) scene = std::move(character);
    return Result<void>(reporter.take());
  });
}

}  // namespace daekit
