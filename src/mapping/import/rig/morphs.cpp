#include "mapping/import/rig/morphs.hpp"

#include <fmt/format.h>

#include "diagnostics/codes/geometry.hpp"
#include "mapping/common/meshes.hpp"
#include "mapping/import/geometry/build_mesh.hpp"
#include "mapping/import/geometry/read_mesh.hpp"
#include "semantics/selectors.hpp"
#include "support/text.hpp"

namespace daekit::rig {
namespace {

using Vectors = std::vector<Eigen::Vector3f>;

/// The item of a `<vertices>` input for each vertex of the base. Empty if there is no such input, or too few.
Vectors by_position(LoadContext& context, const collada::vertices_type& vertices, VertexAttribute attribute,
                    const Mesh& base) {
  const auto* input = find_input(vertices.input(), attribute == position_attribute ? "POSITION" : "NORMAL");
  const auto source = input ? read_vertex_source(context, input->source(), *input, attribute) : std::nullopt;
  if (!source) return {};
  Vectors values;
  for (const std::uint32_t item : base.source_indices) {
    if (item >= source->count) return {};
    Eigen::Vector3f& value = values.emplace_back(0, 0, 0);
    for (std::uint32_t axis = 0; axis < std::min(source->width, 3U); ++axis) {
      const std::size_t at = item * source->stride + source->columns[axis];
      value[axis] =
          source->floats ? static_cast<float>(source->floats[at]) : static_cast<float>(source->ints[at]);
    }
    if (!value.allFinite()) return {};
  }
  return values;
}

/// A vertex takes the normal of the same corner. Where the faces differ, it takes that at its position which
/// is nearest to its own.
Vectors by_corner(const Mesh& target, const Mesh& base) {
  constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();
  constexpr std::ptrdiff_t most_tried = 32;
  std::vector<std::uint32_t> twins(base.positions.size(), none);
  const std::vector<std::uint32_t> own = all_triangles(base);
  const std::vector<std::uint32_t> theirs = all_triangles(target);
  const auto agrees = [&](std::size_t at) {
    return base.source_indices[own[at]] == target.source_indices[theirs[at]];
  };
  for (std::size_t k = 0; k < std::min(own.size(), theirs.size()); k += 3) {
    for (std::size_t at = k; at < k + 3 && agrees(k) && agrees(k + 1) && agrees(k + 2); ++at)
      twins[own[at]] = theirs[at];
  }
  std::vector<std::pair<std::uint32_t, std::uint32_t>> at_positions;
  if (std::find(twins.begin(), twins.end(), none) != twins.end()) {
    for (std::uint32_t k = 0; k < target.positions.size(); ++k)
      at_positions.emplace_back(target.source_indices[k], k);
    std::sort(at_positions.begin(), at_positions.end());
  }
  Vectors normals;
  for (std::size_t vertex = 0; vertex < twins.size(); ++vertex) {
    const auto closeness = [&](std::uint32_t other) {
      return target.normals[other].dot(base.normals[vertex]);
    };
    std::uint32_t twin = twins[vertex];
    const auto first = std::lower_bound(at_positions.begin(), at_positions.end(),
                                        std::pair(base.source_indices[vertex], 0U));
    for (auto at = first; twins[vertex] == none && at != at_positions.end() && at - first < most_tried &&
                          at->first == base.source_indices[vertex];
         ++at) {
      if (twin == none || closeness(at->second) > closeness(twin)) twin = at->second;
    }
    normals.push_back(twin == none ? Eigen::Vector3f::Zero().eval() : target.normals[twin]);
  }
  return normals;
}

bool is_relative(const collada::morph_type& morph) {
  return morph.method() == collada::morph_method_enum::RELATIVE;
}

class TargetReader {
 public:
  TargetReader(LoadContext& context, const collada::geometry_type& geometry, const collada::morph_type& morph,
               const Mesh& base)
      : context_(context),
        base_(base),
        convention_(context.convention_in(geometry, context.whole)),
        is_relative_(is_relative(morph)),
        chains_(context) {}

