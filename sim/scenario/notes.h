// A Lua table as records and mail hold it: a list of values, each named by its path.
//
//   {began = 5, helpers = {ada}, seen = {}}   ->   began: 5   helpers.1@: 288230...   seen.: true
//
// `@` after a path says that the value is an entity's id, and before a key that the key is one. A
// path that ends in a dot is an empty table.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "sim/state/datum.h"

struct lua_State;

namespace yonder::scenario {

constexpr std::size_t max_notes = 2000;
constexpr int max_note_depth = 4;

// In order of path. Throws std::invalid_argument when the table holds what cannot be kept.
std::vector<NamedDatum> flatten(lua_State* lua, int table);
// Into the table on top of the stack.
void unflatten(lua_State* lua, std::span<const NamedDatum> notes);

// The key of the outermost table.
std::string_view head_of(std::string_view path);
bool names_a_player(std::span<const NamedDatum> notes);
// Whether it can be a key in a path.
bool is_note_key(std::string_view text);

}  // namespace yonder::scenario
