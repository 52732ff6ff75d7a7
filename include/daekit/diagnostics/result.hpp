#pragma once

#include <daekit/diagnostics/diagnostic.hpp>
#include <optional>
#include <stdexcept>
#include <utility>

namespace daekit {

/// A value, diagnostics, or both. Without a value, at least one diagnostic is an error.
///
///     const Result<Linkage> robot = load_file("arm.dae");
///     std::cerr << render_text(robot.diagnostics());  // A value may come with warnings.
///     if (robot) std::cout << robot->links().size() << " links\n";
template <class T>
class [[nodiscard]] Result {
 public:
  Result(std::optional<T> value, Diagnostics diagnostics)
      : value_(std::move(value)), diagnostics_(std::move(diagnostics)) {}

  explicit operator bool() const { return value_.has_value(); }

  /// Each throws std::logic_error when there is no value.
  T& operator*() & { return checked(*this); }
  const T& operator*() const& { return checked(*this); }
  T operator*() && { return std::move(checked(*this)); }
  T* operator->() { return &checked(*this); }
  const T* operator->() const { return &checked(*this); }

  [[nodiscard]] const Diagnostics& diagnostics() const& { return diagnostics_; }
  [[nodiscard]] Diagnostics diagnostics() && { return std::move(diagnostics_); }

 private:
  template <class Self>
  static auto& checked(Self& self) {
    if (self.value_) return *self.value_;
    for (const Diagnostic& diagnostic : self.diagnostics_) {
      if (diagnostic.severity == Severity::error) {
        throw std::logic_error("daekit::Result has no value: " + diagnostic.message);
      }
    }
    throw std::logic_error("daekit::Result has no value");
  }

  std::optional<T> value_;
  Diagnostics diagnostics_;
};

/// The outcome of an operation that yields no value: true unless a diagnostic is an error.
///
///     const Result<void> written = write_document(document, "arm.dae");
///     if (!written) std::cerr << render_text(written.diagnostics());
template <>
class [[nodiscard]] Result<void> {
 public:
  explicit Result(Diagnostics diagnostics = {}) : diagnostics_(std::move(diagnostics)) {}

  explicit operator bool() const { return !has_errors(diagnostics_); }

  [[nodiscard]] const Diagnostics& diagnostics() const& { return diagnostics_; }
  [[nodiscard]] Diagnostics diagnostics() && { return std::move(diagnostics_); }

 private:
  Diagnostics diagnostics_;
};

}  // namespace daekit
