#include "schema/mending.hpp"

#include <algorithm>
#include <array>

#include "schema/dates.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace daekit::schema {
namespace {

struct Pairing {
  std::string_view key;
  std::string_view value;
};

constexpr std::string_view identity_matrix = "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1";

/// By the name of an element or attribute; each is used only where it fits the type.
constexpr std::array<Pairing, 18> neutral_by_name{{
    {"matrix", identity_matrix},
    {"bind_shape_matrix", identity_matrix},
    {"scale", "1 1 1"},
    {"rotate", "0 0 1 0"},
    {"lookat", "0 0 0 0 0 -1 0 1 0"},
    {"skew", "0 1 0 0 0 1 0"},
    {"axis", "0 0 1"},
    {"color", "0 0 0 1"},
    {"color", "1 1 1"},
    {"equation", "0 0 1 0"},
    {"type", "float"},
    {"type", "2D"},
    {"xfov", "45"},
    {"yfov", "45"},
    {"xmag", "1"},
    {"ymag", "1"},
    {"znear", "0.1"},
    {"zfar", "1000"},
}};

/// In metres, by the start of a unit's name in the common European languages.
constexpr std::array<Pairing, 17> unit_lengths{{
    {"millim", "0.001"},
    {"milim", "0.001"},
    {"mm", "0.001"},
    {"centim", "0.01"},
    {"zentim", "0.01"},
    {"cm", "0.01"},
    {"decim", "0.1"},
    {"kilom", "1000"},
    {"km", "1000"},
    {"meter", "1"},
    {"metr", "1"},
    {"inch", "0.0254"},
    {"zoll", "0.0254"},
    {"foot", "0.3048"},
    {"feet", "0.3048"},
    {"ft", "0.3048"},
    {"yard", "0.9144"},
}};

std::optional<std::string> length_of_unit(const xml::Element& unit) {
  const std::string name = ascii_lower(trim(unit.attribute("name")));
  for (const auto& [start, metres] : unit_lengths) {
    if (name.starts_with(start)) return std::string(metres);
  }
  return std::nullopt;
}

/// "Z", "+z", "Z axis", "Z_OBEN" and the like: one axis letter that stands alone, and nothing that negates
/// it.
std::optional<std::string> read_up_axis(std::string_view text) {
  std::string words = ascii_lower(text);
  for (const std::string_view negation : {"-x", "-y", "-z"}) {
    if (words.starts_with(negation)) return std::nullopt;
  }
  if (words.ends_with('-')) return std::nullopt;
  std::replace_if(
      words.begin(), words.end(), [](char c) { return c == '_' || c == '-' || c == '+'; }, ' ');
  std::string axes;
  for (const std::string_view word : split_words(words)) {
    for (const std::string_view negation : {"down", "neg", "minus", "unten", "bas", "abajo"}) {
      if (word.starts_with(negation)) return std::nullopt;
    }
    if (word == "x" || word == "y" || word == "z") axes += static_cast<char>(word[0] - 'x' + 'X');
  }
  return axes.size() == 1 ? std::optional(axes + "_UP") : std::nullopt;
}

std::optional<std::string> read_choice(std::string_view text, const Slot& slot) {
  if (slot.name == "up_axis") {
    if (auto axis = read_up_axis(text)) return axis;
    if (text.starts_with('-') || text.ends_with('-')) return std::nullopt;
  }
  Guess guess(text);
  for (const Text choice : slot.type.choices()) guess.offer(choice.view());
  return guess.certain().empty() ? std::nullopt : std::optional(std::string(guess.certain()));
}

std::optional<std::string> read_boolean(std::string_view text) {
  const std::string word = ascii_lower(text);
  const auto number = read_loose_number(word);
  if (word == "true" || word == "yes" || word == "on" || number == 1.0) return "true";
  if (word == "false" || word == "no" || word == "off" || number == 0.0) return "false";
  return std::nullopt;
}

/// The item that `text`, which is trimmed, was meant to be. It need not fit.
std::optional<std::string> read_item(std::string_view text, const Slot& slot) {
  if (item_fit(text, slot.type) == Fit::fits) return std::string(text);
  if (text.empty()) return std::nullopt;
  if (slot.type.primitive == Primitive::idref && text.starts_with('#')) text.remove_prefix(1);
  if (const auto kind = name_kind(slot.type)) return legal_name(text, *kind);
  switch (slot.type.primitive) {
    case Primitive::choice:
      return read_choice(text, slot);
    case Primitive::boolean:
      return read_boolean(text);
    case Primitive::date_time:
      return read_date_time(text);
    case Primitive::uri:
      return legal_uri(text);
    case Primitive::fragment:
      return text.find('#') == std::string_view::npos ? std::optional("#" + std::string(text)) : std::nullopt;
    case Primitive::sidref:
      return legal_sidref(text);
    case Primitive::hex:
      return std::string(text.substr(text.starts_with("0x") ? 2 : 0));
    case Primitive::email:
      return std::string(text.substr(text.starts_with("mailto:") ? 7 : 0));
    default:
      return std::nullopt;
  }
}

std::string neutral_item(const ValueType& type) {
  if (is_numeric(type)) return format_number(std::clamp(0.0, type.min, type.max));
  switch (type.primitive) {
    case Primitive::choice:
      return std::string(type.choices().front().view());
    case Primitive::boolean:
      return "false";
    case Primitive::date_time:
      return "1970-01-01T00:00:00Z";
    case Primitive::hex:
      return "00";
    case Primitive::uri:
    case Primitive::fragment:
      return "#unknown";
    case Primitive::sidref:
      return "./unknown";
    case Primitive::email:
      return "unknown@invalid";
    default:
      return "unknown";
  }
}

Mended mend_items(std::string_view text, const Slot& slot) {
  Mended mended;
  const auto append = [&](std::string_view item) {
    const auto read = read_item(item, slot);
    const bool understood = read && item_fit(*read, slot.type) == Fit::fits;
    if (!mended.text.empty()) mended.text += ' ';
    mended.text += understood ? *read : neutral_item(slot.type);
    mended.clear = mended.clear && understood;
  };
  if (slot.type.is_list) {
    for (std::string_view item = take_word(text); !item.empty(); item = take_word(text)) append(item);
  } else {
    append(trim(text));
    mended.usable = mended.clear;
  }
  return mended;
}

/// Cuts a list, or completes it from the neutral value.
void mend_length(Mended& mended, const Slot& slot) {
  const std::size_t length = count_words(mended.text);
  const bool bounded = slot.type.max_length != ValueType::unbounded;
  if (length >= slot.type.min_length && (!bounded || length <= slot.type.max_length)) return;
  const std::string neutral = neutral_value(slot);
  std::string_view own = mended.text;
  std::string_view spare = neutral;
  std::string list;
  for (std::size_t at = 0; at < (length < slot.type.min_length ? slot.type.min_length : slot.type.max_length);
       ++at) {
    const std::string_view filler = take_word(spare);
    list.append(at == 0 ? "" : " ").append(at < length ? take_word(own) : filler);
  }
  mended = {std::move(list), false, length > 0};
}

}  // namespace

