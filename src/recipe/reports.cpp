// Entities and lists of recipes as text.
#include <fmt/format.h>

#include <daekit/linkage/basics.hpp>

#include "diagnostics/json_writer.hpp"
#include "recipe/adapters.hpp"
#include "support/string_stream.hpp"
#include "xml/build.hpp"
#include "xml/serialise.hpp"

namespace daekit {
namespace {

using Layout = JsonWriter::Layout;

void add_atlas(xml::Element& parent, const AtlasValue& value, const xml::Value& name = {}) {
  constexpr std::array<std::string_view, 5> tags{"int", "float", "string", "list", "map"};
  const std::string_view tag = tags[value.content.index()];
  std::visit(
      [&]<class T>(const T& content) {
        if constexpr (std::is_same_v<T, AtlasValue::Map>) {
          xml::Element& map = xml::add(parent, tag, {{"name", name}});
          for (const auto& [key, member] : content) add_atlas(map, member, key);
        } else if constexpr (std::is_same_v<T, AtlasValue::List>) {
          xml::Element& list = xml::add(parent, tag, {{"name", name}});
          for (const AtlasValue& item : content) add_atlas(list, item);
        } else {
          xml::add(parent, tag, {{"name", name}}, content);
        }
      },
      value.content);
}

void write_value(JsonWriter& json, const AtlasValue& value);

void write_members(JsonWriter& json, const AtlasValue::Map& members) {
  json.object(members.empty() ? Layout::one_line : Layout::lines);
  for (const auto& [key, member] : members) write_value(json.key(key), member);
  json.end();
}

void write_value(JsonWriter& json, const AtlasValue& value) {
  std::visit(
      [&]<class T>(const T& content) {
        if constexpr (std::is_same_v<T, AtlasValue::Map>) {
          write_members(json, content);
        } else if constexpr (std::is_same_v<T, AtlasValue::List>) {
          json.array();
          for (const AtlasValue& item : content) write_value(json, item);
          json.end();
        } else {
          json.value(content);
        }
      },
      value.content);
}

void write_adapter(JsonWriter& json, const Adapter& adapter) {
  json.object().field("name", adapter.name).field("type", adapter.type).field("title", adapter.title);
  json.field("tooltip", adapter.tooltip)
      .field("default", adapter.default_value)
      .field("allowrandom", adapter.allows_random);
  json.field("min", adapter.min.value_or(unset)).field("max", adapter.max.value_or(unset));
  json.field("step", adapter.step.value_or(unset)).key("items").array();
  for (const Adapter::Item& item : adapter.items)
    json.object().field("value", item.value).field("label", item.label).end();
  json.end().end();
}

std::string describe(const Adapter& adapter) {
  std::string text = adapter.type;
  if (const std::string range = recipe::describe_range(adapter); !range.empty()) text += ' ' + range;
  for (const Adapter::Item& item : adapter.items)
    text.append(&item == adapter.items.data() ? ", such as " : ", ").append(quote(item.value));
  for (const std::string& words : {adapter.title, adapter.tooltip}) {
    if (!words.empty()) text.append("; ").append(words);
  }
  return text;
}

}  // namespace

std::string render_atlas_xml(const Entity& entity) {
  xml::Tree tree;
  xml::Element& root = xml::add_root(tree, "entity", {{"type", entity.type}});
  add_atlas(root.add_child("atlas"), {entity.attributes});
  return xml::serialise(root);
}

std::string render_entity_json(const Result<Entity>& entity) {
  StringStream out;
  JsonWriter json(out);
  json.object(Layout::lines).field("format_version", 1).key("entity");
  if (entity) {
    write_members(json.object(Layout::lines).field("type", entity->type).key("attributes"),
                  entity->attributes);
    json.end();
  } else {
    json.null();
  }
  json.field("diagnostics", std::span(entity.diagnostics())).end();
  out << '\n';
  return std::move(out).str();
}

std::string render_recipes(std::span<const RecipeSummary> recipes) {
  StringStream out;
  for (const RecipeSummary& recipe : recipes) {
    out << printable(fmt::format("{} ({}){}{}", recipe.name, recipe.type,
                                 recipe.description.empty() ? "" : ": ", recipe.description))
        << '\n';
    for (const Adapter& adapter : recipe.adapters)
      out << printable(
                 fmt::format("  {:<22} {}", adapter.name + '=' + adapter.default_value, describe(adapter)))
          << '\n';
  }
  return std::move(out).str();
}

std::string render_recipes_json(const Result<std::vector<RecipeSummary>>& recipes) {
  StringStream out;
  JsonWriter json(out);
  json.object(Layout::lines).field("format_version", 1).key("recipes").array(Layout::lines);
  for (const RecipeSummary& recipe : recipes ? std::span(*recipes) : std::span<const RecipeSummary>()) {
    json.object(Layout::lines)
        .field("name", recipe.name)
        .field("type", recipe.type)
        .field("author", recipe.author);
    json.field("description", recipe.description).key("adapters").array(Layout::lines);
    for (const Adapter& adapter : recipe.adapters) write_adapter(json, adapter);
    json.end().end();
  }
  json.end().field("diagnostics", std::span(recipes.diagnostics())).end();
  out << '\n';
  return std::move(out).str();
}

}  // namespace daekit
