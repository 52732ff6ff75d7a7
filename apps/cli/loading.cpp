#include "loading.hpp"

#include <daekit/formats/reports.hpp>
#include <daekit/formats/sweep.hpp>
#include <daekit/pipeline/load.hpp>
#include <deque>
#include <iostream>

#include "batch.hpp"
#include "commands.hpp"
#include "interrupts.hpp"
#include "live.hpp"
#include "recipes.hpp"
#include "retyping.hpp"
#include "values.hpp"

namespace daekit::cli {
namespace {

/// Findings without a file are about `file`.
void append_about(const std::string& file, Diagnostics& all, Diagnostics more) {
  for (Diagnostic& diagnostic : more) {
    if (diagnostic.location.file.empty()) diagnostic.location.file = file;
    all.push_back(std::move(diagnostic));
  }
}

/// A posed scene, or null, and all that was found on the way to it.
struct Loaded {
  std::unique_ptr<Scene> scene;
  Diagnostics diagnostics;
  std::string name;
  std::vector<double> stored_values{};  ///< As from `all_values`, before posing. Only if joints were posed.
  Measurements measured{};

  /// Once the solver has run, its own findings say whether the loops are shut.
  void forget_open_loops() {
    std::erase_if(diagnostics, [](const Diagnostic& found) { return found.code == "open-loop"; });
  }

  /// For the last scene of the process.
  void abandon() {
    if (!tears_down) static_cast<void>(scene.release());  // NOLINT(bugprone-unused-return-value)
  }
};

/// What the arguments ask of a scene once it is loaded.
struct Wishes {
  /// Throws UsageError.
  explicit Wishes(const Arguments& arguments)
      : closures(parse_closures(arguments)),
        gravity(parse_gravity(arguments)),
        moment(parse_moment(arguments)),
        posing(parse_posing(arguments)) {}

  std::vector<NamedClosure> closures;
  std::optional<Eigen::Vector3d> gravity;
  std::optional<Moment> moment;
  Posing posing;
};

Loaded load_and_pose(const std::string& path, const LoadOptions& options, const ReadOptions& read,
                     Wishes wishes) {
  const Input input = input_for(path);
  Result<Scene> result = load_scene_file(input, options, read);
  Loaded loaded{result ? std::make_unique<Scene>(std::move(*result)) : nullptr, {}, input.name};
  append_about(input.name, loaded.diagnostics, std::move(result).diagnostics());
  const auto take = [&](Result<void> step) {
    if (!step) loaded.scene.reset();
    append_about(input.name, loaded.diagnostics, std::move(step).diagnostics());
  };
  if (!loaded.scene) return loaded;
  take(close_loops(loaded.scene->linkage, wishes.closures));
  if (!loaded.scene) {
    // A misspelt type is taken for a subframe.
    if (std::any_of(wishes.closures.begin(), wishes.closures.end(),
                    [](const NamedClosure& one) { return one.child.find(':') != std::string::npos; }))
      loaded.diagnostics.back().hint += " A TYPE of --close is one such as revolute, spherical or fixed.";
    return loaded;
  }
  if (wishes.gravity) loaded.scene->linkage.gravity = wishes.gravity;
  if (wishes.posing.solves() || !wishes.posing.set.empty())
    loaded.stored_values = all_values(loaded.scene->linkage);
  if (wishes.posing.solves()) loaded.forget_open_loops();
  wishes.posing.measured = &loaded.measured;
  take(pose_scene(*loaded.scene, wishes.moment, wishes.posing));
  return loaded;
}

void write_loaded(const Arguments& arguments, const Job& job, ConvertOptions options, Loaded& loaded) {
  WriteGuard guard;
  const std::vector<std::string> words =
      words_to_load(arguments, job.path, loaded.scene->linkage, loaded.stored_values);
  options.monitor = guard.monitor();
  options.diagnostics = loaded.diagnostics;
  options.arguments = words;
  options.protect = protection_for(arguments);
  append_about(job.output.string(), loaded.diagnostics,
               write_scene(*loaded.scene, job.output, options).diagnostics());
}

Result<void> check_sweep_outputs(const Arguments& arguments) {
  if (!arguments.plot.empty()) refuse_overwriting({{arguments.paths.front(), arguments.plot}});
  const Result<void> fits = check_output_name(arguments.plot, std::vector<std::string>{".svg"});
  return fits ? check_animation_output(arguments) : fits;
}

/// What the files of a sweep need of its samples.
class SweepRecord {
 public:
  explicit SweepRecord(const Arguments& arguments)
      : plots_(!arguments.plot.empty()), animates_(!arguments.animate.empty()) {}

