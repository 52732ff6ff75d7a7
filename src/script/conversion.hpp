// Between Lua's values and Atlas's. Both functions may raise Lua's errors, and neither runs a script's code.
#pragma once

#include <unordered_map>

#include "script/sandbox.hpp"

struct lua_State;

namespace daekit::script {

/// By the address of a table.
using TableLines = std::unordered_map<const void*, std::size_t>;

/// As a number, a string or a plain table.
void push_value(lua_State* lua, const AtlasValue& value);

/// Pops a plain value, or an object of atlas.lua. A truth value is 1 or 0, an empty table is a list, and the
/// keys of a map are sorted. Throws Failure, about `what`, for anything else.
[[nodiscard]] AtlasValue take_value(lua_State* lua, const std::string& what, Budget& budget,
                                    const TableLines* lines = nullptr);

}  // namespace daekit::script
