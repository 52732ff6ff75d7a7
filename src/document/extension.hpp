#pragma once

#include "document/reading.hpp"

namespace daekit {

/// How an optional library adds XML languages to validating. Any thread may use it.
class Extension {
 public:
  virtual ~Extension() = default;

  /// The names of its root elements.
  [[nodiscard]] virtual Names roots() const = 0;
  /// A text that is not well formed, as it is to be read, if one of its languages excuses the fault.
  [[nodiscard]] virtual std::optional<std::string> excuse(std::string_view text) const = 0;
  /// Adds the faults of a file in one of its languages. Returns whether that fits its schema.
  virtual bool judge(const ParsedFile& file, bool schema_only, const Context& context,
                     Diagnostics& found) const = 0;
  /// Adds the faults of its profiles in a COLLADA document.
  virtual void judge_profiles(const ParsedFile& file, Diagnostics& found) const = 0;
};

/// The context's extension, if the file has a tree in one of its languages.
[[nodiscard]] inline const Extension* extension_for(const ParsedFile& file, const Context& context) {
  const Extension* offered = context.extension.get();
  return file && offered && is_one_of(file.root().name(), offered->roots()) ? offered : nullptr;
}

/// The root elements of what can be loaded beside COLLADA.
[[nodiscard]] inline std::string loadable_roots(const Context& context) {
  return "robot " + std::string(context.extension ? context.extension->roots() : "");
}

}  // namespace daekit
