#include "mapping/import/geometry/read_mesh.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <daekit/bindings/order.hpp>
#include <limits>

#include "diagnostics/codes/rules.hpp"
#include "mapping/import/geometry/sources.hpp"

namespace daekit {
namespace {

constexpr std::uint64_t max_corners = std::numeric_limits<std::uint32_t>::max() - 1;

/// An input of a primitive, or of the `<vertices>` that it names.
struct VertexInput {
  const xs::type* element = nullptr;
  std::string_view url;
  std::uint64_t offset = 0;
  std::uint64_t set = 0;
};

std::optional<VertexAttribute> attribute_of(std::string_view semantic) {
  if (semantic == "POSITION" || semantic == "VERTEX") return position_attribute;
  if (semantic == "NORMAL") return normal_attribute;
  if (semantic == "COLOR") return colour_attribute;
  if (semantic == "TEXCOORD" || semantic == "UV") return texcoord_attribute;
  return std::nullopt;
}

void add_list(PrimitivePlan& plan, const std::vector<std::uint64_t>& list) { plan.lists.emplace_back(list); }

template <class Primitive>
void add_lists(PrimitivePlan& plan, const Primitive& primitive) {
  if constexpr (requires { primitive.p().present(); }) {
    if (primitive.p()) add_list(plan, *primitive.p());
  } else {
    plan.lists.reserve(primitive.p().size());
    for (const collada::p_type& list : primitive.p()) add_list(plan, list);
  }
  if constexpr (requires { primitive.vcount(); }) {
    if (primitive.vcount()) plan.vcount = {primitive.vcount()->data(), primitive.vcount()->size()};
  }
}

void add_lists(PrimitivePlan& plan, const collada::polygons_type& polygons) {
  for (const xs::content_order& child : children_in_order(polygons)) {
    if (child.id == collada::polygons_type::p_id) {
      add_list(plan, polygons.p()[child.index]);
      plan.holes.push_back(false);
    } else if (child.id == collada::polygons_type::ph_id) {
      const collada::polygons_ph& polygon = polygons.ph()[child.index];
      add_list(plan, polygon.p());
      plan.holes.push_back(false);
      for (const auto& hole : polygon.h()) add_list(plan, hole);
      plan.holes.resize(plan.lists.size(), true);
    }
  }
}

/// Counts the corners. Empty if the lists fit the inputs and the topology, else how they do not.
std::string count_corners(PrimitivePlan& plan) {
  for (const auto list : plan.lists) {
    if (list.size() % plan.stride != 0) {
      return fmt::format("{} indices do not make whole corners of {}", list.size(), plan.stride);
    }
    plan.corners += list.size() / plan.stride;
  }
  const std::size_t each = plan.topology == Topology::triangles ? 3
                           : plan.topology == Topology::lines   ? 2
                                                                : 1;
  if (plan.corners % each != 0) {
    return fmt::format("{} indices do not make whole {} of {}", plan.corners * plan.stride,
                       each == 3 ? "triangles" : "lines", each * plan.stride);
  }
  if (plan.topology != Topology::polygons || !plan.holes.empty()) return {};
  std::uint64_t promised = 0;
  for (const std::uint64_t size : plan.vcount) promised += std::min(size, max_corners);
  if (promised == plan.corners) return {};
  return fmt::format("<vcount> adds up to {} corners, but <p> holds {}", promised, plan.corners);
}

class MeshPlanner {
 public:
  MeshPlanner(LoadContext& context, const TexcoordChoice& choice) : context_(context), choice_(choice) {}

