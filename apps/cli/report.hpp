// What a command over many files prints, piece by piece.
#pragma once

#include <memory>

#include "arguments.hpp"
#include "console.hpp"
#include "jobs.hpp"

namespace daekit::cli {

class Report {
 public:
  virtual ~Report() = default;
  /// For a command that writes files, only the verdict's diagnostics mean anything.
  virtual void add(const Job& job, const Verdict& verdict) = 0;
  /// `general` are the findings that belong to no input file.
  virtual void finish(const Diagnostics& general) = 0;
};

[[nodiscard]] std::unique_ptr<Report> make_report(const Arguments& arguments);

/// Prints on standard error.
void print_diagnostics(const Arguments& arguments, std::span<const Diagnostic> diagnostics);

}  // namespace daekit::cli
