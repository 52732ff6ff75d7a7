#pragma once

#include <array>

#include "rules/inspection.hpp"

namespace daekit::rules {

/// The numbers of a transform, a colour or another short list; none if it is longer or does not parse.
class ShortList {
 public:
  explicit ShortList(const Element& element);
  [[nodiscard]] std::span<const double> values() const { return {values_.data(), size_}; }

 private:
  std::array<double, 16> values_{};
  std::size_t size_ = 0;
};

/// Whether the linear part of a 4×4 matrix, in row order, flattens space.
[[nodiscard]] bool is_singular(std::span<const double, 16> matrix);

}  // namespace daekit::rules
