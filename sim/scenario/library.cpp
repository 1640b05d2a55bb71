#include "sim/scenario/library.h"

#include <lua.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <tuple>
#include <vector>

#include "sim/scenario/sandbox.h"

namespace yonder::scenario {
namespace {

// A table that has been emptied still has its slots to look through.
constexpr std::int64_t steps_to_list_keys = 50;
constexpr std::int64_t steps_per_key = 10;

void charge(lua_State* lua, std::int64_t steps) {
  Sandbox::of(lua).charge(lua, steps);
}

std::int64_t length_of(lua_State* lua, int index) {
  return static_cast<std::int64_t>(lua_rawlen(lua, index));
}

// Each says what a call of a standard function will cost.
std::int64_t by_bytes(lua_State* lua) {
  return length_of(lua, 1) / 4;
}

template <int ArgumentsThatShift>
std::int64_t by_shifting(lua_State* lua) {
  return lua_gettop(lua) >= ArgumentsThatShift ? length_of(lua, 1) : 0;
}

std::int64_t by_range(lua_State* lua) {
  auto steps = static_cast<double>(length_of(lua, 1));
  for (int index = 2; index <= lua_gettop(lua); ++index)
    steps += std::abs(lua_tonumber(lua, index));
  return steps < max_steps ? static_cast<std::int64_t>(steps) : max_steps + 1;
}

std::int64_t unless_nul(lua_State* lua) {
  for (int index = 1; index <= lua_gettop(lua); ++index)
    luaL_argcheck(lua, luaL_checkinteger(lua, index) != 0, index, "a string holds no NUL");
  return lua_gettop(lua);
}

template <std::int64_t (*Cost)(lua_State*)>
int metered(lua_State* lua) {
  charge(lua, Cost(lua));
  const int results = lua_tocfunction(lua, lua_upvalueindex(1))(lua);
  charge(lua, results);
  return results;
}

int to_string(lua_State* lua) {
  const int type = lua_type(lua, 1);
  luaL_argexpected(lua, type == LUA_TNIL || type == LUA_TBOOLEAN || lua_isstring(lua, 1), 1,
                   "nil, a boolean, a number or a string");
  luaL_tolstring(lua, 1, nullptr);
  return 1;
}

// Its upvalues are the table, its keys, and how many of them have been visited.
int next_pair(lua_State* lua) {
  lua_Integer visited = lua_tointeger(lua, lua_upvalueindex(3));
  while (lua_rawgeti(lua, lua_upvalueindex(2), ++visited) != LUA_TNIL) {
    lua_pushinteger(lua, visited);
    lua_replace(lua, lua_upvalueindex(3));
    lua_pushvalue(lua, -1);
    if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) return 2;
    lua_pop(lua, 2);
  }
  return 1;
}

int pairs(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  lua_settop(lua, 1);
  push_sorted_keys(lua, 1);
  lua_pushinteger(lua, 0);
  lua_pushcclosure(lua, next_pair, 3);
  return 1;
}

// Whether the value at 3 goes before that element of the table at 1, by the function at 2.
bool goes_before(lua_State* lua, lua_Integer element) {
  const bool plain = lua_isnil(lua, 2);
  if (!plain) lua_pushvalue(lua, 2);
  lua_pushvalue(lua, 3);
  lua_rawgeti(lua, 1, element);
  if (!plain) lua_call(lua, 2, 1);
  const bool before = plain ? lua_compare(lua, -2, -1, LUA_OPLT) : lua_toboolean(lua, -1);
  lua_settop(lua, 3);
  return before;
}

// Lua's own may pick its pivots by the clock. This is stable too.
int sort(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  lua_settop(lua, 2);
  const std::int64_t length = length_of(lua, 1);
  for (lua_Integer next = 2; next <= length; ++next) {
    lua_rawgeti(lua, 1, next);
    lua_Integer low = 1;
    for (lua_Integer high = next; low < high;) {
      const lua_Integer middle = (low + high) / 2;
      if (goes_before(lua, middle))
        high = middle;
      else
        low = middle + 1;
    }
    charge(lua, steps_per_key + (next - low) / 2);
    for (lua_Integer moved = next; moved > low; --moved) {
      lua_rawgeti(lua, 1, moved - 1);
      lua_rawseti(lua, 1, moved);
    }
    lua_rawseti(lua, 1, low);
  }
  return 0;
}

struct Function {
  const char* name;
  lua_CFunction instead = nullptr;  // which has the standard one as its upvalue
};

// Pushes a table of the named parts of a standard library.
void push_part_of(lua_State* lua, lua_CFunction open, std::initializer_list<Function> parts) {
  lua_newtable(lua);
  lua_pushcfunction(lua, open);
  lua_call(lua, 0, 1);
  for (const auto& [name, instead] : parts) {
    lua_getfield(lua, -1, name);
    if (instead) lua_pushcclosure(lua, instead, 1);
    lua_setfield(lua, -3, name);
  }
  lua_pop(lua, 1);
}

void push_strings(lua_State* lua) {
  push_part_of(lua, luaopen_string,
               {{"byte", metered<by_bytes>},
                {"char", metered<unless_nul>},
                {"len"},
                {"lower", metered<by_bytes>},
                {"sub"},
                {"upper", metered<by_bytes>}});
}

}  // namespace

