#include <numeric>

#include "conditioning/meshes.hpp"
#include "semantics/accessors.hpp"
#include "semantics/layout.hpp"
#include "semantics/references.hpp"
#include "support/saturating.hpp"
#include "xml/numbers.hpp"

namespace daekit::conditioning {
namespace {

/// The elements that may refer to each element.
using Users = std::unordered_map<const Element*, std::vector<const Element*>>;

Users users_in(Element& root, const IdTable<Element>& ids) {
  Users users;
  for (const auto& references : {find_references(root), find_foreign_references(root)}) {
    for (const Reference& reference : references) {
      std::string_view id = reference.value();
      if (id.starts_with('#')) id.remove_prefix(1);
      id = id.substr(0, id.find_first_of("/("));
      const auto add = [&](const Element* used) {
        if (used) users[used].push_back(reference.holder);
      };
      add(ids.find_fragment(id));
      if (reference.form == Form::sidref) add(ids.find(id.substr(0, id.rfind('.'))));
    }
  }
  return users;
}

class MeshReader {
 public:
  MeshReader(const IdTable<Element>& ids, const Users& users, EditedMesh& mesh)
      : ids_(ids), users_(users), mesh_(mesh) {}

  bool read() {
    for (Element& child : mesh_.element->children()) {
      if (!is_primitive(child)) continue;
      const PrimitiveView view(child);
      Primitive& primitive = mesh_.primitives.emplace_back(
          Primitive{.element = &child, .topology = view.topology, .stride = view.stride});
      if (!read_inputs(view, primitive) || !read_lists(view, primitive)) return false;
    }
    return true;
  }

 private:
  template <class Allowed>
  [[nodiscard]] bool is_used_only(const Element& element, Allowed allowed) const {
    const auto found = users_.find(&element);
    return found == users_.end() || std::all_of(found->second.begin(), found->second.end(), allowed);
  }

  [[nodiscard]] bool is_private(const Element& element) const {
    return element.parent() == mesh_.element && is_used_only(element, [&](const Element* user) {
             return user->is("input") && user->parent()->parent() == mesh_.element;
           });
  }

  Source* source_at(std::string_view url) {
    Element* element = ids_.follow(url);
    if (const auto known = sources_.find(element); known != sources_.end()) return known->second;
    const Element* accessor = accessor_of(element);
    Element* array = accessor ? ids_.follow(accessor->attribute("source")) : nullptr;
    if (!array || !is_one_of(array->name(), "float_array int_array")) return nullptr;
    const xml::NumberView<double> numbers(*array);
    Source source{element, array,
                  saturating_size(std::max(whole_attribute(*accessor, "stride", 1), item_width(*accessor)))};
    std::size_t column = 0;
    for (const Element& param : accessor->children("param")) {
      for (std::uint32_t k = values_in_param(trim(param.attribute("type"))); k > 0; --k, ++column) {
        if (!param.attribute("name").empty()) source.named.push_back(column);
      }
    }
    if (!numbers || source.stride > Numbering::widest_row) return nullptr;
    if (source.named.empty()) {
      source.named.resize(source.stride);
      std::iota(source.named.begin(), source.named.end(), 0);
    }
    const auto values = numbers.values().subspan(
        std::min<std::uint64_t>(whole_attribute(*accessor, "offset", 0), numbers.values().size()));
    const std::size_t size =
        source.stride * std::min(whole_attribute(*accessor, "count", 0),
                                 items_within(values.size(), source.stride, item_width(*accessor)));
    source.items.assign(values.begin(),
                        values.begin() + static_cast<std::ptrdiff_t>(std::min(size, values.size())));
    source.items.resize(size);
    source.is_private = array->is("float_array") && array->parent() == element &&
                        !element->child("technique") && is_private(*element) &&
                        is_used_only(*array, [&](const Element* user) { return user == accessor; });
    return sources_[element] = &mesh_.sources.emplace_back(std::move(source));
  }

  bool read_inputs(const PrimitiveView& view, Primitive& primitive) {
    for (const PrimitiveInput& input : view.inputs()) {
      const Element* vertices = ids_.follow(input.url);
      if (!vertices || !vertices->is("vertices")) {
        primitive.inputs.push_back({input.semantic, saturating_size(input.offset), source_at(input.url)});
        continue;
      }
      for (const Element& inner : vertices->children("input")) {
        Source* source = source_at(inner.attribute("source"));
        if (source && !is_private(*vertices)) source->is_private = false;
        primitive.inputs.push_back(
            {trim(inner.attribute("semantic")), saturating_size(input.offset), source});
      }
    }
    const Input* position = primitive.find("POSITION");
    if (position && !mesh_.positions) mesh_.positions = position->source;
    return primitive.stride <= Numbering::widest_row &&
           std::all_of(primitive.inputs.begin(), primitive.inputs.end(),
                       [](const Input& input) { return input.source != nullptr; });
  }

