#pragma once

#include <stdexcept>
#include <string>

namespace daekit::linkage {

/// Throws std::invalid_argument if the caller has broken the rule.
inline void require(bool holds, const char* rule) {
  if (!holds) throw std::invalid_argument(std::string("daekit: ") + rule);
}

}  // namespace daekit::linkage
