#include "fixing.hpp"

#include <CLI/StringTools.hpp>
#include <algorithm>
#include <daekit/diagnostics/render.hpp>
#include <daekit/document/fix.hpp>
#include <iostream>

#include "batch.hpp"
#include "values.hpp"
#include "write_guard.hpp"

namespace daekit::cli {
namespace {

FixOptions fix_options(const Arguments& arguments, const ReadOptions& read) {
  return {read, arguments.upgrade, arguments.reformat, arguments.out_dir};
}

/// A pipe gets the bytes that `patch` needs. A terminal must not obey those of a file.
void print_diff(std::string diff) {
  if (is_terminal(Stream::output)) {
    std::erase(diff, '\r');
    for (std::size_t at = 0; at < diff.size(); ++at) {
      const auto byte = static_cast<unsigned char>(diff[at]);
      const bool is_c1 = byte == 0xC2 && static_cast<unsigned char>(diff[at + 1]) < 0xA0;
      if (is_c1) diff.erase(at, 1);
      if (is_c1 || byte == 0x7F || (byte < ' ' && byte != '\n' && byte != '\t')) diff[at] = '?';
    }
  }
  std::cout << diff;
}

Exit run_diff(Arguments arguments) {
  if (arguments.format != Format::text)
    throw UsageError("--diff prints the diff, so it takes no --format json");
  // The dry run of `fix IN OUT` names an output that is not there.
  std::error_code error;
  if (arguments.paths.size() == 2 && !arguments.in_place && arguments.out_dir.empty() &&
      arguments.paths[1] != "-" && !std::filesystem::exists(arguments.paths[1], error))
    arguments.paths.pop_back();
  const std::vector<Job> jobs = find_inputs(arguments);
  std::vector<std::string> diffs(jobs.size());
  const auto diff_of = [&](const Job& job) -> std::string& {
    return diffs[static_cast<std::size_t>(&job - jobs.data())];
  };
  const auto work = [&](const Job& job, const ReadOptions& read) {
    Result<std::string> diff = fix_to_diff(input_for(job.path), fix_options(arguments, read));
    if (diff) diff_of(job) = std::move(*diff);
    return Verdict{.diagnostics = std::move(diff).diagnostics()};
  };
  return run_jobs(arguments, jobs, work, {}, [&](const Job& job) { print_diff(std::move(diff_of(job))); });
}

void refuse_other_formats(const Arguments& arguments, const Job& job) {
  const auto extension_of = [](const std::filesystem::path& path) {
    return CLI::detail::to_lower(path.extension().string());
  };
  const std::string extension = extension_of(job.output);
  const std::vector<std::string> fitting{".dae", ".zae", extension_of(job.path)};
  const bool fits = arguments.to.empty() ? static_cast<bool>(check_output_name(job.output, fitting))
                                         : extension == ".dae" || extension == ".zae";
  if (!fits)
    throw UsageError((arguments.command == Command::fix ? "fix" : "condition") +
                         std::string(" writes .dae or .zae, not ") + in_quotes(extension),
                     "'daekit convert' writes other formats.");
}

std::vector<Job> prepare_jobs(const Arguments& arguments) {
  std::vector<Job> jobs = arguments.in_place ? plan_in_place(arguments) : plan_outputs(arguments);
  if (!jobs.empty()) refuse_other_formats(arguments, jobs.front());
  record_inputs(arguments, jobs, [&](const Job& job, const ReadOptions& read) {
    static_cast<void>(fix_to_memory(job.path, "copy.dae", fix_options(arguments, read)));
  });
  return jobs;
}

}  // namespace

Exit run_fix(const Arguments& arguments) {
  if (arguments.diff) return run_diff(arguments);
  return run_jobs(arguments, prepare_jobs(arguments), [&](const Job& job, const ReadOptions& read) {
    Verdict verdict;
    if (!prepare_folder(arguments, job, verdict.diagnostics)) return verdict;
    WriteGuard guard;
    const FixOptions options = fix_options(arguments, guard.watching(read));
    verdict.diagnostics = fix_file(input_for(job.path), job.output, options).diagnostics();
    return verdict;
  });
}

Exit run_condition(const Arguments& arguments) {
  const ConditionOptions steps = parse_steps(arguments);
  const std::vector<Job> jobs = prepare_jobs(arguments);
  std::vector<std::string> counts(jobs.size());
  const auto counts_of = [&](const Job& job) -> std::string& {
    return counts[static_cast<std::size_t>(&job - jobs.data())];
  };
  const auto work = [&](const Job& job, const ReadOptions& read) {
    Verdict verdict;
    if (!prepare_folder(arguments, job, verdict.diagnostics)) return verdict;
    WriteGuard guard;
    ConditionOptions options = steps;
    options.fix = fix_options(arguments, guard.watching(read));
    Result<Conditioned> result = condition_file(input_for(job.path), job.output, options);
    const bool prints_counts = result && arguments.format == Format::text && !arguments.quiet;
    verdict.diagnostics = std::move(result).diagnostics();
    // The counts are the command's result, and go to standard output.
    const auto note = std::find_if(verdict.diagnostics.begin(), verdict.diagnostics.end(),
                                   [](const Diagnostic& found) { return found.code == "conditioned"; });
    if (prints_counts && note != verdict.diagnostics.end()) {
      counts_of(job) = render_text({note, 1}, {});
      verdict.diagnostics.erase(note);
    }
    return verdict;
  };
  return run_jobs(arguments, jobs, work, {}, [&](const Job& job) { std::cout << counts_of(job); });
}

}  // namespace daekit::cli
