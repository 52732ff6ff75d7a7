#include "formats/gltf/gltf_structure.hpp"

#include <fmt/format.h>

#include <cfloat>
#include <set>

#include "support/saturating.hpp"
#include "support/text.hpp"

namespace daekit::gltf {
namespace {

enum class ValueKind : std::uint8_t { index, size, number, numbers, word, flag, object };

/// In a path, `*` is each item of a list and `+` each member of an object, and `a|b` is both. A `!` at the
/// end makes the last member required.
struct ValueRule {
  std::string_view path;
  ValueKind kind;
  /// For an index, the pointer of its list. For a size or a word, the choices. For numbers, how many.
  std::string_view detail = {};
};

constexpr auto value_rules = std::to_array<ValueRule>({
    {"scene", ValueKind::index, "/scenes"},
    {"scenes/*/nodes/*", ValueKind::index, "/nodes"},
    {"nodes/*/children/*", ValueKind::index, "/nodes"},
    {"nodes/*/mesh", ValueKind::index, "/meshes"},
    {"nodes/*/skin", ValueKind::index, "/skins"},
    {"nodes/*/camera", ValueKind::index, "/cameras"},
    {"nodes/*/extensions/KHR_lights_punctual/light!", ValueKind::index,
     "/extensions/KHR_lights_punctual/lights"},
    {"nodes/*/matrix", ValueKind::numbers, "16"},
    {"nodes/*/rotation", ValueKind::numbers, "4"},
    {"nodes/*/translation|scale", ValueKind::numbers, "3"},
    {"nodes|meshes/*/weights/*", ValueKind::number},
    {"scenes|nodes|meshes|materials|images|animations|cameras/*/name", ValueKind::word},
    {"meshes/*/primitives/*/attributes!", ValueKind::object},
    {"meshes/*/primitives/*/attributes/+", ValueKind::index, "/accessors"},
    {"meshes/*/primitives/*/targets/*/+", ValueKind::index, "/accessors"},
    {"meshes/*/primitives/*/indices", ValueKind::index, "/accessors"},
    {"meshes/*/primitives/*/material", ValueKind::index, "/materials"},
    {"meshes/*/primitives/*/mode", ValueKind::size, "0 1 2 3 4 5 6"},
    {"skins/*/joints/*", ValueKind::index, "/nodes"},
    {"skins/*/inverseBindMatrices", ValueKind::index, "/accessors"},
    {"accessors|images/*/bufferView", ValueKind::index, "/bufferViews"},
    {"accessors|bufferViews/*/byteOffset", ValueKind::size},
    {"accessors/*/count!", ValueKind::size},
    {"accessors/*/componentType!", ValueKind::size, "5120 5121 5122 5123 5125 5126"},
    {"accessors/*/type!", ValueKind::word, "SCALAR VEC2 VEC3 VEC4 MAT2 MAT3 MAT4"},
    {"accessors/*/normalized", ValueKind::flag},
    {"accessors/*/sparse/count!", ValueKind::size},
    {"accessors/*/sparse/indices|values!", ValueKind::object},
    {"accessors/*/sparse/indices|values/bufferView!", ValueKind::index, "/bufferViews"},
    {"accessors/*/sparse/indices|values/byteOffset", ValueKind::size},
    {"accessors/*/sparse/indices/componentType!", ValueKind::size, "5121 5123 5125"},
    {"bufferViews/*/buffer!", ValueKind::index, "/buffers"},
    {"buffers|bufferViews/*/byteLength!", ValueKind::size},
    {"bufferViews/*/byteStride", ValueKind::size},
    {"buffers|images/*/uri", ValueKind::word},
    {"animations/*/samplers/*/input|output!", ValueKind::index, "/accessors"},
    {"animations/*/samplers/*/interpolation", ValueKind::word, "STEP LINEAR CUBICSPLINE"},
    {"animations/*/channels/*/sampler!", ValueKind::size},
    {"animations/*/channels/*/target!", ValueKind::object},
    {"animations/*/channels/*/target/node", ValueKind::index, "/nodes"},
    {"animations/*/channels/*/target/path!", ValueKind::word},
    {"cameras/*/type!", ValueKind::word, "perspective orthographic"},
    {"cameras/*/perspective/yfov|znear!", ValueKind::number},
    {"cameras/*/perspective/aspectRatio|zfar", ValueKind::number},
    {"cameras/*/orthographic/xmag|ymag|znear|zfar!", ValueKind::number},
    {"extensions/KHR_lights_punctual/lights/*/type!", ValueKind::word, "directional point spot"},
    {"extensions/KHR_lights_punctual/lights/*/color", ValueKind::numbers, "3"},
    {"extensions/KHR_lights_punctual/lights/*/intensity|range", ValueKind::number},
    {"extensions/KHR_lights_punctual/lights/*/spot/innerConeAngle|outerConeAngle", ValueKind::number},
    {"textures/*/source", ValueKind::index, "/images"},
    {"textures/*/sampler", ValueKind::index, "/samplers"},
    {"samplers/*/magFilter|minFilter|wrapS|wrapT", ValueKind::size},
    {"materials/*/alphaMode", ValueKind::word, "OPAQUE MASK BLEND"},
    {"materials/*/alphaCutoff", ValueKind::number},
    {"materials/*/doubleSided", ValueKind::flag},
    {"materials/*/emissiveFactor", ValueKind::numbers, "3"},
    {"materials/*/pbrMetallicRoughness/baseColorFactor", ValueKind::numbers, "4"},
    {"materials/*/pbrMetallicRoughness/metallicFactor|roughnessFactor", ValueKind::number},
    {"materials/*/extensions/KHR_materials_specular/specularFactor", ValueKind::number},
    {"materials/*/extensions/KHR_materials_specular/specularColorFactor", ValueKind::numbers, "3"},
    {"materials/*/extensions/KHR_materials_pbrSpecularGlossiness/diffuseFactor", ValueKind::numbers, "4"},
    {"materials/*/extensions/KHR_materials_pbrSpecularGlossiness/specularFactor", ValueKind::numbers, "3"},
    {"materials/*/extensions/KHR_materials_pbrSpecularGlossiness/glossinessFactor", ValueKind::number},
});

constexpr auto texture_paths = std::to_array<std::string_view>({
    "materials/*/normalTexture|occlusionTexture|emissiveTexture",
    "materials/*/pbrMetallicRoughness/baseColorTexture|metallicRoughnessTexture",
    "materials/*/extensions/KHR_materials_specular/specularColorTexture",
    "materials/*/extensions/KHR_materials_pbrSpecularGlossiness/diffuseTexture|specularGlossinessTexture",
});

/// For each of `texture_paths`.
constexpr auto texture_rules = std::to_array<ValueRule>({
    {"index!", ValueKind::index, "/textures"},
    {"texCoord", ValueKind::size},
    {"scale|strength", ValueKind::number},
    {"extensions/KHR_texture_transform/offset|scale", ValueKind::numbers, "2"},
    {"extensions/KHR_texture_transform/rotation", ValueKind::number},
    {"extensions/KHR_texture_transform/texCoord", ValueKind::size},
});

bool is_single_precision(const Json& value) {
  return value.is_number() && std::abs(value.get<double>()) <= FLT_MAX;
}

class StructureChecker {
 public:
  StructureChecker(Json& root, const StructureFault& report) : root_(root), report_(report) {}

