// Names for new files, in any script.
#pragma once

#include <string>
#include <string_view>

namespace daekit {

/// The letters, marks and digits of a text, and its `-` and `.`, with `_` for all else. It is cut to whole
/// characters of at most `most_bytes` together.
[[nodiscard]] std::string portable_name(std::string_view text, std::size_t most_bytes = std::string::npos);

/// The same for two names that a file system which ignores case and composition takes for one.
[[nodiscard]] std::string folded_name(std::string_view name);

/// The name of an input without its folder and extension; `otherwise` for a stream, which has no extension.
[[nodiscard]] std::string stem_or(const std::string& name, std::string_view otherwise);

}  // namespace daekit
