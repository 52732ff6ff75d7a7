#include "repair/aside.hpp"

#include "schema/spelling.hpp"
#include "xml/numbers.hpp"
#include "xml/version.hpp"

namespace daekit {

void move_to_aside_namespace(xml::Element& element) {
  xml::walk(element, [](xml::Element& inner) {
    const std::string_view uri = inner.full_name().uri;
    if (uri == collada_1_4_namespace || uri == collada_1_5_namespace)
      inner.set_namespace(aside_namespace, {});
    if (inner.numbers()) inner.set_text(xml::content_of(inner));
    std::vector<xml::Attribute> attributes(inner.attributes().begin(), inner.attributes().end());
    for (xml::Attribute& attribute : attributes) {
      const xml::Name& name = *attribute.name;
      const bool is_bad_base =
          name.uri == xml_namespace_uri && name.local == "base" && !schema::is_uri(trim(attribute.value));
      if (name.uri == xsi_namespace || is_bad_base)
        attribute.name = inner.tree().intern(name.local, aside_namespace, "aside");
    }
    inner.set_attributes(attributes);
    return true;
  });
}

xml::Element& aside_record(xml::Element& origin, std::string_view kind) {
  xml::Element& record = origin.tree().create(origin.tree().intern(kind, aside_namespace));
  record.line = origin.line;
  record.column = origin.column;
  record.set_attribute("from", origin.name());
  return record;
}

xml::Element& take_aside(xml::Element& element) {
  xml::Element& record = aside_record(*element.parent(), "element");
  record.insert(element);
  element.set_tail({});
  move_to_aside_namespace(element);
  return record;
}

void keep_record(xml::Element& record, xml::Element& keeper) {
  xml::Element* extra = keeper.last_child();
  const bool has_place = extra && extra->is("extra") && extra->attribute("type") == "set_aside" &&
                         extra->last_child() && extra->last_child()->attribute("profile") == "daekit";
  if (!has_place) {
    extra = &keeper.add_child("extra");
    extra->set_attribute("type", "set_aside");
    extra->add_child("technique").set_attribute("profile", "daekit");
  }
  extra->last_child()->insert(record);
}

}  // namespace daekit
