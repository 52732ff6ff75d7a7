#include "document/technique_content.hpp"

#include "bindings/provenance.hpp"
#include "document/typed_path.hpp"
#include "xml/parser/parse.hpp"
#include "xml/serialise.hpp"

namespace daekit {

TechniqueContent::TechniqueContent(const Technique& technique) : technique_(technique) {
  tree_->root = &tree_->create(tree_->intern("technique", collada_1_5_namespace));
  root().line = technique.source_position().line;
  root().column = technique.source_position().column;
  if (!parse_content(technique.content(), collada_1_5_namespace, root(), problem_)) return;
  const detail::TechniqueNotes* notes = detail::Hidden::notes(technique);
  if (!notes) return;
  if (notes->file) tree_->file = *notes->file;
  // The program may have replaced the content, which then has only the technique's place.
  if (notes->positions.size() != positions_below(root()).size()) return;
  auto position = notes->positions.begin();
  xml::walk(root(), [&](xml::Element& element) {
    if (&element == &root()) return true;
    element.line = position->line;
    element.column = position++->column;
    return true;
  });
}

void TechniqueContent::require_well_formed() const {
  if (!problem_.empty())
    throw std::invalid_argument("daekit: the technique's content is not well-formed XML: " + problem_);
}

Location TechniqueContent::locate(const xml::Element& element) const {
  Location location = xml::locate(element);
  if (dynamic_cast<const collada::COLLADA*>(technique_._root()))
    location.element.replace(0, std::string_view("/technique").size(), typed_path(path_to(technique_)));
  return location;
}

void TechniqueContent::store_in(Technique& technique) const {
  technique.content(xml::serialise_content(root(), collada_1_5_namespace));
  const detail::TechniqueNotes* notes = detail::Hidden::notes(technique);
  if (notes) detail::Hidden::set_notes(technique, {notes->file, positions_below(root()), notes->written});
}

const Bindings* bindings_for(const ExtraName& name, const std::type_info& type) {
  return name.bindings ? &name.bindings->state() : find_profile_class(type).bindings;
}

bool is_named(const xml::Element& element, const ExtraName& name, const Bindings* bindings) {
  const std::string_view uri = element.full_name().uri;
  return element.is(name.element) && (uri == name.uri || !bindings || !bindings->element(uri, name.element));
}

detail::WriteExtra with_xsi_type(const detail::WriteExtra& write, const std::type_info& type,
                                 const xs::detail::ProfileElement* declared) {
  if (!write || !declared || !is_same_or_base(*declared->handle->id, type)) return write;
  return [&write, &type, declared](xercesc::DOMElement& element) {
    write(element);
    write_xsi_type(element, type, *declared->handle->id);
  };
}

}  // namespace daekit
