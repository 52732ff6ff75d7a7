// A running world behind the viewer and an HTTP interface. It needs the library `daekit-script`.
#pragma once

#include <daekit/live/world.hpp>
#include <stop_token>

namespace daekit {

/// The callbacks are called on any thread, but never on two at a time.
struct ServeOptions {
  WorldOptions world{};
  std::uint16_t port = 0;                                  ///< On 127.0.0.1. 0: any that is free.
  std::function<void(const std::string& url)> on_ready{};  ///< The URL holds the secret token.
  std::function<void(std::span<const Diagnostic>)> on_diagnostics{};
  std::stop_token stop{};
};

/// Serves until it is asked to stop, and then sends `world_out`. It opens the file afresh whenever that, or
/// one that it refers to, is saved. The result is false if the file cannot be opened at first, if the port
/// cannot be had (`cannot-listen`), or if this build has no server (`feature-not-built`).
///
///     const auto print = [](const std::string& url) { std::cout << url << std::endl; };
///     const auto served = serve("walker.dae", {.on_ready = print});
DAEKIT_API Result<void> serve(const std::filesystem::path& file, const ServeOptions& options);

}  // namespace daekit
