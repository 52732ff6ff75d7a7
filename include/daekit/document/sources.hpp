// The numbers of a `<source>` as an Eigen matrix.
#pragma once

#include <daekit/api.hpp>
#include <daekit/bindings/collada.hpp>
#include <daekit/document/document.hpp>
#include <daekit/eigen.hpp>
#include <optional>

namespace daekit {

/// One row for each element of an accessor, and one column for each of its params, unnamed ones included.
using SourceView = Eigen::Map<const Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>,
                              Eigen::Unaligned, Eigen::OuterStride<>>;
/// A `SourceView` whose numbers can be changed.
using WritableSourceView = Eigen::Map<Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>,
                                      Eigen::Unaligned, Eigen::OuterStride<>>;

/// The numbers of a source, through its accessor's offset and stride, without a copy. A param of a type such
/// as `float4x4` has a column for each number. The view is valid until the array changes. Returns `nullopt`
/// unless the source has an accessor whose params fit its stride, and that lies within a `<float_array>`.
///
///     const auto& source = *document.find<collada::source_type>("arm-positions");
///     if (const auto points = view_source(document, source)) std::cout << points->colwise().mean() << '\n';
[[nodiscard]] DAEKIT_API std::optional<SourceView> view_source(const Document& document,
                                                               const collada::source_type& source);

/// As `view_source`, for changing the numbers in place; every source that reads the same array sees the
/// change. It counts as `edit`. Also returns `nullopt` if the array is in another document.
///
///     const auto& source = *document.find<collada::source_type>("arm-positions");
///     if (auto points = edit_source(document, source)) points->col(2) *= 2;
[[nodiscard]] DAEKIT_API std::optional<WritableSourceView> edit_source(Document& document,
                                                                       const collada::source_type& source);

}  // namespace daekit
