#include "loading.hpp"

#include <daekit/formats/reports.hpp>
#include <daekit/formats/sweep.hpp>
#include <daekit/pipeline/load.hpp>
#include <deque>
#include <iostream>

#include "batch.hpp"
#include "commands.hpp"
#include "live.hpp"
#include "values.hpp"
#include "write_guard.hpp"

namespace daekit::cli {
namespace {

/// A posed scene, or null, and all that was found on the way to it.
struct Loaded {
  Loaded(const std::string& path, const SceneSetup& setup, const LoadOptions& options,
         const ReadOptions& read)
      : name(input_for(path).name) {
    Posed<Scene> posed = load_posed(input_for(path), setup, options, read);
    if (posed) scene = std::make_unique<Scene>(std::move(*posed));
    diagnostics = posed.diagnostics();
    measured = std::move(posed.measured);
  }

  void write(const std::filesystem::path& output, ConvertOptions options, const ReadOptions& read) {
    const WriteGuard guard;
    options.diagnostics = diagnostics;
    append_about(output.string(), diagnostics,
                 write_linkage(*scene, output, options, guard.watching(read)).diagnostics());
  }

  /// For the last scene of the process.
  void abandon() {
    if (!tears_down) static_cast<void>(scene.release());  // NOLINT(bugprone-unused-return-value)
  }

  std::string name;
  std::unique_ptr<Scene> scene;
  Diagnostics diagnostics;
  Measurements measured;
};

void plot(const Arguments& arguments, const std::vector<LabelledSweep>& sweeps, Diagnostics& found) {
  const WriteGuard guard;
  const ReadOptions read = guard.watching(options_for(arguments, {}, arguments.read));
  append_about(arguments.plot, found, write_svg_file(sweeps, arguments.plot, read).diagnostics());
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
    const std::size_t last = request.samples() - 1;
    if (animates_ && (step_ == last || step_ % ((std::max<std::size_t>(last, 1) - 1) / most_keys + 1) == 0))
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
Exit run_overlay(const Arguments& arguments, const NamedSweep& request, const SceneSetup& setup) {
  std::deque<std::pair<Loaded, Sweep>> runs;
  std::vector<LabelledSweep> sweeps;
  Diagnostics found;
  for (const std::string& input : parse_overlay(arguments)) {
    LoadOptions options = arguments.load;
    options.recipe.with.push_back(parse_recipe_input(input));
    auto& [loaded, samples] =
        runs.emplace_back(Loaded(arguments.paths.front(), setup, options, arguments.read), Sweep());
    if (loaded.scene) {
      Result<Sweep> swept = sweep_linkage(loaded.scene->linkage, request, arguments.read);
      if (swept) samples = std::move(*swept);
      append_about(loaded.name, loaded.diagnostics, std::move(swept).diagnostics());
      sweeps.emplace_back(loaded.scene->linkage, samples, input);
    }
    for (Diagnostic& finding : loaded.diagnostics) finding.message.insert(0, "with " + input + ", ");
    append_about(loaded.name, found, loaded.diagnostics);
    if (has_errors(found)) break;
  }
  if (!has_errors(found)) std::cout << render_csv(sweeps);
  if (!has_errors(found) && !arguments.plot.empty()) plot(arguments, sweeps, found);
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
  Loaded loaded(arguments.paths.front(), parse_setup(arguments), arguments.load, arguments.read);
  if (!loaded.scene && arguments.format == Format::json) {
    std::cout << render_json_failure(loaded.diagnostics, loaded.measured);
  } else if (!loaded.scene) {
    print_failure(arguments, loaded.diagnostics);
  } else if (arguments.format == Format::json) {
    std::cout << render_json(*loaded.scene, loaded.diagnostics, loaded.measured);
  } else {
    print_diagnostics(arguments, loaded.diagnostics);
    if (arguments.format == Format::dot) {
      std::cout << render_dot(loaded.scene->linkage);
    } else if (arguments.format == Format::lods) {
      print_lods(loaded.scene->linkage, arguments.paths.front());
    } else {
      std::cout << render_tree(*loaded.scene, {.color = wants_colour(Stream::output)}, loaded.measured);
    }
  }
  loaded.abandon();
  return exit_for(loaded.diagnostics);
}

Exit run_convert(const Arguments& arguments) {
  if (!arguments.out_dir.empty() && arguments.to.empty()) {
    throw UsageError("--out-dir needs --to EXT to pick the format", "For example: --to glb");
  }
  const SceneSetup setup = parse_setup(arguments);
  const std::vector<Job> jobs = plan_outputs(arguments);
  if (const Result<void> known = jobs.empty() ? Result<void>() : check_output_format(jobs.front().output);
      !known) {
    print_failure(arguments, known.diagnostics());
    return Exit::trouble;
  }
  record_inputs(arguments, jobs, [&](const Job& job, const ReadOptions& read) {
    static_cast<void>(load_scene_file(job.path, arguments.load, read));
  });
  return run_jobs(arguments, jobs, [&](const Job& job, const ReadOptions& read) {
    Loaded loaded(job.path, setup, arguments.load, read);
    if (loaded.scene && prepare_folder(arguments, job, loaded.diagnostics))
      loaded.write(job.output, arguments.convert, read);
    if (jobs.size() == 1) loaded.abandon();
    return Verdict{.diagnostics = std::move(loaded.diagnostics)};
  });
}

Exit run_sweep(const Arguments& arguments) {
  NamedSweep request = parse_sweep(arguments);
  SceneSetup setup = parse_setup(arguments);
  setup.posing = {};
  if (const Result<void> fits = check_sweep_outputs(arguments); !fits) {
    print_diagnostics(arguments, fits.diagnostics());
    return Exit::trouble;
  }
  if (!arguments.overlay.empty()) return run_overlay(arguments, request, setup);
  Loaded loaded(arguments.paths.front(), setup, arguments.load, arguments.read);
  if (loaded.scene) {
    const Linkage& linkage = loaded.scene->linkage;
    SweepRecord record(arguments);
    request.on_sample = [&record, row = csv_rows(linkage)](const SweepRequest& resolved,
                                                           const SweepSample& sample) {
      std::cout << row(resolved, sample);
      record.add(resolved, sample);
    };
    const Result<Sweep> swept = sweep_linkage(linkage, request, arguments.read);
    // The sweep's own findings say whether the loops are shut.
    std::erase_if(loaded.diagnostics, [](const Diagnostic& found) { return found.code == "open-loop"; });
    append_about(loaded.name, loaded.diagnostics, swept.diagnostics());
    if (swept && !arguments.plot.empty()) plot(arguments, {{linkage, record.paths}}, loaded.diagnostics);
    if (swept && !arguments.animate.empty() && exit_for(loaded.diagnostics) == Exit::fine) {
      if (!loaded.scene->clips.empty()) {
        loaded.diagnostics
            .emplace_back(error_about(
                "left-out", loaded.name,
                "the sweep takes the place of the file's " + tally(loaded.scene->clips.size(), "clip"),
                "'daekit convert' keeps them."))
            .severity = Severity::note;
      }
      *loaded.scene = animate_sweep(std::move(*loaded.scene), record.motion);
      loaded.write(arguments.animate, arguments.convert, options_for(arguments, {}, arguments.read));
    }
  }
  print_diagnostics(arguments, loaded.diagnostics);
  loaded.abandon();
  return exit_for(loaded.diagnostics);
}

}  // namespace daekit::cli