  void add(const SweepRequest& request, const SweepSample& sample) {
    constexpr std::size_t most_keys = 10'000;
    if (step_ == 0) paths.request = motion.request = request;
    if (plots_) paths.samples.push_back({sample.value, sample.assembled, {}, sample.tracks});
    const std::size_t last = request.path.empty() ? request.steps : request.path.size() - 1;
    if (animates_ && (step_ == last || step_ % ((last - 1) / most_keys + 1) == 0))
      motion.samples.push_back({sample.value, sample.assembled, sample.values});
    ++step_;
  }

  Sweep paths;
  Sweep motion;

 private:
  bool plots_;
  bool animates_;
  std::size_t step_ = 0;
};

/// Sweeps a recipe at each value. Nothing is printed or drawn unless all succeed.
Exit run_overlay(const Arguments& arguments, const NamedSweep& request, const Wishes& wishes) {
  std::deque<std::pair<Loaded, Sweep>> runs;
  std::vector<LabelledSweep> sweeps;
  Diagnostics found;
  for (const std::string& input : parse_overlay(arguments)) {
    auto& [loaded, samples] =
        runs.emplace_back(load_and_pose(arguments.paths.front(), arguments.load,
                                        taking_recipes(arguments, arguments.read, input), wishes),
                          Sweep());
    if (loaded.scene) {
      Result<Sweep> swept = sweep_linkage(loaded.scene->linkage, request);
      if (swept) samples = std::move(*swept);
      append_about(loaded.name, loaded.diagnostics, std::move(swept).diagnostics());
      sweeps.push_back({input, &loaded.scene->linkage, &samples});
    }
    for (Diagnostic& finding : loaded.diagnostics) finding.message.insert(0, "with " + input + ", ");
    append_about(loaded.name, found, loaded.diagnostics);
    if (has_errors(found)) break;
  }
  if (!has_errors(found)) write_overlay_csv(std::cout, sweeps);
  if (!has_errors(found) && !arguments.plot.empty()) {
    WriteGuard guard;
    guard.close();
    append_about(arguments.plot, found,
                 write_overlay_svg_file(sweeps, arguments.plot, protection_for(arguments)).diagnostics());
  }
  print_diagnostics(arguments, found);
  return exit_for(found);
}

}  // namespace

Result<void> check_animation_output(const Arguments& arguments) {
  if (arguments.animate.empty()) return Result<void>();
  refuse_overwriting({{arguments.paths.front(), arguments.animate}});
  if (Result<void> known = check_output_format(arguments.animate); !known) return known;
  return check_output_name(arguments.animate, std::vector<std::string>{".glb", ".dae", ".zae", ".html"});
}

Exit run_tree(const Arguments& arguments) {
  Loaded loaded = load_and_pose(arguments.paths.front(), arguments.load,
                                taking_recipes(arguments, arguments.read), Wishes(arguments));
  if (!loaded.scene && arguments.format == Format::json) {
    write_scene_json_failure(std::cout, loaded.diagnostics, loaded.measured);
  } else if (!loaded.scene) {
    print_failure(arguments, loaded.diagnostics);
  } else if (arguments.format == Format::json) {
    write_scene_json(std::cout, *loaded.scene, loaded.diagnostics, &loaded.measured);
  } else {
    print_diagnostics(arguments, loaded.diagnostics);
    if (arguments.format == Format::dot) {
      write_dot(std::cout, loaded.scene->linkage);
    } else if (arguments.format == Format::lods) {
      print_lods(loaded.scene->linkage, arguments.paths.front());
    } else {
      write_scene_tree(std::cout, *loaded.scene, {.color = wants_colour(Stream::output)}, &loaded.measured);
    }
  }
  loaded.abandon();
  return exit_for(loaded.diagnostics);
}

Exit run_convert(const Arguments& arguments) {
  if (!arguments.out_dir.empty() && arguments.to.empty()) {
    throw UsageError("--out-dir needs --to EXT to pick the format", "For example: --to glb");
  }
  const Wishes wishes(arguments);
  const std::shared_ptr<const Extension> recipes = taking_recipes(arguments, {}).extension;
  const std::vector<Job> jobs = plan_outputs(arguments);
  if (const Result<void> known = jobs.empty() ? Result<void>() : check_output_format(jobs.front().output);
      !known) {
    print_failure(arguments, known.diagnostics());
    return Exit::trouble;
  }
  std::vector<std::filesystem::path> outputs;
  outputs.reserve(jobs.size());
  for (const Job& job : jobs) outputs.push_back(job.output);
  const std::vector<std::string> prefixes = side_prefixes(outputs);
  const auto extended = [&](ReadOptions read) {
    read.extension = recipes;
    return read;
  };
  record_inputs(arguments, jobs, [&](const Job& job, const ReadOptions& read) {
    static_cast<void>(load_scene_file(job.path, arguments.load, extended(read)));
  });
  return run_jobs(arguments, jobs, [&](const Job& job, const ReadOptions& read) {
    Loaded loaded = load_and_pose(job.path, arguments.load, extended(read), wishes);
    if (loaded.scene && prepare_folder(arguments, job, loaded.diagnostics)) {
      ConvertOptions options = arguments.convert;
      options.side_prefix = prefixes[static_cast<std::size_t>(&job - jobs.data())];
      options.threads = read.threads;
      write_loaded(arguments, job, options, loaded);
    }
    if (jobs.size() == 1) loaded.abandon();
    return Verdict{.diagnostics = std::move(loaded.diagnostics)};
  });
}

Exit run_sweep(const Arguments& arguments) {
  NamedSweep request = parse_sweep(arguments);
  request.files_read = arguments.read.files_read;
  Wishes wishes(arguments);
  wishes.posing = {};
  if (const Result<void> fits = check_sweep_outputs(arguments); !fits) {
    print_diagnostics(arguments, fits.diagnostics());
    return Exit::trouble;
  }
  if (!arguments.overlay.empty()) return run_overlay(arguments, request, wishes);
  Loaded loaded = load_and_pose(arguments.paths.front(), arguments.load,
                                taking_recipes(arguments, arguments.read), wishes);
  if (loaded.scene) {
    const Linkage& linkage = loaded.scene->linkage;
    SweepRecord record(arguments);
    request.on_sample = [&record, print = csv_rows(std::cout, linkage)](const SweepRequest& resolved,
                                                                        const SweepSample& sample) {
      print(resolved, sample);
      record.add(resolved, sample);
    };
    const Result<Sweep> swept = sweep_linkage(linkage, request);
    loaded.forget_open_loops();
    append_about(loaded.name, loaded.diagnostics, swept.diagnostics());
    if (swept && !arguments.plot.empty()) {
      WriteGuard guard;
      guard.close();
      append_about(
          arguments.plot, loaded.diagnostics,
          write_svg_file(linkage, record.paths, arguments.plot, protection_for(arguments)).diagnostics());
    }
    if (swept && !arguments.animate.empty() && exit_for(loaded.diagnostics) == Exit::fine) {
      loaded.stored_values = all_values(linkage);
      if (!loaded.scene->clips.empty()) {
        loaded.diagnostics
            .emplace_back(error_about(
                "left-out", loaded.name,
                "the sweep takes the place of the file's " + tally(loaded.scene->clips.size(), "clip"),
                "'daekit convert' keeps them."))
            .severity = Severity::note;
      }
      *loaded.scene = animate_sweep(std::move(*loaded.scene), record.motion);
      write_loaded(arguments, {arguments.paths.front(), arguments.animate},
                   {.threads = arguments.read.threads}, loaded);
    }
  }
  print_diagnostics(arguments, loaded.diagnostics);
  loaded.abandon();
  return exit_for(loaded.diagnostics);
}

}  // namespace daekit::cli
