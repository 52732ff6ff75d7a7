#include "xml/manifest.hpp"

#include <iterator>

#include "support/text.hpp"
#include "xml/build.hpp"
#include "xml/parser/parse.hpp"
#include "xml/serialise.hpp"

namespace daekit {

std::string read_manifest(std::string_view manifest) {
  Reporter unheard;
  const Parsed parsed = parse_collada(manifest, {}, unheard, Context({.threads = 1}));
  if (!parsed.tree) return {};
  const xml::Element* root =
      parsed.tree->root->is("dae_root") ? parsed.tree->root : parsed.tree->root->child("dae_root");
  return std::string(root ? root->text() : "");
}

std::string pack_archive(std::span<const ArchiveMember> members, std::string_view fragment,
                         const Archive* original, std::string_view comment) {
  std::string url = "./" + percent_encode(members.front().path);
  if (!fragment.empty()) url += '#' + percent_encode(fragment);
  xml::Tree tree;
  xml::add_root(tree, "dae_root").set_text(url);
  const std::string manifest = xml::serialise(tree);

  std::vector<ArchiveMember> all{{"manifest.xml", manifest}};
  std::copy_if(members.begin(), members.end(), std::back_inserter(all),
               [](const ArchiveMember& member) { return !Archive::is_manifest(member.path); });
  return pack_zip(all, original, comment);
}

}  // namespace daekit
