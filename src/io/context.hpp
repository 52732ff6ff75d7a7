#pragma once

#include <daekit/io/input.hpp>
#include <daekit/io/monitor.hpp>
#include <daekit/io/overwriting.hpp>
#include <map>
#include <thread>
#include <utility>

#include "diagnostics/reporter.hpp"

namespace daekit {

/// Unwinds a call that was asked to stop. `unless_cancelled` catches it.
struct Cancelled {};

/// What the names of the files beside each output of a batch start with, by the output's path.
struct BatchOutputs {
  std::map<std::filesystem::path, std::string> side_prefixes;
};

/// What all steps of one call share: its limits, file access, threads and monitor, and the record of the
/// files that it has read. It is made on the thread that calls, and any thread may use it.
class Context : public ReadOptions {
 public:
  explicit Context(const ReadOptions& options = {});
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  /// Throws Cancelled if a stop was asked for.
  void check_stop() const;
  /// As `check_stop`, after telling the monitor that `done` of a stage's `total` steps are done.
  void reach(Stage stage, std::size_t done = 0, std::size_t total = 1) const;

  /// For a call inside this one, which stops with it but reports no progress. Valid while the context lives.
  [[nodiscard]] ReadOptions nested() const;

  /// Whether this call has read the file, or another that shares its `protect.inputs`, which is never null.
  [[nodiscard]] bool has_read(const std::filesystem::path& file) const {
    return protect.inputs->contains(file);
  }

 private:
  Monitor stop_only_;
  std::thread::id caller_ = std::this_thread::get_id();
  mutable std::pair<Stage, double> reached_{Stage::reading, -1};
};

/// The same options, but not strict.
[[nodiscard]] inline ReadOptions lenient(ReadOptions options) {
  options.strict = false;
  return options;
}

[[nodiscard]] Diagnostic cancellation(std::string file);

/// The Result that `call` gives, or else the error `cancelled` about `file`.
template <class Call>
std::invoke_result_t<Call> unless_cancelled(const std::string& file, Call call) {
  try {
    return call();
  } catch (const Cancelled&) {
    if constexpr (std::is_same_v<std::invoke_result_t<Call>, Result<void>>) {
      return Result<void>({cancellation(file)});
    } else {
      return {std::nullopt, {cancellation(file)}};
    }
  }
}

}  // namespace daekit
