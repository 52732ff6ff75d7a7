#pragma once

#include <daekit/document/document.hpp>

#include "support/unique_names.hpp"

namespace daekit::editing {

/// `wanted`, or that with a suffix: the first that is not in `issued`, and that no element has.
[[nodiscard]] inline std::string fresh_id(const Document& document, UniqueNames& issued,
                                          std::string_view wanted) {
  std::string fresh = issued.claim(wanted);
  while (document.find(fresh)) fresh = issued.claim(wanted);
  return fresh;
}

}  // namespace daekit::editing
