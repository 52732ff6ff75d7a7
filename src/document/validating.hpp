#pragma once

#include <daekit/document/validate.hpp>

#include "io/source_text.hpp"

namespace daekit {

/// What `validate` says of a text that stands for the document at `origin`.
[[nodiscard]] Verdict validate_text(const Origin& origin, std::string text, const Context& context);

}  // namespace daekit
