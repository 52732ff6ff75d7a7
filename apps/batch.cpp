#include "batch.hpp"

#include <algorithm>
#include <iostream>
#include <mutex>
#include <numeric>

#include "diagnostics/codes/reading.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace daekit::cli {
namespace {

Verdict attempt(const Job& job, const ReadOptions& read, const Work& work) {
  if (!job.obstacle.empty()) {
    return {.diagnostics = {
                make_diagnostic(codes::cannot_read, job.path, "cannot read the folder: " + job.obstacle)}};
  }
  try {
    return work(job, read);
  } catch (...) {
    return {.diagnostics = {current_failure(job.path)}};
  }
}

/// The places of the jobs in the order in which they start: their own, so that reports can flow, but for the
/// few files so large that all other threads would wait for them at the end. Those go first.
std::vector<std::size_t> starting_order(const std::vector<Job>& jobs, unsigned threads) {
  std::vector<std::size_t> order(jobs.size());
  std::iota(order.begin(), order.end(), 0);
  if (threads == 1 || jobs.size() <= threads) return order;
  std::vector<std::uintmax_t> sizes;
  for (const Job& job : jobs) {
    std::error_code unknown;
    const std::uintmax_t size = std::filesystem::file_size(job.path, unknown);
    sizes.push_back(unknown ? 0 : size);
  }
  const std::uintmax_t large = std::accumulate(sizes.begin(), sizes.end(), std::uintmax_t{0}) / threads / 8;
  std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return std::max(sizes[a], large) > std::max(sizes[b], large);
  });
  return order;
}

}  // namespace

Exit run_batch(const Arguments& arguments, const std::vector<Job>& jobs, const Work& work,
               const Diagnostics& general) {
  const unsigned threads = thread_count(arguments.jobs);
  ReadOptions read = arguments.read;
  if (jobs.size() > 1) read.threads = static_cast<unsigned>((threads + jobs.size() - 1) / jobs.size());

  // A JSON document on the same terminal has unfinished lines, which the progress line would erase.
  const bool show_progress = jobs.size() > 1 && !arguments.quiet && is_terminal(Stream::error) &&
                             (arguments.format == Format::text || !is_terminal(Stream::output));
  const std::unique_ptr<Report> report = make_report(arguments);
  std::vector<std::optional<Verdict>> waiting(jobs.size());
  std::size_t done = 0;
  std::size_t reported = 0;
  Exit status = exit_for(general);
  std::mutex printing;

  const std::vector<std::size_t> order = starting_order(jobs, threads);
  parallel_for(jobs.size(), threads, [&](std::size_t turn) {
    const std::size_t index = order[turn];
    Verdict verdict = attempt(jobs[index], read, work);
    const std::lock_guard<std::mutex> lock(printing);
    status = std::max(status, exit_for(verdict.diagnostics));
    waiting[index] = std::move(verdict);
    if (show_progress) std::cerr << "\r\x1b[K";
    for (; reported < jobs.size() && waiting[reported]; ++reported) {
      report->add(jobs[reported], *waiting[reported]);
      waiting[reported].reset();
    }
    if (show_progress && ++done < jobs.size()) {
      std::cerr << std::to_string(done) + " of " + counted(jobs.size(), "file");
    }
  });
  report->finish(general);
  return status;
}

}  // namespace daekit::cli
