#include "mapping/export/context.hpp"

#include <map>

#include "mapping/common/foreign_extra.hpp"
#include "support/text.hpp"
#include "xml/namespaces.hpp"
#include "xml/parser/parse.hpp"
#include "xml/serialise.hpp"

namespace daekit::exporting {
namespace {

using NewIds = std::map<std::string, std::string, std::less<>>;

/// The URLs in the technique follow the ids.
void rename_ids(Technique& technique, const NewIds& new_ids) {
  xml::Tree tree;
  xml::Element& holder = tree.create(tree.intern("technique", collada_1_5_namespace));
  if (std::string problem; !parse_content(technique.content(), collada_1_5_namespace, holder, problem))
    return;
  xml::walk(holder, [&](xml::Element& element) {
    const std::vector<xml::Attribute> attributes(element.attributes().begin(), element.attributes().end());
    for (const auto& [name, value] : attributes) {
      const bool is_url = value.starts_with('#');
      if (!is_url && !(name->is("id") && declares_id(element))) continue;
      if (const auto found = new_ids.find(trim(value.substr(is_url ? 1 : 0))); found != new_ids.end())
        element.set_attribute(name, (is_url ? "#" : "") + found->second);
    }
    return true;
  });
  technique.content(xml::serialise_content(holder, collada_1_5_namespace));
}

}  // namespace

void ExportContext::add_foreign_extras(const SourceElementPtr& source, Extras& extras, bool of_mesh) {
  if (!source) return;
  for (const auto& extra : source->extras) {
    if (extra->is_in_mesh != of_mesh) continue;
    auto copy = std::make_unique<collada::extra_type>(extra->element);
    copy->id().reset();
    if (extra->element.id()) copy->id(ids.keep(*extra->element.id()));
    NewIds new_ids;
    for (const std::string& id : extra->ids) {
      if (std::string kept = ids.keep(id); kept != id) new_ids.emplace(id, std::move(kept));
    }
    for (Technique& technique : copy->technique()) {
      if (!new_ids.empty()) rename_ids(technique, new_ids);
    }
    extras.push_back(std::move(copy));
  }
  for (const SourceElementPtr& other : source->merged) add_foreign_extras(other, extras, of_mesh);
}

}  // namespace daekit::exporting
