// The recipes of one file: validated, bound to the generated classes, and checked without running them.
#pragma once

#include <daekit/recipe/recipe.hpp>

#include <daekit/bindings/recipe.hpp>

#include "script/languages.hpp"
#include "script/sandbox.hpp"

namespace daekit::recipe {

inline constexpr std::string_view root_name = "entityrecipes";

/// Unwinds a run at its first error.
struct Refusal {
  Diagnostics findings;
};

struct Recipe {
  const xml::Element* element = nullptr;
  std::unique_ptr<const typed::recipe_type> typed;  ///< Null if the recipe breaks the schema.
  RecipeSummary summary;
  script::Chunk script;
  Diagnostics faults;  ///< It may run only if there are none.
};

/// As `parse_for_reading`. There is no tree, and an error, unless it is a recipe file.
[[nodiscard]] ParsedFile parse_recipes(std::unique_ptr<SourceText> source, const Context& context,
                                       Diagnostics& found);

class RecipeFile {
 public:
  /// The file must have a tree of recipes, and must outlive this.
  RecipeFile(const ParsedFile& file, const Context& context, bool schema_only = false);

  [[nodiscard]] const Origin& origin() const { return file_.source->origin(); }
  [[nodiscard]] const std::vector<Recipe>& recipes() const { return recipes_; }
  /// Those that are in no recipe.
  [[nodiscard]] const Diagnostics& faults() const { return faults_; }
  [[nodiscard]] bool fits_schema() const { return fits_schema_; }

  /// With the path of the element that starts there, if one does.
  [[nodiscard]] Location locate(SourcePosition position) const { return elements_.locate(position); }
  /// As the function in script_file.hpp.
  [[nodiscard]] std::optional<std::size_t> line_of_key(std::size_t table, std::string_view key) const;
  [[nodiscard]] Location locate(const xs::type& object) const { return locate(object.source_position()); }
  /// At the line's first word.
  [[nodiscard]] Location locate_line(std::size_t line) const;

  /// At the failure's line, or else at `otherwise`.
  [[nodiscard]] Diagnostic describe(const script::Failure& failure, const Code& code,
                                    const xs::type& otherwise) const;

 private:
  void validate();
  void bind(Recipe& recipe) const;

  const ParsedFile& file_;
  std::vector<Recipe> recipes_;
  Diagnostics faults_;
  bool fits_schema_ = true;
  script::ElementsByPosition elements_;
};

/// A typed object as the place of a finding.
struct TypedPlace {
  const RecipeFile& file;
  const xs::type& object;
};

[[nodiscard]] inline Location locate(const TypedPlace& place) { return place.file.locate(place.object); }

}  // namespace daekit::recipe
