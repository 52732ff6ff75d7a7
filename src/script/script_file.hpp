// Scripts as they lie in an XML file.
#pragma once

#include "document/reading.hpp"
#include "script/sandbox.hpp"

namespace daekit::script {

/// The element's text, and the line of its first word. That line may be too low if `file` is null or is
/// not the element's, and the tag or a comment after it takes several lines.
[[nodiscard]] Chunk chunk_of(const xml::Element& element, const ParsedFile* file);

/// At the line's first word.
[[nodiscard]] Location locate_line(const SourceText& source, std::size_t line);

/// An error with `code`, unless the script was past a limit.
[[nodiscard]] Diagnostic describe(const Failure& failure, const Code& code, Location location);

/// What a script has printed, as the message of a note.
[[nodiscard]] std::string printed(std::string_view text);

/// The line that writes out a key, in the constructor of a table that opens on the line `table`. It goes by
/// the braces alone. Returns `nullopt` if the key is computed, or is set later.
[[nodiscard]] std::optional<std::size_t> line_of_key(const SourceText& source, std::size_t table,
                                                     std::string_view key);

}  // namespace daekit::script
