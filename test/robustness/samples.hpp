#pragma once

#include <string>
#include <vector>

namespace test {

struct Sample {
  std::string name;  ///< From the project's root.
  std::string bytes;
};

/// Every `.dae` among the examples and the fixtures, by name.
const std::vector<Sample>& samples();

/// All that validating, loading, exporting and writing make of the bytes, as text.
std::string outcome_of(const std::string& bytes);

}  // namespace test
