#pragma once

#include <memory>
#include <span>

#include "diagnostics/reporter.hpp"
#include "io/archive.hpp"
#include "io/context.hpp"
#include "io/origin.hpp"
#include "io/read_file.hpp"
#include "support/text_cursor.hpp"

namespace daekit {

struct FileKind;

/// Whether an OBJ, STL or glTF file is opened, or refused as not being COLLADA.
enum class MeshInput : std::uint8_t { refuse, accept };

/// Gives each diagnostic without a file this one, and each that has a line in it an excerpt of `text`.
/// `known` are places in the text, in order, from which lines need not be counted again.
void add_excerpts(Diagnostics& diagnostics, const std::string& file, std::string_view text,
                  std::span<const TextPlace> known = {});

/// The XML text of an input: read, unzipped, and decoded.
class SourceText {
 public:
  /// Null, with an error, if the input cannot be read, is too large, or is an archive without a document.
  [[nodiscard]] static std::unique_ptr<SourceText> open(const Input& input, const Context& context,
                                                        const ManifestReader& read_manifest,
                                                        Reporter& reporter,
                                                        MeshInput meshes = MeshInput::refuse);
  /// The document at an origin that `Origin::at` gave.
  [[nodiscard]] static std::unique_ptr<SourceText> open(const Origin& origin,
                                                        const ManifestReader& read_manifest,
                                                        Reporter& reporter);

  /// UTF-8 text that stands for the document at `origin`.
  explicit SourceText(Origin origin, std::string text = {});
  SourceText(const SourceText&) = delete;
  SourceText& operator=(const SourceText&) = delete;

  /// Without a byte order mark. Text that claims to be UTF-8 is not checked here.
  [[nodiscard]] std::string_view text() const { return text_; }
  /// The document before it was decoded. Valid until the text is replaced.
  [[nodiscard]] std::string_view bytes() const { return bytes_; }
  /// If set, the bytes are not in the encoding that they declare, and `text` is the best guess at them.
  [[nodiscard]] const std::optional<Diagnostic>& encoding_fault() const { return encoding_fault_; }
  [[nodiscard]] const Origin& origin() const { return origin_; }
  /// Set for an OBJ, STL or glTF file, whose `text` is its bytes, not decoded.
  [[nodiscard]] const FileKind* mesh_kind() const { return mesh_kind_; }
  void replace_text(std::string text);
  /// Gives back the memory of the long runs of text between these places, which are in order. Only excerpts
  /// at the places can be taken from then on.
  void discard_between(std::span<const TextPlace> places);

  /// `add_excerpts` for this text.
  void annotate(Diagnostics& diagnostics, std::span<const TextPlace> known = {}) const;

 private:
  bool read_path(const std::filesystem::path& path, const ReadProgress& progress, Reporter& reporter);
  /// Checks the size, unzips and decodes.
  bool finish(const ManifestReader& read_manifest, Reporter& reporter, MeshInput meshes = MeshInput::refuse);
  bool unpack(const ManifestReader& read_manifest, Reporter& reporter);
  /// Reads the origin's member, or the root document in it if it is an archive itself.
  bool read_member(const ManifestReader& read_manifest, Reporter& reporter);
  bool within_limit(bool within, Reporter& reporter) const;
  void decode();

  std::string owned_;
  std::string_view text_;
  std::string unconverted_;
  std::string_view bytes_;
  std::optional<Diagnostic> encoding_fault_;
  const FileKind* mesh_kind_ = nullptr;
  Origin origin_;
};

}  // namespace daekit
