// From a text to a tree, and from the tree to a Document. Each function adds its findings to `found`.
#pragma once

#include <daekit/document/document.hpp>

#include "repair/lenient_parse.hpp"
#include "rules/msim_extras.hpp"

namespace daekit {

/// A text, and what parsing made of it.
struct ParsedFile {
  std::unique_ptr<SourceText> source;  ///< Null if the file could not be opened.
  Parsed parsed{};
  std::optional<std::vector<MsimExtra>> judged_extras{};  ///< Kept by `judge_content`, for `bind_document`.

  /// Whether there is a tree to go on with.
  explicit operator bool() const { return parsed.tree != nullptr; }
  [[nodiscard]] const xml::Element& root() const { return *parsed.tree->root; }
};

/// Null, with an error, if the input cannot be read. The functions that parse pass a null on.
[[nodiscard]] std::unique_ptr<SourceText> open_text(const Input& input, const Context& context,
                                                    Diagnostics& found, MeshInput meshes = MeshInput::refuse);
/// For an origin that `Origin::at` gave.
[[nodiscard]] std::unique_ptr<SourceText> open_text(const Origin& origin, Diagnostics& found);

/// Leaves the markup as it is. There is a tree if that is well formed.
[[nodiscard]] ParsedFile parse_exactly(std::unique_ptr<SourceText> source, bool pedantic,
                                       const Context& context, Diagnostics& found);

/// Mends the markup, unless the context is strict. There is a tree if its language is accepted, and in a
/// strict context, if it is not COLLADA or is valid.
[[nodiscard]] ParsedFile parse_for_reading(std::unique_ptr<SourceText> source, const Context& context,
                                           Diagnostics& found, Accepts accepts = {});

/// Finds the faults that the COLLADA schema cannot express, those against the MSim schema among them. Returns
/// whether there are MSim extras.
bool judge_content(ParsedFile& file, const Context& context, Diagnostics& found);

/// A 1.4 document that is for writing too keeps what the upgrade changed.
enum class DocumentUse : std::uint8_t { reading, writing };

/// Repairs, upgrades, checks and binds a COLLADA tree, which moves into the document. A null `found` spares
/// the checks. Nothing if there is no tree, or after an error.
[[nodiscard]] std::optional<Document> bind_document(ParsedFile& file, const Context& context,
                                                    Diagnostics* found,
                                                    DocumentUse use = DocumentUse::reading);

/// The findings in the order of their places, with excerpts of the file.
[[nodiscard]] Diagnostics in_order(Diagnostics found, const ParsedFile& file);

}  // namespace daekit
