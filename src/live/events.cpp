#include "live/events.hpp"

#include <fmt/format.h>

#include "behaviour/definition.hpp"

namespace daekit::live {
namespace {

using lods::Json;

constexpr std::array<std::pair<std::string_view, bool Modifiers::*>, 4> modifier_names{
    {{"shift", &Modifiers::shift},
     {"control", &Modifiers::control},
     {"alt", &Modifiers::alt},
     {"meta", &Modifiers::meta}}};

std::string text_in(const Json& json, const char* key) {
  if (json.contains(key) && !json[key].is_string()) refuse(quote(key) + " must be a string");
  return json.value(key, "");
}

Modifiers modifiers_in(const Json& names) {
  Modifiers modifiers;
  for (const Json& name : names) {
    const auto found = std::find_if(modifier_names.begin(), modifier_names.end(),
                                    [&](const auto& entry) { return name == entry.first; });
    if (found == modifier_names.end()) refuse("'modifiers' may list only shift, control, alt and meta");
    modifiers.*found->second = true;
  }
  return modifiers;
}

}  // namespace

void allow_only(const Json& json, std::string_view keys) {
  const std::string known = fmt::format("{}", fmt::join(split_words(keys), ", "));
  if (!json.is_object()) refuse("a JSON object is expected, with any of " + known);
  for (const auto& member : json.items()) {
    if (!is_one_of(member.key(), keys)) refuse(fmt::format("{} is none of {}", quote(member.key()), known));
  }
}

ObjectId object_in(const Json& json, const Objects& objects) {
  std::optional<ObjectId> found;
  if (json.is_string()) found = objects.find(json.get<std::string>(), 0);
  if (json.is_number_unsigned() && json <= std::numeric_limits<ObjectId>::max()) found = json.get<ObjectId>();
  if (!found || !objects.exists(*found))
    refuse("there is no object " + quote(json.is_string() ? json.get<std::string>() : lods::to_text(json)));
  return *found;
}

Event event_in(const Json& json, const Objects* objects) {
  allow_only(json, "time type object key button modifiers point other timer");
  const std::optional<EventType> type = behaviour::parse_event_type(text_in(json, "type"));
  if (!type) refuse(fmt::format("'type' must be one of {}", fmt::join(behaviour::event_names, ", ")));
  Event event{.type = *type, .key = text_in(json, "key"), .timer = text_in(json, "timer")};
  const bool is_click = type == EventType::grab || type == EventType::release;
  const bool is_collision = type == EventType::collision_in || type == EventType::collision_out;
  const auto require = [&](bool is_needed, const char* key) {
    if (is_needed && !json.contains(key)) refuse(fmt::format("a {} needs {}", to_string(*type), quote(key)));
  };
  require(is_click || is_collision, "object");
  require(is_collision, "other");
  require(type == EventType::key_down || type == EventType::key_up, "key");
  const Json time = json.value("time", Json(0));
  if (!time.is_number() || time < 0) refuse("'time' must be a number of seconds from 0 up");
  event.time = time.get<double>();
  const Json button = json.value("button", Json(is_click ? 1 : 0));
  if (!button.is_number_integer() || button < 0 || button > 32)
    refuse("'button' must be a whole number such as 1");
  event.button = button.get<int>();
  event.modifiers = modifiers_in(json.value("modifiers", Json::array()));
  if (json.contains("point")) {
    const Json& point = json["point"];
    if (!point.is_array() || point.size() != 3 ||
        !std::all_of(point.begin(), point.end(), [](const Json& part) { return part.is_number(); }))
      refuse("'point' must be a list of three numbers");
    event.point = Eigen::Vector3d(point.get<std::array<double, 3>>().data());
  }
  if (objects && json.contains("object")) event.object = object_in(json["object"], *objects);
  if (objects && json.contains("other")) event.other = object_in(json["other"], *objects);
  if (objects && is_click && !event.point)
    event.point = objects->world_pose(event.object.value_or(0)).translation();
  return event;
}

Json to_json(const Event& event, const Objects& objects) {
  Json json{{"type", to_string(event.type)}};
  if (event.object) json["object"] = objects.path(*event.object);
  if (!event.key.empty()) json["key"] = event.key;
  if (event.button != 0) json["button"] = event.button;
  for (const auto& [name, member] : modifier_names) {
    if (event.modifiers.*member) json["modifiers"].push_back(name);
  }
  if (event.point) json["point"] = {event.point->x(), event.point->y(), event.point->z()};
  if (event.other) json["other"] = objects.path(*event.other);
  if (!event.world.empty()) json["world"] = event.world;
  if (!event.timer.empty()) json["timer"] = event.timer;
  return json;
}

}  // namespace daekit::live
