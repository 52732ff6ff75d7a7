// The meshes of a valid tree, in a form that can be rewritten.
#pragma once

#include <Eigen/Core>
#include <deque>

#include "conditioning/numbering.hpp"
#include "repair/editing.hpp"
#include "semantics/layout.hpp"

namespace daekit::conditioning {

using xml::Element;

struct Source {
  Element* element = nullptr;
  Element* array = nullptr;
  std::size_t stride = 1;
  std::vector<std::size_t> named;  ///< Where the numbers that count are in an item.
  std::vector<double> items;
  bool is_private = false;  ///< Only its mesh uses it and its array, so its items may be renumbered.

  [[nodiscard]] std::size_t count() const { return items.size() / stride; }
  [[nodiscard]] Eigen::Vector3f vector(std::uint64_t item) const;
  /// Puts `items` into the tree.
  void store() const;
};

/// An input of a primitive, or of the `<vertices>` that it names.
struct Input {
  std::string_view semantic;
  std::size_t offset;
  Source* source;
};

struct Primitive {
  Element* element = nullptr;
  Topology topology = Topology::triangles;
  std::vector<Input> inputs;
  std::size_t stride = 1;
  std::vector<std::uint64_t> indices;  ///< Of all of its lists.
  std::vector<std::uint64_t> runs;     ///< The corners of each polygon, hole, fan or strip.
  std::vector<bool> holes;             ///< Beside `runs`, for `<polygons>`.
  std::vector<Primitive*> twins;       ///< Those of morph targets, which keep the same faces.
  bool is_twin = false;
  bool has_new_indices = false;
  bool has_new_faces = false;

  [[nodiscard]] std::size_t corners() const { return indices.size() / stride; }
  [[nodiscard]] bool has_faces() const { return !is_linear(topology) && !indices.empty(); }
  [[nodiscard]] const Input* find(std::string_view semantic) const;
  [[nodiscard]] std::uint64_t index(std::size_t corner, const Input& input) const {
    return indices[corner * stride + input.offset];
  }
  [[nodiscard]] Eigen::Vector3f vector(std::size_t corner, const Input& input) const {
    return input.source->vector(index(corner, input));
  }
  /// Three corners for each.
  [[nodiscard]] Corners triangles() const;
  /// Makes triangles, or with `strips` strips of these lengths, out of its present corners. So do its twins.
  void select(const Corners& chosen, const std::vector<std::uint64_t>& strips = {});
  /// Puts what is new into the tree.
  void store() const;
};

struct EditedMesh {
  Element* element = nullptr;
  std::deque<Source> sources;
  Source* positions = nullptr;
  std::deque<Primitive> primitives;  ///< Each has a POSITION, and all indices are in range.
  std::vector<Element*> skins;       ///< Their `<vertex_weights>`.
  bool is_morphed = false;           ///< It is the base or a target of a morph.
};

struct DocumentMeshes {
  explicit DocumentMeshes(Element& root);

  IdTable<Element> ids;
  std::deque<EditedMesh> meshes;
  std::vector<const Element*> unreadable;
};

}  // namespace daekit::conditioning
