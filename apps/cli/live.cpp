#include "live.hpp"

#include <daekit/live/play.hpp>
#include <daekit/live/serve.hpp>
#include <daekit/lods/lods.hpp>
#include <iostream>

#include "batch.hpp"
#include "commands.hpp"
#include "host.hpp"
#include "loading.hpp"
#include "values.hpp"
#include "write_guard.hpp"

namespace daekit::cli {
namespace {

Exit fail_with(const Arguments& arguments, const Diagnostics& diagnostics) {
  print_failure(arguments, diagnostics);
  return exit_for(diagnostics);
}

}  // namespace

Exit run_play(const Arguments& arguments) {
  PlayOptions options{.seconds = parse_duration(arguments),
                      .json = arguments.format == Format::json,
                      .logs_timeouts = !arguments.skip_timeouts,
                      .records = !arguments.animate.empty()};
  if (arguments.events == "-" && arguments.paths.front() == "-")
    throw UsageError("standard input can give the file or the events, but not both");
  if (!arguments.events.empty()) options.events = input_for(arguments.events);
  if (const Result<void> fits = check_animation_output(arguments); !fits)
    return fail_with(arguments, fits.diagnostics());

  Result<World> world = World::open(input_for(arguments.paths.front()), {arguments.load, arguments.read});
  if (!world) return fail_with(arguments, world.diagnostics());
  options.diagnostics = world.diagnostics();
  const Result<Scene> motion = play(*world, options, std::cout);
  std::cout.flush();
  if (!options.json) print_diagnostics(arguments, motion.diagnostics());
  if (!motion || !options.records) return exit_for(motion.diagnostics());
  const WriteGuard guard;
  const Result<void> written = write_linkage(
      *motion, arguments.animate, {.diagnostics = motion.diagnostics(), .collada = arguments.convert.collada},
      guard.watching(options_for(arguments, {}, arguments.read)));
  print_diagnostics(arguments, written.diagnostics());
  return std::max(exit_for(motion.diagnostics()), exit_for(written.diagnostics()));
}

Exit run_serve(const Arguments& arguments) {
  if (arguments.paths.front() == "-")
    throw UsageError("serve takes a file, as it reads it again when it is saved");
  const std::stop_source stop;
  std::shared_ptr<void> stopper;
  const Result<void> served = serve(
      arguments.paths.front(),
      {.world = {arguments.load, arguments.read},
       .port = arguments.port,
       .on_ready =
           [&](const std::string& url) {
             stopper = host::stop_at_interrupt(stop);
             std::cout << url << std::endl;
             if (!arguments.quiet) std::cerr << "Open this address in a browser. Ctrl+C stops the server.\n";
           },
       .on_diagnostics = [&](std::span<const Diagnostic> found) { print_diagnostics(arguments, found); },
       .stop = stop.get_token()});
  print_diagnostics(arguments, served.diagnostics());
  return exit_for(served.diagnostics());
}

Exit run_object_check(const Arguments& arguments) {
  const std::vector<Job> jobs = find_inputs(arguments);
  const Result<Vocabulary> vocabulary = read_vocabulary(input_for(arguments.vocabulary), arguments.read);
  if (!vocabulary) return std::max(fail_with(arguments, vocabulary.diagnostics()), Exit::trouble);
  const auto judge = [&](const Job& job, const ReadOptions& read) {
    const Result<void> checked = check_objects(input_for(job.path), *vocabulary, read);
    const bool fits = static_cast<bool>(checked);
    return Verdict{.well_formed = fits, .schema_valid = fits, .diagnostics = checked.diagnostics()};
  };
  return run_jobs(arguments, jobs, judge, vocabulary.diagnostics());
}

void print_lods(const Linkage& linkage, const std::string& path) {
  std::cout << render_lods(linkage, std::filesystem::path(path).filename().string());
}

}  // namespace daekit::cli
