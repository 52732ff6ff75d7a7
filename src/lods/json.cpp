#include "lods/json.hpp"

#include "support/string_stream.hpp"
#include "support/text.hpp"

namespace daekit::lods {

std::optional<Json> parse_json(std::string_view text, JsonFault& fault) {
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

void write_value(JsonWriter& json, const Json& value) {
  if (value.is_object()) {
    json.object();
    for (const auto& [key, member] : value.get_ref<const Json::object_t&>())
      write_value(json.key(key), member);
    json.end();
  } else if (value.is_array()) {
    json.array();
    for (const Json& item : value) write_value(json, item);
    json.end();
  } else if (value.is_string()) {
    json.value(value.get_ref<const std::string&>());
  } else if (value.is_boolean()) {
    json.value(value.get<bool>());
  } else if (value.is_number_float()) {
    json.value(value.get<double>());
  } else if (value.is_number_unsigned()) {
    json.value(value.get<std::uint64_t>());
  } else if (value.is_number_integer()) {
    json.value(value.get<std::int64_t>());
  } else {
    json.null();
  }
}

std::string to_text(const Json& json) {
  StringStream text;
  JsonWriter writer(text);
  write_value(writer, json);
  return std::move(text).str();
}

}  // namespace daekit::lods
