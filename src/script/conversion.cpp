#include "script/conversion.hpp"

#include <fmt/format.h>

#include <cmath>

#include "script/lua_api.hpp"
#include "support/text.hpp"

namespace daekit::script {
namespace {

std::string_view string_at(lua_State* lua, int index) {
  std::size_t size = 0;
  const char* text = lua_tolstring(lua, index, &size);
  return {text, size};
}

class Taker {
 public:
  Taker(lua_State* lua, const std::string& what, Budget& budget, const TableLines* lines)
      : lua_(lua), what_(what), budget_(budget), lines_(lines) {}

  AtlasValue take(std::size_t depth) {
    luaL_checkstack(lua_, 4, nullptr);
    const std::string_view kind = unwrap();
    const bool is_text = lua_type(lua_, -1) == LUA_TSTRING;
    budget_.count_value(depth, is_text ? lua_rawlen(lua_, -1) : 0);
    AtlasValue value;
    if (is_text) {
      value.content = std::string(string_at(lua_, -1));
    } else if (lua_isboolean(lua_, -1)) {
      value.content = std::int64_t{lua_toboolean(lua_, -1)};
    } else if (lua_isinteger(lua_, -1) != 0) {
      value.content = std::int64_t{lua_tointeger(lua_, -1)};
    } else if (lua_type(lua_, -1) == LUA_TNUMBER) {
      if (!std::isfinite(lua_tonumber(lua_, -1))) refuse("is a number that is not finite");
      value.content = lua_tonumber(lua_, -1);
    } else if (lua_istable(lua_, -1)) {
      value = take_table(depth, kind == "Atlas::Message::MapType");
      if (const void* table = lua_topointer(lua_, -1); lines_ && lines_->contains(table))
        value.line = static_cast<std::uint32_t>(lines_->at(table));
    } else {
      refuse(lua_isnil(lua_, -1) ? "is nil" : fmt::format("is a {}", luaL_typename(lua_, -1)));
    }
    lua_pop(lua_, 1);
    return value;
  }

 private:
  [[noreturn]] void refuse(std::string_view fault) const {
    throw Failure{fmt::format("{}{} {}", path_.empty() ? "" : quote(path_) + " in ", what_, fault)};
  }

  /// Puts the content of an element, and of the list or map in it, in its place. Gives the last one's class.
  std::string_view unwrap() {
    std::string_view kind;
    for (const std::string_view known :
         {"Atlas::Message::Element", "Atlas::Message::ListType", "Atlas::Message::MapType"}) {
      if (!lua_istable(lua_, -1) || luaL_getmetafield(lua_, -1, "__name") == LUA_TNIL) break;
      const bool matches = lua_type(lua_, -1) == LUA_TSTRING && string_at(lua_, -1) == known;
      lua_pop(lua_, 1);
      if (!matches) continue;
      kind = known;
      lua_pushboolean(lua_, 1);
      lua_rawget(lua_, -2);
      lua_remove(lua_, -2);
    }
    return kind;
  }

  AtlasValue take_member(std::string_view step, std::size_t depth) {
    const std::size_t length = path_.size();
    path_.append(step.substr(length == 0 && step.starts_with('.') ? 1 : 0));
    AtlasValue member = take(depth + 1);
    path_.resize(length);
    return member;
  }

  AtlasValue take_table(std::size_t depth, bool is_map) {
    std::vector<std::string_view> keys;
    lua_Integer others = 0;
    for (lua_pushnil(lua_); lua_next(lua_, -2) != 0; lua_pop(lua_, 1)) {
      if (lua_type(lua_, -2) != LUA_TSTRING) {
        ++others;
      } else {
        keys.push_back(string_at(lua_, -2));
      }
    }
    if (others > 0 && !keys.empty())
      refuse("has both names and other keys, so it is neither a map nor a list");
    if (keys.empty() && !is_map) {
      AtlasValue::List list;
      for (lua_Integer index = 1; index <= others; ++index) {
        if (lua_rawgeti(lua_, -1, index) == LUA_TNIL)
          refuse(fmt::format("is a list without an item {}", index));
        list.push_back(take_member(fmt::format("[{}]", index), depth));
      }
      return {std::move(list)};
    }
    for (const std::string_view key : keys) budget_.count_text(key.size());
    std::sort(keys.begin(), keys.end());
    AtlasValue::Map map;
    for (const std::string_view key : keys) {
      lua_pushlstring(lua_, key.data(), key.size());
      lua_rawget(lua_, -2);
      map.emplace_back(key, take_member(fmt::format(".{}", key), depth));
    }
    return {std::move(map)};
  }

  lua_State* lua_;
  const std::string& what_;
  Budget& budget_;
  const TableLines* lines_;
  std::string path_;
};

}  // namespace

void push_value(lua_State* lua, const AtlasValue& value) {
  luaL_checkstack(lua, 3, nullptr);
  if (const auto* whole = std::get_if<std::int64_t>(&value.content)) return lua_pushinteger(lua, *whole);
  if (const auto* number = std::get_if<double>(&value.content)) return lua_pushnumber(lua, *number);
  if (const auto* text = std::get_if<std::string>(&value.content)) {
    lua_pushlstring(lua, text->data(), text->size());
    return;
  }
  lua_newtable(lua);
  if (const auto* list = std::get_if<AtlasValue::List>(&value.content)) {
    lua_Integer index = 0;
    for (const AtlasValue& item : *list) {
      push_value(lua, item);
      lua_rawseti(lua, -2, ++index);
    }
    return;
  }
  for (const auto& [key, member] : std::get<AtlasValue::Map>(value.content)) {
    lua_pushlstring(lua, key.data(), key.size());
    push_value(lua, member);
    lua_rawset(lua, -3);
  }
}

AtlasValue take_value(lua_State* lua, const std::string& what, Budget& budget, const TableLines* lines) {
  return Taker(lua, what, budget, lines).take(0);
}

}  // namespace daekit::script
