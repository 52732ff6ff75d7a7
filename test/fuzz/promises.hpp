// What daekit promises of its results, whatever the input. Each check throws BrokenPromise.
#pragma once

#include <daekit/diagnostics/result.hpp>
#include <daekit/io/input.hpp>
#include <daekit/io/output.hpp>
#include <daekit/scene/scene.hpp>
#include <stdexcept>

#include "test/support/diagnostics.hpp"

namespace fuzz {

struct BrokenPromise : std::runtime_error {
  using std::runtime_error::runtime_error;
};

void require(bool holds, std::string_view promise, std::string_view evidence = {});

/// Limits that keep a run short, and one thread.
const daekit::ReadOptions& small_limits();

/// Their codes are in the catalogue, and their text is safe for a terminal and for JSON.
void check_diagnostics(const daekit::Diagnostics& found);

/// A call fails if and only if it has an error. Returns whether it succeeded.
template <class T>
bool succeeded(const daekit::Result<T>& result) {
  check_diagnostics(result.diagnostics());
  if (static_cast<bool>(result) == daekit::has_errors(result.diagnostics()))
    require(false, "a call fails if and only if it has an error", test::listing(result.diagnostics()));
  return static_cast<bool>(result);
}

void check_json(std::string_view text);

/// The number of ways in which `check_output` can write a scene.
std::size_t output_variants();

/// The output is refused with an error, or else is valid and finite.
void check_output(const daekit::Scene& scene, std::size_t variant);

}  // namespace fuzz
