#include "interrupts.hpp"

#include <atomic>
#include <csignal>
#include <utility>

namespace daekit::cli {
namespace {

// Each side sets its own before it reads the other's, so a signal and a writer cannot miss each other.
std::atomic<int> pending_signal = 0;
std::atomic<int> closed_guards = 0;

void end_by(int number) {
  std::signal(number, SIG_DFL);
  std::raise(number);
}

void on_signal(int number) {
  pending_signal = number;
  if (closed_guards == 0) end_by(number);
}

}  // namespace

void defer_interrupts() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXFSZ}) {
    struct sigaction action {};
    if (sigaction(number, nullptr, &action) != 0 || action.sa_handler == SIG_IGN) continue;
    action.sa_handler = on_signal;
    action.sa_flags = 0;  // No restart, so that a write that waits for a pipe ends.
    sigaction(number, &action, nullptr);
  }
}

WriteGuard::WriteGuard()
    : monitor_{[this](Stage stage, double done) {
                 if (stage == Stage::writing && done == 1) close();
               },
               stop_.get_token()} {}

void WriteGuard::close() {
  if (!std::exchange(closed_, true)) ++closed_guards;
  if (pending_signal != 0) stop_.request_stop();
}

WriteGuard::~WriteGuard() {
  if (closed_ && --closed_guards == 0 && pending_signal != 0) end_by(pending_signal);
}

}  // namespace daekit::cli
