#include "versions/originals.hpp"

#include "schema/traversal.hpp"
#include "semantics/references.hpp"
#include "versions/rules.hpp"
#include "xml/compare.hpp"
#include "xml/prefixes.hpp"

namespace daekit::versions {
namespace {

/// Calls `visit(element, type)` for each element of a 1.5 tree that has attributes, outside open content.
template <class E, class Visit>
void for_each_with_attributes(E& root, Visit visit) {
  constexpr Schema schema = Schema::collada_1_5;
  schema::traverse(root, schema::global_element(schema, "COLLADA"), schema,
                   [&](E& element, const schema::ElementRule* rule, bool) {
                     if (rule && !element.attributes().empty()) visit(element, rule->type());
                     return rule && rule->type().content == schema::Content::elements;
                   });
}

bool has_default_value(const xml::Attribute& attribute, const schema::Type& type) {
  const schema::AttributeRule* rule = type.attribute(*attribute.name);
  return rule && !rule->default_value().empty() && same_value(attribute.value, rule->default_value());
}

}  // namespace

/// One call of `restore`.
class Originals::Restoring {
 public:
  Restoring(const Originals& originals, Element& root) {
    std::map<Place, std::string_view> ids;
    for (const Kept& kept : originals.kept_) {
      ids.emplace(place_of(*kept.element.after), kept.element.after->attribute("id"));
      for (const Element* image : kept.made) ids.emplace(place_of(*image), image->attribute("id"));
    }
    xml::for_each_element(root, [&](Element& element) {
      if (element.is("image")) images_.insert(element.attribute("id"));
      const auto known = ids.find(place_of(element));
      if (known == ids.end()) return;
      // A clone has the position of its model, and another id.
      Element*& current = current_[known->first];
      if (!current || (current->attribute("id") != known->second && element.attribute("id") == known->second))
        current = &element;
    });
    for (const auto& [place, element] : current_) {
      if (element->is("image") && element->attribute("id") != ids.at(place))
        renamed_.emplace(ids.at(place), element->attribute("id"));
    }
  }

  /// Images come before effects, and effects before what refers to them.
  void restore(const Kept& kept) {
    const Element& upgraded = *kept.element.after;
    Element* now = current(upgraded);
    Element* original = now && may_restore(kept, *now) ? with_edits(kept.element, *now, renamed_) : nullptr;
    if (!original || !has_its_images(*original)) {
      if (upgraded.is("effect")) lost_effects_.insert(upgraded.attribute("id"));
      return;
    }
    take_back_images(*original);
    now->parent()->insert(*original, now);
    now->detach();
    current_[place_of(upgraded)] = original;
    for (const Element* image : kept.made) spent.push_back(current(*image));
  }

  std::vector<Element*> spent;

 private:
  [[nodiscard]] Element* current(const Element& copy) const {
    const auto found = current_.find(place_of(copy));
    return found == current_.end() ? nullptr : found->second;
  }

  /// The original of a material or a channel names parameters that only the original of its effect has.
  [[nodiscard]] bool may_restore(const Kept& kept, const Element& now) const {
    const Element& upgraded = *kept.element.after;
    const std::string_view url = trim(upgraded.attribute("url"));
    const std::string_view path = trim(upgraded.attribute("target"));
    const std::string effect =
        url.starts_with('#') ? percent_decode(url.substr(1)) : std::string(path.substr(0, path.find('/')));
    return url == trim(now.attribute("url")) && !lost_effects_.contains(effect) &&
           std::ranges::all_of(kept.made, [&](const Element* image) {
             return current(*image) && is_unedited(*image, *current(*image));
           });
  }

  [[nodiscard]] bool has_its_images(Element& original) const {
    return std::ranges::all_of(find_references(original), [&](const Reference& reference) {
      return reference.form != Form::id || images_.contains(reference.value());
    });
  }

  /// The images inside an effect come back from the library, as they are now.
  void take_back_images(Element& original) const {
    for (Element* copy :
         collect(original, [&](const Element& e) { return e.is("image") && &e != &original; })) {
      if (Element* image = current(*copy)) copy->parent()->insert(*image, copy);
      copy->detach();
    }
  }

  std::map<Place, Element*> current_;
  std::unordered_set<std::string_view> images_;
  RenamedImages renamed_;
  std::unordered_set<std::string_view> lost_effects_;  ///< The ids that they had.
};

Originals::Place Originals::place_of(const Element& element) {
  return {element.line, element.column, element.name()};
}

void Originals::keep(const Element& element) {
  if (!indices_.emplace(&element, kept_.size()).second) return;
  kept_.push_back(
      {.element = {.before = &copies_.copy(element)}, .made = {}, .live = in_document_order(element)});
}

void Originals::keep_attribute(const Element& element, const xml::Attribute& attribute) {
  const xml::Name& name = *attribute.name;
  attributes_.emplace(
      Place{element.line, element.column, copies_.intern(element.name())->local},
      xml::Attribute{copies_.intern(name.local, name.uri, name.prefix), copies_.store(attribute.value)});
}

void Originals::note_made(const Element& image, const Element& surface) {
  for (const Element* above = &surface; above; above = above->parent()) {
    if (const auto owner = indices_.find(above); owner != indices_.end())
      return kept_[owner->second].made.push_back(&image);
  }
}

void Originals::keep_spelt_defaults(const Element& root) {
  for_each_with_attributes(root, [&](const Element& element, const schema::Type& type) {
    for (const xml::Attribute& attribute : element.attributes()) {
      const bool locates_schema =
          attribute.name->uri == xsi_namespace && attribute.name->local.ends_with("Location");
      if (locates_schema || has_default_value(attribute, type)) keep_attribute(element, attribute);
    }
  });
}

void Originals::finish(const Element& root) {
  keep_spelt_defaults(root);
  std::erase_if(kept_,
                [](const Kept& kept) { return xml::same_content(*kept.element.before, *kept.live.front()); });
  for (Kept& kept : kept_) {
    kept.element.after = &copies_.copy(*kept.live.front());
    kept.element.twins = twins_among(kept.live, in_document_order(*kept.live.front()));
    kept.live = {};
    for (const Element*& image : kept.made) image = &copies_.copy(*image);
  }
  std::ranges::stable_sort(kept_, {}, [](const Kept& kept) {
    return kept.element.after->is("image") ? 0 : kept.element.after->is("effect") ? 1 : 2;
  });
  indices_ = {};
}

void Originals::restore_attributes(Element& root) const {
  for_each_with_attributes(root, [&](Element& element, const schema::Type& type) {
    if (element.line == 0) return;
    for (std::size_t at = element.attributes().size(); at-- > 0;) {
      const xml::Attribute attribute = element.attributes()[at];
      if (has_default_value(attribute, type)) element.remove_attribute(attribute.name);
    }
  });
  xml::for_each_element(root, [&](Element& element) {
    for (auto [kept, end] = attributes_.equal_range(place_of(element)); kept != end; ++kept) {
      const xml::Name& name = *kept->second.name;
      if (!xml::value_of(element, name))
        element.set_attribute(root.tree().intern(name.local, name.uri, name.prefix), kept->second.value);
    }
  });
}

std::vector<Element*> Originals::restore(Element& root) const {
  restore_attributes(root);
  Restoring restoring(*this, root);
  for (const Kept& kept : kept_) restoring.restore(kept);
  return std::move(restoring.spent);
}

}  // namespace daekit::versions
