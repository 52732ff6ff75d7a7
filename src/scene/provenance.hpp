#pragma once

#include <string>
#include <vector>

namespace daekit {

/// How a scene was loaded, so that a page can offer the command that gives its pose.
struct Provenance {
  std::vector<std::string> arguments;  ///< The words after `daekit tree`, but for those that set joints.
  std::vector<double> values;          ///< As from `all_values`, of the joints that need no `--set`.
};

}  // namespace daekit
