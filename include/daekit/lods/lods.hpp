// LODS: vocabularies of live objects, and objects that are described in them. They need the library
// `daekit-script`.
#pragma once

#include <daekit/api.hpp>
#include <daekit/diagnostics/result.hpp>
#include <daekit/io/input.hpp>

namespace daekit {

class Linkage;

/// A vocabulary without faults; by default daekit's own, in which it describes scenes. Copies share it, and
/// any number of threads may use it.
///
///     const Vocabulary own;
///     const auto checked = check_objects("scene.json", own);
class Vocabulary {
 public:
  struct Model;  ///< Private to the library.

 private:
  std::shared_ptr<const Model> model_;
};

/// Reads a LODS vocabulary. There is no value if the file cannot be read or has a fault; an error says why.
///
///     if (const auto vocabulary = read_vocabulary("vocabulary.xml"))
///       std::cerr << render_text(check_objects("chairs.json", *vocabulary).diagnostics());
DAEKIT_API Result<Vocabulary> read_vocabulary(const Input& input, const ReadOptions& options = {});

/// Checks JSON that holds one object, or a list of them under `objects`. The result is false if the input
/// cannot be read, is not JSON, or breaks the vocabulary; errors say where.
///
///     const auto checked = check_objects("scene.json");
///     if (!checked) std::cerr << render_text(checked.diagnostics());
DAEKIT_API Result<void> check_objects(const Input& json, const Vocabulary& vocabulary = {},
                                      const ReadOptions& options = {});

/// Describes the linkage, at rest, in daekit's own vocabulary. The URI of a link's mesh is `file`, `#` and
/// the link's path.
///
///     std::ofstream("arm.json") << render_lods(linkage, "arm.dae");
[[nodiscard]] DAEKIT_API std::string render_lods(const Linkage& linkage, std::string_view file);

}  // namespace daekit
