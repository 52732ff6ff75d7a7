#include <fmt/format.h>

#include <thread>

#include "diagnostics/codes/formats.hpp"
#include "diagnostics/codes/live.hpp"
#include "live/server/file_watch.hpp"
#include "live/server/routes.hpp"

namespace daekit {
namespace live {
namespace {

using Clock = std::chrono::steady_clock;

/// A world whose handlers take longer than its time slows down, and leaves the clients their turn.
void run_in_real_time(Session& session, FileWatch& watch, const HttpListener& listener,
                      const std::stop_token& stop) {
  constexpr std::chrono::microseconds tick(16'667);
  constexpr int ticks_between_looks = 6;
  Clock::time_point last = Clock::now();
  for (std::uint64_t count = 1; !stop.stop_requested(); ++count) {
    std::this_thread::sleep_until(std::max(last + tick, Clock::now() + tick / 8));
    const Clock::time_point now = Clock::now();
    session.tick(
        std::chrono::duration<double>(std::min<Clock::duration>(now - std::exchange(last, now), 4 * tick))
            .count());
    listener.wake();
    if (count % ticks_between_looks == 0 && watch.has_changed(session.watched())) session.reopen();
  }
}

Result<void> failure(const Code& code, std::string message) {
  return Result<void>({make_diagnostic(Severity::error, code, {}, std::move(message))});
}

}  // namespace
}  // namespace live

Result<void> serve(const std::filesystem::path& file, const ServeOptions& options) {
  const auto* engine = static_cast<const live::HttpEngine*>(live::daekit_http_engine());
  if (engine == nullptr) return live::failure(codes::feature_not_built, "this build of daekit has no server");
  return unless_cancelled(file.string(), [&] {
    live::Session session(file, options);
    live::FileWatch watch;
    watch.has_changed(session.watched());
    if (Diagnostics found = session.reopen(); has_errors(found)) return Result<void>(std::move(found));
    watch.has_changed(session.watched());
    live::Routes routes(session);
    const live::HttpSite site{options.port,
                              [&](const live::HttpRequest& request) { return routes.screen(request); },
                              [&](const live::HttpRequest& request) { return routes.answer(request); }};
    const live::HttpListener listener = engine->listen(site);
    if (!listener.server) {
      return live::failure(codes::cannot_listen,
                           fmt::format("cannot listen on port {}: {}", options.port,
                                       std::generic_category().message(listener.error)));
    }
    const std::unique_ptr<live::Session, void (*)(live::Session*)> closer(
        &session, [](live::Session* open) { open->close(); });
    if (options.on_ready)
      options.on_ready(fmt::format("http://127.0.0.1:{}{}", listener.port, routes.root()));
    live::run_in_real_time(session, watch, listener, options.stop);
    session.end();
    return Result<void>();
  });
}

}  // namespace daekit
