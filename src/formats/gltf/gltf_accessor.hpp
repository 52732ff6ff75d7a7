#pragma once

#include "formats/gltf/gltf_source.hpp"

namespace daekit::gltf {

/// The rows of an accessor, which all lie within their buffers. It copies nothing, and the source must
/// outlive it.
class Accessor {
 public:
  /// Nothing, and reported, if the data is not all there, or a row has none of these numbers of values. `use`
  /// is the pointer of what names it.
  [[nodiscard]] static std::optional<Accessor> open(Source& source, int index,
                                                    std::initializer_list<int> widths,
                                                    const std::string& use);

  [[nodiscard]] std::size_t count() const { return count_; }
  /// Whether it holds indices: whole numbers that have no sign and are not normalised.
  [[nodiscard]] bool is_unsigned() const;

  /// Writes as many values as a row has, normalised if the accessor says so.
  template <class Number>
  void read(std::size_t row, Number* values) const {
    const char* start = start_of(row);
    for (std::size_t k = 0; k < width_; ++k) values[k] = static_cast<Number>(start ? component(start, k) : 0);
  }
  /// Row by row.
  [[nodiscard]] std::vector<double> all() const;

 private:
  Accessor() = default;

  [[nodiscard]] bool open_sparse(Source& source, const tinygltf::Accessor& accessor,
                                 const std::string& pointer);
  /// Null for a row of zeros.
  [[nodiscard]] const char* start_of(std::size_t row) const;
  [[nodiscard]] double component(const char* start, std::size_t place) const;

  std::size_t count_ = 0;
  std::size_t width_ = 0;
  int type_ = 0;
  bool is_normalised_ = false;
  const char* first_ = nullptr;
  std::size_t stride_ = 0;
  std::size_t row_bytes_ = 0;
  std::vector<std::uint32_t> sparse_rows_;
  const char* sparse_values_ = nullptr;
};

}  // namespace daekit::gltf
