#include "sim/scenario/sandbox.h"

#include <lua.hpp>

#include <cstdlib>
#include <initializer_list>

#include "sim/core/require.h"

namespace yonder::scenario {
namespace {

void stop_runaway(lua_State* lua, lua_Debug*) {
  luaL_where(lua, 0);
  lua_pushfstring(lua, "the script ran for more than %d instructions", max_instructions);
  lua_concat(lua, 2);
  lua_error(lua);
}

int run_job(lua_State* lua) {
  const auto& job = *static_cast<const std::function<void(lua_State*)>*>(lua_touserdata(lua, 1));
  lua_settop(lua, 0);
  job(lua);
  return 0;
}

// Pushes a table of the named parts of a standard library.
void push_part_of(lua_State* lua, lua_CFunction open, std::initializer_list<const char*> names) {
  lua_newtable(lua);
  lua_pushcfunction(lua, open);
  lua_call(lua, 0, 1);
  for (const char* name : names) {
    lua_getfield(lua, -1, name);
    lua_setfield(lua, -3, name);
  }
  lua_pop(lua, 1);
}

void push_globals(lua_State* lua) {
  push_part_of(lua, luaopen_base, {"assert", "error", "ipairs", "select", "tonumber", "type"});
  push_part_of(lua, luaopen_math, {"abs", "ceil", "floor", "huge", "max", "min", "pi", "sqrt"});
  lua_setfield(lua, -2, "math");
  push_part_of(lua, luaopen_table, {"concat", "insert", "remove", "unpack"});
  lua_setfield(lua, -2, "table");

  const auto string_parts = {"byte", "char", "len", "lower", "sub", "upper"};
  push_part_of(lua, luaopen_string, string_parts);
  lua_setfield(lua, -2, "string");
  // Strings have methods too, and opening the library gave them all of it.
  push_part_of(lua, luaopen_string, string_parts);
  lua_pushliteral(lua, "");
  lua_getmetatable(lua, -1);
  lua_pushvalue(lua, -3);
  lua_setfield(lua, -2, "__index");
  lua_pop(lua, 3);
}

}  // namespace

Sandbox::Sandbox() : lua_(lua_newstate(allocate, this)) {
  require(lua_ != nullptr, "there is memory for Lua");
}

Sandbox::~Sandbox() {
  lua_close(lua_);
}

std::optional<std::string> Sandbox::run(const std::function<void(lua_State*)>& job) {
  lua_settop(lua_, 0);
  lua_sethook(lua_, stop_runaway, LUA_MASKCOUNT, max_instructions);
  lua_pushcfunction(lua_, run_job);
  lua_pushlightuserdata(lua_, const_cast<void*>(static_cast<const void*>(&job)));
  const int status = lua_pcall(lua_, 1, 0, 0);
  if (status == LUA_OK) return std::nullopt;
  if (status == LUA_ERRMEM) return "the sector's scripts have used all their memory";
  return lua_type(lua_, -1) == LUA_TSTRING ? lua_tostring(lua_, -1) : "the script raised an error";
}

void* Sandbox::allocate(void* self, void* block, std::size_t old_size, std::size_t size) {
  std::size_t& used_bytes = static_cast<Sandbox*>(self)->used_bytes_;
  if (!block) old_size = 0;  // Lua passes the object's type there
  if (size == 0) {
    std::free(block);
    used_bytes -= old_size;
    return nullptr;
  }
  if (size > old_size && size - old_size > max_memory_bytes - used_bytes) return nullptr;
  void* moved = std::realloc(block, size);
  if (moved) used_bytes = used_bytes - old_size + size;
  return moved;
}

void push_compiled(lua_State* lua, const std::string& file, const std::string& source) {
  const std::string chunk_name = "@" + file;
  if (luaL_loadbufferx(lua, source.data(), source.size(), chunk_name.c_str(), "t") != LUA_OK)
    lua_error(lua);
}

void run_afresh(lua_State* lua) {
  push_globals(lua);
  lua_setupvalue(lua, -2, 1);
  lua_call(lua, 0, 1);
}

}  // namespace yonder::scenario
