#include "semantics/selectors.hpp"

#include <array>

#include "semantics/elements.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

/// "Common Glossary": the position of the value that a member name selects.
std::optional<std::uint64_t> member_position(std::string_view name) {
  constexpr std::array<Names, 4> members{"X R S U TIME", "Y G T V", "Z B P", "W A Q ANGLE"};
  for (std::size_t position = 0; position < members.size(); ++position) {
    if (is_one_of(name, members[position])) return position;
  }
  return std::nullopt;
}

/// `i`, or `column)(row`. A list that is no square matrix counts as one row, or as one column.
std::optional<std::uint64_t> indexed_position(std::string_view indices, std::uint64_t size) {
  const std::size_t between = indices.find(")(");
  const auto column = parse_number<std::uint64_t>(indices.substr(0, between));
  if (!column || between == std::string_view::npos) return column;
  const auto row = parse_number<std::uint64_t>(indices.substr(between + 2));
  if (!row) return std::nullopt;
  for (const std::uint64_t side : {2, 3, 4}) {
    if (size == side * side && *column < side && *row < side) return *row * side + *column;
  }
  const bool is_vector = size != 9 && size != 16;
  return is_vector && (*column == 0 || *row == 0) ? std::optional(*column + *row) : std::nullopt;
}

}  // namespace

const xml::Element* animated_values(const Index& index, const xml::Element& target) {
  if (target.is("newparam")) return target.last_child();
  const bool is_only_param = has_parent(target, "accessor") && !target.previous() && !target.next();
  if (!target.is("source") && !is_only_param) return &target;
  const xml::Element* common = target.child("technique_common");
  const xml::Element* accessor = common ? common->child("accessor") : nullptr;
  if (is_only_param) accessor = target.parent();
  const xml::Element* array =
      accessor ? index.follow(trim(accessor->attribute("source")), target).element : nullptr;
  return array && is_array(*array) ? array : nullptr;
}

std::optional<std::uint64_t> selected_value(std::string_view selector, std::uint64_t size) {
  std::optional<std::uint64_t> position;
  if (selector.starts_with('.')) {
    position = member_position(selector.substr(1));
  } else if (selector.starts_with('(') && selector.ends_with(')')) {
    position = indexed_position(selector.substr(1, selector.size() - 2), size);
  }
  return position < size ? position : std::nullopt;
}

}  // namespace daekit
