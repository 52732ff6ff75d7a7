#include "test/fuzz/targets.hpp"

#include <daekit/conditioning/condition.hpp>
#include <daekit/document/read.hpp>
#include <daekit/document/write.hpp>
#include <daekit/live/languages.hpp>
#include <daekit/live/play.hpp>
#include <daekit/lods/lods.hpp>
#include <daekit/pipeline/baseline.hpp>
#include <daekit/pipeline/convert.hpp>
#include <daekit/pipeline/load.hpp>
#include <daekit/recipe/recipe.hpp>

#include "posing/points.hpp"
#include "test/fuzz/promises.hpp"
#include "test/support/files.hpp"
#include "test/support/fix_promises.hpp"
#include "test/support/parse_outcome.hpp"

namespace fuzz {
namespace {

using daekit::Input;

constexpr std::size_t few_links = 100;

/// The main file, and the second if there is one.
std::pair<std::string_view, std::string_view> files_in(std::string_view bytes) {
  const std::size_t mark = std::min(bytes.find(second_file_mark), bytes.size());
  return {bytes.substr(0, mark), bytes.substr(std::min(mark + 1, bytes.size()))};
}

/// An input beside which each mesh is a tetrahedron, each image has one pixel, and each other file of its own
/// folder is `other`.
Input with_files(std::string_view bytes, const char* name, std::string_view other = {}) {
  Input input = Input::memory(bytes, name);
  input.files = [other](const std::string& path) -> std::optional<std::string> {
    if (path.ends_with(".obj") || path.ends_with(".stl"))
      return "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n";
    if (path.ends_with(".png") || path.ends_with(".ppm")) return "P6\n1 1\n255\nabc";
    return other.empty() || path.find('/') != std::string::npos ? std::nullopt
                                                                : std::optional<std::string>(other);
  };
  return input;
}

/// For the calls that take only a path.
const test::ScratchFolder& scratch() {
  static const test::ScratchFolder folder;
  return folder;
}

daekit::Verdict checked_verdict(const Input& input, const daekit::ReadOptions& read = small_limits()) {
  daekit::Verdict verdict = daekit::validate(input, {.read = read});
  check_diagnostics(verdict.diagnostics);
  require(verdict.well_formed || !verdict.valid(), "a file that is not well formed has an error");
  return verdict;
}

bool load_and_write(const Input& input, std::size_t variant,
                    const daekit::ReadOptions& read = small_limits()) {
  const daekit::LoadOptions options{.keep_going = variant / output_variants() % 2 == 1,
                                    .max_links = few_links};
  const auto scene = daekit::load_scene_file(input, options, read);
  if (!succeeded(scene)) return false;
  check_output(*scene, variant % output_variants());
  return true;
}

bool validate(std::string_view bytes, std::size_t /*variant*/) {
  const std::string difference = test::difference_of_paths(bytes);
  require(difference.empty(), "the verdict is that of plain Xerces", difference);
  const daekit::Verdict verdict = checked_verdict(with_files(bytes, "in.dae", bytes));
  require(verdict.schema_valid || !verdict.valid(), "a file that breaks the schema has an error");
  return verdict.valid();
}

bool collada(std::string_view bytes, std::size_t variant) {
  return load_and_write(with_files(bytes, "in.dae", bytes), variant);
}

bool document(std::string_view bytes, std::size_t variant) {
  constexpr std::array versions{daekit::ColladaVersion::v1_4, daekit::ColladaVersion::v1_5};
  const auto read = daekit::read_document(Input::memory(bytes), small_limits());
  if (!succeeded(read)) return false;
  const auto text = daekit::to_xml(*read, {.version = versions.at(variant)});
  if (!succeeded(text)) return false;
  const daekit::Verdict verdict =
      daekit::validate(Input::memory(*text), {.read = {.threads = 1}, .schema_only = true});
  require(verdict.schema_valid, "a written document fits its schema", test::listing(verdict.diagnostics));
  return true;
}

bool fix(std::string_view bytes, std::size_t variant) {
  if (variant == 3) return succeeded(daekit::fix_to_diff(Input::memory(bytes), {.read = small_limits()}));
  const std::string broken = variant == 2 ? test::broken_edit_promise(bytes)
                                          : test::broken_fix_promise(bytes, {.upgrade = variant == 1});
  require(broken.empty(), broken);
  return false;
}

bool condition(std::string_view bytes, std::size_t variant) {
  const std::array<daekit::ConditionOptions, 4> choices{{{.triangulate = true, .normals = true},
                                                         {.weld = true},
                                                         {.reorder = true, .strips = true},
                                                         {.simplify = 0.5}}};
  daekit::ConditionOptions options = choices.at(variant);
  options.fix.read = small_limits();
  const std::filesystem::path output = scratch() / "conditioned.dae";
  if (!succeeded(daekit::condition_file(Input::memory(bytes), output, options))) return false;
  const daekit::Verdict verdict = checked_verdict(output, {.threads = 1});
  require(verdict.valid() || (verdict.schema_valid && !checked_verdict(Input::memory(bytes)).valid()),
          "conditioning adds no fault", test::listing(verdict.diagnostics));
  return true;
}

bool archive(std::string_view bytes, std::size_t variant) {
  const Input input = Input::memory(bytes, "in.zae");
  if (variant == 0) return checked_verdict(input).valid();
  if (variant == 1) return load_and_write(input, 2);
  const auto fixed = daekit::fix_to_memory(input, "out.zae", {.read = small_limits()});
  if (!succeeded(fixed)) return false;
  require(checked_verdict(Input::memory(fixed->front().bytes), {.threads = 1}).schema_valid,
          "a fixed archive fits its schema");
  return true;
}

bool urdf(std::string_view bytes, std::size_t variant) {
  const Input input = with_files(bytes, "in.urdf");
  return variant == output_variants() ? checked_verdict(input).valid() : load_and_write(input, variant);
}

bool obj(std::string_view bytes, std::size_t variant) {
  const auto [mesh, materials] = files_in(bytes);
  return load_and_write(with_files(mesh, "in.obj", materials), variant);
}

bool stl(std::string_view bytes, std::size_t variant) {
  return load_and_write(Input::memory(bytes, "in.stl"), variant);
}

bool gltf(std::string_view bytes, std::size_t variant) {
  return load_and_write(with_files(bytes, "in.gltf", bytes), variant);
}

/// Other images are decoded by stb, which has fuzzers of its own.
bool dds(std::string_view bytes, std::size_t /*variant*/) {
  if (!bytes.starts_with("DDS ")) return false;
  Input input = Input::memory("mtllib m\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
  input.files = [&](const std::string& path) {
    return std::string(path == "m" ? "newmtl a\nmap_Kd i\nmap_d i\n" : bytes);
  };
  const auto scene = daekit::load_scene_file(input, {}, small_limits());
  const auto files = daekit::write_linkage_to_memory(*scene, "out.glb", {}, small_limits());
  return succeeded(files) && files->front().bytes.find("image/png") != std::string::npos;
}

const daekit::ReadOptions& with_scripts() {
  static const daekit::ReadOptions options = daekit::with_scripts(small_limits());
  return options;
}

bool recipe(std::string_view bytes, std::size_t variant) {
  const Input input = with_files(bytes, "in.entityrecipe");
  if (variant < output_variants()) return load_and_write(input, variant, with_scripts());
  if (variant == output_variants()) {
    check_json(daekit::render_recipes_json(daekit::list_recipes(input, small_limits())));
    return checked_verdict(input, with_scripts()).valid();
  }
  const auto entity = daekit::run_recipe(input, {}, small_limits());
  check_json(daekit::render_entity_json(entity));
  if (!succeeded(entity)) return false;
  require(daekit::tokenize(daekit::render_atlas_xml(*entity), {1000}).is_well_formed,
          "an entity is well formed");
  return true;
}

bool behaviour(std::string_view bytes, std::size_t variant) {
  const auto [model, events] = files_in(bytes);
  const Input input = with_files(model, "in.dae", model);
  if (variant == 0) return checked_verdict(input, with_scripts()).valid();
  auto world = daekit::World::open(input, {.load = {.max_links = few_links}, .read = small_limits()});
  if (!succeeded(world)) return false;
  constexpr std::string_view usual_events = R"({"time": 0, "type": "GRAB"}
{"time": 0.1, "type": "KEY_DOWN", "key": "a"}
{"time": 0.1, "type": "RELEASE"})";
  const bool records = variant == 1;
  std::ostringstream log;
  const auto motion = daekit::play(*world,
                                   {.seconds = 0.2,
                                    .events = Input::memory(events.empty() ? usual_events : events),
                                    .json = true,
                                    .records = records},
                                   log);
  check_diagnostics(motion.diagnostics());
  if (!motion) return false;
  check_json(log.str());
  if (records) check_output(*motion, 3);
  return true;
}

bool vocabulary(std::string_view bytes, std::size_t /*variant*/) {
  const auto [definitions, objects] = files_in(bytes);
  const auto read = daekit::read_vocabulary(Input::memory(definitions), small_limits());
  return succeeded(read) && succeeded(daekit::check_objects(Input::memory(objects), *read, small_limits()));
}

bool points(std::string_view bytes, std::size_t /*variant*/) {
  daekit::Reporter reporter;
  const std::vector<daekit::Reach> rows = daekit::parse_points(bytes, "in.csv", 50, reporter);
  const daekit::Diagnostics found = reporter.take();
  check_diagnostics(found);
  if (daekit::has_errors(found)) return false;
  require(!rows.empty() && rows.size() <= 50, "a table has from one point to as many as its limit");
  for (const daekit::Reach& row : rows) {
    require(row.position.allFinite(), "a point is finite");
    require(!row.orientation || std::isnormal(row.orientation->norm()), "an orientation is a rotation");
  }
  return true;
}

bool baseline(std::string_view bytes, std::size_t /*variant*/) {
  const std::filesystem::path file = scratch().write("baseline.json", std::string(bytes));
  const auto read = daekit::Baseline::read(file);
  if (!succeeded(read)) return false;
  require(succeeded(read->write()), "a baseline can be written");
  const std::string written = test::read_bytes(file);
  const auto again = daekit::Baseline::read(file);
  require(again && again->write() && test::read_bytes(file) == written, "a baseline reads back the same",
          written);
  return true;
}

}  // namespace

std::span<const Target> targets() {
  static const std::vector<Target> all{
      {"validate", validate, 1, Syntax::xml, "collada", ".dae"},
      {"collada", collada, 2 * output_variants(), Syntax::xml, "collada", ".dae"},
      {"document", document, 2, Syntax::xml, "collada", ".dae"},
      {"fix", fix, 4, Syntax::xml, "collada", ".dae"},
      {"condition", condition, 4, Syntax::xml, "collada", ".dae", "<mesh"},
      {"archive", archive, 3, Syntax::zip, "archive", ".zae"},
      {"urdf", urdf, output_variants() + 1, Syntax::xml, "urdf", ".urdf"},
      {"obj", obj, 2 * output_variants(), Syntax::text, "obj", ".obj"},
      {"stl", stl, output_variants(), Syntax::text, "stl", ".stl"},
      {"gltf", gltf, 2 * output_variants(), Syntax::gltf, "gltf", ".gl*"},
      {"dds", dds, 1, Syntax::bytes, "dds", ".dds"},
      {"recipe", recipe, output_variants() + 2, Syntax::xml, "recipe", ".entityrecipe"},
      {"behaviour", behaviour, 3, Syntax::xml, "behaviour", ".*", "<behaviour"},
      {"vocabulary", vocabulary, 1, Syntax::xml, "vocabulary", ".xml", "<vocabulary"},
      {"points", points, 1, Syntax::text, "points", ".csv"},
      {"baseline", baseline, 1, Syntax::json, "baseline", ".json", "baseline_version"},
  };
  return all;
}

const Target* find_target(std::string_view name) {
  const auto found = std::ranges::find(targets(), name, &Target::name);
  return found == targets().end() ? nullptr : &*found;
}

}  // namespace fuzz
