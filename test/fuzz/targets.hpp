// What is fuzzed: one target for each parser, with all that stands on it.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace fuzz {

/// How a target's inputs are built, which tells how to mutate them.
enum class Syntax : std::uint8_t { bytes, text, xml, json, gltf, zip };

struct Target {
  std::string_view name;
  /// Throws BrokenPromise, and any other exception is a fault too. Returns false if the input was refused.
  bool (*run)(std::string_view bytes, std::size_t variant);
  std::size_t variants;  ///< The ways to treat one input, such as one for each writer.
  Syntax syntax;
  std::string_view format;          ///< It names a folder in `inputs`, and a dictionary beside that.
  std::string_view seed_extension;  ///< A shell pattern for the project's files that it starts from.
  std::string_view seed_text = {};  ///< What those must contain.
};

std::span<const Target> targets();

/// Null if there is none.
const Target* find_target(std::string_view name);

/// Parts the main file of a text or XML input from the one that goes with it: the MTL of an OBJ file, the
/// events of a world, or the objects of a vocabulary.
inline constexpr char second_file_mark = '\f';

}  // namespace fuzz
