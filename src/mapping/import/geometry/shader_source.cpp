#include "mapping/import/geometry/shader_source.hpp"

#include <unordered_set>

#include "mapping/import/geometry/effect.hpp"
#include "repair/repair.hpp"
#include "semantics/elements.hpp"
#include "xml/serialise.hpp"

namespace daekit {
namespace {

/// `wanted` picks among the original's children.
template <class Wanted>
void copy_into(xml::Element& parent, const xml::Element& original, const EffectReferences& references,
               Wanted wanted) {
  xml::Element& top = parent.add_child(original.name());
  for (const xml::Element& child : original.children()) {
    if (!wanted(child)) continue;
    xml::Element& copy = parent.tree().copy(child);
    top.insert(copy);
    std::vector<const xml::Element*> originals;
    xml::for_each_element(child, [&](const xml::Element& element) { originals.push_back(&element); });
    auto from = originals.begin();
    for (xml::Element* element : collect(copy, [](const xml::Element&) { return true; })) {
      element->remove_attribute("id");
      if (element->is("asset")) element->detach();
      if (refers_to_image(*element)) element->set_attribute("url", references.image_url(**from));
      if (element->is("include")) {
        element->rename("code");
        element->remove_attribute("url");
        element->set_text(references.code_of(**from));
      }
      ++from;
    }
  }
}

}  // namespace

std::string portable_effect(const xml::Element& effect, const xml::Element& instance,
                            const EffectReferences& references) {
  xml::Tree tree;
  const std::string_view uri = effect.full_name().uri;
  xml::Element& holder = tree.create(tree.intern("holder", uri));
  copy_into(holder, effect, references, [](const xml::Element& child) {
    return child.is("annotate") || child.is("newparam") || is_shader_profile(child);
  });
  Reporter unheard;  // The rules have reported a repeated sid.
  mend_sids(holder, unheard);
  std::unordered_set<std::string_view> sids;
  xml::for_each_element(holder,
                        [&](const xml::Element& element) { sids.insert(trim(element.attribute("sid"))); });
  copy_into(holder, instance, references, [&](const xml::Element& child) {
    return !child.is("extra") && child.attribute("profile") != "COMMON" &&
           sids.contains(parameter_in(child.attribute("ref")));
  });
  return xml::serialise_content(holder, uri);
}

}  // namespace daekit
