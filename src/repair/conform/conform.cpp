#include "repair/conform/conform.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "diagnostics/codes/schema.hpp"
#include "repair/conform/repairs.hpp"
#include "repair/editing.hpp"
#include "schema/traversal.hpp"
#include "semantics/elements.hpp"
#include "support/text.hpp"
#include "xml/prefixes.hpp"

namespace daekit::repair {
namespace {

/// Whether Xerces may refuse an `xsi:type`. It passes one from a profile's own schema, and reads no more than
/// the prefix below an element that it does not know.
bool is_checked_type(const xml::Element& element, std::string_view type, bool is_outermost) {
  const std::size_t colon = type.find(':');
  const auto uri =
      xml::namespace_of_prefix(element, colon == std::string_view::npos ? "" : type.substr(0, colon));
  if (!uri || type.empty()) return true;
  return is_outermost && is_one_of(*uri, {collada_1_4_namespace, collada_1_5_namespace, mathml_namespace,
                                          xml_namespace_uri, "http://www.w3.org/2001/XMLSchema"});
}

/// Attributes that a validator checks even on an element that no schema declares.
const xml::Name* checked_attribute(const xml::Element& element, bool is_outermost) {
  for (const auto& [name, value] : element.attributes()) {
    if (name->uri == xsi_namespace &&
        (name->is("type") ? is_checked_type(element, trim(value), is_outermost)
                          : name->is("nil") && !is_one_of(trim(value), {"true", "false"})))
      return name;
    if (name->uri == xml_namespace_uri && name->local == "base" && !schema::is_uri(trim(value))) return name;
  }
  return nullptr;
}

schema::Finding uncheckable(const xml::Element& element, const xml::Name& attribute) {
  return {&codes::schema_violation, &element,
          fmt::format("{} of {} cannot be checked without its own schema",
                      quote(fmt::format("{}:{}", attribute.prefix, attribute.local)),
                      schema::tag(element.name()))};
}

/// Null inside open content, and where the element or one above it is not declared.
const schema::ElementRule* rule_by_path(const xml::Element& element, Schema schema) {
  if (!element.parent()) return schema::global_element(schema, element.name());
  const schema::ElementRule* above = rule_by_path(*element.parent(), schema);
  return above && above->type().content == schema::Content::elements
             ? schema::rule_for(element, above->type(), schema)
             : nullptr;
}

/// Makes each element valid from the root down, then mends what concerns the whole document.
class Conformer {
 public:
  Conformer(xml::Tree& tree, Schema schema, Reporter& reporter, const ConformOptions& options)
      : root_(*tree.root), schema_(schema), options_(options), changes_(tree, schema, reporter) {}

  void run() {
    rehome_strays(root_, changes_);
    schema::traverse(root_, schema::global_element(schema_, "COLLADA"), schema_,
                     [&](xml::Element& element, const schema::ElementRule* rule, bool) {
                       return rule && visit(element, *rule);
                     });
    make_ids_unique();
    while (!open_.empty()) {
      xml::Element* holder = open_.back();
      open_.pop_back();
      for (xml::Element& child : holder->children()) conform_open_content(child);
    }
    for (const auto& [element, type] : referrers_) resolve_idrefs(*element, *type);
    changes_.finish();
  }

 private:
  bool visit(xml::Element& element, const schema::ElementRule& rule) {
    if (options_.context) options_.context->check_stop();
    const schema::Type& type = rule.type();
    conform_text(element, type, changes_);
    conform_attributes(element, type, options_, changes_);
    if (type.content == schema::Content::value) {
      if (!conform_value(element, rule, changes_)) return false;
    } else if (type.content < schema::Content::open) {
      if (!conform_children(element, type, changes_)) return false;
    } else if (type.content == schema::Content::unchecked) {
      for (xml::Element& child : element.children()) conform_unchecked_content(child);
    } else if (element.first_child()) {
      open_.push_back(&element);
    }
    if (const std::string_view id = schema::id_of(element, type); !id.empty())
      identified_.push_back(&element);
    if (!schema::idrefs_of(element, type).empty()) referrers_.emplace_back(&element, &type);
    return type.content == schema::Content::elements;
  }

  [[nodiscard]] bool is_attached(const xml::Element& element) const {
    const xml::Element* top = &element;
    while (top->parent()) top = top->parent();
    return top == &root_;
  }

  /// The first element that was written with an id keeps it.
  void make_ids_unique() {
    std::stable_partition(identified_.begin(), identified_.end(),
                          [&](const xml::Element* element) { return !changes_.is_made_up(*element); });
    std::vector<xml::Element*> repeats;
    ids_.reserve(identified_.size());
    for (xml::Element* element : identified_) {
      if (is_mere_container(*element) && !is_attached(*element)) continue;
      if (!ids_.emplace(trim(element->attribute("id")), element).second) repeats.push_back(element);
    }
    if (repeats.empty()) return;
    NamePool pool(root_, "id");
    for (xml::Element* element : repeats) {
      const std::string_view id = trim(element->attribute("id"));
      const std::string_view fresh = pool.fresh(id);
      changes_.warn(schema::repeated_id(*element, *ids_.at(id)), "renamed it to " + quote(fresh));
      element->set_attribute("id", fresh);
      ids_.emplace(element->attribute("id"), element);
    }
  }

