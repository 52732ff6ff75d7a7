// The steps that reading, loading and validating share.
#pragma once

#include <daekit/document/document.hpp>
#include <daekit/document/validate.hpp>
#include <daekit/linkage/model.hpp>
#include <daekit/mapping/options.hpp>

#include "repair/lenient_parse.hpp"
#include "rules/msim_extras.hpp"

namespace daekit {

class OtherDocuments;

/// One read of one input. Each step adds to the findings, and must follow a step that succeeded.
class Reading {
 public:
  /// The context must outlive the reading.
  Reading(const Input& input, const Context& context, MeshInput meshes = MeshInput::refuse);
  /// Reads the document at an origin that `Origin::at` gave.
  Reading(const Origin& origin, const Context& context);
  /// Reads a text that stands for the document at `origin`.
  Reading(const Origin& origin, std::string text, const Context& context);
  /// Reads the text that the document would be written as. Findings are at the places of its elements.
  Reading(const Document& document, const Context& context);
  Reading(const Reading&) = delete;
  Reading& operator=(const Reading&) = delete;
  ~Reading();

  [[nodiscard]] const Context& context() const { return context_; }

  /// Null if the input could not be opened.
  [[nodiscard]] const SourceText* source() const { return source_.get(); }

  /// What the last parse gave.
  [[nodiscard]] const Parsed& parsed() const { return parsed_; }

  /// Leaves the markup as it is. Null unless it is well formed.
  const Parsed* parse_exactly(bool pedantic);
  /// Mends the markup, unless the options are strict. Null unless the result is accepted, and
  /// under strict options, unless COLLADA is valid.
  const Parsed* parse(Accepts accepts = {});

  /// The context's extension, if the tree that was parsed is in one of its languages.
  [[nodiscard]] const Extension* extension() const;
  /// The roots of those languages.
  [[nodiscard]] Names extension_roots() const;

  /// Adds the faults that the COLLADA schema cannot express, those against the MSim schema among them.
  /// Returns whether there are MSim extras.
  bool judge_content();

  enum class Findings : std::uint8_t { report, discard };
  /// Repairs, upgrades, checks and binds what was parsed.
  std::optional<Document> bind(Findings findings = Findings::report);
  /// `T` is a Linkage or a Scene.
  template <class T>
  std::optional<T> load(Result<T> (*loader)(const Document&, const LoadOptions&), const Document& document,
                        const LoadOptions& options) {
    Result<T> loaded = loader(document, options);
    return take_in(loaded.diagnostics(), static_cast<bool>(loaded)) ? std::optional(*std::move(loaded))
                                                                    : std::nullopt;
  }

  /// In the place of `bind` and `load`, for URDF.
  std::optional<Linkage> load_robot(const LoadOptions& options);

  void add(Diagnostics diagnostics);
  /// In the order of their places, with excerpts.
  [[nodiscard]] Diagnostics take();

 private:
  /// Adds the findings of a load. False if there is an error now.
  bool take_in(const Diagnostics& findings, bool loaded);
  /// Gives the parsed elements the places and the damage of those that they were written from.
  void follow_mirror();

  const Context& context_;
  std::unique_ptr<xml::Tree> mirror_;  ///< Set if a Document is read.
  std::unique_ptr<SourceText> source_;
  Parsed parsed_;
  std::optional<std::vector<MsimExtra>> judged_extras_;
  std::shared_ptr<OtherDocuments> others_;
  Diagnostics found_;
};

/// Makes the options that both have the same in both.
void agree(LoadOptions& load, ReadOptions& read);

/// What `load_file` makes of a reading that has taken no step yet.
[[nodiscard]] std::optional<Linkage> load_reading(Reading& reading, const LoadOptions& options);

/// What `validate` makes of a reading that has taken no step yet.
[[nodiscard]] Verdict judge_reading(Reading& reading, const ValidateOptions& options);

}  // namespace daekit
