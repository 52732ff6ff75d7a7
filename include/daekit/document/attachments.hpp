// The files that go with a document when it is written: its images, shaders and other documents.
#pragma once

#include <daekit/api.hpp>
#include <daekit/diagnostics/result.hpp>
#include <daekit/document/document.hpp>
#include <string>
#include <vector>

namespace daekit {

/// Adds a file, or replaces one. Here and in the other functions for attachments, a path is relative to the
/// document, has forward slashes, and is not percent-encoded. Throws std::invalid_argument if `path` names no
/// file, is absolute, or leads above the document's folder.
///
///     attach_file(document, "notes/licence.txt", "CC0");
DAEKIT_API void attach_file(Document& document, const std::string& path, std::string bytes);

/// The attached files, those that the document refers to and may read, and the others in its archive, sorted.
/// A file in the document's folder may be read only with `ReadOptions::external_files`.
///
///     for (const std::string& path : list_attachments(document)) std::cout << path << '\n';
[[nodiscard]] DAEKIT_API std::vector<std::string> list_attachments(const Document& document);

/// The bytes of an attachment. There is no value, and the error is `cannot-read`, if there is no such file or
/// the document may not read it.
///
///     if (const auto bytes = read_attachment(document, "wood.png")) std::cout << bytes->size() << '\n';
DAEKIT_API Result<std::string> read_attachment(const Document& document, const std::string& path);

/// Gives an attachment another path, and changes the document's URLs to match; no file on disk changes. It
/// counts as `edit`. The result is false, and nothing has changed, if `from` cannot be read, if `to` is
/// another attachment, or if a COLLADA document would leave its folder. Throws for `to` as `attach_file`
/// does.
///
///     const auto renamed = rename_attachment(document, "wood.png", "textures/oak.png");
DAEKIT_API Result<void> rename_attachment(Document& document, const std::string& from, const std::string& to);

}  // namespace daekit
