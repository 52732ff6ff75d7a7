#include "pipeline/loading.hpp"

#include <daekit/mapping/load.hpp>
#include <daekit/pipeline/load.hpp>

#include "diagnostics/codes/solving.hpp"
#include "diagnostics/findings.hpp"
#include "document/document_state.hpp"
#include "document/load_checks.hpp"
#include "mapping/import/check.hpp"
#include "mapping/import/motion.hpp"
#include "pipeline/mesh_input.hpp"
#include "pipeline/urdf.hpp"
#include "support/lasting.hpp"

namespace daekit {
namespace {

/// Such as `load_linkage` or `load_scene`.
template <class Model>
using Mapping = std::function<Result<Model>(const Document&, const LoadOptions&, const ReadOptions&)>;

template <class Model>
std::optional<Model> map_document(const Mapping<Model>& mapping, const Document& document,
                                  const LoadOptions& options, const Context& context, Diagnostics& found) {
  Result<Model> loaded = mapping(document, options, context);
  if (!loaded) context.check_stop();
  merge(found, state_of(document).others->take());
  merge(found, loaded.diagnostics());
  return loaded && !has_errors(found) ? std::optional(*std::move(loaded)) : std::nullopt;
}

/// For a file that holds no recipes.
bool refuse_recipe_inputs(const LoadOptions& options, Diagnostics& found) {
  if (options.recipe.name.empty() && options.recipe.with.empty()) return false;
  found.push_back(make_diagnostic(Severity::error, codes::invalid_request, {},
                                  "a recipe or its inputs are given, but the file holds no recipes",
                                  "Leave out --recipe and --with."));
  return true;
}

template <class Model>
std::optional<Model> load_by_format(const Mapping<Model>& mapping, ParsedFile& file,
                                    const LoadOptions& options, const Context& context, Diagnostics& found) {
  const bool is_mesh = file.source && file.source->mesh_kind();
  if (!file && !is_mesh) return std::nullopt;
  if (const auto* extension = dynamic_cast<const LoadingExtension*>(extension_for(file, context)))
    return extension->load(file, options, context, found);
  if (refuse_recipe_inputs(options, found)) return std::nullopt;
  if (is_mesh || file.root().is("robot")) {
    Reporter reporter;
    std::optional<Scene> scene = is_mesh ? load_mesh_input(*file.source, context, options, reporter)
                                         : std::optional<Scene>(load_urdf(file, context, options, reporter));
    merge(found, reporter.take());
    if constexpr (std::is_same_v<Model, Scene>) {
      return scene;
    } else {
      return scene ? std::optional(std::move(scene->linkage)) : std::nullopt;
    }
  }
  const std::optional<Document> document = bind_document(file, context, &found);
  return document ? map_document(mapping, *document, options, context, found) : std::nullopt;
}

template <class Model>
Result<Model> read_and_load(const Mapping<Model>& mapping, const Input& input, const LoadOptions& options,
                            const ReadOptions& read) {
  return unless_cancelled(input.name, [&]() -> Result<Model> {
    const Context context(read);
    Diagnostics found;
    ParsedFile file = parse_for_loading(open_text(input, context, found, MeshInput::accept), context, found);
    std::optional<Model> model = load_by_format(mapping, file, options, context, found);
    return {std::move(model), in_order(std::move(found), file)};
  });
}

class ChecksByLoading final : public LoadChecks {
 public:
  [[nodiscard]] Diagnostics try_loading(const Document& document, Part part, bool keep_going,
                                        const Context& context) const override {
    const LoadFrom from = part == Part::scene        ? LoadFrom::scene
                          : part == Part::kinematics ? LoadFrom::kinematics
                                                     : LoadFrom::automatic;
    Diagnostics found;
    map_document<Linkage>(load_linkage, document, {.keep_going = keep_going, .from = from}, context, found);
    return found;
  }

  [[nodiscard]] Diagnostics judge_msim_extras(const Document& document,
                                              const Context& context) const override {
    Reporter reporter;
    check_linkage(document, context, reporter);
    return reporter.take();
  }

  bool judge_robot(const ParsedFile& file, const ValidateOptions& options, const Context& context,
                   Diagnostics& found) const override {
    if (!options.loadable) return judge_urdf(file, options.schema_only, context, found);
    Reporter reporter;
    static_cast<void>(load_urdf(file, context, {}, reporter));
    merge(found, reporter.take());
    return fits_urdf_grammar(*file.parsed.tree);
  }
};

}  // namespace

const LoadChecks* load_checks() {
  return &lasting([] { return ChecksByLoading(); });
}

ParsedFile parse_for_loading(std::unique_ptr<SourceText> source, const Context& context, Diagnostics& found) {
  if (source && source->mesh_kind()) return {std::move(source)};
  return parse_for_reading(std::move(source), context, found, {loadable_roots(context)});
}

std::optional<Linkage> load_parsed(ParsedFile& file, const LoadOptions& options, const Context& context,
                                   Diagnostics& found) {
  return load_by_format<Linkage>(load_linkage, file, options, context, found);
}

Result<Scene> load_motion_file(const Input& input, const Scene& character, const LoadOptions& options,
                               const ReadOptions& read) {
  const auto mapping = [&](const Document& document, const LoadOptions& load, const ReadOptions& call) {
    return load_motion(document, character, load, call);
  };
  return read_and_load<Scene>(mapping, input, options, read);
}

Result<Linkage> load_file(const Input& input, const LoadOptions& options, const ReadOptions& read) {
  return read_and_load<Linkage>(load_linkage, input, options, read);
}

Result<Scene> load_scene_file(const Input& input, const LoadOptions& options, const ReadOptions& read) {
  return read_and_load<Scene>(load_scene, input, options, read);
}

}  // namespace daekit
