#include "mapping/import/geometry/sources.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "diagnostics/codes/rules.hpp"
#include "document/typed_accessors.hpp"
#include "support/saturating.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

/// Empty on success, else what is wrong with the source.
std::string find_array(LoadContext& context, const collada::source_type& element, NumberSource& source) {
  if (!context.lookup.damage(element).empty()) return "could not be read";
  if (!element.technique_common()) return "has no accessor";
  const collada::accessor_type& accessor = element.technique_common()->accessor();
  const Followed<xs::type> array = context.lookup.follow<xs::type>(accessor.source(), accessor);
  if (!array.target) return "has an accessor whose source " + array.problem;
  const auto* floats = dynamic_cast<const collada::float_array_type*>(array.target);
  const auto* ints = dynamic_cast<const collada::int_array_type*>(array.target);
  if (!floats && !ints) return "is not over an array of numbers";
  if (!context.lookup.damage(*array.target).empty()) return "is over an array that could not be read";
  const std::uint64_t size = floats ? floats->size() : ints->size();
  const std::uint64_t offset = std::min<std::uint64_t>(accessor.offset(), size);
  if (floats) source.floats = floats->data() + offset;
  if (ints) source.ints = ints->data() + offset;
  source.size = size - offset;
  return {};
}

/// If no param is named, the first numbers of an item are meant.
VertexSource to_vertex_source(const NumberSource& numbers, const collada::source_type& element) {
  VertexSource source{&element, numbers.floats, numbers.ints, numbers.stride};
  const std::size_t meant = !numbers.named.empty() ? numbers.named.size()
                            : numbers.span         ? numbers.span
                                                   : numbers.stride;
  source.width = static_cast<std::uint32_t>(std::min(meant, source.columns.size()));
  source.columns = {0, 1, 2, 3};
  if (!numbers.named.empty()) std::copy_n(numbers.named.begin(), source.width, source.columns.begin());
  const std::uint64_t held =
      items_within(numbers.size, source.stride, source.columns[source.width - 1] + std::uint64_t{1});
  source.count = static_cast<std::uint32_t>(
      std::min<std::uint64_t>({held, numbers.count, std::numeric_limits<std::uint32_t>::max()}));
  return source;
}

}  // namespace

NumberSource view_numbers(LoadContext& context, const collada::source_type& element) {
  NumberSource source;
  source.problem = find_array(context, element, source);
  if (!source.problem.empty()) return source;
  const collada::accessor_type& accessor = element.technique_common()->accessor();
  for (const collada::param_type& param : accessor.param()) {
    for (std::uint32_t k = values_in_param(param.type()); k > 0; --k, ++source.span) {
      if (param.name() && !param.name()->empty())
        source.named.push_back(static_cast<std::uint32_t>(source.span));
    }
  }
  source.count = accessor.count();
  source.stride = saturating_size(accessor.stride());
  if (const std::uint64_t span = item_width(accessor); source.stride < span) {
    context.tolerate(codes::accessor_stride, accessor,
                     fmt::format("the stride is {}, but the params span {} values; {} is used", source.stride,
                                 span, span));
    source.stride = span;
  }
  return source;
}

std::string_view plural_of(VertexAttribute attribute) {
  constexpr std::array<std::string_view, vertex_attributes> names{
      "positions", "normals", "colours", "texture coordinates", "second texture coordinates"};
  return names[attribute];
}

std::optional<VertexSource> read_vertex_source(LoadContext& context, std::string_view url,
                                               const xs::type& input, VertexAttribute attribute) {
  const bool required = attribute == position_attribute;
  const std::string consequence =
      fmt::format("the {} are left out", required ? "faces" : plural_of(attribute));
  const auto* element = required ? context.follow<collada::source_type>(url, input)
                                 : follow_optional<collada::source_type>(context, url, input, consequence);
  if (!element || (required && !context.intact(*element))) return std::nullopt;

  const NumberSource numbers = view_numbers(context, *element);
  if (numbers.problem.empty()) return to_vertex_source(numbers, *element);
  const std::string message =
      fmt::format("the source {} of the {} {}", quote(element->id()), plural_of(attribute), numbers.problem);
  if (required) {
    context.missing(codes::source_shape, *element, message, consequence);
  } else {
    context.tolerate(codes::source_shape, *element, message + "; " + consequence);
  }
  return std::nullopt;
}

}  // namespace daekit
