#include "test/fuzz/promises.hpp"

#include <cfloat>
#include <cmath>
#include <cstring>
#include <daekit/diagnostics/catalogue.hpp>
#include <daekit/diagnostics/render.hpp>
#include <daekit/document/validate.hpp>
#include <daekit/formats/reports.hpp>
#include <daekit/lods/lods.hpp>
#include <daekit/pipeline/convert.hpp>
#include <daekit/pipeline/load.hpp>
#include <daekit/posing/posing.hpp>
#include <nlohmann/json.hpp>

#include "support/text.hpp"
#include "xml/parser/tokenizer.hpp"

namespace fuzz {
namespace {

using daekit::OutputFiles;
using nlohmann::json;

bool is_not_finite(std::string_view word) {
  return word.size() < 5 && daekit::is_one_of(daekit::ascii_lower(word), "nan -nan inf -inf");
}

/// The main file, with the others beside it.
daekit::Input as_input(const OutputFiles& files) {
  daekit::Input input = daekit::Input::memory(files.front().bytes, files.front().path);
  input.files = [&](const std::string& path) -> std::optional<std::string> {
    const auto found = std::ranges::find(files, path, &daekit::OutputFile::path);
    return found == files.end() ? std::nullopt : std::optional(found->bytes);
  };
  return input;
}

void check_valid(const OutputFiles& files) {
  const daekit::Verdict verdict = daekit::validate(as_input(files), {.read = {.threads = 1}});
  const bool is_finite =
      std::ranges::count(verdict.diagnostics, "not-finite", &daekit::Diagnostic::code) == 0;
  if (!verdict.valid() || !is_finite)
    require(false, "an output is valid and finite", test::listing(verdict.diagnostics));
}

void check_loads(const OutputFiles& files) {
  const auto scene = daekit::load_scene_file(as_input(files), {}, {.threads = 1});
  if (!scene) require(false, "an output loads", test::listing(scene.diagnostics()));
}

/// For URDF and MJCF, which have their numbers in attributes.
void check_attributes(const OutputFiles& files) {
  constexpr daekit::Names names =
      "name model link joint joint1 joint2 body body1 body2 site1 site2 mesh material texture parent child";
  const daekit::Tokenized tokens = daekit::tokenize(files.front().bytes, {4000});
  require(tokens.is_well_formed, "an output is well formed");
  daekit::xml::walk(*tokens.tree->root, [&](const daekit::xml::Element& element) {
    for (const auto& [name, value] : element.attributes()) {
      const bool may_be_unset = element.is("daekit_closure");
      if (may_be_unset || daekit::is_one_of(name->local, names)) continue;
      require(std::ranges::none_of(daekit::split_words(value), is_not_finite), "an output is finite",
              std::string(element.name()) + ' ' + std::string(name->local));
    }
    return true;
  });
}

template <class Number>
Number number_at(std::string_view bytes, std::size_t at) {
  require(at + sizeof(Number) <= bytes.size(), "an output is as long as it says");
  Number number{};
  std::memcpy(&number, bytes.data() + at, sizeof number);
  return number;
}

void check_floats(std::string_view bytes, std::size_t at, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i)
    require(std::isfinite(number_at<float>(bytes, at + 4 * i)), "an output's floats are finite");
}

void check_stl(std::string_view bytes) {
  const std::size_t triangles = number_at<std::uint32_t>(bytes, 80);
  require(bytes.size() == 84 + 50 * triangles, "an STL file is as long as it says");
  for (std::size_t triangle = 0; triangle < triangles; ++triangle)
    check_floats(bytes, 84 + 50 * triangle, 12);
}

void check_obj(std::string_view text) {
  for (const std::string_view line : daekit::split(text, '\n')) {
    const std::vector<std::string_view> words = daekit::split_words(line);
    if (!words.empty() && daekit::is_one_of(words[0], "v vn vt Ka Kd Ks Ke Ns d Pr Pm"))
      require(std::ranges::none_of(words, is_not_finite), "an OBJ file is finite", line);
  }
}

/// A number that is not finite is written as `null`, and readers hold the others in single precision.
void check_gltf_values(const json& value, const std::string& key) {
  require(!value.is_null(), "glTF's JSON has no null", key);
  if (value.is_number()) require(std::abs(value.get<double>()) <= FLT_MAX, "glTF's numbers fit a float", key);
  if (!value.is_structured() || key == "extras") return;
  for (const auto& item : value.items()) check_gltf_values(item.value(), value.is_array() ? key : item.key());
}

void check_glb(std::string_view bytes) {
  require(number_at<std::uint32_t>(bytes, 8) == bytes.size(), "a GLB is as long as it says");
  const std::size_t json_size = number_at<std::uint32_t>(bytes, 12);
  const json gltf = json::parse(bytes.substr(20, json_size));
  check_gltf_values(gltf, "");
  for (const json& accessor : gltf.value("accessors", json::array())) {
    if (accessor.at("componentType") != 5126 || !accessor.contains("bufferView")) continue;
    const json& view = gltf.at("bufferViews").at(accessor.at("bufferView").get<std::size_t>());
    check_floats(bytes, 28 + json_size + view.value("byteOffset", 0U), view.value("byteLength", 0U) / 4);
  }
}

void check_files(const OutputFiles& files) {
  for (const auto& [path, bytes] : files) {
    require(!path.starts_with('/') && path.find("../") == std::string::npos, "files stay beside an output",
            path);
    if (path.ends_with(".glb")) check_glb(bytes);
    if (path.ends_with(".stl")) check_stl(bytes);
    if (path.ends_with(".obj") || path.ends_with(".mtl")) check_obj(bytes);
  }
}

struct Writer {
  std::string_view name;
  daekit::ConvertOptions options;
  std::vector<void (*)(const OutputFiles&)> checks;
};

const std::vector<Writer>& writers() {
  static const std::vector<Writer> all{
      {"out.dae", {}, {check_valid}},
      {"out.dae", {.kinematics = true}, {check_valid}},
      {"out.zae", {.collada = daekit::ColladaVersion::v1_5}, {check_loads}},
      {"out.glb", {}, {check_loads}},
      {"out.glb", {.flatten = true}, {}},
      {"out.obj", {}, {}},
      {"out.stl", {}, {}},
      {"out.urdf", {}, {check_attributes, check_valid}},
      {"out.xml", {}, {check_attributes}},
      {"out.html", {}, {}},
  };
  return all;
}

void check_written(const daekit::Scene& scene, const Writer& writer) {
  const auto files = daekit::write_linkage_to_memory(scene, writer.name, writer.options, {.threads = 1});
  if (!succeeded(files)) return;
  check_files(*files);
  for (const auto check : writer.checks) check(*files);
}

void check_terminal_text(std::string_view text) {
  for (const std::string_view line : daekit::split(text, '\n'))
    require(daekit::printable(line) == line, "text for a terminal has no control character", line);
}

void check_reports(const daekit::Scene& scene) {
  check_json(daekit::render_json(scene));
  check_terminal_text(daekit::render_tree(scene));
  check_terminal_text(daekit::render_dot(scene.linkage));
  const std::string objects = daekit::render_lods(scene.linkage, "in.dae");
  const auto checked = daekit::check_objects(daekit::Input::memory(objects));
  if (!checked) require(false, "a description fits its vocabulary", test::listing(checked.diagnostics()));
}

void check_posed(daekit::Scene scene) {
  const auto moment = scene.clips.empty() ? std::nullopt : std::optional(daekit::Moment{"", 0.4});
  const bool is_small = scene.linkage.joints().size() < 12;
  const auto posed =
      daekit::pose_linkage(scene, {.solve = is_small, .restarts = 0, .efforts = is_small}, moment);
  if (!succeeded<void>(posed)) return;
  check_json(daekit::render_json(scene, {}, posed.measured));
  check_written(scene, writers().front());
}

}  // namespace

