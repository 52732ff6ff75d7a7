// Opening the text of an input. It is here because an archive's manifest is XML.
#pragma once

#include "io/source_text.hpp"

namespace daekit {

/// As `SourceText::open`.
[[nodiscard]] std::unique_ptr<SourceText> open_source(const Input& input, const Context& context,
                                                      Reporter& reporter,
                                                      MeshInput meshes = MeshInput::refuse);
[[nodiscard]] std::unique_ptr<SourceText> open_source(const Origin& origin, Reporter& reporter);

}  // namespace daekit
