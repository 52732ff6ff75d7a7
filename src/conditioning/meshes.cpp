#include "conditioning/meshes.hpp"

#include <utility>

#include "conditioning/assembly.hpp"
#include "semantics/layout.hpp"
#include "xml/numbers.hpp"

namespace daekit::conditioning {

Eigen::Vector3f Source::vector(std::uint64_t item) const {
  Eigen::Vector3f value = Eigen::Vector3f::Zero();
  for (std::size_t k = 0; k < std::min<std::size_t>(named.size(), 3); ++k)
    value[static_cast<Eigen::Index>(k)] = static_cast<float>(items[item * stride + named[k]]);
  return value.allFinite() ? Eigen::Vector3f(value.array() + 0.0F)
                           : Eigen::Vector3f::Zero();  // -0 becomes 0.
}

void Source::store() const {
  array->set_numbers(items);
  array->set_attribute("count", std::to_string(items.size()));
  accessor_of(element)->set_attribute("count", std::to_string(count()));
  accessor_of(element)->remove_attribute("offset");
}

const Input* Primitive::find(std::string_view semantic) const {
  const auto found = std::find_if(inputs.begin(), inputs.end(),
                                  [&](const Input& input) { return input.semantic == semantic; });
  return found == inputs.end() ? nullptr : &*found;
}

Corners Primitive::triangles() const {
  if (!has_faces()) return {};
  std::vector<Eigen::Vector3f> positions;
  const Input& position = *find("POSITION");
  for (std::size_t corner = 0; is_polygonal(topology) && corner < corners(); ++corner)
    positions.push_back(vector(corner, position));
  return assemble(topology, runs, holes, Numbering::counting(corners()), positions);
}

void Primitive::select(const Corners& chosen, const std::vector<std::uint64_t>& strips) {
  std::vector<std::uint64_t> selected;
  selected.reserve(chosen.size() * stride);
  for (const std::size_t corner : chosen)
    selected.insert(selected.end(), &indices[corner * stride], &indices[corner * stride] + stride);
  indices = std::move(selected);
  topology = strips.empty() ? Topology::triangles : Topology::tristrips;
  runs = strips;
  holes.clear();
  has_new_faces = true;
  for (Primitive* twin : twins) twin->select(chosen, strips);
}

void Primitive::store() const {
  if (!has_new_indices && !has_new_faces) return;
  if (has_new_faces) {
    element->rename(runs.empty() ? "triangles" : "tristrips");
    element->set_attribute("count", std::to_string(runs.empty() ? corners() / 3 : runs.size()));
    for (Element& child : element->children()) {
      if (is_one_of(child.name(), "p ph vcount")) repair::remove(child);
    }
    Element* extra = element->child("extra");
    for (std::size_t k = 0; k < std::max<std::size_t>(runs.size(), 1); ++k) element->add_child("p", extra);
  }
  const std::vector<Element*> lists = index_lists(*element);
  auto first = indices.begin();
  for (std::size_t k = 0; k < lists.size(); ++k) {
    const auto end =
        lists.size() == 1 ? indices.end() : first + static_cast<std::ptrdiff_t>(runs[k] * stride);
    lists[k]->set_numbers(std::vector<std::uint64_t>(std::exchange(first, end), end));
  }
}

}  // namespace daekit::conditioning