  void apply(std::string_view path, const ValueRule& rule) {
    rule_ = &rule;
    is_required_ = path.ends_with('!');
    if (is_required_) path.remove_suffix(1);
    steps_.clear();
    for (const std::string_view step : split(path, '/')) steps_.push_back(split(step, '|'));
    const Json::json_pointer list(std::string(rule.kind == ValueKind::index ? rule.detail : ""));
    items_ = root_.contains(list) && root_.at(list).is_array() ? root_.at(list).size() : 0;
    visit(root_, 0, "");
  }

 private:
  void fault(const std::string& pointer, const std::string& problem) {
    if (faulty_.insert(pointer).second) report_(pointer, problem);
  }

  // NOLINTNEXTLINE(misc-no-recursion): no deeper than a rule's path.
  void visit(Json& value, std::size_t depth, const std::string& pointer) {
    if (depth == steps_.size()) {
      if (const std::string problem = problem_of(value); !problem.empty()) fault(pointer, problem);
      return;
    }
    const std::string_view first = steps_[depth].front();
    if (first == "*" ? !value.is_array() : !value.is_object())
      return fault(pointer, first == "*" ? "must be a list" : "must be an object");
    if (first == "*" || first == "+") {
      for (const auto& item : value.items()) visit(item.value(), depth + 1, pointer + '/' + item.key());
      return;
    }
    for (const std::string_view step : steps_[depth]) {
      const std::string name(step);
      if (value.contains(name) && value[name].is_null()) value.erase(name);
      if (value.contains(name)) {
        visit(value[name], depth + 1, fmt::format("{}/{}", pointer, name));
      } else if (is_required_ && depth + 1 == steps_.size()) {
        fault(fmt::format("{}/{}", pointer, name), "is missing");
      }
    }
  }

