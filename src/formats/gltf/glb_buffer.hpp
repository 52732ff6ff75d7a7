#pragma once

#include <tiny_gltf.h>

#include <Eigen/Geometry>
#include <algorithm>
#include <cstring>
#include <span>

namespace daekit {

/// Returns its index.
template <class Item>
int append_item(std::vector<Item>& list, Item item) {
  list.push_back(std::move(item));
  return static_cast<int>(list.size() - 1);
}

/// Appends bytes to the model's one buffer, and returns the index of a view of them.
inline int add_view(tinygltf::Model& model, const void* data, std::size_t bytes, int target) {
  if (model.buffers.empty()) model.buffers.emplace_back();
  std::vector<unsigned char>& buffer = model.buffers[0].data;
  tinygltf::BufferView view;
  view.buffer = 0;
  view.byteOffset = buffer.size();
  view.byteLength = bytes;
  view.target = target;
  buffer.resize(buffer.size() + (bytes + 3) / 4 * 4);
  std::memcpy(&buffer[view.byteOffset], data, bytes);
  return append_item(model.bufferViews, std::move(view));
}

inline int add_accessor(tinygltf::Model& model, int view, int component_type, int type, std::size_t count) {
  // Made in place, as its constructor leaves members unset that a move would read.
  tinygltf::Accessor& accessor = model.accessors.emplace_back();
  accessor.bufferView = view;
  accessor.componentType = component_type;
  accessor.type = type;
  accessor.count = count;
  return static_cast<int>(model.accessors.size()) - 1;
}

inline void set_bounds(tinygltf::Accessor& accessor, const Eigen::AlignedBox3f& bounds) {
  accessor.minValues.assign(bounds.min().begin(), bounds.min().end());
  accessor.maxValues.assign(bounds.max().begin(), bounds.max().end());
}

/// An accessor with a view of its own. `type` is such as `TINYGLTF_TYPE_VEC3`.
inline int add_floats(tinygltf::Model& model, std::span<const float> numbers, int type, int target = 0) {
  const auto width =
      static_cast<std::size_t>(tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(type)));
  return add_accessor(model, add_view(model, numbers.data(), numbers.size_bytes(), target),
                      TINYGLTF_COMPONENT_TYPE_FLOAT, type, numbers.size() / width);
}

}  // namespace daekit
