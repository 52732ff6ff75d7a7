#include <fmt/core.h>

#include "diagnostics/codes/reading.hpp"
#include "diagnostics/codes/schema.hpp"
#include "repair/steps.hpp"
#include "schema/model.hpp"
#include "support/text.hpp"
#include "xml/by_name.hpp"

namespace daekit::repair {
namespace {

bool needs_1_5(const Element& element) {
  if (element.is("instance_image") || (element.is("ref") && has_parent(element, "init_from"))) return true;
  return element.first_child() &&
         is_one_of(element.name(),
                   {"library_joints", "library_kinematics_models", "library_kinematics_scenes",
                    "library_articulated_systems", "library_formulas", "brep"});
}

/// Content that only 1.5 can hold decides; then the namespace; then the version attribute.
Schema intended_schema(Element& root) {
  const std::string_view uri = root.full_name().uri;
  if (uri == collada_1_5_namespace || !collect(root, needs_1_5).empty()) return Schema::collada_1_5;
  if (uri == collada_1_4_namespace) return Schema::collada_1_4;
  const std::string_view version = trim(root.attribute("version"));
  if (version.starts_with("1.4")) return Schema::collada_1_4;
  const bool later = version.starts_with("1.5") || version.starts_with("1,5") ||
                     uri.find("/2008/") != std::string_view::npos;
  return later ? Schema::collada_1_5 : Schema::collada_1_4;
}

/// `name` is the element's own in another namespace.
void set_element_namespace(Element& element, const xml::Name& name) {
  const std::string_view old = element.full_name().uri;
  const std::string_view uri = name.uri;
  element.rename(name);
  if (!element.annotations()) return;
  for (xml::Declaration& declaration : element.annotate().declarations) {
    if (declaration.uri == old && (!old.empty() || declaration.prefix.empty())) declaration.uri = uri;
  }
}

/// Elements that a tool wrote with `xmlns=""`, or pasted from a file of the other version.
void adopt_strays(std::span<Element* const> strays, Schema schema, Reporter& reporter) {
  const std::string_view uri = schema::namespace_of(schema);
  std::unordered_set<const Element*> adopted;
  for (Element* stray : strays) {
    Element& element = *stray;
    const std::string_view own = element.full_name().uri;
    if (own == uri || !is_one_of(own, {"", collada_1_4_namespace, collada_1_5_namespace}) ||
        element.is("math") || element.parent()->full_name().uri != uri)
      continue;
    if (!adopted.contains(element.parent())) {
      reporter.add(Severity::warning, codes::wrong_namespace, element,
                   fmt::format("<{}> is not in the document's namespace; it is moved there", element.name()));
    }
    adopted.insert(&element);
    set_element_namespace(element, *element.tree().intern(element.name(), uri, element.full_name().prefix));
  }
}

}  // namespace

void move_namespace(Element& root, std::string_view from, std::string_view to) {
  xml::ByName moved([&](const xml::Name& name) {
    return name.uri == from ? root.tree().intern(name.local, to, name.prefix) : nullptr;
  });
  xml::walk(root, [&](Element& element) {
    if (const xml::Name* name = moved(element.full_name())) set_element_namespace(element, *name);
    return true;
  });
}

Schema settle_version(xml::Tree& tree, const Survey& survey, Reporter& reporter) {
  Element& root = *tree.root;
  const Schema schema = intended_schema(root);
  const bool old = schema == Schema::collada_1_4;
  const std::string_view meant = old ? "1.4.1" : "1.5.0";

  if (const std::string_view uri = root.full_name().uri; uri != schema::namespace_of(schema)) {
    reporter.add(Severity::warning, codes::wrong_namespace, root,
                 uri.empty()
                     ? fmt::format("<COLLADA> has no namespace; it is read as COLLADA {}", meant)
                     : fmt::format("the namespace {} does not fit the document; it is read as COLLADA {}",
                                   quote(uri), meant));
    move_namespace(root, uri, schema::namespace_of(schema));
  }
  adopt_strays(survey.strays, schema, reporter);

  const std::optional<std::string_view> version = root.find_attribute("version");
  if (version != meant && !(old && version == "1.4.0")) {
    reporter.add(
        Severity::warning, version ? codes::invalid_enumeration : codes::missing_attribute, root,
        version ? fmt::format("version {} does not fit the document; it becomes {}", quote(*version), meant)
                : fmt::format("<COLLADA> has no version; it becomes {}", meant));
    root.set_attribute("version", meant);
  }
  return schema;
}

}  // namespace daekit::repair
