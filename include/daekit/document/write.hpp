#pragma once

#include <daekit/api.hpp>
#include <daekit/diagnostics/result.hpp>
#include <daekit/document/attachments.hpp>
#include <daekit/document/document.hpp>
#include <daekit/io/collada_version.hpp>
#include <daekit/io/input.hpp>
#include <daekit/io/output.hpp>
#include <filesystem>
#include <string>

namespace daekit {

struct WriteOptions {
  /// Refuse a document that breaks the COLLADA schema, the MSim schema or that of a typed extra. Without it,
  /// COLLADA 1.4.1 is still validated, as that tells whether it can hold the document.
  bool validate = true;
  ColladaVersion version = ColladaVersion::automatic;
};

/// Writes COLLADA in UTF-8, by default in the version that was read; a document that was made in code is 1.5.
/// A path that ends in `.zae` gets an archive. Element order, foreign extras, comments and every number are
/// kept exactly. The document's attachments go beside the file or into the archive; a warning names each file
/// that cannot go, and each URL that has to change. On failure the result is false, an error names the cause,
/// and no file has changed.
///
///     const auto written = write_document(document, "arm.zae");
///     if (!written) std::cerr << render_text(written.diagnostics());
DAEKIT_API Result<void> write_document(const Document& document, const std::filesystem::path& path,
                                       const WriteOptions& options = {}, const ReadOptions& read = {});

/// The files that `write_document` would put in an empty folder for this name. There is no value where that
/// would fail.
///
///     const auto files = write_document_to_memory(document, "arm.dae");
///     for (const OutputFile& file : *files) std::cout << file.path << '\n';
DAEKIT_API Result<OutputFiles> write_document_to_memory(const Document& document,
                                                        const std::filesystem::path& name,
                                                        const WriteOptions& options = {},
                                                        const ReadOptions& read = {});

/// The text of the `.dae` alone, with every URL as it is. There is no value if the document breaks a schema.
///
///     if (const auto text = to_xml(document)) std::cout << *text;
DAEKIT_API Result<std::string> to_xml(const Document& document, const WriteOptions& options = {},
                                      const ReadOptions& read = {});

}  // namespace daekit
