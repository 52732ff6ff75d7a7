// From bytes to UTF-8, by ICU.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace daekit {

/// UTF-8 text, without a byte order mark or NULs at its end. Bytes that claim to be UTF-8 are not checked.
struct Decoded {
  std::optional<std::string> converted;  ///< If not set, `unchanged` is the text.
  std::string_view unchanged;            ///< A view of the bytes.
  std::string fault;                     ///< If not empty, why the text may be wrong.

  [[nodiscard]] std::string_view text() const { return converted ? *converted : unchanged; }
};

/// For any text but XML. It is UTF-8, unless a byte order mark names another encoding.
[[nodiscard]] Decoded decode_text(std::string_view bytes);

/// XML names its encoding by its first bytes and its declaration (XML 1.0, appendix F).
[[nodiscard]] Decoded decode_xml(std::string_view bytes);

/// Only for the reported repair of XML that is not the UTF-8 that it claims to be.
[[nodiscard]] std::string from_windows_1252(std::string_view bytes);

/// The bytes for a changed `text`, in the encoding of `original` and with its byte order mark. They are
/// UTF-8, and declared so, unless the original was in the encoding that it names.
[[nodiscard]] std::string encode_xml_like(std::string_view original, std::string text);

/// Whether XML is in UTF-16 or UTF-32.
[[nodiscard]] bool is_wide(std::string_view bytes);

}  // namespace daekit
