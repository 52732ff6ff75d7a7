// Working on many files at once, and reporting on them.
#pragma once

#include <daekit/api.hpp>
#include <daekit/document/validate.hpp>
#include <filesystem>
#include <functional>
#include <iosfwd>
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
[[nodiscard]] DAEKIT_API bool is_excluded(const std::filesystem::path& path,
                                          std::span<const std::string> patterns);

/// The files below a folder, sorted. Each job's `output` is its path below the folder. Links to folders are
/// not followed.
[[nodiscard]] DAEKIT_API std::vector<Job> search_folder(const std::filesystem::path& folder,
                                                        const FolderSearch& search = {});

/// Calls `work` for the jobs on `read.threads` threads, with options that hold each job's share of them.
/// Calls `done` for each job in order, never on two threads at a time. A job with an obstacle is not worked
/// on, and gets the error `cannot-read`. An exception from either function ends the batch, and is thrown on.
DAEKIT_API void run_batch(std::span<const Job> jobs, const ReadOptions& read,
                          const std::function<Verdict(const Job&, const ReadOptions&)>& work,
                          const std::function<void(const Job&, const Verdict&)>& done);

/// The files of a batch that is validated. A robot's verdict holds the faults of its meshes, and this keeps
/// them from being reported twice.
class DAEKIT_API BatchFiles {
 public:
  explicit BatchFiles(std::span<const Job> jobs);

  /// Removes the findings in the files of other jobs, whose own verdicts judge those files. An error stays
  /// unless that verdict, with these options, has one of its code: a valid file may still fail to load.
  void leave_to_others(const Job& job, Verdict& verdict, const ValidateOptions& options) const;

 private:
  std::set<std::filesystem::path> files_;
};

/// Streams the JSON or SARIF document that the command line prints for many files.
class DAEKIT_API BatchReport {
 public:
  enum class Format { json, sarif };

  /// The stream must outlive the report.
  BatchReport(std::ostream& out, Format format);
  BatchReport(const BatchReport&) = delete;
  BatchReport& operator=(const BatchReport&) = delete;
  ~BatchReport();

  /// For a job with an output, only the verdict's diagnostics mean anything.
  void add(const Job& job, const Verdict& verdict);
  /// Ends the document. `general` are the findings that belong to no job, and `complete` tells whether every
  /// job could be worked on.
  void finish(std::span<const Diagnostic> general = {}, bool complete = true);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace daekit
