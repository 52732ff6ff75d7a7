// Watching a long call, and stopping it.
#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>

namespace daekit {

/// The parts of a call, in the order in which they come. A call passes only those that it needs.
enum class Stage : std::uint8_t { reading, parsing, checking, binding, mapping, writing };

/// Options point to a monitor, which must outlive the call that takes them.
///
///     const Monitor monitor{.progress = [](Stage, double done) { std::cerr << done << '\n'; }};
///     const auto city = read_document("city.dae", {.monitor = &monitor});
struct Monitor {
  /// Told how much of a stage is done, from 0 to 1, and never of a step back. It is called only on the thread
  /// that made the call. `writing` reaches 1 just before the first file is touched.
  std::function<void(Stage stage, double done)> progress;
  /// A stop ends the call with the error `cancelled`, and no file is written. Any thread may ask for one.
  std::stop_token stop;
};

}  // namespace daekit
