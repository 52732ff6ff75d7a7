// Ending at SIGINT, SIGTERM and their like without leaving files half written.
#pragma once

#include <daekit/io/input.hpp>
#include <daekit/io/monitor.hpp>

namespace daekit::cli {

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
  std::stop_source stop_;
  Monitor monitor_;
  bool closed_ = false;
};

}  // namespace daekit::cli
