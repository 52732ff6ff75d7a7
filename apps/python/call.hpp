#pragma once

#include <atomic>
#include <daekit/io/input.hpp>
#include <daekit/io/monitor.hpp>
#include <exception>
#include <thread>

#include "conversions.hpp"

namespace daekit::python {

/// One call into the library, which another thread may stop.
class Call {
 public:
  /// `progress` is None, or takes the name of a stage and how much of it is done. An exception
  /// from it stops the call.
  Call(const py::dict& options, std::shared_ptr<FilesRead> inputs, py::object progress);
  /// A step of `whole`, which stops with it.
  Call(const Call& whole, std::nullptr_t no_progress);
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;

  [[nodiscard]] const ReadOptions& read() const { return read_; }
  /// Returns whether it has come too far for that, and may still change files.
  bool stop();
  [[nodiscard]] bool is_stopped() const { return stop_.stop_requested(); }
  /// Raises the exception that stopped it, if one did.
  void finish();
  /// Tells of each hundredth of a stage's steps. It does not need the GIL.
  void report(const char* stage, std::size_t done, std::size_t steps) const;

 private:
  void report(const char* stage, double done) const;

  py::object progress_ = py::none();
  std::atomic<bool> touches_files_ = false;
  mutable std::exception_ptr failure_;
  mutable std::stop_source stop_;
  Monitor monitor_{{}, stop_.get_token()};
  ReadOptions read_;
};

/// An interpreter that is ending unwinds any daemon thread that asks for the GIL, which C++ cannot survive.
/// So this calls `use_python`, which must not throw, and in that case makes the thread wait for the process
/// to end.
template <class Use>
void unless_ending(Use use_python) {
  struct Parking {
    bool is_due = true;
    ~Parking() {
      while (is_due) std::this_thread::sleep_for(std::chrono::hours(1));
    }
  } parking;
  use_python();
  parking.is_due = false;
}

/// Other threads of Python go on meanwhile, so `work` may use only what none of them can change.
template <class Work>
auto without_gil(const Work& work) {
  const auto take_back = [](PyThreadState* state) { unless_ending([&] { PyEval_RestoreThread(state); }); };
  const std::unique_ptr<PyThreadState, decltype(take_back)> released(PyEval_SaveThread());
  return work();
}

void define_call(py::module_& module);

}  // namespace daekit::python
