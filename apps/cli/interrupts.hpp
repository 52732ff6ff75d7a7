// Ending at SIGINT, SIGTERM and their like without leaving files half written.
#pragma once

#include <daekit/io/input.hpp>
#include <daekit/io/monitor.hpp>
#include <string>

namespace daekit::cli {

/// From now on such a signal ends the program at once, or as soon as no WriteGuard is closed.
void defer_interrupts();

/// If such a signal ends the program, it first prints `text` on standard error, after the texts of earlier
/// calls. One thread at a time may call it.
void print_if_interrupted(std::string text);
/// For when the program prints those texts itself, after the last of them.
void print_nothing_if_interrupted();

/// Holds interrupts back while one call writes its files.
class WriteGuard {
 public:
  WriteGuard();
  WriteGuard(const WriteGuard&) = delete;
  WriteGuard& operator=(const WriteGuard&) = delete;
  ~WriteGuard();

  /// The options for the call, with a monitor that closes the guard just before the first file is touched.
  [[nodiscard]] ReadOptions watching(ReadOptions read) const {
    read.monitor = &monitor_;
    return read;
  }

 private:
  void close();

  std::stop_source stop_;
  Monitor monitor_;
  bool closed_ = false;
};

}  // namespace daekit::cli
