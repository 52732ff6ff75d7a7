// Recipes, behaviours and vocabularies, as `validate` and `load_file` take them.
#include <daekit/live/languages.hpp>

#include "behaviour/definition.hpp"
#include "diagnostics/findings.hpp"
#include "lods/vocabulary.hpp"
#include "pipeline/loading.hpp"
#include "recipe/loading.hpp"
#include "repair/repair.hpp"

namespace daekit {
namespace {

class ScriptLanguages final : public LoadingExtension {
 public:
  [[nodiscard]] Names roots() const override { return roots_; }

  /// The vocabulary that LODS was published with has `--` in a comment.
  [[nodiscard]] std::optional<std::string> excuse(std::string_view text) const override {
    const bool ends_like_one = trim(text).ends_with("</" + std::string(lods::root_name) + '>');
    return ends_like_one ? mend_comments(text, lods::root_name) : std::nullopt;
  }

  bool judge(const ParsedFile& file, bool schema_only, const Context& context,
             Diagnostics& found) const override {
    return file.root().is(lods::root_name) ? lods::judge_vocabulary(file, schema_only, found).fits_schema
                                           : recipe::judge_recipes(file, schema_only, context, found);
  }

  void judge_profiles(const ParsedFile& file, Diagnostics& found) const override {
    behaviour::judge_behaviours(file, found);
  }

  std::optional<Linkage> load(const ParsedFile& file, const LoadOptions& options, const Context& context,
                              Diagnostics& found) const override {
    if (file.root().is(recipe::root_name)) return recipe::load_recipe(file, options, context, found);
    Reporter reporter;
    require_collada(*file.parsed.tree, reporter);
    merge(found, reporter.take());
    return std::nullopt;
  }

 private:
  std::string roots_ = std::string(lods::root_name) + ' ' + std::string(recipe::root_name);
};

}  // namespace

ReadOptions with_scripts(ReadOptions options) {
  options.extension = std::make_shared<const ScriptLanguages>();
  return options;
}

}  // namespace daekit
