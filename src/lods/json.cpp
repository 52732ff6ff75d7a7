#include "lods/json.hpp"

#include "support/string_stream.hpp"

namespace daekit::lods {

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
