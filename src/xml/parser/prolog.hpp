// What may come before the root element.
#pragma once

#include <string_view>

namespace daekit::parser {

/// The declaration of XML 1.0 that starts a text. Empty unless there is one that is well formed.
[[nodiscard]] std::string_view plain_declaration(std::string_view text);

struct Doctype {
  std::string_view text;         ///< Empty if it does not end.
  const char* entity = nullptr;  ///< The first declaration of an entity in it.
};

/// The DOCTYPE that starts a text, if any.
[[nodiscard]] Doctype find_doctype(std::string_view text);

}  // namespace daekit::parser
