#include "mapping/import/rig/skins.hpp"

#include <fmt/format.h>

#include <unordered_map>

#include "scene/deform.hpp"
#include "support/text.hpp"

namespace daekit::rig {
namespace {

bool read_joints(LoadContext& context, const collada::skin_joints& joints, SkinData& data) {
  data.joints = read_words(context, needed_source(context, joints, "JOINT"));
  const std::optional<Table> matrices =
      read_table(context, needed_source(context, joints, "INV_BIND_MATRIX"), 16);
  if (!data.joints.array || !matrices) return false;
  if (matrices->numbers.size() / 16 < data.joints.items.size()) {
    context.missing(
        codes::source_length, joints,
        fmt::format("there are {}, but {}", counted(data.joints.items.size(), "joint"),
                    counted(matrices->numbers.size() / 16, "inverse bind matrix", "inverse bind matrices")),
        "the skin is left out");
    return false;
  }
  for (auto first = matrices->numbers.begin(); data.inverse_binds.size() < data.joints.items.size();
       first += 16)
    data.inverse_binds.push_back(
        to_matrix(TransformKind::matrix, {first, first + 16}).value_or(Eigen::Affine3d::Identity()));
  return true;
}

/// The bone of each joint that `<vertex_weights>` lists. Its source need not be that of `<joints>`.
std::vector<std::uint32_t> bones_of(const Words& listed, const Words& joints) {
  std::unordered_map<std::string_view, std::uint32_t> by_name;
  for (std::uint32_t bone = 0; bone < joints.items.size(); ++bone) by_name.emplace(joints.items[bone], bone);
  std::vector<std::uint32_t> bones;
  for (const std::string_view name : listed.items) {
    const bool is_in_place = bones.size() < joints.items.size() && joints.items[bones.size()] == name;
    const auto found = by_name.find(name);
    bones.push_back(static_cast<std::uint32_t>(is_in_place              ? bones.size()
                                               : found != by_name.end() ? found->second
                                                                        : joints.items.size()));
  }
  return bones;
}

class WeightReader {
 public:
  WeightReader(LoadContext& context, const collada::skin_vertex_weights& element, SkinData& data)
      : context_(context),
        element_(element),
        data_(data),
        bind_shape_(static_cast<std::uint32_t>(data.joints.items.size())) {}

  bool read() {
    const Words listed = read_words(context_, needed_source(context_, element_, "JOINT"));
    std::optional<Table> weights = read_table(context_, needed_source(context_, element_, "WEIGHT"), 1);
    if (!listed.array || !weights || !context_.intact(element_)) return false;
    weights_ = std::move(weights->numbers);
    bones_ = bones_of(listed, data_.joints);
    data_.by_position.starts = {0};
    if (element_.vcount() && !read_lists()) return false;
    add_vertex({});
    return true;
  }

 private:
  bool read_lists() {
    std::span<const std::int64_t> rest;
    if (element_.v()) rest = {element_.v()->data(), element_.v()->size()};
    std::uint64_t stride = 1;
    for (const auto& input : element_.input())
      stride = std::max(stride, std::min<std::uint64_t>(input.offset(), rest.size()) + 1);
    const std::uint64_t joint_at = find_input(element_.input(), "JOINT")->offset();
    const std::uint64_t weight_at = find_input(element_.input(), "WEIGHT")->offset();
    std::vector<Influence> influences;
    for (const std::uint64_t count : *element_.vcount()) {
      if (count > rest.size() / stride) {
        context_.missing(codes::index_count, element_, "<vcount> adds up to more influences than <v> holds",
                         "the skin is left out");
        return false;
      }
      influences.clear();
      for (std::uint64_t k = 0; k < count; ++k, rest = rest.subspan(stride))
        take(rest[joint_at], rest[weight_at], influences);
      add_vertex(influences);
    }
    return true;
  }

  void take(std::int64_t joint, std::int64_t weight, std::vector<Influence>& influences) {
    if (joint < -1 || joint >= std::ssize(bones_) || weight < 0 || weight >= std::ssize(weights_)) {
      context_.missing(codes::index_range, element_, "an index in <v> names no joint or no weight",
                       "such influences are left out");
      return;
    }
    const auto amount = static_cast<float>(weights_[static_cast<std::size_t>(weight)]);
    if (amount < -1e-4) context_.warn(codes::skin_weights, element_, "negative weights are left out");
    if (amount > 0)
      influences.push_back({joint < 0 ? bind_shape_ : bones_[static_cast<std::size_t>(joint)], amount});
  }

  void add_vertex(std::span<Influence> influences) {
    if (influences.empty()) data_.by_position.influences.push_back({bind_shape_, 1});
    daekit::add_vertex(data_.by_position, influences);
  }

  LoadContext& context_;
  const collada::skin_vertex_weights& element_;
  SkinData& data_;
  std::uint32_t bind_shape_;
  std::vector<double> weights_;
  std::vector<std::uint32_t> bones_;
};

}  // namespace

std::optional<SkinData> read_skin(LoadContext& context, const collada::skin_type& skin) {
  SkinData data;
  if (!read_joints(context, skin.joints(), data) ||
      !WeightReader(context, skin.vertex_weights(), data).read())
    return std::nullopt;
  return data;
}

Skin skin_for(LoadContext& context, const collada::skin_type& element, const SkinData& data,
              const Mesh& mesh) {
  const std::size_t weighted = data.by_position.starts.size() - 2;
  Skin skin{{0}};
  for (const std::uint32_t position : mesh.source_indices) {
    if (position >= weighted) {
      context.missing(
          codes::skin_vertex_count, element.vertex_weights(),
          fmt::format("the skin weights {}, but its mesh has more", counted(weighted, "vertex", "vertices")),
          "those stay in the bind shape");
    }
    const std::span<const Influence> own =
        influences_of(data.by_position, std::min<std::size_t>(position, weighted));
    skin.influences.insert(skin.influences.end(), own.begin(), own.end());
    skin.starts.push_back(static_cast<std::uint32_t>(skin.influences.size()));
  }
  return skin;
}

}  // namespace daekit::rig
