#include "recipe/linkage/building.hpp"

#include <fmt/format.h>

#include <deque>

#include "diagnostics/codes/mapping.hpp"
#include "diagnostics/codes/rules.hpp"
#include "formats/common/wording.hpp"
#include "recipe/behaviours.hpp"
#include "recipe/linkage/drawing.hpp"
#include "semantics/files.hpp"

namespace daekit::recipe {
namespace {

constexpr std::size_t most_recipe_links = 10'000;
constexpr std::size_t deepest_part = 16;

double meter_of(const Field& unit) {
  if (!unit.is_text()) return unit ? unit.positive() : 1;
  for (const auto& [meter, symbol] : length_units) {
    if (symbol == unit.text()) return meter;
  }
  unit.refuse("must be m, cm, mm, in, ft, or the number of metres in one unit");
}

/// The inputs of a part, as they would be typed.
RecipeChoice choice_of(const Field& use, std::uint64_t seed) {
  RecipeChoice choice{use["recipe"] ? use["recipe"].text() : "", {}, seed};
  for (const Field& input : use["with"].members())
    choice.with.emplace_back(
        input.key(), input.is_text() ? input.text() : fmt::format("{}", fmt::join(input.numbers(), ",")));
  return choice;
}

void append_part(Sketch& whole, Sketch part, const Field& use) {
  const std::size_t links = whole.links.size();
  const std::size_t joints = whole.joints.size();
  for (const auto& [path, link] : part.link_paths)
    whole.link_paths[fmt::format("{}/{}", use.key(), path)] = links + link;
  for (const auto& [path, joint] : part.joint_paths)
    whole.joint_paths[fmt::format("{}/{}", use.key(), path)] = joints + joint;
  for (SketchLink& link : part.links) whole.links.emplace_back(std::move(link)).group += whole.groups.size();
  for (SketchJoint& joint : part.joints) {
    for (End& end : joint.ends) end.link += links;
    for (auto& [leader, factor] : joint.follows) leader += joints;
    whole.joints.push_back(std::move(joint));
  }
  part.groups.front().use = use;
  whole.groups.insert(whole.groups.end(), part.groups.begin(), part.groups.end());
}

class Builder {
 public:
  Builder(const LoadOptions& options, Run& run)
      : options_(options), run_(run), nested_(run.context.nested()) {}

  Linkage build(const RecipeFile& file, const RecipeChoice& choice) {
    Sketch sketch = read(file, choice, 0);
    const Field& recipe = sketch.groups.front().source;
    Assembly assembly = assemble(sketch, meter_, run_.context);
    Linkage& linkage = assembly.linkage;
    if (const Field up = recipe["up"]) {
      if (!is_one_of(up.text(), "x y z")) up.refuse("must be x, y or z");
      linkage.up_axis = static_cast<UpAxis>(up.text()[0] - 'x');
    }
    draw(
        sketch, assembly, [&](const Group& group) -> MeshFiles& { return meshes_of(group, linkage.up_axis); },
        options_.geometry);
    attach_behaviours(sketch, assembly);
    if (recipe["gravity"]) linkage.gravity = recipe["gravity"].vector();
    return std::move(linkage);
  }

  /// Gives the findings in the files of parts their excerpts.
  void annotate(Diagnostics& findings) const {
    for (const auto& [name, part] : part_files_) part.parsed.source->annotate(findings);
  }

 private:
  struct PartFile {
    PartFile(ParsedFile recipes, const Context& context)
        : parsed(std::move(recipes)), file(parsed, context) {}
    ParsedFile parsed;
    RecipeFile file;
  };