  [[nodiscard]] std::string problem_of_choice(const std::string& word) const {
    if (rule_->detail.empty() || is_one_of(word, rule_->detail)) return {};
    return fmt::format("is {}, and must be one of {}", quote(word),
                       fmt::join(split_words(rule_->detail), ", "));
  }

  /// TinyGLTF keeps most of them in an `int`.
  [[nodiscard]] std::string problem_of_whole_number(Json& value) const {
    const double number = value.is_number() ? value.get<double>() : -1;
    const bool is_of_bytes = steps_.back().front().starts_with("byte") && steps_.size() == 3;
    if (!(number >= 0 && number == std::floor(number))) return "must be a whole number from 0 up";
    if (rule_->kind == ValueKind::index && number >= static_cast<double>(items_))
      return fmt::format("is {}, but {} has {}", number, rule_->detail, counted(items_, "item"));
    constexpr auto most_bytes = static_cast<double>(saturating_size(std::uint64_t{1} << 48));
    if (number > (is_of_bytes ? most_bytes : INT32_MAX))
      return fmt::format("is {}, which is too large", number);
    value = static_cast<std::uint64_t>(number);
    return rule_->kind == ValueKind::index ? "" : problem_of_choice(value.dump());
  }

  [[nodiscard]] std::string problem_of(Json& value) const {
    switch (rule_->kind) {
      case ValueKind::number:
        return is_single_precision(value) ? "" : "must be a number in single precision";
      case ValueKind::numbers: {
        const bool fits = value.is_array() && std::to_string(value.size()) == rule_->detail &&
                          std::all_of(value.begin(), value.end(), is_single_precision);
        return fits ? "" : fmt::format("must be a list of {} numbers in single precision", rule_->detail);
      }
      case ValueKind::word:
        return value.is_string() ? problem_of_choice(value.get_ref<const std::string&>())
                                 : "must be a string";
      case ValueKind::flag:
        return value.is_boolean() ? "" : "must be true or false";
      case ValueKind::object:
        return value.is_object() ? "" : "must be an object";
      default:
        return problem_of_whole_number(value);
    }
  }

  Json& root_;
  const StructureFault& report_;
  std::set<std::string> faulty_;
  const ValueRule* rule_ = nullptr;
  bool is_required_ = false;
  std::vector<std::vector<std::string_view>> steps_;
  std::size_t items_ = 0;  ///< In the list that the rule's index is for.
};

}  // namespace

void check_structure(Json& root, const StructureFault& report) {
  StructureChecker checker(root, report);
  for (const ValueRule& rule : value_rules) checker.apply(rule.path, rule);
  for (const std::string_view path : texture_paths) {
    for (const ValueRule& rule : texture_rules) checker.apply(fmt::format("{}/{}", path, rule.path), rule);
  }
}

}  // namespace daekit::gltf