  /// Open content belongs to other programs, so it is not edited: where a validator would take it for faulty
  /// COLLADA, it is moved to a namespace in which it keeps its names and values.
  void conform_open_content(xml::Element& top) {
    xml::walk(top, [&](xml::Element& element) {
      const schema::ElementRule* rule = schema::rule_in_open_content(element, schema_);
      std::optional<schema::Finding> fault;
      if (rule) {
        fault = first_fault(element, *rule);
      } else if (const xml::Name* name = checked_attribute(element, &element == &top)) {
        fault = uncheckable(element, *name);
      }
      if (fault) {
        changes_.warn(*fault, fmt::format("moved {} to the namespace {}",
                                          rule ? schema::tag(element.name()) : "it", aside_namespace));
        move_to_aside_namespace(element);
      }
      return !rule && !fault;
    });
  }

  /// Xerces skips such content, but still reads its `xsi:` attributes.
  void conform_unchecked_content(xml::Element& top) {
    xml::walk(top, [&](xml::Element& element) {
      const xml::Name* name = checked_attribute(element, false);
      if (!name || name->uri != xsi_namespace) return true;
      changes_.warn(uncheckable(element, *name),
                    fmt::format("moved it to the namespace {}", aside_namespace));
      move_to_aside_namespace(element);
      return false;
    });
  }

  /// Of a COLLADA element in open content. If it has none, its ids and its own open content are noted.
  std::optional<schema::Finding> first_fault(xml::Element& top, const schema::ElementRule& top_rule) {
    std::optional<schema::Finding> fault;
    std::unordered_map<std::string_view, const xml::Element*> ids;
    std::vector<xml::Element*> open;
    schema::traverse(top, &top_rule, schema_,
                     [&](xml::Element& element, const schema::ElementRule* rule, bool) {
                       if (fault || !rule) return false;
                       if (auto found = schema::inspect(element, *rule, schema_); !found.empty())
                         fault = std::move(found.front());
                       if (const std::string_view id = schema::id_of(element, rule->type()); !id.empty()) {
                         const auto [first, fresh] = ids.emplace(id, &element);
                         if (!fresh || ids_.contains(id))
                           fault = schema::repeated_id(element, fresh ? *ids_.at(id) : *first->second);
                       }
                       for (const std::string_view id : schema::idrefs_of(element, rule->type())) {
                         if (!ids_.contains(id) && !ids.contains(id))
                           fault = schema::dangling_id(element, id);
                       }
                       if (rule->type().content == schema::Content::open ||
                           rule->type().content == schema::Content::anything)
                         open.push_back(&element);
                       return rule->type().content == schema::Content::elements;
                     });
    if (fault) return fault;
    ids_.merge(ids);
    open_.insert(open_.end(), open.begin(), open.end());
    return std::nullopt;
  }

  void resolve_idrefs(xml::Element& element, const schema::Type& type) {
    const auto ids = schema::idrefs_of(element, type);
    const auto dangling =
        std::find_if(ids.begin(), ids.end(), [&](std::string_view id) { return !ids_.contains(id); });
    if (dangling == ids.end() || !is_attached(element)) return;
    const schema::Finding finding = schema::dangling_id(element, *dangling);
    if (element.is("IDREF_array")) {
      changes_.warn(finding, "made it a <Name_array>");
      element.rename("Name_array");
      return;
    }
    xml::Element* part = &element;
    while (!is_dispensable(*part, schema_)) part = part->parent();
    changes_.warn(finding, fmt::format("moved {} to an <extra>", schema::tag(part->name())));
    changes_.set_aside(*part);
  }

  xml::Element& root_;
  Schema schema_;
  ConformOptions options_;
  Changes changes_;
  std::vector<xml::Element*> identified_;
  std::vector<xml::Element*> open_;
  std::vector<std::pair<xml::Element*, const schema::Type*>> referrers_;
  std::unordered_map<std::string_view, const xml::Element*> ids_;
};

}  // namespace
}  // namespace daekit::repair

namespace daekit {

void conform(xml::Tree& tree, Schema schema, Reporter& reporter, const ConformOptions& options) {
  repair::Conformer(tree, schema, reporter, options).run();
}

bool conform_array_hints(const Parsed& parsed, Reporter& reporter) {
  if (parsed.schema != Schema::collada_1_5) return false;
  std::vector<std::pair<xml::Element*, const schema::Type*>> faulted;
  for (auto fault = parsed.faults.begin(); fault != parsed.faults.end();) {
    auto* element = const_cast<xml::Element*>(fault->element);  // The tree is ours to change.
    const schema::ElementRule* rule =
        is_array(*element) ? repair::rule_by_path(*element, *parsed.schema) : nullptr;
    if (!rule) return false;
    const auto is_bad_hint = [&](const xml::Attribute& given) {
      const schema::AttributeRule* own = rule->type().attribute(*given.name);
      return own && !own->required && schema::is_numeric(own->value()) &&
             !schema::fits(given.value, own->value());
    };
    const auto next = std::find_if(fault, parsed.faults.end(),
                                   [&](const SchemaFault& later) { return later.element != element; });
    if (next - fault != std::ranges::count_if(element->attributes(), is_bad_hint)) return false;
    faulted.emplace_back(element, &rule->type());
    fault = next;
  }
  repair::Changes changes(*parsed.tree, *parsed.schema, reporter);
  for (const auto& [element, type] : faulted) repair::conform_attributes(*element, *type, {}, changes);
  changes.finish();
  return true;
}

}  // namespace daekit
