// Loading a file that has been opened, in whichever format it is. Each function adds its findings to `found`.
#pragma once

#include <daekit/mapping/options.hpp>
#include <daekit/scene/scene.hpp>

#include "document/extension.hpp"

namespace daekit {

/// An extension with a language that describes linkages.
class LoadingExtension : public Extension {
 public:
  /// For a file in one of its languages. Nothing after an error.
  virtual std::optional<Linkage> load(const ParsedFile& file, const LoadOptions& options,
                                      const Context& context, Diagnostics& found) const = 0;
};

/// As `parse_for_reading`, for all the XML languages that can be loaded. An OBJ, STL or glTF file is left as
/// it is.
[[nodiscard]] ParsedFile parse_for_loading(std::unique_ptr<SourceText> source, const Context& context,
                                           Diagnostics& found);

/// Nothing if the file could not be parsed, or after an error. A COLLADA tree is used up.
[[nodiscard]] std::optional<Linkage> load_parsed(ParsedFile& file, const LoadOptions& options,
                                                 const Context& context, Diagnostics& found);

/// As `load_scene_file`, with `load_motion` for COLLADA.
[[nodiscard]] Result<Scene> load_motion_file(const Input& input, const Scene& character,
                                             const LoadOptions& options, const ReadOptions& read);

}  // namespace daekit
