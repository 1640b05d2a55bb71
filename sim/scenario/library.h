// What scripts have of Lua's libraries. Whatever could reach outside, dodge a budget or differ
// between processes is left out or replaced: files, the clock, bytecode, `pcall` (which would
// swallow the end of a budget), metatables, patterns, and all that shows an address or a hash
// table's order.
#pragma once

struct lua_State;

namespace yonder::scenario {

void push_globals(lua_State* lua);

// Pushes a list of the table's keys: booleans, entities by id, numbers, and then strings by byte.
void push_sorted_keys(lua_State* lua, int table);

}  // namespace yonder::scenario
