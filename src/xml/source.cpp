#include "xml/source.hpp"

#include "xml/parser/parse.hpp"

namespace daekit {
namespace {

std::string read_manifest(std::string_view manifest) {
  Reporter unheard;
  const Parsed parsed = parse_collada(manifest, {}, unheard, Context({.threads = 1}));
  if (!parsed.tree) return {};
  const xml::Element* root =
      parsed.tree->root->is("dae_root") ? parsed.tree->root : parsed.tree->root->child("dae_root");
  return std::string(root ? root->text() : "");
}

}  // namespace

std::unique_ptr<SourceText> open_source(const Input& input, const Context& context, Reporter& reporter,
                                        MeshInput meshes) {
  return SourceText::open(input, context, read_manifest, reporter, meshes);
}

std::unique_ptr<SourceText> open_source(const Origin& origin, Reporter& reporter) {
  return SourceText::open(origin, read_manifest, reporter);
}

}  // namespace daekit
