// Small effects and shapes of COLLADA 1.4, and what reading and writing makes of a document.
#pragma once

#include <daekit/document/read.hpp>
#include <daekit/document/write.hpp>

#include "test/repair/documents.hpp"
#include "xml/compare.hpp"

namespace test {

inline const std::string two_images =
    "<library_images><image id='i'><init_from>i.png</init_from></image><image "
    "id='j'><init_from>j.png</init_from></image></library_images>";
inline const std::string textured =
    "<lambert><diffuse><texture texture='s' texcoord='uv'/></diffuse></lambert>";

inline std::string effect(const std::string& content) {
  return two_images + "<library_effects><effect id='e'>" + content + "</effect></library_effects>";
}

inline std::string sampled(const std::string& surface = "<init_from>i</init_from>",
                           const std::string& states = "", const std::string& type = "2D") {
  return "<newparam sid='f'><surface type='" + type + "'>" + surface +
         "</surface></newparam><newparam sid='s'><sampler2D><source>f</source>" + states +
         "</sampler2D></newparam>";
}

inline std::string common(const std::string& parameters, const std::string& technique = textured) {
  return effect("<profile_COMMON>" + parameters + "<technique sid='t'>" + technique +
                "</technique></profile_COMMON>");
}

inline std::string material(const std::string& settings) {
  return "<library_materials><material><instance_effect url='#e'>" + settings +
         "</instance_effect></material></library_materials>";
}

inline std::string shape(const std::string& form) {
  return "<library_physics_models><physics_model><rigid_body sid='b'><technique_common><shape>" + form +
         "</shape></technique_common></rigid_body></physics_model></library_physics_models>";
}

inline daekit::Document read_text(const std::string& text) {
  auto document = daekit::read_document(daekit::Input::memory(text));
  INFO(listing(document.diagnostics()));
  REQUIRE(document);
  return std::move(*document);
}

/// The compact text of a document, which must be valid and give no warning.
inline std::string text_in(const daekit::Document& document,
                           daekit::ColladaVersion version = daekit::ColladaVersion::automatic) {
  const auto text = daekit::to_xml(document, {.version = version});
  INFO(listing(text.diagnostics()));
  REQUIRE(text);
  CHECK(warnings(text.diagnostics()).empty());
  return compact(*text);
}

/// The text as daekit spells it, without a change to its tree.
inline std::string respelt(const std::string& text) {
  daekit::Reporter reporter;
  const daekit::Parsed parsed = daekit::parse_collada(text, {}, reporter);
  REQUIRE(parsed.tree);
  return compact(daekit::xml::serialise(*parsed.tree));
}

/// Whether the texts have the same elements, attributes and values.
inline void check_same_tree(const std::string& got, const std::string& wanted) {
  daekit::Reporter reporter;
  const daekit::Parsed left = daekit::parse_collada(got, {}, reporter);
  const daekit::Parsed right = daekit::parse_collada(wanted, {}, reporter);
  INFO("got    " << respelt(got) << "\nwanted " << respelt(wanted));
  CHECK(daekit::xml::same_content(*left.tree->root, *right.tree->root));
}

}  // namespace test