  static bool read_lists(const PrimitiveView& view, Primitive& primitive) {
    using Misfit = PrimitiveView::Misfit;
    // No step joins the corners of lines, so one may be left over.
    if (view.misfit != Misfit::none && !(view.misfit == Misfit::partial_item && is_linear(view.topology)))
      return false;
    for (const IndexSpan list : view.lists)
      primitive.indices.insert(primitive.indices.end(), list.begin(), list.end());
    primitive.runs.assign(view.runs().begin(), view.runs().end());
    primitive.holes = view.holes;
    for (const Input& input : primitive.inputs) {
      for (std::size_t corner = 0; corner < primitive.corners(); ++corner) {
        if (primitive.index(corner, input) >= input.source->count()) return false;
      }
    }
    return primitive.corners() < Numbering::unused / 4 &&
           (primitive.indices.empty() || primitive.find("POSITION"));
  }

  const IdTable<Element>& ids_;
  const Users& users_;
  EditedMesh& mesh_;
  std::unordered_map<const Element*, Source*> sources_;
};

bool have_same_faces(const Primitive& a, const Primitive& b) {
  if (!a.has_faces() || a.topology != b.topology || a.runs != b.runs || a.holes != b.holes ||
      a.corners() != b.corners())
    return false;
  const Input& first = *a.find("POSITION");
  const Input& second = *b.find("POSITION");
  for (std::size_t corner = 0; corner < a.corners(); ++corner) {
    if (a.index(corner, first) != b.index(corner, second)) return false;
  }
  return true;
}

/// Notes which meshes the skins and morphs deform.
class ControllerReader {
 public:
  explicit ControllerReader(DocumentMeshes& document) : ids_(document.ids) {
    for (EditedMesh& mesh : document.meshes) meshes_[mesh.element->parent()] = &mesh;
  }

  void read(Element& deformer) {
    EditedMesh* base = mesh_under(ids_.follow(deformer.attribute("source")));
    if (base && deformer.is("skin")) base->skins.push_back(deformer.child("vertex_weights"));
    if (base && deformer.is("morph")) base->is_morphed = true;
    for (const Element* array : deformer.is("morph") ? target_lists(deformer) : std::vector<Element*>()) {
      for (const std::string_view id : split_words(array->text())) {
        if (EditedMesh* target = mesh_under(ids_.find(id))) add_target(base, *target);
      }
    }
  }

 private:
  [[nodiscard]] std::vector<Element*> target_lists(Element& morph) const {
    std::vector<Element*> arrays;
    for (const Element& input : morph.child("targets")->children("input")) {
      const Element* accessor = accessor_of(ids_.follow(input.attribute("source")));
      Element* array = accessor ? ids_.follow(accessor->attribute("source")) : nullptr;
      if (array && trim(input.attribute("semantic")) == "MORPH_TARGET") arrays.push_back(array);
    }
    return arrays;
  }

  /// Of a geometry, or of a chain of controllers. Each is followed once.
  EditedMesh* mesh_under(const Element* element) {
    std::vector<const Element*> chain;
    while (element && element->is("controller") && meshes_.try_emplace(element).second) {
      chain.push_back(element);
      const Element* deformer = element->child("skin") ? element->child("skin") : element->child("morph");
      element = deformer ? ids_.follow(deformer->attribute("source")) : nullptr;
    }
    EditedMesh* mesh = meshes_[element];
    for (const Element* controller : chain) meshes_[controller] = mesh;
    return mesh;
  }

  static void add_target(EditedMesh* base, EditedMesh& target) {
    target.is_morphed = true;
    for (std::size_t k = 0;
         base && base != &target && k < std::min(base->primitives.size(), target.primitives.size()); ++k) {
      Primitive& own = base->primitives[k];
      Primitive& twin = target.primitives[k];
      if (own.is_twin || twin.is_twin || !twin.twins.empty() || !have_same_faces(own, twin)) continue;
      twin.is_twin = true;
      own.twins.push_back(&twin);
    }
  }

  const IdTable<Element>& ids_;
  std::unordered_map<const Element*, EditedMesh*> meshes_;  ///< By `<geometry>` or `<controller>`.
};

}  // namespace

DocumentMeshes::DocumentMeshes(Element& root) : ids(root) {
  const Users users = users_in(root, ids);
  for (Element* element : collect(root, [](const Element& candidate) { return candidate.is("mesh"); })) {
    if (MeshReader(ids, users, meshes.emplace_back(EditedMesh{element})).read()) continue;
    meshes.pop_back();
    unreadable.push_back(element);
  }
  ControllerReader controllers(*this);
  for (Element* deformer :
       collect(root, [](const Element& element) { return element.is("skin") || element.is("morph"); }))
    controllers.read(*deformer);
}

}  // namespace daekit::conditioning
