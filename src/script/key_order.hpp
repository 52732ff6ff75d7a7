#pragma once

#include <cstddef>

struct lua_State;

namespace daekit::script {

/// Pushes a list of the keys of the table at `index`: by the names of their types, and then by value. Returns
/// their number.
std::size_t push_sorted_keys(lua_State* lua, int index);

}  // namespace daekit::script