  Sketch read(const RecipeFile& file, const RecipeChoice& choice, std::size_t depth) {
    const Recipe& chosen = choose(file, choice.name, "linkage", run_);
    const Field recipe(entities_.emplace_back(evaluate(file, chosen, choice, run_)), file);
    recipe.allow_only(
        "unit up gravity links joint joints near parts width thickness colour density behaviour state");
    if (depth == 0) meter_ = meter_of(recipe["unit"]);
    Sketch sketch{{{recipe, recipe, meter_of(recipe["unit"]) / meter_, &chosen}}};
    read_links(sketch);
    count_links(recipe, sketch.links.size());
    std::vector<std::size_t> parts;
    for (const Field& use : recipe["parts"].members()) {
      use.allow_only("recipe file with disposition");
      if (!use["recipe"] && !use["file"]) use.refuse("needs a recipe, a file or both");
      if (depth == deepest_part) use.refuse("is more than 16 parts deep; does a recipe use itself?");
      parts.push_back(sketch.links.size());
      append_part(sketch, read_part(use, choice_of(use, choice.seed + entities_.size()), depth + 1), use);
    }
    parts.push_back(sketch.links.size());
    read_joints(sketch);
    count_links(recipe, sketch.links.size() - parts.back());
    if (sketch.joints.size() > 3 * most_recipe_links)
      recipe.refuse("has more than 30,000 joints", codes::too_many_links);
    guess_poses(sketch, parts, run_.reporter);
    return sketch;
  }

  /// What would be a wrong request from the caller is here a fault of the recipe that makes it.
  Sketch read_part(const Field& use, const RecipeChoice& choice, std::size_t depth) {
    try {
      return read(use["file"] ? open(use["file"]) : use.file(), choice, depth);
    } catch (const Refusal& refusal) {
      const Diagnostic& first = refusal.findings.front();
      if (is_one_of(first.code, "unknown-name invalid-request"))
        use.refuse("cannot be made: " + first.message, codes::invalid_linkage, first.hint);
      throw;
    }
  }

  void count_links(const Field& recipe, std::size_t more) {
    const std::size_t most = std::min(options_.max_links, most_recipe_links);
    if ((links_ += more) > most)
      recipe.refuse(fmt::format("has more than {}", grouped_count(most, "link")), codes::too_many_links,
                    "A recipe may make up to 10,000 links.");
  }

  const RecipeFile& open(const Field& name) {
    const Origin& origin = name.file().origin();
    const Origin::Place place = origin.find_path(name.text());
    if (place.access != Access::found) {
      const std::string_view why =
          place.access == Access::missing ? "does not exist"
          : place.access == Access::outside
              ? "is outside the allowed folders"
              : "is not read, as other files are not, or as the recipe lies in no folder";
      name.refuse(fmt::format("names {}, which {}", quote(name.text()), why), codes::invalid_linkage,
                  how_to_allow(origin, place));
    }
    const Origin other = origin.at(place);
    if (const auto known = part_files_.find(other.name); known != part_files_.end())
      return known->second.file;
    Diagnostics found;
    ParsedFile parsed = parse_recipes(open_text(other, found), nested_, found);
    found = in_order(std::move(found), parsed);
    if (!parsed) throw Refusal{std::move(found)};
    run_.reporter.append(std::move(found));
    return part_files_.try_emplace(other.name, std::move(parsed), nested_).first->second.file;
  }

  MeshFiles& meshes_of(const Group& group, UpAxis up) {
    const RecipeFile& file = group.source.file();
    const double meter = meter_ * group.scale;
    const FaultPolicy policy = fault_policy(run_.context.strict, options_.keep_going);
    return meshes_
        .try_emplace({&file, meter}, file.origin(), run_.context, options_, policy, run_.reporter,
                     MeshSetting{meter, up})
        .first->second;
  }

  const LoadOptions& options_;
  Run& run_;
  Context nested_;
  double meter_ = 1;
  std::size_t links_ = 0;
  std::deque<AtlasValue> entities_;
  std::map<std::string, PartFile> part_files_;
  std::map<std::pair<const RecipeFile*, double>, MeshFiles> meshes_;
};

}  // namespace

Linkage build_linkage(const RecipeFile& file, const LoadOptions& options, Run& run) {
  run.context.reach(Stage::mapping);
  if (!options.root.empty())
    throw Refusal{{make_diagnostic(Severity::error, codes::invalid_root, {},
                                   "a root chooses part of a COLLADA scene, and none of a recipe",
                                   "Leave out --root.")}};
  Builder builder(options, run);
  try {
    Linkage linkage = builder.build(file, options.recipe);
    run.context.reach(Stage::mapping, 1, 1);
    return linkage;
  } catch (Refusal& refusal) {
    builder.annotate(refusal.findings);
    throw;
  }
}

}  // namespace daekit::recipe
