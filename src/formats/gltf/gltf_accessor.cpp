#include "formats/gltf/gltf_accessor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

namespace daekit::gltf {
namespace {

std::size_t bytes_of_component(int type) {
  return static_cast<std::size_t>(tinygltf::GetComponentSizeInBytes(static_cast<std::uint32_t>(type)));
}

template <class Number>
double stored_number(const char* start, std::size_t place, bool is_normalised) {
  Number number;
  std::memcpy(&number, start + place * sizeof number, sizeof number);
  return is_normalised ? std::max(number / double{std::numeric_limits<Number>::max()}, -1.0) : number;
}

double stored_number(int type, const char* start, std::size_t place, bool is_normalised) {
  switch (type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
      return stored_number<std::int8_t>(start, place, is_normalised);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
      return stored_number<std::uint8_t>(start, place, is_normalised);
    case TINYGLTF_COMPONENT_TYPE_SHORT:
      return stored_number<std::int16_t>(start, place, is_normalised);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
      return stored_number<std::uint16_t>(start, place, is_normalised);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
      return stored_number<std::uint32_t>(start, place, is_normalised);
    default:
      return stored_number<float>(start, place, false);
  }
}

/// Where `size` bytes start in a buffer view. Null, and reported, if it does not hold them.
const char* range_in(Source& source, int view, std::uint64_t offset, std::uint64_t size,
                     const std::string& pointer) {
  const std::optional<std::string_view> bytes = source.view(view);
  if (bytes && offset + size <= bytes->size()) return bytes->data() + offset;
  if (bytes)
    source.fault(pointer,
                 fmt::format("ends at byte {}, but its buffer view has {}", offset + size, bytes->size()));
  return nullptr;
}

}  // namespace

std::optional<Accessor> Accessor::open(Source& source, int index, std::initializer_list<int> widths,
                                       const std::string& use) {
  const tinygltf::Accessor& given = source.model.accessors[index];
  const std::string pointer = fmt::format("/accessors/{}", index);
  const int width = tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(given.type));
  if (std::find(widths.begin(), widths.end(), width) == widths.end() || given.type == TINYGLTF_TYPE_MAT2) {
    source.fault(use, fmt::format("names {}, whose type does not fit it", pointer));
    return std::nullopt;
  }
  Accessor accessor;
  accessor.count_ = given.count;
  accessor.width_ = static_cast<std::size_t>(width);
  accessor.type_ = given.componentType;
  accessor.is_normalised_ = given.normalized;
  accessor.row_bytes_ = accessor.width_ * bytes_of_component(given.componentType);
  if (given.bufferView >= 0 && given.count > 0) {
    const std::size_t stride = source.model.bufferViews[given.bufferView].byteStride;
    if (stride != 0 && stride < accessor.row_bytes_) {
      source.fault(pointer,
                   fmt::format("has rows of {} bytes, but a stride of {}", accessor.row_bytes_, stride));
      return std::nullopt;
    }
    accessor.stride_ = std::max(stride, accessor.row_bytes_);
    accessor.first_ =
        range_in(source, given.bufferView, given.byteOffset,
                 std::uint64_t{given.count - 1} * accessor.stride_ + accessor.row_bytes_, pointer);
    if (!accessor.first_) return std::nullopt;
  }
  if (given.sparse.isSparse && !accessor.open_sparse(source, given, pointer + "/sparse")) return std::nullopt;
  return accessor;
}

bool Accessor::open_sparse(Source& source, const tinygltf::Accessor& accessor, const std::string& pointer) {
  const auto& indices = accessor.sparse.indices;
  const auto& values = accessor.sparse.values;
  const auto count = static_cast<std::uint64_t>(accessor.sparse.count);
  const char* rows = range_in(source, indices.bufferView, indices.byteOffset,
                              count * bytes_of_component(indices.componentType), pointer + "/indices");
  sparse_values_ =
      range_in(source, values.bufferView, values.byteOffset, count * row_bytes_, pointer + "/values");
  if (!rows || !sparse_values_ || !source.spend(static_cast<double>(count), pointer)) return false;
  for (std::size_t k = 0; k < count; ++k) {
    const auto row = static_cast<std::uint32_t>(stored_number(indices.componentType, rows, k, false));
    if (row >= count_ || (k > 0 && row <= sparse_rows_.back())) {
      source.fault(pointer + "/indices",
                   fmt::format("must rise and stay below {}, but holds {}", count_, row));
      return false;
    }
    sparse_rows_.push_back(row);
  }
  return true;
}

bool Accessor::is_unsigned() const {
  return !is_normalised_ &&
         (type_ == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE || type_ == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT ||
          type_ == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT);
}

const char* Accessor::start_of(std::size_t row) const {
  const auto found = std::lower_bound(sparse_rows_.begin(), sparse_rows_.end(), row);
  if (found != sparse_rows_.end() && *found == row)
    return sparse_values_ + static_cast<std::size_t>(found - sparse_rows_.begin()) * row_bytes_;
  return first_ ? first_ + row * stride_ : nullptr;
}

double Accessor::component(const char* start, std::size_t place) const {
  return stored_number(type_, start, place, is_normalised_);
}

std::vector<double> Accessor::all() const {
  std::vector<double> values(count_ * width_);
  for (std::size_t row = 0; row < count_; ++row) read(row, &values[row * width_]);
  return values;
}

}  // namespace daekit::gltf
