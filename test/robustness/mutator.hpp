#pragma once

#include <cstdint>
#include <random>
#include <span>
#include <string>
#include <string_view>

namespace test {

/// Damages XML text. Most changes keep it well formed, so that they reach the layers behind the parser. One
/// seed gives the same changes with any standard library.
class Mutator {
 public:
  explicit Mutator(std::uint32_t seed) : random_(seed) {}

  /// A number from 0 to `bound - 1`; 0 if `bound` is 0.
  std::size_t below(std::size_t bound) { return bound == 0 ? 0 : random_() % bound; }

  /// `text` after one to three changes. Elements may be grafted in from `donor`.
  std::string mutate(std::string text, std::string_view donor);

 private:
  struct Span {
    std::size_t start = 0;
    std::size_t size = 0;
  };

  Span any_element(std::string_view text);
  Span any_attribute_value(std::string_view text);
  Span any_number(std::string_view text);
  std::string_view any_of(std::span<const std::string_view> choices) {
    return choices[below(choices.size())];
  }
  void change_element(std::string& text, std::string_view donor);
  void change_attribute(std::string& text);

  std::mt19937 random_;
};

}  // namespace test
