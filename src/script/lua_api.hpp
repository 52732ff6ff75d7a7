// The API of Lua compiled as C++. <lua.hpp> would give it C linkage, which not every such build has.
#pragma once

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
