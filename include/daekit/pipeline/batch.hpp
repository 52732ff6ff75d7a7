// Working on many files at once, and reporting on them.
#pragma once

#include <daekit/api.hpp>
#include <daekit/document/validate.hpp>
#include <filesystem>
#include <functional>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace daekit {

struct Job {
  std::string path;
  std::filesystem::path output;  ///< Empty for work that writes no file.
  std::string obstacle;          ///< If not empty, why the folder `path` cannot be read.
};

struct FolderSearch {
  /// Patterns for files to take beside `.dae`, `.zae` and `.kmz`. One with a slash is matched against the
  /// path below the folder, and any other against the name.
  std::vector<std::string> include;
  std::filesystem::path skip;          ///< A folder not to enter.
  std::vector<std::string> exclude{};  ///< Patterns for files and folders to leave out; see `is_excluded`.
};

/// Whether a pattern matches the path or a folder in it. One without a slash is matched against each name. A
/// `*` matches slashes too.
///
///     const bool is_left_out = is_excluded("models/old/arm.dae", std::vector<std::string>{"old"});
[[nodiscard]] DAEKIT_API bool is_excluded(const std::filesystem::path& path,
                                          std::span<const std::string> patterns);

/// The files below a folder, sorted. Each job's `output` is its path below the folder. Links to folders are
/// not followed. A folder that cannot be read, the given one included, becomes a job with an `obstacle`.
///
///     for (const Job& job : search_folder("models", {.include = {"*.urdf"}})) std::cout << job.path << '\n';
[[nodiscard]] DAEKIT_API std::vector<Job> search_folder(const std::filesystem::path& folder,
                                                        const FolderSearch& search = {});

/// Calls `work` for the jobs on `read.threads` threads, with options that hold each job's share of them.
/// Calls `done` for each job in order, never on two threads at a time. A job with an obstacle is not worked
/// on, and gets the error `cannot-read`. An exception from either function ends the batch, and is thrown on.
///
///     const auto work = [](const Job& job, const ReadOptions& read) { return validate(job.path, {read}); };
///     const auto done = [](const Job&, const Verdict& verdict) { std::cout << verdict.valid() << '\n'; };
///     run_batch(search_folder("models"), {.threads = 4}, work, done);
DAEKIT_API void run_batch(std::span<const Job> jobs, const ReadOptions& read,
                          const std::function<Verdict(const Job&, const ReadOptions&)>& work,
                          const std::function<void(const Job&, const Verdict&)>& done);

/// The files of a batch that is validated. A robot's verdict holds the faults of its meshes, and this keeps
/// them from being reported twice.
///
///     const std::vector<Job> jobs{{"arm.urdf"}, {"meshes/hand.dae"}};
///     Verdict verdict = validate(jobs[0].path, {.read = {.external_files = true}});
///     BatchFiles(jobs).leave_to_others(jobs[0], verdict, {});
class DAEKIT_API BatchFiles {
 public:
  explicit BatchFiles(std::span<const Job> jobs);

  /// Removes the findings in the files of other jobs, whose own verdicts judge those files. An error stays
  /// unless that verdict, with these options, has one of its code: a valid file may still fail to load.
  void leave_to_others(const Job& job, Verdict& verdict, const ValidateOptions& options) const;

 private:
  std::set<std::filesystem::path> files_;
};

/// The JSON or SARIF document that the command line prints for many files. It comes in pieces, so that no
/// verdict has to be kept.
///
///     BatchReport report(BatchReport::Format::sarif);
///     std::cout << report.add({"arm.dae"}, validate("arm.dae")) << report.finish();
class DAEKIT_API BatchReport {
 public:
  enum class Format { json, sarif };

  explicit BatchReport(Format format);
  BatchReport(const BatchReport&) = delete;
  BatchReport& operator=(const BatchReport&) = delete;
  ~BatchReport();

  /// The next piece. For a job with an output, only the verdict's diagnostics mean anything.
  [[nodiscard]] std::string add(const Job& job, const Verdict& verdict);
  /// The last piece. `general` are the findings that belong to no job, and `complete` tells whether every
  /// job could be worked on.
  [[nodiscard]] std::string finish(std::span<const Diagnostic> general = {}, bool complete = true);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace daekit
