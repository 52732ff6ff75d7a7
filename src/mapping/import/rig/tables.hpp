// The numbers and names that skins, morphs and samplers take from their sources.
#pragma once

#include "diagnostics/codes/rules.hpp"
#include "mapping/import/geometry/sources.hpp"

namespace daekit::rig {

/// The first input with this semantic; null if there is none.
template <class Inputs>
[[nodiscard]] const typename Inputs::value_type* find_input(const Inputs& inputs, std::string_view semantic) {
  const auto found = std::find_if(inputs.begin(), inputs.end(), [&](const auto& input) {
    return std::string_view(input.semantic()) == semantic;
  });
  return found == inputs.end() ? nullptr : &*found;
}

/// The source of an input that the owner may lack. A URL that leads nowhere is reported.
template <class Owner>
[[nodiscard]] const collada::source_type* optional_source(LoadContext& context, const Owner& owner,
                                                          std::string_view semantic) {
  const auto* input = find_input(owner.input(), semantic);
  return input ? context.follow<collada::source_type>(input->source(), *input) : nullptr;
}

/// As `optional_source`, but the lack is reported too.
template <class Owner>
[[nodiscard]] const collada::source_type* needed_source(LoadContext& context, const Owner& owner,
                                                        std::string_view semantic) {
  if (!find_input(owner.input(), semantic))
    context.missing(codes::missing_input, owner, "there is no " + std::string(semantic) + " input");
  return optional_source(context, owner, semantic);
}

/// The items of a source, one after the other. An item is its named params if they are `width` numbers, and
/// else all of its stride.
struct Table {
  std::size_t width = 1;
  std::vector<double> numbers;

  [[nodiscard]] std::size_t rows() const { return numbers.size() / width; }
};

/// Nothing for null. Nothing, and reported, if the source cannot be read or has a number that is not finite.
[[nodiscard]] std::optional<Table> read_table(LoadContext& context, const collada::source_type* source,
                                              std::size_t width);

/// The items of a source of names, ids or sidrefs.
struct Words {
  const xml::Element* array = nullptr;  ///< Null if the source is null, or has no such array.
  std::vector<std::string_view> items;
};

[[nodiscard]] Words read_words(LoadContext& context, const collada::source_type* source);

/// Bounds what instancing multiplies.
class Allowance {
 public:
  /// `what` is a plural.
  Allowance(LoadContext& context, double limit, std::string_view what)
      : context_(context), limit_(limit), what_(what) {}
  /// False, and an error the first time, if the amount is more than is left.
  [[nodiscard]] bool spend(double amount, Place place);

 private:
  LoadContext& context_;
  double limit_;
  std::string_view what_;
  double spent_ = 0;
};

}  // namespace daekit::rig
