#pragma once

#include <daekit/io/input.hpp>
#include <daekit/io/monitor.hpp>

#include "conversions.hpp"

namespace daekit::python {

/// One call into the library, which another thread may stop.
class Call {
 public:
  /// `progress` is None, or takes the name of a stage and how much of it is done, and raises nothing.
  Call(const py::dict& options, std::shared_ptr<FilesRead> inputs, py::object progress);
  /// A step of `whole`, which stops with it.
  Call(const Call& whole, std::nullptr_t no_progress);
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;

  [[nodiscard]] const ReadOptions& read() const { return read_; }
  void stop() { stop_.request_stop(); }
  [[nodiscard]] bool is_stopped() const { return stop_.stop_requested(); }
  /// Tells of each hundredth of a stage's steps. It does not need the GIL.
  void report(const char* stage, std::size_t done, std::size_t steps) const;

 private:
  void report(const char* stage, double done) const;

  py::object progress_;
  std::stop_source stop_;
  Monitor monitor_{{}, stop_.get_token()};
  ReadOptions read_;
};

/// Other threads of Python go on meanwhile, so `work` may use only what none of them can change.
template <class Work>
auto without_gil(Work work) {
  const py::gil_scoped_release released;
  return work();
}

void define_call(py::module_& module);

}  // namespace daekit::python
