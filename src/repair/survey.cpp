#include "repair/survey.hpp"

#include "xml/by_name.hpp"

namespace daekit::repair {
namespace {

bool takes_count(const xml::Name& name) {
  return name.local.ends_with("_array") || name.is("accessor") || name.is("vertex_weights") ||
         is_primitive_name(name.local);
}

}  // namespace

Survey::Survey(Element& root, bool is_broken) {
  ReferenceFinder finder;
  xml::ByName is_counted(&takes_count);
  xml::ByName is_stray([&](const xml::Name& name) { return name.uri != root.full_name().uri; });
  xml::for_each_element(root, [&](Element& element) {
    finder.add(element, references);
    if (is_counted(element.full_name())) counted.push_back(&element);
    if (xml::has_open_content(element)) open.push_back(&element);
    if (!is_broken) return;
    if (element.find_attribute("id")) with_id.push_back(&element);
    if (element.find_attribute("sid")) with_sid.push_back(&element);
    if (is_stray(element.full_name())) strays.push_back(&element);
  });
}

std::vector<Element*> find_counted(Element& root) {
  xml::ByName is_counted(&takes_count);
  return collect(root, [&](const Element& element) { return is_counted(element.full_name()); });
}

}  // namespace daekit::repair
