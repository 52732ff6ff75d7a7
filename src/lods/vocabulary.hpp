// The model of a vocabulary, and reading it.
#pragma once

#include <daekit/lods/lods.hpp>
#include <map>

#include "lods/types.hpp"

namespace daekit {
struct ParsedFile;

namespace lods {

inline constexpr std::string_view root_name = "vocabulary";

struct Typedef {
  struct Value {
    std::string label;
    std::string text;
  };
  Type type;
  std::vector<Value> values{};  ///< If there are any, no other is allowed.
};

struct Property {
  std::uint32_t pid = 0;
  Type type;
  bool is_list = false;
};

/// Which properties an object must have.
struct Group {
  enum class Kind : std::uint8_t { all, any, one };  ///< `required` or `case`, `optional`, and `switch`.
  Kind kind = Kind::all;
  std::vector<std::string> meanings{};
  std::vector<Group> groups{};
};

struct Interface {
  std::uint32_t iid = 0;
  std::string base{};  ///< Empty if it inherits nothing.
  Group rules{};
  std::map<std::string, Property, std::less<>> properties{};  ///< Its own, by meaning.
};

}  // namespace lods

struct Vocabulary::Model {
  [[nodiscard]] static const Model& of(const Vocabulary& vocabulary);
  [[nodiscard]] static Vocabulary share(Model model);

  std::map<std::string, lods::Typedef, std::less<>> typedefs;
  std::map<std::string, lods::Interface, std::less<>> interfaces;

  /// The interface and all that it inherits, the nearest first. Empty if there is none of that name.
  [[nodiscard]] std::vector<const lods::Interface*> lineage(std::string_view name) const;
};

namespace lods {

struct Judged {
  bool fits_schema = false;
  std::optional<Vocabulary> vocabulary{};  ///< Set only if there is no fault.
};

/// Adds the faults of a file whose tree is a vocabulary.
Judged judge_vocabulary(const ParsedFile& file, bool schema_only, Diagnostics& found);

/// daekit's own vocabulary, and the XML that it is read from.
[[nodiscard]] const Vocabulary::Model& scene_model();
[[nodiscard]] std::string_view scene_vocabulary_text();

}  // namespace lods
}  // namespace daekit
