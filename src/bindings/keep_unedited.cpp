// A three-way merge of an element's source, its baseline, and what its object writes now.
#include "bindings/keep_unedited.hpp"

#include <unordered_set>

#include "bindings/provenance.hpp"
#include "support/lasting.hpp"
#include "support/text.hpp"
#include "xml/compare.hpp"
#include "xml/numbers.hpp"
#include "xml/prefixes.hpp"
#include "xml/version.hpp"

namespace daekit {
namespace {

using xml::Element;

/// An element as it was read. All are null for one that was made in code.
struct AsRead {
  const ExtraReading* reading = nullptr;
  const Element* source = nullptr;
  const Element* baseline = nullptr;
};

AsRead as_read(const ExtraReading* reading, const Element* source) {
  if (!reading) return {};
  const auto found = reading->baseline_of.find(source);
  return found == reading->baseline_of.end() ? AsRead() : AsRead{reading, source, found->second};
}

const detail::Provenance* provenance_of(const Element& written) {
  return written.bound ? detail::Hidden::provenance(*written.bound) : nullptr;
}

AsRead as_read(const Element& written) {
  const detail::Provenance* known = provenance_of(written);
  return known ? as_read(known->reading.get(), known->source) : AsRead();
}

const xml::Annotations& annotations_of(const Element& element) {
  return element.annotations() ? *element.annotations() : lasting([] { return xml::Annotations(); });
}

void restore_comments(Element& now, const AsRead& was, std::string xml::Annotations::*comments) {
  const std::string& original = annotations_of(*was.source).*comments;
  if (!original.empty() && annotations_of(now).*comments == annotations_of(*was.baseline).*comments)
    now.annotate().*comments = original;
}

std::string_view text_before(const Element& child) {
  return child.previous() ? child.previous()->tail() : child.parent()->text();
}

bool has_text_among_children(const Element& element) {
  bool has_text = !element.text().empty() || element.numbers();
  for (const Element& child : element.children()) has_text |= !child.tail().empty();
  return has_text;
}

void empty_out(Element& element) {
  element.set_text("");
  for (Element& child : element.children()) child.detach();
}

void remove_nil(Element& element) {
  if (const xml::Attribute* nil = xml::find_attribute(element, "nil", xsi_namespace))
    element.remove_attribute(nil->name);
}

bool has_qname(std::string_view value) { return value.find(qname_start) != std::string_view::npos; }

bool has_qnames(const Element& element) {
  return has_qname(element.text()) ||
         std::any_of(element.attributes().begin(), element.attributes().end(),
                     [](const xml::Attribute& attribute) { return has_qname(attribute.value); });
}

/// A child as it is written now, and the child of its parent's source whose place it has, if any.
struct Child {
  Element* now;
  const Element* place;
};

/// Gives places to children of one name that do not know theirs: plain values, wildcards and new objects.
/// Those that are unchanged at the end keep their places, and the others take them in order.
void share_places(std::span<Child* const> children, std::span<const Element* const> baselines,
                  const ExtraReading& reading) {
  const auto pair = [&](Child& child, const Element* baseline) {
    child.place = reading.source_of.at(baseline);
  };
  while (!children.empty() && !baselines.empty() && children.size() != baselines.size() &&
         xml::same_content(*children.back()->now, *baselines.back())) {
    pair(*children.back(), baselines.back());
    children = children.first(children.size() - 1);
    baselines = baselines.first(baselines.size() - 1);
  }
  for (std::size_t at = 0; at < std::min(children.size(), baselines.size()); ++at)
    pair(*children[at], baselines[at]);
}

std::vector<Child> children_with_places(Element& now, const AsRead& was) {
  std::vector<Child> children;
  std::unordered_set<const Element*> taken;
  for (Element& child : now.children()) {
    const Element* own = as_read(child).source;
    children.push_back(
        {&child, own && own->parent() == was.source && taken.insert(own).second ? own : nullptr});
  }
  std::map<std::string_view, std::pair<std::vector<Child*>, std::vector<const Element*>>> by_name;
  for (Child& child : children) {
    if (!child.place) by_name[child.now->name()].first.push_back(&child);
  }
  for (const Element& child : was.baseline->children()) {
    const auto source = was.reading->source_of.find(&child);
    if (source != was.reading->source_of.end() && !taken.contains(source->second))
      by_name[child.name()].second.push_back(&child);
  }
  for (const auto& [name, rest] : by_name) share_places(rest.first, rest.second, *was.reading);
  return children;
}

/// Whether the same children are in the same places, with the same text around them.
bool is_same_layout(const Element& now, std::span<const Child> children, const AsRead& was) {
  const Element* baseline = was.baseline->first_child();
  for (const Child& child : children) {
    if (!baseline || as_read(was.reading, child.place).baseline != baseline ||
        child.now->tail() != baseline->tail())
      return false;
    baseline = baseline->next();
  }
  return !baseline && xml::content_of(now) == xml::content_of(*was.baseline);
}

bool same_at_every_depth(const Element& a, const Element& b) {
  if (xml::content_of(a) != xml::content_of(b)) return false;
  const Element* other = b.first_child();
  for (const Element& child : a.children()) {
    if (!other || !xml::same_attributes(child, *other) || !same_at_every_depth(child, *other)) return false;
    other = other->next();
  }
  return !other;
}

class Merge {
 public:
  /// Elements of the schema's namespace `uri` are written in `written_uri`.
  Merge(std::string_view uri, std::string_view written_uri) : uri_(uri), written_uri_(written_uri) {}

