#include "support/json.hpp"

#include <utility>

#include "support/text.hpp"

namespace daekit {

std::optional<nlohmann::json> parse_json(std::string_view text, JsonFault& fault) {
  using Json = nlohmann::json;
  constexpr std::size_t deepest = 64;
  const auto words_of = [](std::string_view what, std::string_view after) {
    const std::size_t start = what.find(after);
    return printable(what.substr(start == std::string_view::npos ? 0 : start + after.size(), 200));
  };
  try {
    Json json = Json::parse(text);
    std::vector<const Json*> level{&json};
    for (std::size_t depth = 0; depth <= deepest; ++depth) {
      for (const Json* value : std::exchange(level, {})) {
        if (value->is_structured())
          std::for_each(value->begin(), value->end(), [&](const Json& part) { level.push_back(&part); });
      }
      if (level.empty()) return json;
    }
    fault = {"the JSON has more than 64 levels of nesting"};
  } catch (const Json::parse_error& error) {
    TextCursor cursor(text);
    cursor.move_to(std::min(std::max<std::size_t>(error.byte, 1) - 1, text.size()));
    fault = {"this is not JSON: " + words_of(error.what(), " - "),
             {cursor.offset(), static_cast<std::uint32_t>(cursor.line()),
              static_cast<std::uint32_t>(cursor.column())}};
  } catch (const Json::out_of_range& error) {
    fault = {words_of(error.what(), "] ")};
  }
  return std::nullopt;
}

}  // namespace daekit
