#include "io/context.hpp"

#include "diagnostics/codes/reading.hpp"

namespace daekit {

Context::Context(const ReadOptions& options) : ReadOptions(options) {
  if (monitor) stop_only_.stop = monitor->stop;
  if (!protect.inputs) protect.inputs = std::make_shared<FilesRead>();
}

void Context::check_stop() const {
  if (stop_only_.stop.stop_requested()) throw Cancelled{};
}

void Context::reach(Stage stage, std::size_t done, std::size_t total) const {
  if (monitor && monitor->progress && std::this_thread::get_id() == caller_) {
    const std::pair now(stage, done >= total ? 1.0 : static_cast<double>(done) / static_cast<double>(total));
    if (now > reached_) {
      reached_ = now;
      monitor->progress(now.first, now.second);
    }
  }
  check_stop();
}

ReadOptions Context::nested() const {
  ReadOptions options = static_cast<const ReadOptions&>(*this);
  options.monitor = &stop_only_;
  return options;
}

Diagnostic cancellation(std::string file) {
  return make_diagnostic(Severity::error, codes::cancelled, {std::move(file)}, "the operation was cancelled");
}

}  // namespace daekit
