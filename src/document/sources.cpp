#include <daekit/document/sources.hpp>

#include "document/typed_accessors.hpp"

namespace daekit {

std::optional<SourceView> view_source(const Document& document, const collada::source_type& source) {
  if (!source.technique_common()) return std::nullopt;
  const collada::accessor_type& accessor = source.technique_common()->accessor();
  const auto* array = document.follow<collada::float_array_type>(accessor.source());
  if (!array) return std::nullopt;

  const std::uint64_t rows = accessor.count();
  const std::uint64_t offset = accessor.offset();
  const std::uint64_t stride = accessor.stride();
  const std::uint64_t size = array->size();
  const std::uint64_t columns = item_width(accessor);
  if (accessor.param().empty() || columns > stride) return std::nullopt;
  if (rows > 0 && (offset > size || rows > items_within(size - offset, stride, columns))) return std::nullopt;
  return SourceView(array->data() + (rows > 0 ? offset : 0), static_cast<Eigen::Index>(rows),
                    static_cast<Eigen::Index>(columns),
                    Eigen::OuterStride<>(static_cast<Eigen::Index>(rows > 1 ? stride : columns)));
}

std::optional<WritableSourceView> edit_source(Document& document, const collada::source_type& source) {
  const std::optional<SourceView> view = view_source(document, source);
  if (!view || !document.edit<collada::float_array_type>(source.technique_common()->accessor().source()))
    return std::nullopt;
  return WritableSourceView(const_cast<double*>(view->data()), view->rows(), view->cols(),
                            Eigen::OuterStride<>(view->outerStride()));
}

}  // namespace daekit
