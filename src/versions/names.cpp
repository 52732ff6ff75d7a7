#include <fmt/core.h>

#include "diagnostics/codes/repair.hpp"
#include "repair/conform/changes.hpp"
#include "schema/traversal.hpp"
#include "support/text.hpp"
#include "versions/rules.hpp"

namespace daekit::versions {

void upgrade_names(xml::Tree& tree) {
  if (!tree.has_name("attribute", aside_namespace)) return;
  const auto holds_records = [](const Element& element) {
    return has_parent(element, "extra") && element.attribute("profile") == "daekit" &&
           element.parent()->attribute("type") == "set_aside";
  };
  for (Element* records : collect(*tree.root, holds_records)) {
    Element& extra = *records->parent();
    Element& owner = *extra.parent();
    for (Element& record : records->children("attribute")) {
      // A program that renames the element may leave the record behind.
      if (record.attribute("from") != owner.name() || record.attribute("name") != "name" ||
          record.find_attribute("namespace") || owner.attribute("name") != schema::legal_name(record.text()))
        continue;
      owner.set_attribute("name", record.text());
      record.detach();
      if (!records->first_child() && extra.first_child() == extra.last_child()) extra.detach();
      break;
    }
  }
}

void downgrade_names(xml::Tree& tree, Reporter& reporter) {
  constexpr Schema old = Schema::collada_1_4;
  std::vector<Element*> misnamed;
  schema::traverse(
      *tree.root, schema::global_element(old, "COLLADA"), old,
      [&](Element& element, const schema::ElementRule* rule, bool) {
        const std::optional<std::string_view> name = element.find_attribute("name");
        const schema::AttributeRule* own = rule && name ? rule->type().attribute("name") : nullptr;
        if (own && own->value().primitive == schema::Primitive::nc_name && !schema::is_name(trim(*name))) {
          if (trim(*name).empty() && !own->required) {
            element.remove_attribute("name");
          } else {
            misnamed.push_back(&element);
          }
        }
        return rule && rule->type().content == schema::Content::elements;
      });
  if (misnamed.empty()) return;
  const std::string_view first = misnamed.front()->attribute("name");
  reporter.add(codes::name_respelt, *misnamed.front(),
               fmt::format("COLLADA 1.4.1 does not allow the name {}, so it is written as {}{}", quote(first),
                           quote(schema::legal_name(first)),
                           misnamed.size() > 1 ? "; likewise " + counted(misnamed.size() - 1, "other") : ""));
  repair::Changes changes(tree, old, reporter);
  for (Element* element : misnamed) {
    const std::string_view name = element->attribute("name");
    changes.set_aside_attribute(*element, {tree.intern("name"), name});
    element->set_attribute("name", schema::legal_name(name));
  }
  changes.finish();
}

}  // namespace daekit::versions