  /// `guess` serves an element that has no object, and so no provenance.
  void restore(Element& now, const AsRead& guess) {
    const AsRead was = now.bound ? as_read(now) : guess;
    const detail::Provenance* known = provenance_of(now);
    const std::optional<bool> asked_nil = known ? known->nil : std::nullopt;
    if (asked_nil == true) empty_out(now);
    if (!was.source) {
      rename_as_new(now);
      for (Element& child : now.children()) restore(child, {});
    } else {
      const bool was_nil = says_nil(*was.source) && !was.source->first_child();
      const bool stays_nil = was_nil && asked_nil.value_or(same_at_every_depth(now, *was.baseline));
      const bool is_renamed = !now.is(was.baseline->name());
      restore_name(now, was);
      restore_attributes(now, was);
      if (was_nil && !stays_nil) remove_nil(now);
      if (stays_nil) empty_out(now);
      // An empty source stands for nil or for the element's default, which another name may not have.
      restore_content(now, was,
                      (was_nil && !stays_nil) || (is_renamed && !was_nil && was.source->text().empty()));
    }
    if (asked_nil == true && !says_nil(now)) {
      empty_out(now);
      remove_nil(now);
      now.set_attribute(now.tree().intern("nil", xsi_namespace, "xsi"), "true");
    }
  }

 private:
  void rename_as_new(Element& now) const {
    const std::string_view uri = now.full_name().uri == uri_ ? written_uri_ : now.full_name().uri;
    const xml::Name& parent = now.parent()->full_name();
    const xml::Attribute* type = xml::find_attribute(now, "type", xsi_namespace);
    const bool needs_default =
        type && !has_qname(type->value) && type->value.find(':') == std::string_view::npos;
    const std::string_view prefix =
        parent.uri == uri && !needs_default ? parent.prefix : now.full_name().prefix;
    if (uri != now.full_name().uri || prefix != now.full_name().prefix) now.set_namespace(uri, prefix);
  }

  [[nodiscard]] std::string_view moved(std::string_view source_uri, const AsRead& was) const {
    return source_uri == was.reading->own_uri ? written_uri_ : source_uri;
  }

  void restore_name(Element& now, const AsRead& was) const {
    const xml::Name& name = was.source->full_name();
    if (now.full_name().uri == was.baseline->full_name().uri) {
      now.set_namespace(moved(name.uri, was), moved(name.uri, was) == name.uri ? name.prefix : "");
    } else {
      rename_as_new(now);
    }
    now.line = was.source->line;
    now.column = was.source->column;

    const std::vector<xml::Declaration> edited = annotations_of(now).declarations;
    if (!edited.empty()) now.annotate().declarations.clear();
    const auto keep = [&](const xml::Declaration& kept) {
      xml::declare(now, {kept.prefix, kept.prefix.empty() ? moved(kept.uri, was) : kept.uri});
    };
    for (const xml::Declaration& written : annotations_of(*was.source).declarations) keep(written);
    for (const xml::Declaration& used : xml::declarations_in_values(*was.source)) keep(used);
    if (has_qnames(*was.baseline)) keep({"", xml::namespace_of_prefix(*was.source, "").value_or("")});
    for (const xml::Declaration& used : edited) xml::declare(now, used);
  }

  static void restore_attributes(Element& now, const AsRead& was) {
    const auto is_edited = [&](const xml::Name& name) {
      return xml::value_of(now, name) != xml::value_of(*was.baseline, name);
    };
    std::vector<xml::Attribute> merged;
    for (const auto& [name, value] : was.source->attributes()) {
      if (const auto kept = is_edited(*name) ? xml::value_of(now, *name) : value)
        merged.push_back({now.tree().intern(name->local, name->uri, name->prefix), *kept});
    }
    for (const xml::Attribute& attribute : now.attributes()) {
      if (!xml::value_of(*was.source, *attribute.name) && is_edited(*attribute.name))
        merged.push_back(attribute);
    }
    now.set_attributes(merged);
  }

  /// Adds a copy of a child of the source that no member stands for.
  Element& add_hidden(Element& now, const Element& hidden, const AsRead& was) const {
    Element& copy = now.tree().copy(hidden);
    now.insert(copy);
    xml::walk(hidden, [&](const Element& inner) {
      for (const xml::Declaration& used : xml::declarations_in_values(inner)) {
        if (xml::namespace_of_prefix(hidden, used.prefix) == used.uri) xml::declare(copy, used);
      }
      return true;
    });
    xml::walk(copy, [&](Element& inner) {
      const std::string_view uri = moved(inner.full_name().uri, was);
      if (uri != inner.full_name().uri) inner.set_namespace(uri, "");
      return true;
    });
    return copy;
  }

