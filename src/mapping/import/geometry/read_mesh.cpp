#include "mapping/import/geometry/read_mesh.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "diagnostics/codes/rules.hpp"
#include "mapping/import/common/source_elements.hpp"
#include "mapping/import/geometry/sources.hpp"

namespace daekit {
namespace {

std::optional<VertexAttribute> attribute_of(std::string_view semantic) {
  if (semantic == "POSITION" || semantic == "VERTEX") return position_attribute;
  if (semantic == "NORMAL") return normal_attribute;
  if (semantic == "COLOR") return colour_attribute;
  if (semantic == "TEXCOORD" || semantic == "UV") return texcoord_attribute;
  return std::nullopt;
}

IndexSpan bound_indices(const xml::Element& list) {
  return static_cast<const NumberList<std::uint64_t>&>(*list.bound);
}

/// Empty if the lists fit the inputs and the topology, else how they do not.
std::string describe_misfit(const PrimitiveView& view) {
  using Misfit = PrimitiveView::Misfit;
  if (view.misfit == Misfit::none) return {};
  if (view.misfit == Misfit::partial_item) {
    return fmt::format("{} indices do not make whole {} of {}", view.corners * view.stride,
                       view.element->name(), least_corners(view.topology) * view.stride);
  }
  for (const IndexSpan list : view.lists) {
    if (list.size() % view.stride != 0)
      return fmt::format("{} indices do not make whole corners of {}", list.size(), view.stride);
  }
  return fmt::format("<vcount> adds up to {} corners, but <p> holds {}",
                     corner_total(view.runs(), PrimitiveView::most_corners), view.corners);
}

class MeshPlanner {
 public:
  MeshPlanner(LoadContext& context, const TexcoordChoice& choice) : context_(context), choice_(choice) {}

  /// `mesh` is its `<mesh>` or `<convex_mesh>`.
  std::optional<MeshPlan> plan(const collada::geometry_type& geometry, const xs::type& mesh) {
    if (is_damaged_itself(geometry, mesh) && !context_.intact(geometry)) return std::nullopt;
    std::vector<const xml::Element*> primitives;
    for (const xml::Element& child : context_.lookup.element_of(mesh).children()) {
      if (is_primitive(child)) primitives.push_back(&child);
    }
    plan_.primitives.reserve(primitives.size());
    const bool is_whole = context_.lookup.damage(mesh).empty();
    for (const xml::Element* primitive : primitives) {
      if (is_whole || context_.intact(*primitive->bound)) add(PrimitivePlan(*primitive, bound_indices));
    }
    if (choice_.empty()) {  // A geometry is planned once without a choice.
      context_.leave_out("meshes' texture coordinates past the second set", further_texcoords_ ? 1 : 0);
      context_.leave_out("meshes' colours past the first set", further_colours_ ? 1 : 0);
    }
    if (geometry.id()) plan_.name = *geometry.id();
    if (geometry.name() && !geometry.name()->empty()) plan_.name = *geometry.name();
    plan_.source_element = read_source_element(context_.lookup.element_of(geometry));
    return std::move(plan_);
  }

 private:
  using InputsByAttribute = std::array<std::vector<PrimitiveInput>, vertex_attributes>;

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

  void add(PrimitivePlan primitive) {
    const bool empty = std::all_of(primitive.lists.begin(), primitive.lists.end(),
                                   [](const auto& list) { return list.empty(); });
    if (empty && corner_total(primitive.runs()) == 0) return;

    std::string problem = describe_misfit(primitive);
    if (problem.empty() && corners_ + primitive.corners > PrimitiveView::most_corners) {
      problem = fmt::format("the mesh has more than {} corners", PrimitiveView::most_corners);
    }
    if (!problem.empty()) {
      return context_.missing(codes::index_count, primitive.place_of_indices(), std::move(problem),
                              "these faces are left out");
    }
    primitive.slot = trim(primitive.element->attribute("material"));
    if (!bind_inputs(primitive)) return;
    corners_ += primitive.corners;
    plan_.primitives.push_back(std::move(primitive));
  }

