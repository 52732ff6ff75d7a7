#include "write_guard.hpp"

#include <utility>

#include "host.hpp"

namespace daekit::cli {

WriteGuard::WriteGuard()
    : monitor_{[this](Stage stage, double done) {
                 if (const Monitor* shown = host::monitor()) shown->progress(stage, done);
                 const bool is_due = stage == Stage::writing && done == 1 && !std::exchange(closed_, true);
                 if (is_due && !host::hold_interrupts()) stop_.request_stop();
               },
               stop_.get_token()} {}

WriteGuard::~WriteGuard() {
  if (closed_) host::release_interrupts();
}

}  // namespace daekit::cli
