// Writes the bulk lists into an outline, in pieces that threads share.
#include <algorithm>
#include <array>
#include <utility>

#include "support/memory.hpp"
#include "support/numbers.hpp"
#include "support/parallel.hpp"
#include "xml/serialise.hpp"

namespace daekit::xml {
namespace {

/// Some text, and the numbers after it.
struct Stretch {
  std::string_view text;
  NumberSpan values{};
};

/// Judges a long list by some of its items.
template <class T>
std::size_t likely_bytes(std::span<const T> values) {
  constexpr std::size_t samples = 31;
  if (values.size() < 8 * samples) return 8 * values.size();
  std::array<char, number_room> buffer;
  std::size_t bytes = samples;
  for (std::size_t sample = 0; sample < samples; ++sample) {
    const T value = values[(values.size() / samples - 1) * sample + sample % 3];
    bytes += static_cast<std::size_t>(write_number(buffer.data(), value) - buffer.data());
  }
  return bytes * values.size() / samples;
}

}  // namespace

std::string fill_in(const Outline& outline, const Context& context, const std::function<void()>& meanwhile) {
  constexpr std::size_t piece_size = 16'384;  // Numbers, whose text stays in the cache.
  const std::string_view markup = outline.markup;
  std::vector<std::vector<Stretch>> pieces(1);
  std::size_t room = piece_size;
  std::size_t copied = 0;
  std::size_t bytes = markup.size();
  const auto add_list = [&](std::string_view before, auto values) {
    bytes += likely_bytes(values);
    for (; values.size() > room; room = piece_size) {
      if (room > 0) {
        pieces.back().push_back({std::exchange(before, " "), values.first(room)});
        values = values.subspan(room);
      }
      pieces.emplace_back();
    }
    pieces.back().push_back({before, values});
    room -= values.size();
  };
  for (const Outline::Gap& gap : outline.gaps) {
    std::visit([&](auto values) { add_list(markup.substr(copied, gap.offset - copied), values); },
               gap.values);
    copied = gap.offset;
  }
  pieces.back().push_back({markup.substr(copied)});

  std::string whole;
  reserve_about(whole, bytes);
  const auto write_piece = [&](std::size_t piece, std::string& text) {
    context.check_stop();
    for (const Stretch& stretch : pieces[piece]) {
      text += stretch.text;
      std::visit([&](auto values) { append_numbers(text, values); }, stretch.values);
    }
  };
  append_in_parallel(whole, pieces.size(), context.threads, write_piece, meanwhile);
  return whole;
}

}  // namespace daekit::xml
