#pragma once

#include <daekit/diagnostics/diagnostic.hpp>

namespace daekit {

/// The severities that the policy for faulty files gives to its two kinds of fault.
struct FaultPolicy {
  Severity of_clear_intent = Severity::warning;
  Severity of_missing_data = Severity::error;
};

[[nodiscard]] constexpr FaultPolicy fault_policy(bool strict, bool keep_going) {
  return {strict ? Severity::error : Severity::warning,
          keep_going && !strict ? Severity::warning : Severity::error};
}

}  // namespace daekit
