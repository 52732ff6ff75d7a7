// The copies that an import makes, as a light document of their own.
#pragma once

#include "diagnostics/reporter.hpp"
#include "document/editing/selection.hpp"
#include "semantics/conventions.hpp"

namespace daekit::editing {

/// Each item is alone in a library. The nodes that go into a scene are in one `<visual_scene>`.
struct Staging {
  struct File {
    FileReference copy;
    FileReference original;
  };

  xml::Tree tree;
  xml::Element* wanted = nullptr;
  xml::Element* scene = nullptr;  ///< Null unless a node or a visual scene is wanted.
  /// They are held by the copies, and lead to the originals.
  std::vector<Mention> mentions;
  std::unordered_map<const xml::Element*, xml::Element*> copies;  ///< By their originals.
  std::vector<File> files;                                        ///< Images, shaders and the like.
};

/// Copies `wanted` with all that it needs, for a place where `destination` holds. Its tree is a mirror with
/// borrowed lists. The copies keep their ids and positions. Reports what they lack.
void stage(Staging& staging, const xml::Element& wanted, const Index& index, const Convention& destination,
           Reporter& reporter);

}  // namespace daekit::editing