  void restore_content(Element& now, const AsRead& was, bool keeps_own_text) {
    std::vector<Child> children = children_with_places(now, was);
    const bool is_same = is_same_layout(now, children, was);
    const bool has_text = has_text_among_children(now) || has_text_among_children(*was.baseline);
    for (const auto& [child, place] : children) {
      const AsRead placed = as_read(was.reading, place);
      if (place) restore_comments(*child, placed, &xml::Annotations::comments_before);
      restore(*child, placed);
    }
    restore_comments(now, was, &xml::Annotations::comments_at_end);
    for (const Element& child : was.source->children()) {
      if (!was.reading->baseline_of.contains(&child))
        children.push_back({&add_hidden(now, child, was), &child});
    }
    if (is_same) {
      arrange_as_source(now, children, *was.source, keeps_own_text);
    } else if (!has_text) {
      indent_as_source(now, children, *was.source);
    }
  }

  /// A class that records no order has its children in that of the schema, so they are put back.
  static void arrange_as_source(Element& now, std::span<const Child> children, const Element& source,
                                bool keeps_own_text) {
    std::unordered_map<const Element*, Element*> by_place;
    for (const auto& [child, place] : children) by_place.emplace(place, child);
    if (!keeps_own_text) now.set_text(source.text());
    for (const Element& place : source.children()) {
      Element& child = *by_place.at(&place);
      now.insert(child);
      child.set_tail(place.tail());
    }
  }

  static void indent_as_source(Element& now, std::span<const Child> children, const Element& source) {
    if (children.empty() || !source.first_child()) return;
    const std::string_view indent = trim(source.text()).empty() ? source.text() : "";
    for (const auto& [child, place] : children) {
      const std::string_view before = place ? text_before(*place) : indent;
      child->previous() ? child->previous()->set_tail(before) : now.set_text(before);
    }
    now.last_child()->set_tail(source.last_child()->tail());
  }

  std::string_view uri_;
  std::string_view written_uri_;
};

/// Leaves each element with just the declarations that its values use, so that it can be renamed and moved.
void localise_declarations(Element& root) {
  std::vector<std::pair<Element*, std::vector<xml::Declaration>>> needed;
  xml::walk(root, [&](Element& element) {
    std::vector<xml::Declaration> used = xml::declarations_in_values(element);
    std::erase_if(used, [](const xml::Declaration& declaration) { return declaration.prefix.empty(); });
    if (!used.empty() || element.annotations()) needed.emplace_back(&element, std::move(used));
    return true;
  });
  for (auto& [element, used] : needed) element->annotate().declarations = std::move(used);
}

/// `stands_for_none` is a namespace that is read as none, so that a QName in none needs no declaration there.
std::string with_prefixes(Element& element, std::string_view value, std::string_view stands_for_none) {
  std::string spelt;
  for (;;) {
    const std::size_t start = value.find(qname_start);
    const std::size_t middle = value.find(qname_middle, start);
    if (middle == std::string_view::npos) return spelt.append(value);
    const std::string_view uri = value.substr(start + 1, middle - start - 1);
    spelt += value.substr(0, start);
    value.remove_prefix(middle + 1);
    if (!uri.empty()) {
      spelt.append(xml::prefix_in_scope(element, uri)).append(":");
    } else if (const std::string_view own = element.full_name().uri; !own.empty() && own != stands_for_none) {
      element.set_namespace(own, xml::prefix_in_scope(element, own));
      xml::declare(element, {"", ""});
    }
  }
}

void spell_qnames(Element& element, std::string_view stands_for_none) {
  if (has_qname(element.text())) element.set_text(with_prefixes(element, element.text(), stands_for_none));
  for (const auto& [name, value] : element.attributes()) {
    if (has_qname(value)) element.set_attribute(name, with_prefixes(element, value, stands_for_none));
  }
}

}  // namespace

void keep_unedited(Element& written, const Element* replaced) {
  const std::string_view uri = written.full_name().uri;
  const bool was_read = as_read(written).source != nullptr;
  localise_declarations(written);
  if (replaced && !was_read && replaced->full_name().uri == uri)
    written.set_namespace(uri, replaced->full_name().prefix);
  Merge(uri, replaced && was_read ? replaced->full_name().uri : uri).restore(written, {});
  xml::walk(written, [&](Element& element) {
    // COLLADA's schema looks up the xsi:type of the extra itself.
    spell_qnames(element, uri.empty() && &element != &written ? written.full_name().uri : "");
    return true;
  });
  if (!replaced) return;
  written.set_tail(replaced->tail());
  if (replaced->annotations()) written.annotate().comments_before = replaced->annotations()->comments_before;
}

}  // namespace daekit
