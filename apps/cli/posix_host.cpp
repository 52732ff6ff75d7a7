#include "host.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <thread>
#include <utility>

namespace daekit::cli::host {
namespace {

// Each side sets its own before it reads the other's, so a signal and a writer cannot miss each other.
std::atomic<int> pending_signal = 0;
std::atomic<int> holds = 0;

/// A signal handler may be reading the list on any thread, so a node is never freed.
struct HeldText {
  std::string text;
  std::atomic<HeldText*> next = nullptr;
};
std::atomic<HeldText*> held_texts = nullptr;
std::atomic<HeldText*>* end_of_held_texts = &held_texts;
std::atomic<bool> printing_held_texts = false;

/// Is safe in a signal handler. A second signal ends the program though standard error blocks.
void end_by(int number) {
  std::signal(number, SIG_DFL);
  if (printing_held_texts.exchange(false)) {
    for (const HeldText* held = held_texts; held != nullptr; held = held->next) {
      if (write(STDERR_FILENO, held->text.data(), held->text.size()) < 0) break;
    }
  }
  std::raise(number);
}

void on_signal(int number) {
  pending_signal = number;
  if (holds == 0) end_by(number);
}

}  // namespace

void defer_interrupts() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXFSZ}) {
    struct sigaction action {};
    if (sigaction(number, nullptr, &action) != 0 || action.sa_handler == SIG_IGN) continue;
    action.sa_handler = on_signal;
    action.sa_flags = SA_NODEFER;  // No restart, so that a write that waits for a pipe ends.
    sigaction(number, &action, nullptr);
  }
}

bool hold_interrupts() {
  ++holds;
  return pending_signal == 0;
}

void release_interrupts() {
  if (--holds == 0 && pending_signal != 0) end_by(pending_signal);
}

std::shared_ptr<void> stop_at_interrupt(const std::stop_source& stop) {
  std::signal(SIGPIPE, SIG_IGN);
  static_cast<void>(hold_interrupts());
  // A signal handler may not ask for a stop itself.
  auto* watcher = new std::jthread([source = stop](const std::stop_token& freed) mutable {
    while (!freed.stop_requested() && pending_signal == 0)
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    if (pending_signal == 0) return;
    std::signal(pending_signal, SIG_DFL);
    source.request_stop();
  });
  return {watcher, [](const std::jthread* freed) {
            delete freed;
            release_interrupts();
          }};
}

void print_if_interrupted(const std::string& text) {
  auto* held = new HeldText{text};
  *std::exchange(end_of_held_texts, &held->next) = held;
  printing_held_texts = true;
}

void print_nothing_if_interrupted() { printing_held_texts = false; }

char path_list_separator() { return ':'; }

bool is_terminal(int descriptor) { return isatty(descriptor) == 1; }

const Monitor* monitor() { return nullptr; }

void tell_files_done(std::size_t, std::size_t) {}

}  // namespace daekit::cli::host
