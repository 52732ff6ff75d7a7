#include "recipe/recipe_file.hpp"

#include <fmt/format.h>

#include <set>

#include "diagnostics/codes/scripts.hpp"
#include "diagnostics/findings.hpp"
#include "recipe/adapters.hpp"
#include "recipe/behaviours.hpp"
#include "recipe/filling.hpp"
#include "script/script_file.hpp"
#include "support/lasting.hpp"

namespace daekit::recipe {
namespace {

/// Runs of white space become one space.
std::string as_one_line(const typed::recipe_type::author_optional& text) {
  return text ? fmt::format("{}", fmt::join(split_words(*text), " ")) : "";
}

std::string explain(const SchemaFault& fault) {
  const xml::Element& element = *fault.element;
  std::string words = plain_words(fault);
  if (fault.message.find("member types") != std::string::npos) {
    words = fmt::format("{} is neither a {}number nor a placeholder", quote(trim(element.text())),
                        element.is("int") ? "whole " : "");
  } else if (fault.message.find("enumeration") != std::string::npos) {
    const bool is_type =
        fault.message.find(fmt::format("'{}'", element.attribute("type"))) != std::string::npos;
    words += is_type ? ": string, number, size, position, position3d or position2d" : ": yes or no";
  }
  return fmt::format("in <{}>: {}", element.name(), words);
}

void check_bindings(const RecipeFile& file, const Recipe& recipe, Reporter& reporter) {
  std::set<std::string_view> adapters;
  for (const Adapter& adapter : recipe.summary.adapters) adapters.insert(adapter.name);
  std::set<std::string_view> bound;
  for (const typed::binding_type& bind : bindings_of(*recipe.typed)) {
    const auto refuse = [&](std::string_view fault) {
      reporter.add(codes::invalid_recipe, TypedPlace{file, bind},
                   fmt::format("the binding {} {}", quote(bind.name()), fault));
    };
    if (!bound.insert(bind.name()).second) refuse("is given twice");
    if (!bind.func() && bind.adapter().size() != 1) refuse("has no func, so it needs exactly one <adapter>");
    if (bind.func() && recipe.script.text.empty()) refuse("has a func, but the recipe has no script");
    for (const typed::argument_type& argument : bind.adapter()) {
      if (!adapters.contains(argument.name()))
        reporter.add(codes::unknown_adapter, TypedPlace{file, argument},
                     "there is no adapter " + quote(argument.name()));
    }
  }
  const AtlasValue anything{AtlasValue::Map()};
  script::Budget budget;
  static_cast<void>(fill_template(
      file, recipe.typed->entity(),
      [&](std::string_view name) { return bound.contains(name) ? &anything : nullptr; }, budget, reporter));
}

}  // namespace

ParsedFile parse_recipes(std::unique_ptr<SourceText> source, const Context& context, Diagnostics& found) {
  return script::parse_language(std::move(source), root_name, codes::not_a_recipe, context, found);
}

RecipeFile::RecipeFile(const ParsedFile& file, const Context& context, bool schema_only)
    : file_(file), elements_(file.root()) {
  for (const xml::Element& element : file.root().children("entityrecipe"))
    recipes_.push_back({&element, nullptr, {std::string(element.attribute("name"))}});
  validate();
  std::set<std::string_view> names;
  for (Recipe& recipe : recipes_) {
    context.check_stop();
    if (const xml::Element* entity = recipe.element->child("entity"))
      recipe.summary.type = entity->attribute("type");
    if (schema_only || !recipe.faults.empty()) continue;
    bind(recipe);
    if (!names.insert(recipe.summary.name).second)
      recipe.faults.push_back(make_diagnostic(
          Severity::error, codes::invalid_recipe, locate({recipe.element->line, recipe.element->column}),
          "an earlier recipe has the name " + quote(recipe.summary.name)));
  }
}

void RecipeFile::validate() {
  const Grammar::Loan loan(lasting([] { return Grammar(xml::recipe_bytes()); }));
  const xml::Element* root = &file_.root();
  std::map<const xml::Element*, Recipe*> owners;
  for (Recipe& recipe : recipes_) owners[recipe.element] = &recipe;
  for (const SchemaFault& fault : revalidate({&root, 1}, script::no_namespace, loan.pool())) {
    const xml::Element* top = fault.element;
    while (top && !owners.contains(top)) top = top->parent();
    (top ? owners[top]->faults : faults_)
        .push_back(make_diagnostic(Severity::error, codes::invalid_recipe,
                                   locate({fault.element->line, fault.element->column}), explain(fault)));
    fits_schema_ = false;
  }
}

void RecipeFile::bind(Recipe& recipe) const {
  Reporter reporter;
  recipe.typed = script::bind<typed::recipe_type>(*recipe.element, script::no_namespace,
                                                  codes::invalid_recipe, reporter);
  if (recipe.typed) {
    const typed::recipe_type& given = *recipe.typed;
    recipe.summary.author = as_one_line(given.author());
    recipe.summary.description = as_one_line(given.description());
    recipe.summary.adapters = read_adapters(*this, given, reporter);
    if (given.script()) {
      recipe.script = script::chunk_of(*recipe.element->child("script"), &file_);
      if (const auto fault = script::check_syntax(recipe.script))
        reporter.append({describe(*fault, codes::script_syntax, *given.script())});
    }
    check_bindings(*this, recipe, reporter);
    check_behaviours(recipe, file_, reporter);
  }
  recipe.faults = reporter.take();
}

Location RecipeFile::locate_line(std::size_t line) const { return script::locate_line(*file_.source, line); }

std::optional<std::size_t> RecipeFile::line_of_key(std::size_t table, std::string_view key) const {
  return script::line_of_key(*file_.source, table, key);
}

Diagnostic RecipeFile::describe(const script::Failure& failure, const Code& code,
                                const xs::type& otherwise) const {
  return script::describe(failure, code, failure.line > 0 ? locate_line(failure.line) : locate(otherwise));
}

}  // namespace daekit::recipe