void push_globals(lua_State* lua) {
  push_part_of(lua, luaopen_base,
               {{"assert"},
                {"error"},
                {"ipairs"},
                {"pairs", pairs},
                {"select"},
                {"tonumber", metered<by_bytes>},
                {"tostring", to_string},
                {"type"}});
  push_part_of(lua, luaopen_math,
               {{"abs"}, {"ceil"}, {"floor"}, {"huge"}, {"max"}, {"min"}, {"pi"}, {"sqrt"}});
  lua_setfield(lua, -2, "math");
  push_part_of(lua, luaopen_table,
               {{"concat", metered<by_range>},
                {"insert", metered<by_shifting<3>>},
                {"remove", metered<by_shifting<2>>},
                {"sort", sort},
                {"unpack", metered<by_range>}});
  lua_setfield(lua, -2, "table");
  push_strings(lua);
  lua_setfield(lua, -2, "string");

  // Strings have methods too, and opening the library gave them all of it.
  lua_pushliteral(lua, "");
  lua_newtable(lua);
  push_strings(lua);
  lua_setfield(lua, -2, "__index");
  lua_setmetatable(lua, -2);
  lua_pop(lua, 1);
}

void push_sorted_keys(lua_State* lua, int table) {
  // The type; then what orders it, exactly so for whole numbers; then its place among those found.
  using Key = std::tuple<int, double, std::int64_t, std::string_view, lua_Integer>;
  std::vector<Key> keys;
  table = lua_absindex(lua, table);
  luaL_checkstack(lua, 4, nullptr);
  charge(lua, steps_to_list_keys);
  lua_newtable(lua);
  for (lua_pushnil(lua); lua_next(lua, table);) {
    charge(lua, steps_per_key);
    lua_pop(lua, 1);
    const int type = lua_type(lua, -1);
    Key& key = keys.emplace_back(type, 0, 0, "", std::ssize(keys) + 1);
    auto& [sort_of_key, number, whole, text, place] = key;
    if (type == LUA_TSTRING) text = lua_tostring(lua, -1);
    if (type == LUA_TNUMBER) number = lua_tonumber(lua, -1);
    if (type == LUA_TNUMBER) whole = lua_tointeger(lua, -1);
    if (type == LUA_TBOOLEAN) whole = lua_toboolean(lua, -1);
    if (type == LUA_TLIGHTUSERDATA) whole = std::bit_cast<std::int64_t>(lua_touserdata(lua, -1));
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, -3, place);
  }
  std::ranges::sort(keys);
  if (!keys.empty() && std::get<0>(keys.back()) > LUA_TSTRING)
    luaL_error(lua, "a table whose keys are tables or functions has no order");
  lua_createtable(lua, static_cast<int>(keys.size()), 0);
  lua_Integer sorted = 0;
  for (const Key& key : keys) {
    lua_rawgeti(lua, -2, std::get<4>(key));
    lua_rawseti(lua, -2, ++sorted);
  }
  lua_remove(lua, -2);
}

}  // namespace yonder::scenario