std::string neutral_value(const Slot& slot) {
  if (!slot.default_value.empty() && fits(slot.default_value, slot.type))
    return std::string(slot.default_value);
  for (const auto& [name, value] : neutral_by_name) {
    if (name == slot.name && slot.type.primitive != Primitive::text && fits(value, slot.type)) {
      return std::string(value);
    }
  }
  if (slot.type.primitive == Primitive::date_time) {
    for (const xml::Element* other : {slot.element.previous(), slot.element.next()}) {
      if (other && is_date_time(trim(other->text()))) return std::string(trim(other->text()));
    }
  }
  if (!slot.type.is_list) return neutral_item(slot.type);
  std::string list;
  for (std::size_t at = 0; at < slot.type.min_length; ++at)
    list += (at == 0 ? "" : " ") + neutral_item(slot.type);
  return list;
}

Mended mend_value(std::string_view text, const Slot& slot) {
  Mended mended = is_numeric(slot.type) ? mend_numbers(text, slot) : mend_items(text, slot);
  if (slot.type.is_list) mend_length(mended, slot);
  if (mended.usable) return mended;
  if (slot.name == "meter") {
    if (auto metres = length_of_unit(slot.element)) return {std::move(*metres)};
  }
  // A blank stands for the default, as an empty element does.
  return {neutral_value(slot), trim(text).empty() && !slot.default_value.empty(), false};
}

}  // namespace daekit::schema
