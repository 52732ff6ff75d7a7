#include "xml/tree.hpp"

#include <algorithm>

#include "diagnostics/reporter.hpp"
#include "support/text.hpp"

namespace daekit::xml {

void Element::rename(std::string_view name) { name_ = tree().intern(name, name_->uri, name_->prefix); }

void Element::set_namespace(std::string_view uri, std::string_view prefix) {
  name_ = tree().intern(name_->local, uri, prefix);
}

Element& Element::add_child(std::string_view name, Element* before) {
  Element& added = tree().create(tree().intern(name, name_->uri, name_->prefix));
  added.line = line;
  added.column = column;
  insert(added, before);
  return added;
}

void Element::insert(Element& child, Element* before) {
  if (&child == before) return;
  child.detach();
  child.parent_ = this;
  child.next_ = before;
  child.previous_ = before ? before->previous_ : last_child_;
  (child.previous_ ? child.previous_->next_ : first_child_) = &child;
  (before ? before->previous_ : last_child_) = &child;
}

void Element::detach() {
  if (!parent_) return;
  (previous_ ? previous_->next_ : parent_->first_child_) = next_;
  (next_ ? next_->previous_ : parent_->last_child_) = previous_;
  parent_ = next_ = previous_ = nullptr;
}

void Element::set_attribute(std::string_view name, std::string_view value) {
  set_attribute(tree().intern(name), value);
}

void Element::set_attribute(const Name* name, std::string_view value) {
  value = tree().store(value);
  for (Attribute& present : std::span(attributes_, attribute_count_)) {
    if (present.name != name) continue;
    present.value = value;
    return;
  }
  auto* grown = std::pmr::polymorphic_allocator<Attribute>(&tree().arena_).allocate(attribute_count_ + 1);
  *std::uninitialized_copy_n(attributes_, attribute_count_, grown) = {name, value};
  attributes_ = grown;
  ++attribute_count_;
}

void Element::set_attributes(std::span<const Attribute> attributes) {
  attribute_count_ = static_cast<std::uint32_t>(attributes.size());
  if (attributes.empty()) return;
  attributes_ = std::pmr::polymorphic_allocator<Attribute>(&tree().arena_).allocate(attributes.size());
  std::transform(attributes.begin(), attributes.end(), attributes_, [&](const Attribute& given) {
    return Attribute{given.name, tree().store(given.value)};
  });
}

void Element::remove_attribute(std::string_view name) { remove_attribute(tree().intern(name)); }

void Element::remove_attribute(const Name* name) {
  const Attribute* end = std::remove_if(attributes_, attributes_ + attribute_count_,
                                        [&](const Attribute& present) { return present.name == name; });
  attribute_count_ = static_cast<std::uint32_t>(end - attributes_);
}

void Element::set_text(std::string_view text) {
  text_ = tree().store(text);
  if (numbers_) *numbers_ = {};
  numbers_ = nullptr;
}

void Element::set_tail(std::string_view text) { tail_ = tree().store(text); }

void Element::append_text(std::string_view text) {
  if (Element* last = last_child()) {
    last->set_tail(std::string(last->tail()).append(text));
  } else {
    set_text(std::string(text_).append(text));
  }
}

void Element::set_numbers(Numbers numbers) {
  if (!numbers_) numbers_ = &tree().numbers_.emplace_back();
  *numbers_ = std::move(numbers);
  text_ = {};
}

Annotations& Element::annotate() {
  if (!annotations_) annotations_ = &tree().annotations_.emplace_back();
  return *annotations_;
}

Element& Tree::create(const Name* name) {
  return *std::pmr::polymorphic_allocator<>(&arena_).new_object<Element>(name);
}

Element& Tree::copy(const Element& original) {
  const auto own = [&](const Name& name) { return intern(name.local, name.uri, name.prefix); };
  std::vector<std::pair<const Element*, Element*>> open;
  std::vector<Attribute> attributes;
  walk(original, [&](const Element& from) {
    Element& to = create(own(from.full_name()));
    to.line = from.line;
    to.column = from.column;
    attributes.clear();
    for (const Attribute& given : from.attributes()) attributes.push_back({own(*given.name), given.value});
    to.set_attributes(attributes);
    to.set_text(from.text());
    if (&from != &original) to.set_tail(from.tail());
    if (from.numbers()) to.set_numbers(*from.numbers());
    if (from.annotations()) {
      to.annotate() = *from.annotations();
      for (Declaration& kept : to.annotate().declarations) kept = {store(kept.prefix), store(kept.uri)};
    }
    while (!open.empty() && open.back().first != from.parent()) open.pop_back();
    if (!open.empty()) open.back().second->insert(to);
    open.emplace_back(&from, &to);
    return true;
  });
  return *open.front().second;
}

const Name* Tree::intern(std::string_view local, std::string_view uri, std::string_view prefix) {
  const auto fits = [&](const Name& name) { return name.uri == uri && name.prefix == prefix; };
  const Name*& recent = recent_names_[(quick_hash(local) + uri.size()) % recent_names_.size()];
  if (recent && recent->is(local) && fits(*recent)) return recent;
  for (auto at = names_.find(local); at != names_.end() && at->first == local; ++at) {
    if (fits(at->second)) return recent = &at->second;
  }
  const auto keep = [&](std::string_view part) {
    char* kept = static_cast<char*>(arena_.allocate(part.size() + 1, 1));
    kept[part.copy(kept, part.size())] = '\0';
    return std::string_view(kept, part.size());
  };
  const Name name{keep(local), keep(uri), keep(prefix), this, names_.size()};
  return recent = &names_.emplace(name.local, name)->second;
}

bool Tree::has_name(std::string_view local, std::string_view uri) const {
  const auto [first, last] = names_.equal_range(local);
  return std::any_of(first, last, [&](const auto& entry) { return entry.second.uri == uri; });
}

std::string_view Tree::store(std::string_view text) {
  if (text.empty()) return "";
  char* kept = static_cast<char*>(arena_.allocate(text.size(), 1));
  text.copy(kept, text.size());
  return {kept, text.size()};
}

namespace {

bool can_name_step(std::string_view id) {
  return !id.empty() && id.size() <= 80 && id.find('\'') == std::string_view::npos;
}

/// Among the siblings of its name, from 1; 0 if it has none.
std::size_t position_of(const Element& element) {
  std::size_t position = 1;
  for (const Element* at = element.previous(); at; at = at->previous()) {
    if (&at->full_name() == &element.full_name()) ++position;
  }
  const Element* later = element.next();
  while (position == 1 && later && &later->full_name() != &element.full_name()) later = later->next();
  return position > 1 || later ? position : 0;
}

}  // namespace

std::string path_step(std::string_view name, std::string_view id, std::size_t position) {
  std::string step = '/' + std::string(name);
  if (can_name_step(id)) return step.append("[@id='").append(id).append("']");
  return position == 0 ? step : step + '[' + std::to_string(position) + ']';
}

Location locate_one_of_many(const Element& element, std::size_t earlier) {
  return earlier < Reporter::listed_per_code ? locate(element)
                                             : Location{element.tree().file, element.line, element.column};
}

Location locate(const Element& element) {
  std::vector<const Element*> ancestors;
  for (const Element* at = &element; at; at = at->parent()) ancestors.push_back(at);
  std::reverse(ancestors.begin(), ancestors.end());
  std::string path;
  for (const Element* step : ancestors) {
    const std::string_view id = step->attribute("id");
    path += path_step(step->name(), id, can_name_step(id) ? 0 : position_of(*step));
  }
  return {element.tree().file, element.line, element.column, std::move(path)};
}

}  // namespace daekit::xml
