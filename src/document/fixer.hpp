#pragma once

#include <daekit/document/fix.hpp>

#include "io/source_text.hpp"
#include "xml/original.hpp"
#include "xml/parser/parse.hpp"

namespace daekit {

/// Repairs one document, and judges the result in the document's own folder or archive.
class Fixer {
 public:
  /// All arguments must outlive the fixer.
  Fixer(SourceText& source, const FixOptions& options, const Context& context, Reporter& reporter)
      : source_(source),
        options_(options),
        context_(context),
        reporter_(reporter),
        unfixed_(source.bytes()) {}

  /// False, after an error, if there is no result. The rest is for a fixer that has one.
  [[nodiscard]] bool run();

  [[nodiscard]] xml::Tree& tree() { return *parsed_.tree; }
  /// Call this after changing the tree.
  void render();
  /// The document's bytes before and after.
  [[nodiscard]] const std::string& unfixed() const { return unfixed_; }
  [[nodiscard]] std::string fixed() const;

 private:
  [[nodiscard]] bool rewrites() const { return options_.upgrade || options_.reformat; }
  /// Fails with these errors, if there are any.
  bool refuse(Diagnostics errors, const std::string& why);
  [[nodiscard]] Diagnostics needed_damage() const;
  [[nodiscard]] bool stops_loading() const;
  void judge(Diagnostics remaining);

  SourceText& source_;
  const FixOptions& options_;
  const Context& context_;
  Reporter& reporter_;
  std::string unfixed_;
  Parsed parsed_;
  std::optional<xml::Original> original_;
  std::string text_;
};

}  // namespace daekit
