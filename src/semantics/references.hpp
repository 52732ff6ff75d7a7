// Which attributes and texts refer to what. The rules check them, repair and cloning rewrite them, and
// writing takes the files along that they name.
#pragma once

#include <memory>

#include "semantics/elements.hpp"
#include "semantics/files.hpp"

namespace daekit {

enum class Form : std::uint8_t {
  url,
  id,
  id_list,
  joint_list,  ///< Sids, or else ids.
  sid,
  sid_or_id,
  sidref,
  sidref_list,
  symbol,   ///< Pairs a primitive with a material, or a texture with its coordinates. It declares nothing.
  foreign,  ///< Any value in open content; only its spelling tells whether it is a reference.
};

struct Reference {
  xml::Element* holder;
  std::string_view attribute;  ///< Empty for the holder's text.
  Form form;
  std::string_view kind;  ///< The usual `kind_of` what its id or symbol names; empty for anything.

  /// Trimmed.
  [[nodiscard]] std::string_view value() const;
  void set(std::string_view value) const;
};

/// An element's name, or "array" for any array.
[[nodiscard]] std::string_view kind_of(std::string_view element_name);

/// The elements that the reference in this attribute, or else in the text, may lead to. Empty for any.
[[nodiscard]] Names target_kinds(const xml::Element& holder, std::string_view attribute);

/// Finds the references of elements of one tree.
class ReferenceFinder {
 public:
  ReferenceFinder();
  ReferenceFinder(const ReferenceFinder&) = delete;
  ReferenceFinder& operator=(const ReferenceFinder&) = delete;
  ~ReferenceFinder();

  /// Appends those in the element's own attributes and text.
  void add(xml::Element& element, std::vector<Reference>& found);

 private:
  struct Known;
  std::unique_ptr<Known> known_;
};

/// The references outside open content, in document order.
[[nodiscard]] std::vector<Reference> find_references(xml::Element& root);

/// The attributes and texts in open content that are spelt like references.
[[nodiscard]] std::vector<Reference> find_foreign_references(xml::Element& root);
/// The same, given the elements whose content is open.
[[nodiscard]] std::vector<Reference> find_foreign_references(std::span<xml::Element* const> holders);

/// A URL that names another file.
struct FileReference {
  enum class Kind : std::uint8_t { document, image, other };

  Reference reference;
  Kind kind;

  [[nodiscard]] bool to_document() const { return kind == Kind::document; }
  /// The file that loading would take.
  [[nodiscard]] ImagePlace locate(const Origin& origin) const;

  /// The URL, without the fragment if it names a document.
  [[nodiscard]] std::string_view file() const;
  /// The whole URL with `path` in place of the file.
  [[nodiscard]] std::string with_file(const std::string& path) const;
};

/// Whether the bytes at a place may go with a document that names them as `kind`. A file on disk must be of
/// that kind, so that a document cannot get just any file copied by naming it.
[[nodiscard]] bool may_be_copied(const Origin& origin, const Origin::Place& place, FileReference::Kind kind,
                                 std::string_view bytes);

/// Those to other documents, and then those to images, shaders and the like.
[[nodiscard]] std::vector<FileReference> find_file_references(xml::Element& root);

}  // namespace daekit
