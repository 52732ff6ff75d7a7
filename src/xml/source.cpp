#include "xml/source.hpp"

#include "xml/manifest.hpp"

namespace daekit {

std::unique_ptr<SourceText> open_source(const Input& input, const Context& context, Reporter& reporter,
                                        MeshInput meshes) {
  return SourceText::open(input, context, read_manifest, reporter, meshes);
}

std::unique_ptr<SourceText> open_source(const Origin& origin, Reporter& reporter) {
  return SourceText::open(origin, read_manifest, reporter);
}

}  // namespace daekit