  MorphTarget read(std::string_view id, const xml::Element& array) {
    const xml::Element* element = context_.lookup.index().find_id(id, array);
    const auto* geometry = Lookup::as<collada::geometry_type>(element);
    if (const auto* controller = Lookup::as<collada::controller_type>(element)) {
      geometry = chains_.of(*controller).geometry;
      context_.warn(codes::morph_approximated, array,
                    "the morph target " + quote(id) + " is a controller; its mesh is taken undeformed");
    }
    MorphTarget target{
        std::string(element && !element->attribute("name").empty() ? element->attribute("name") : id)};
    Mesh shape;
    if (geometry && geometry->mesh()) shape = read_shape(*geometry);
    if (shape.positions.size() != base_.positions.size()) {
      context_.missing(geometry ? codes::skin_vertex_count : codes::unresolved_reference, array,
                       "the morph target " + quote(id) +
                           (geometry ? " lacks vertices of the base mesh" : " names no mesh"),
                       "it moves nothing");
      target.positions.assign(base_.positions.size(), Eigen::Vector3f::Zero());
      return target;
    }
    for (std::size_t k = 0; !is_relative_ && k < shape.positions.size(); ++k) {
      shape.positions[k] -= base_.positions[k];
      if (!shape.normals.empty() && !shape.normals[k].isZero(0)) shape.normals[k] -= base_.normals[k];
    }
    return {std::move(target.name), std::move(shape.positions), std::move(shape.normals)};
  }

 private:
  /// The target's positions and normals, for the vertices of the base and in its unit.
  Mesh read_shape(const collada::geometry_type& geometry) {
    const collada::vertices_type& vertices = geometry.mesh()->vertices();
    Mesh shape{.positions = by_position(context_, vertices, position_attribute, base_)};
    if (!base_.normals.empty()) shape.normals = by_position(context_, vertices, normal_attribute, base_);
    const auto plan =
        !base_.normals.empty() && shape.normals.empty() ? plan_mesh(context_, geometry, {}) : std::nullopt;
    if (plan) {
      const std::shared_ptr<const Mesh> built = build_mesh(*plan, 1).mesh;
      if (!built->normals.empty()) shape.normals = by_corner(*built, base_);
    }
    const Conversion conversion(convention_, context_.convention_in(geometry, convention_));
    if (conversion.changes_nothing()) return shape;
    for (Eigen::Vector3f& position : shape.positions) position = conversion.linear().cast<float>() * position;
    for (Eigen::Vector3f& normal : shape.normals) normal = conversion.turn.cast<float>() * normal;
    return shape;
  }

  LoadContext& context_;
  const Mesh& base_;
  Convention convention_;
  bool is_relative_;
  ControllerChains chains_;
};

/// A morph that cannot be used adds nothing.
void add_layer(LoadContext& context, const collada::geometry_type& geometry, const collada::morph_type& morph,
               const Mesh& mesh, std::vector<MorphTarget>& targets, MorphData& data) {
  const collada::morph_targets& element = morph.targets();
  const Words ids = read_target_ids(context, morph);
  const collada::source_type* source = needed_source(context, element, "MORPH_WEIGHT");
  std::optional<Table> weights = read_table(context, source, 1);
  if (!ids.array || !weights) return;
  if (weights->numbers.size() != ids.items.size()) {
    context.missing(codes::source_length, element,
                    fmt::format("there are {}, but {}", counted(ids.items.size(), "morph target"),
                                counted(weights->numbers.size(), "weight")),
                    "a target without one has 0");
    weights->numbers.resize(ids.items.size());
  }
  data.layers.push_back({targets.size(), ids.items.size(), !is_relative(morph),
                         animated_values(context.lookup.index(), context.lookup.element_of(*source))});
  TargetReader reader(context, geometry, morph, mesh);
  for (const std::string_view id : ids.items) targets.push_back(reader.read(id, *ids.array));
  data.weights.insert(data.weights.end(), weights->numbers.begin(), weights->numbers.end());
}

}  // namespace

Words read_target_ids(LoadContext& context, const collada::morph_type& morph) {
  return read_words(context, needed_source(context, morph.targets(), "MORPH_TARGET"));
}

MorphData read_morphs(LoadContext& context, const ControllerChain& chain, const Mesh& mesh) {
  MorphData data;
  std::vector<MorphTarget> targets;
  for (const collada::morph_type* morph : chain.morphs)
    add_layer(context, *chain.geometry, *morph, mesh, targets, data);
  data.targets = std::make_shared<const std::vector<MorphTarget>>(std::move(targets));
  return data;
}

}  // namespace daekit::rig
