#pragma once

#include <daekit/linkage/model.hpp>
#include <random>

namespace test {

/// A linkage in which each field of the model is set somewhere.
daekit::Linkage random_linkage(std::mt19937& random);

/// The first field in which two linkages differ, or nothing. Items are matched by path, and numbers may
/// differ by rounding. Meshes are compared as their widgets place them.
std::string first_difference(const daekit::Linkage& a, const daekit::Linkage& b);

}  // namespace test
