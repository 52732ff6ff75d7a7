#include <fnmatch.h>

#include <algorithm>
#include <daekit/pipeline/batch.hpp>
#include <map>
#include <mutex>
#include <numeric>

#include "diagnostics/codes/reading.hpp"
#include "formats/common/side_names.hpp"
#include "io/file_kinds.hpp"
#include "io/files.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {
namespace fs = std::filesystem;

bool is_wanted(const fs::path& relative, const std::vector<std::string>& globs) {
  const std::string extension = ascii_lower(relative.extension().string());
  return extension == ".dae" || has_archive_name(relative) ||
         std::any_of(globs.begin(), globs.end(), [&](const std::string& glob) {
           const fs::path subject = glob.find('/') == std::string::npos ? relative.filename() : relative;
           return fnmatch(glob.c_str(), subject.c_str(), 0) == 0;
         });
}

/// The places of the jobs in the order in which they start: their own, so that reports can flow, but for the
/// few files so large that all other threads would wait for them at the end. Those go first.
std::vector<std::size_t> starting_order(std::span<const Job> jobs, unsigned threads) {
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

std::shared_ptr<const BatchOutputs> outputs_of(std::span<const Job> jobs) {
  std::vector<fs::path> outputs;
  for (const Job& job : jobs) {
    if (!job.output.empty()) outputs.push_back(job.output);
  }
  std::vector<std::string> prefixes = plan_side_prefixes(outputs);
  auto batch = std::make_shared<BatchOutputs>();
  for (std::size_t at = 0; at < outputs.size(); ++at)
    batch->side_prefixes.emplace(outputs[at], std::move(prefixes[at]));
  return batch;
}

}  // namespace

BatchFiles::BatchFiles(std::span<const Job> jobs) {
  for (const Job& job : jobs) files_.insert(real_path(job.path));
  files_.erase(fs::path());
}

void BatchFiles::leave_to_others(const Job& job, Verdict& verdict, const ValidateOptions& options) const {
  std::map<std::string, bool> is_of_other{{job.path, false}};
  std::map<std::string, Diagnostics> judged;
  std::erase_if(verdict.diagnostics, [&](const Diagnostic& finding) {
    const std::string& name = finding.location.file;
    const auto [entry, is_new] = is_of_other.try_emplace(name);
    if (is_new) entry->second = files_.contains(real_path(name)) && !is_same_name(name, job.path);
    if (!entry->second || finding.severity != Severity::error) return entry->second;
    const auto [own, is_unjudged] = judged.try_emplace(name);
    if (is_unjudged) own->second = validate(Input(name), options).diagnostics;
    return std::any_of(own->second.begin(), own->second.end(), [&](const Diagnostic& other) {
      return other.code == finding.code && other.severity == Severity::error;
    });
  });
}

bool is_excluded(const fs::path& path, std::span<const std::string> patterns) {
  for (const std::string& given : patterns) {
    std::string pattern = fs::path(given).lexically_normal().generic_string();
    if (pattern.ends_with('/')) pattern.pop_back();
    const auto matches = [&](const fs::path& subject) {
      return fnmatch(pattern.c_str(), subject.c_str(), 0) == 0;
    };
    for (fs::path at = path.lexically_normal(); at.has_relative_path(); at = at.parent_path()) {
      // The leading slash is for a pattern that starts with "**/".
      if (pattern.find('/') == std::string::npos ? matches(at.filename()) : matches(at) || matches("/" / at))
        return true;
    }
  }
  return false;
}

std::vector<Job> search_folder(const fs::path& folder, const FolderSearch& search) {
  std::vector<Job> found;
  // A pattern with a slash may also spell the path with the folder's own part.
  std::vector<std::string> paths = search.exclude;
  std::erase_if(paths, [](const std::string& pattern) {
    return pattern.find('/') >= pattern.size() - 1 || pattern.starts_with('*');
  });
  std::vector<fs::path> pending{""};
  while (!pending.empty()) {
    const fs::path below = std::move(pending.back());
    pending.pop_back();
    std::error_code error;
    for (fs::directory_iterator entry(folder / below, error), end; !error && entry != end;
         entry.increment(error)) {
      const fs::path relative = below / entry->path().filename();
      if (is_excluded(relative, search.exclude) || is_excluded(entry->path(), paths)) continue;
      std::error_code ignored;
      if (entry->is_directory(ignored)) {
        if (!entry->is_symlink(ignored) && !fs::equivalent(*entry, search.skip, ignored))
          pending.push_back(relative);
      } else if (!entry->is_other(ignored) && is_wanted(relative, search.include)) {
        found.push_back({entry->path().string(), relative});
      }
    }
    if (error) found.push_back({(folder / below).string(), below, error.message()});
  }
  std::sort(found.begin(), found.end(), [](const Job& a, const Job& b) { return a.path < b.path; });
  return found;
}

void run_batch(std::span<const Job> jobs, const ReadOptions& read,
               const std::function<Verdict(const Job&, const ReadOptions&)>& work,
               const std::function<void(const Job&, const Verdict&)>& done) {
  const unsigned threads = thread_count(read.threads);
  ReadOptions share = read;
  share.protect.batch = outputs_of(jobs);
  if (jobs.size() > 1) share.threads = static_cast<unsigned>((threads + jobs.size() - 1) / jobs.size());
  std::vector<std::optional<Verdict>> waiting(jobs.size());
  std::size_t reported = 0;
  std::mutex reporting;

  const std::vector<std::size_t> order = starting_order(jobs, threads);
  parallel_for(jobs.size(), threads, [&](std::size_t turn) {
    const Job& job = jobs[order[turn]];
    Verdict verdict;
    if (job.obstacle.empty()) {
      verdict = work(job, share);
    } else {
      verdict.diagnostics = {make_diagnostic(Severity::error, codes::cannot_read, {job.path},
                                             "cannot read the folder: " + job.obstacle)};
    }
    const std::scoped_lock lock(reporting);
    waiting[order[turn]] = std::move(verdict);
    for (; reported < jobs.size() && waiting[reported]; ++reported)
      done(jobs[reported], std::exchange(waiting[reported], std::nullopt).value());
  });
}

}  // namespace daekit
