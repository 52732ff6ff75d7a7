#include "script/key_order.hpp"

#include <algorithm>
#include <string_view>
#include <tuple>
#include <vector>

#include "script/lua_api.hpp"

namespace daekit::script {
namespace {

/// The name of its type, its value as far as that has an order, and its place in the unsorted list.
using Key = std::tuple<std::string_view, lua_Number, lua_Integer, std::string_view, lua_Integer>;

Key key_at_top(lua_State* lua, lua_Integer place) {
  const int type = lua_type(lua, -1);
  std::size_t size = 0;
  const char* text = type == LUA_TSTRING ? lua_tolstring(lua, -1, &size) : "";
  // Large integers may be equal as floats.
  return {lua_typename(lua, type), type == LUA_TNUMBER ? lua_tonumber(lua, -1) : lua_toboolean(lua, -1),
          type == LUA_TNUMBER ? lua_tointeger(lua, -1) : 0, std::string_view(text, size), place};
}

}  // namespace

std::size_t push_sorted_keys(lua_State* lua, int index) {
  index = lua_absindex(lua, index);
  std::vector<Key> keys;
  lua_newtable(lua);
  for (lua_pushnil(lua); lua_next(lua, index) != 0;) {
    lua_pop(lua, 1);
    keys.push_back(key_at_top(lua, static_cast<lua_Integer>(keys.size()) + 1));
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, -3, static_cast<lua_Integer>(keys.size()));
  }
  std::sort(keys.begin(), keys.end());
  lua_createtable(lua, static_cast<int>(keys.size()), 0);
  lua_Integer place = 0;
  for (const Key& key : keys) {
    lua_rawgeti(lua, -2, std::get<4>(key));
    lua_rawseti(lua, -2, ++place);
  }
  lua_remove(lua, -2);
  return keys.size();
}

}  // namespace daekit::script