  /// A primitive's own inputs come before those of its `<vertices>`.
  InputsByAttribute collect_inputs(const std::vector<PrimitiveInput>& inputs) {
    InputsByAttribute found;
    const collada::vertices_type* vertices = nullptr;
    std::uint64_t vertex_offset = 0;
    for (const PrimitiveInput& input : inputs) {
      const auto attribute = attribute_of(input.semantic);
      if (!attribute) continue;
      if (*attribute == position_attribute) {
        const auto* named =
            context_.lookup.follow<collada::vertices_type>(input.url, *input.element->bound).target;
        if (named && !vertices) {
          vertices = named;
          vertex_offset = input.offset;
        }
        if (named) continue;  // An input that is given twice counts once.
      }
      found[*attribute].push_back(input);
    }
    if (!vertices) return found;
    for (const xml::Element& element : context_.lookup.element_of(*vertices).children("input")) {
      PrimitiveInput input(element);
      input.offset = vertex_offset;
      if (const auto attribute = attribute_of(input.semantic)) found[*attribute].push_back(input);
    }
    return found;
  }

  void choose_texcoords(PrimitivePlan& primitive, InputsByAttribute& found) {
    std::vector<PrimitiveInput>& offered = found[texcoord_attribute];
    if (const auto wanted = choice_.find(primitive.slot); wanted != choice_.end()) {
      std::for_each(wanted->second.rbegin(), wanted->second.rend(), [&](const auto& set) {
        std::stable_partition(offered.begin(), offered.end(),
                              [&](const PrimitiveInput& input) { return input.set == set; });
      });
    }
    for (const PrimitiveInput& input : offered) primitive.texcoord_sets.push_back(input.set);
    if (offered.size() > 1) found[second_texcoord_attribute] = {offered[1]};
    further_texcoords_ = further_texcoords_ || offered.size() > 2;
  }

  bool bind_inputs(PrimitivePlan& primitive) {
    if (const PrimitivePlan* last = plan_.primitives.empty() ? nullptr : &plan_.primitives.back();
        last && choice_.empty() && have_same_inputs(*last->element, *primitive.element)) {
      primitive.sources = last->sources;
      primitive.offsets = last->offsets;
      primitive.texcoord_sets = last->texcoord_sets;
      return true;
    }
    InputsByAttribute found = collect_inputs(primitive.inputs());
    if (found[position_attribute].empty()) {
      context_.missing(codes::missing_input, *primitive.element, "no input leads to POSITION data",
                       "these faces are left out");
      return false;
    }
    for (std::vector<PrimitiveInput>& offered : found) {
      std::stable_sort(offered.begin(), offered.end(),
                       [](const PrimitiveInput& a, const PrimitiveInput& b) { return a.set < b.set; });
      const auto same_set = [](const PrimitiveInput& a, const PrimitiveInput& b) { return a.set == b.set; };
      offered.erase(std::unique(offered.begin(), offered.end(), same_set), offered.end());
    }
    choose_texcoords(primitive, found);
    further_colours_ = further_colours_ || found[colour_attribute].size() > 1;
    for (const VertexAttribute attribute : {position_attribute, normal_attribute, colour_attribute,
                                            texcoord_attribute, second_texcoord_attribute}) {
      const bool lacks_first =
          attribute == second_texcoord_attribute && !primitive.sources[texcoord_attribute].element;
      if (found[attribute].empty() || lacks_first) continue;
      const PrimitiveInput* input = &found[attribute].front();
      const std::optional<VertexSource>& source = source_of(*input, attribute);
      if (!source && attribute == position_attribute) return false;
      if (source) primitive.sources[attribute] = *source;
      primitive.offsets[attribute] = input->offset;
    }
    return true;
  }

  const std::optional<VertexSource>& source_of(const PrimitiveInput& input, VertexAttribute attribute) {
    const auto [entry, is_new] = sources_.try_emplace({input.url, attribute});
    if (is_new) entry->second = read_vertex_source(context_, input.url, *input.element->bound, attribute);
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
