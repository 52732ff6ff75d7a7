#include "mapping/import/rig/tables.hpp"

#include <fmt/format.h>

#include <cmath>

#include "diagnostics/codes/mapping.hpp"
#include "semantics/accessors.hpp"
#include "semantics/elements.hpp"
#include "semantics/selectors.hpp"

namespace daekit::rig {

std::optional<Table> read_table(LoadContext& context, const collada::source_type* source, std::size_t width) {
  if (!source) return std::nullopt;
  const NumberSource view = view_numbers(context, *source);
  if (!view.problem.empty()) {
    context.missing(codes::source_shape, *source,
                    fmt::format("the source {} {}", quote(source->id()), view.problem));
    return std::nullopt;
  }
  const bool by_name = view.named.size() == width;
  Table table{by_name ? width : view.stride};
  const std::uint64_t rows = std::min(
      view.count, items_within(view.size, view.stride, by_name ? view.named.back() + 1 : view.stride));
  table.numbers.reserve(rows * table.width);
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t column = 0; column < table.width; ++column)
      table.numbers.push_back(view[row * view.stride + (by_name ? view.named[column] : column)]);
  }
  const auto fits = [](double number) { return std::isfinite(static_cast<float>(number)); };
  if (std::all_of(table.numbers.begin(), table.numbers.end(), fits)) return table;
  context.missing(codes::not_finite, *source,
                  "the source " + quote(source->id()) + " has a number that is not finite");
  return std::nullopt;
}

Words read_words(LoadContext& context, const collada::source_type* source) {
  if (!source || !context.intact(*source)) return {};
  const xml::Element* array = animated_values(context.lookup.index(), context.lookup.element_of(*source));
  if (!array || !is_one_of(array->name(), "Name_array IDREF_array SIDREF_array token_array")) {
    context.missing(codes::source_shape, *source,
                    "the source " + quote(source->id()) + " is not over an array of names");
    return {};
  }
  const collada::accessor_type& accessor = source->technique_common()->accessor();
  const std::vector<std::string_view> all = split_words(array->text());
  const std::uint64_t offset = std::min<std::uint64_t>(accessor.offset(), all.size());
  const std::uint64_t stride = std::max<std::uint64_t>(accessor.stride(), 1);
  Words words{array};
  words.items.resize(std::min<std::uint64_t>(accessor.count(), items_within(all.size() - offset, stride, 1)));
  for (std::size_t k = 0; k < words.items.size(); ++k) words.items[k] = all[offset + k * stride];
  return words;
}

bool Allowance::spend(double amount, Place place) {
  context_.call.check_stop();
  if (spent_ <= limit_ && spent_ + amount > limit_) {
    context_.report(Severity::error, codes::too_many_links, place,
                    fmt::format("instancing gives more than {:.10g} {}", limit_, what_),
                    "Load a part of the scene with --root.");
  }
  spent_ += amount;
  return spent_ <= limit_;
}

}  // namespace daekit::rig
