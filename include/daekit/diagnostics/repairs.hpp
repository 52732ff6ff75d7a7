// For the report of a conversion, in which the faults of the input matter only if they change the output.
#pragma once

#include <daekit/api.hpp>
#include <daekit/diagnostics/diagnostic.hpp>
#include <map>
#include <optional>

namespace daekit {

/// Counts the repairs that cannot change a model, such as those of illegal names, dates and the order of
/// elements.
///
///     HarmlessRepairs repairs;
///     const Diagnostics rest = repairs.take_from(diagnostics);
///     if (const auto note = repairs.note()) std::cerr << *note << '\n';
class DAEKIT_API HarmlessRepairs {
 public:
  /// Takes the findings of one conversion. Returns the others, with the gravest last. No error is harmless.
  [[nodiscard]] Diagnostics take_from(std::span<const Diagnostic> diagnostics);
  /// One note, `harmless-repairs`, for all that were taken. Returns `nullopt` if there were none.
  [[nodiscard]] std::optional<Diagnostic> note() const;

 private:
  std::map<std::string, std::size_t> by_code_;
  std::size_t files_ = 0;
  std::string first_file_;
};

}  // namespace daekit
