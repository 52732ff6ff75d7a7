#include "batch.hpp"

#include <algorithm>
#include <iostream>

#include "host.hpp"

namespace daekit::cli {
namespace {

Verdict attempt(const Arguments& arguments, const Work& work, const Job& job, const ReadOptions& read) {
  try {
    return work(job, options_for(arguments, job, read));
  } catch (...) {
    return Verdict{.diagnostics = {current_failure(job.path)}};
  }
}

/// A pattern such as `*.dae` that matches two files looks like `IN OUT`.
void suggest_list(const Arguments& arguments, const Job& job, Diagnostics& diagnostics) {
  if (std::filesystem::path(job.path).extension() != job.output.extension()) return;
  for (Diagnostic& found : diagnostics) {
    if (found.code != "output-exists") continue;
    found.hint += std::string(" If both files are meant as inputs, add ") +
                  (arguments.command == Command::fix       ? "--in-place or --out-dir DIR."
                   : arguments.command == Command::convert ? "--out-dir DIR --to EXT."
                                                           : "--out-dir DIR.");
  }
}

}  // namespace

void record_inputs(const Arguments& arguments, const std::vector<Job>& jobs,
                   const std::function<void(const Job&, const ReadOptions&)>& read_all) {
  std::error_code error;
  const auto exists = [&](const Job& job) { return std::filesystem::exists(job.output, error); };
  if (jobs.size() < 2 || arguments.in_place || std::none_of(jobs.begin(), jobs.end(), exists)) return;
  const Work work = [&](const Job& job, const ReadOptions& read) {
    // A pipe can be read only once.
    if (std::filesystem::is_regular_file(job.path)) read_all(job, read);
    return Verdict();
  };
  run_batch(
      jobs, arguments.read,
      [&](const Job& job, const ReadOptions& read) { return attempt(arguments, work, job, read); },
      [](const Job&, const Verdict&) {});
}

Exit run_jobs(const Arguments& arguments, const std::vector<Job>& jobs, const Work& work,
              const Diagnostics& general, const std::function<void(const Job&)>& reported) {
  // A JSON document on the same terminal has unfinished lines, which the progress line would erase.
  const bool show_progress = jobs.size() > 1 && !arguments.quiet && is_terminal(Stream::error) &&
                             (arguments.format == Format::text || !is_terminal(Stream::output));
  const std::unique_ptr<Report> report = make_report(arguments);
  std::size_t done = 0;
  Exit status = exit_for(general);

  const auto judge = [&](const Job& job, const ReadOptions& read) {
    Verdict verdict = attempt(arguments, work, job, read);
    suggest_list(arguments, job, verdict.diagnostics);
    return verdict;
  };
  host::tell_files_done(0, jobs.size());
  run_batch(jobs, arguments.read, judge, [&](const Job& job, const Verdict& verdict) {
    status = std::max(status, exit_for(verdict.diagnostics));
    if (show_progress) std::cerr << "\r\x1b[K";
    report->add(job, verdict);
    if (reported) reported(job);
    host::tell_files_done(++done, jobs.size());
    if (show_progress && done < jobs.size())
      std::cerr << std::to_string(done) + " of " + tally(jobs.size(), "file");
  });
  report->finish(general);
  return status;
}

bool prepare_folder(const Arguments& arguments, const Job& job, Diagnostics& diagnostics) {
  if (arguments.out_dir.empty()) return true;
  std::error_code error;
  std::filesystem::create_directories(job.output.parent_path(), error);
  if (error) {
    diagnostics.push_back(error_about("cannot-write", job.output.parent_path().string(),
                                      "cannot create the folder: " + error.message()));
  }
  return !error;
}

}  // namespace daekit::cli