  template <class MeshElement>
  std::optional<MeshPlan> plan(const collada::geometry_type& geometry, const MeshElement& mesh) {
    if (is_damaged_itself(geometry, mesh) && !context_.intact(geometry)) return std::nullopt;
    for (const xs::content_order& child : children_in_order(mesh)) {
      const auto take = [&](std::size_t id, Topology topology, const auto& sequence) {
        if (child.id != id) return;
        const auto& element = sequence[child.index];
        PrimitivePlan primitive{.element = &element, .topology = topology};
        if (element.material()) primitive.slot = *element.material();
        add_lists(primitive, element);
        add(std::move(primitive), element.input());
      };
      take(MeshElement::lines_id, Topology::lines, mesh.lines());
      take(MeshElement::linestrips_id, Topology::linestrips, mesh.linestrips());
      take(MeshElement::triangles_id, Topology::triangles, mesh.triangles());
      take(MeshElement::trifans_id, Topology::trifans, mesh.trifans());
      take(MeshElement::tristrips_id, Topology::tristrips, mesh.tristrips());
      take(MeshElement::polylist_id, Topology::polygons, mesh.polylist());
      take(MeshElement::polygons_id, Topology::polygons, mesh.polygons());
    }
    if (choice_.empty()) {  // A geometry is planned once without a choice.
      context_.leave_out("meshes' texture coordinates past the second set", further_texcoords_ ? 1 : 0);
      context_.leave_out("meshes' colours past the first set", further_colours_ ? 1 : 0);
    }
    if (geometry.id()) plan_.name = *geometry.id();
    if (geometry.name() && !geometry.name()->empty()) plan_.name = *geometry.name();
    return std::move(plan_);
  }

 private:
  using Inputs = collada::triangles_type::input_sequence;
  using InputsByAttribute = std::array<std::vector<VertexInput>, vertex_attributes>;

  /// Damage in a source or a primitive is judged where that is used.
  [[nodiscard]] bool is_damaged_itself(const xs::type& geometry, const xs::type& mesh) const {
    const Lookup& lookup = context_.lookup;
    const std::size_t all = lookup.damage(geometry).size();
    if (all == 0) return false;
    std::size_t in_parts = 0;
    for (const xml::Element& part : lookup.element_of(mesh).children()) {
      if (part.bound && !part.is("vertices")) in_parts += lookup.damage(*part.bound).size();
    }
    return all > in_parts;
  }

  void add(PrimitivePlan primitive, const Inputs& inputs) {
    const xs::type& element = *primitive.element;
    if (!context_.intact(element)) return;
    const bool empty = std::all_of(primitive.lists.begin(), primitive.lists.end(),
                                   [](const auto& list) { return list.empty(); });
    if (empty && std::all_of(primitive.vcount.begin(), primitive.vcount.end(), std::logical_not<>())) return;

    for (const auto& input : inputs) {
      primitive.stride = std::max(primitive.stride, std::min<std::uint64_t>(input.offset(), max_corners) + 1);
    }
    std::string problem = count_corners(primitive);
    if (problem.empty() && corners_ + primitive.corners > max_corners) {
      problem = fmt::format("the mesh has more than {} corners", max_corners);
    }
    if (!problem.empty()) {
      const xml::Element* list = context_.lookup.element_of(element).child("p");
      const bool one_list = primitive.lists.size() == 1 && list && list->bound;
      return context_.missing(codes::index_count, one_list ? *list->bound : element, std::move(problem),
                              "these faces are left out");
    }
    if (!bind_inputs(primitive, inputs)) return;
    corners_ += primitive.corners;
    plan_.primitives.push_back(std::move(primitive));
  }

  /// A primitive's own inputs come before those of its `<vertices>`.
  InputsByAttribute collect_inputs(const Inputs& inputs) {
    InputsByAttribute found;
    const collada::vertices_type* vertices = nullptr;
    std::uint64_t vertex_offset = 0;
    for (const auto& input : inputs) {
      const auto attribute = attribute_of(input.semantic());
      if (!attribute) continue;
      if (*attribute == position_attribute) {
        const auto* named = context_.lookup.follow<collada::vertices_type>(input.source(), input).target;
        if (named && !vertices) {
          vertices = named;
          vertex_offset = input.offset();
        }
        if (named) continue;  // An input that is given twice counts once.
      }
      found[*attribute].push_back({&input, input.source(), input.offset(), input.set() ? +*input.set() : 0});
    }
    if (!vertices) return found;
    for (const auto& input : vertices->input()) {
      const auto attribute = attribute_of(input.semantic());
      if (attribute) found[*attribute].push_back({&input, input.source(), vertex_offset, 0});
    }
    return found;
  }