void require(bool holds, std::string_view promise, std::string_view evidence) {
  if (!holds) throw BrokenPromise("broken promise: " + std::string(promise) + '\n' + std::string(evidence));
}

const daekit::ReadOptions& small_limits() {
  static const daekit::ReadOptions options{.max_bytes = 1 << 20, .threads = 1, .search_images = true};
  return options;
}

void check_diagnostics(const daekit::Diagnostics& found) {
  for (const daekit::Diagnostic& finding : found) {
    require(daekit::find_code(finding.code) != nullptr, "a code is in the catalogue", finding.code);
    require(!daekit::is_one_of(finding.code, "cannot-bind internal-error"), "daekit does not fail in itself",
            finding.message);
  }
  const auto first = std::span(found).first(std::min<std::size_t>(found.size(), 2));
  check_terminal_text(daekit::render_text(first));
  check_json(daekit::render_json(first));
}

void check_json(std::string_view text) { require(json::accept(text), "JSON is well formed", text); }

std::size_t output_variants() { return writers().size() + 2; }

void check_output(const daekit::Scene& scene, std::size_t variant) {
  if (variant < writers().size()) return check_written(scene, writers()[variant]);
  if (variant == writers().size()) return check_reports(scene);
  check_posed(scene);
}

}  // namespace fuzz
