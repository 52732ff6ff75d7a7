#include "call.hpp"

#include <array>
#include <utility>

#include "options.hpp"

namespace daekit::python {

Call::Call(const py::dict& options, std::shared_ptr<FilesRead> inputs, py::object progress)
    : progress_(std::move(progress)), read_(read_options_from(options)) {
  read_.protect.inputs = std::move(inputs);
  read_.monitor = &monitor_;
  monitor_.progress = [this](Stage stage, double done) {
    constexpr std::array names{"reading", "parsing", "checking", "binding", "mapping", "writing"};
    if (stage == Stage::writing && done == 1) touches_files_ = true;
    report(names.at(static_cast<std::size_t>(stage)), done);
  };
}

Call::Call(const Call& whole, std::nullptr_t) : stop_(whole.stop_), read_(whole.read_) {
  read_.monitor = &monitor_;
}

void Call::report(const char* stage, std::size_t done, std::size_t steps) const {
  if (done == steps || done % (steps / 100 + 1) == 0)
    report(stage, static_cast<double>(done) / static_cast<double>(steps));
}

void Call::report(const char* stage, double done) const {
  if (progress_.is_none()) return;
  unless_ending([&] {
    const PyGILState_STATE held = PyGILState_Ensure();
    if (!is_stopped()) {
      PyObject* result = PyObject_CallFunction(progress_.ptr(), "sd", stage, done);
      Py_XDECREF(result);
      if (result == nullptr) {
        failure_ = std::make_exception_ptr(py::error_already_set());
        stop_.request_stop();
      }
    }
    PyGILState_Release(held);
  });
}

// The library looks for a stop after it has told of the end of `writing`, so one side sees the other.
bool Call::stop() {
  stop_.request_stop();
  std::atomic_thread_fence(std::memory_order_seq_cst);
  return touches_files_;
}

void Call::finish() {
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void define_call(py::module_& module) {
  py::class_<FilesRead, std::shared_ptr<FilesRead>>(module, "FilesRead").def(py::init());
  py::class_<Call>(module, "Call")
      .def(py::init<const py::dict&, std::shared_ptr<FilesRead>, py::object>())
      .def("stop", &Call::stop)
      .def("finish", &Call::finish)
      .def("without_progress", [](const Call& call) { return std::make_unique<Call>(call, nullptr); });
}

}  // namespace daekit::python