  void choose_texcoords(PrimitivePlan& primitive, InputsByAttribute& found) {
    std::vector<VertexInput>& offered = found[texcoord_attribute];
    if (const auto wanted = choice_.find(primitive.slot); wanted != choice_.end()) {
      std::for_each(wanted->second.rbegin(), wanted->second.rend(), [&](const auto& set) {
        std::stable_partition(offered.begin(), offered.end(),
                              [&](const VertexInput& input) { return input.set == set; });
      });
    }
    for (const VertexInput& input : offered) primitive.texcoord_sets.push_back(input.set);
    if (offered.size() > 1) found[second_texcoord_attribute] = {offered[1]};
    further_texcoords_ = further_texcoords_ || offered.size() > 2;
  }

  bool bind_inputs(PrimitivePlan& primitive, const Inputs& inputs) {
    InputsByAttribute found = collect_inputs(inputs);
    if (found[position_attribute].empty()) {
      context_.missing(codes::missing_input, *primitive.element, "no input leads to POSITION data",
                       "these faces are left out");
      return false;
    }
    for (std::vector<VertexInput>& offered : found) {
      std::stable_sort(offered.begin(), offered.end(),
                       [](const VertexInput& a, const VertexInput& b) { return a.set < b.set; });
      const auto same_set = [](const VertexInput& a, const VertexInput& b) { return a.set == b.set; };
      offered.erase(std::unique(offered.begin(), offered.end(), same_set), offered.end());
    }
    choose_texcoords(primitive, found);
    further_colours_ = further_colours_ || found[colour_attribute].size() > 1;
    for (const VertexAttribute attribute : {position_attribute, normal_attribute, colour_attribute,
                                            texcoord_attribute, second_texcoord_attribute}) {
      const bool lacks_first =
          attribute == second_texcoord_attribute && !primitive.sources[texcoord_attribute].element;
      if (found[attribute].empty() || lacks_first) continue;
      const VertexInput* input = &found[attribute].front();
      const std::optional<VertexSource>& source = source_of(*input, attribute);
      if (!source && attribute == position_attribute) return false;
      if (source) primitive.sources[attribute] = *source;
      primitive.offsets[attribute] = input->offset;
    }
    return true;
  }

  const std::optional<VertexSource>& source_of(const VertexInput& input, VertexAttribute attribute) {
    const auto [entry, is_new] = sources_.try_emplace({input.url, attribute});
    if (is_new) entry->second = read_vertex_source(context_, input.url, *input.element, attribute);
    return entry->second;
  }

  LoadContext& context_;
  const TexcoordChoice& choice_;
  MeshPlan plan_;
  std::uint64_t corners_ = 0;
  bool further_texcoords_ = false;
  bool further_colours_ = false;
  std::map<std::pair<std::string_view, VertexAttribute>, std::optional<VertexSource>> sources_;
};

}  // namespace

std::optional<MeshPlan> plan_mesh(LoadContext& context, const collada::geometry_type& geometry,
                                  const TexcoordChoice& choice) {
  MeshPlanner planner(context, choice);
  if (geometry.mesh()) return planner.plan(geometry, *geometry.mesh());
  if (geometry.convex_mesh() && geometry.convex_mesh()->vertices()) {
    return planner.plan(geometry, *geometry.convex_mesh());
  }
  if (context.intact(geometry)) {
    context.leave_out(geometry.spline() ? "splines" : geometry.brep() ? "b-rep geometries" : "convex hulls");
  }
  return std::nullopt;
}

}  // namespace daekit
