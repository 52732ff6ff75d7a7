// What the readers of OBJ, MTL and STL share: the text of one file, its numbers, and its findings.
#pragma once

#include <array>
#include <functional>
#include <span>

#include "diagnostics/fault_policy.hpp"
#include "io/context.hpp"
#include "io/encoding.hpp"

namespace daekit {

/// The numbers of one statement.
struct StatementNumbers {
  std::array<double, 7> values{};  ///< The first of them; NaN for a word that is no number.
  std::size_t count = 0;

  [[nodiscard]] bool is_finite() const;
};

/// A place is a view into `text()`; one without data stands for the whole file.
class MeshText {
 public:
  /// The bytes must outlive it.
  MeshText(std::string file, std::string_view bytes, FaultPolicy faults);
  MeshText(const MeshText&) = delete;
  MeshText& operator=(const MeshText&) = delete;

  /// In UTF-8.
  [[nodiscard]] std::string_view text() const { return decoded_.text(); }
  [[nodiscard]] bool has_errors() const { return has_errors_; }

  /// One kind of fault.
  struct Fault {
    Severity severity;
    const Code& code;
    std::string_view outcome;  ///< What loading does about it, which only a warning says.
    std::string_view hint{};   ///< Empty for the catalogue's.
  };
  /// Faults that differ only in their messages make one finding, at the first place and with their number.
  /// The texts of `fault` must be literals.
  void add(const Fault& fault, std::string_view place, const std::function<std::string()>& message);
  /// Adds the findings of a step that knows no place. One that is `Severity::error` fails the load.
  void add(Diagnostics diagnostics, std::string_view place);
  /// Counts something that the model has no room for, such as "'Ni'".
  void pass_over(const std::string& what, std::string_view place);
  /// Reports a statement of no known kind.
  void add_unknown(std::string_view keyword, std::string_view format);

  /// Mends and reports misspelt numbers as in COLLADA. `expected` is their usual count, by which commas are
  /// told apart. A word that is no number at all is the fault `unreadable`.
  [[nodiscard]] StatementNumbers numbers(std::span<const std::string_view> words, std::size_t expected,
                                         Severity unreadable, std::string_view outcome);

  /// Hands over the findings, with lines, columns and excerpts.
  void report(Reporter& reporter);

  const FaultPolicy policy;

 private:
  struct Finding {
    Diagnostic diagnostic;
    std::string_view place;
    std::size_t more = 0;
  };
  StatementNumbers mend(std::span<const std::string_view> words, std::size_t expected,
                        const Fault& unreadable);

  std::string file_;
  Decoded decoded_;
  bool has_errors_ = false;
  std::vector<Finding> findings_;
  std::map<std::tuple<std::string_view, std::string_view, Severity>, std::size_t> by_kind_;
  std::map<std::string, std::size_t> passed_over_;
  std::string_view first_passed_over_;
};

}  // namespace daekit
