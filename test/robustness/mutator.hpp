#pragma once

#include <cstdint>
#include <functional>
#include <random>
#include <span>
#include <string>
#include <string_view>
#include <vector>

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

  /// `text` with an element of `donor`, beside or in place of one like it, or else in a parent like its own.
  std::string graft(std::string text, std::string_view donor);

  /// `text` with one attribute's value or one element's text changed by `change`, and still well formed.
  std::string change_value(std::string text, const std::function<void(std::string&)>& change);

  /// Any text, with one of its numbers replaced by an extreme one, a faulty one or another of its own.
  std::string change_number(std::string text);

 private:
  struct Span {
    std::size_t start = 0;
    std::size_t size = 0;
  };
  struct Element : Span {
    std::string_view name;
    std::string_view parent;  ///< Its name; empty for the root.
  };

  static std::vector<Element> elements_in(std::string_view text);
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
