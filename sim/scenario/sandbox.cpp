#include "sim/scenario/sandbox.h"

#include <fmt/core.h>
#include <lua.hpp>

#include <algorithm>
#include <cstdlib>

#include "sim/core/require.h"
#include "sim/core/text.h"
#include "sim/scenario/library.h"

namespace yonder::scenario {
namespace {

constexpr int steps_between_looks = 100;
constexpr int watched_events = LUA_MASKCOUNT | LUA_MASKCALL;
constexpr std::size_t string_header_bytes = 25;
// Shorter strings are shared, so whether one is allocated depends on the collector's progress.
constexpr std::size_t least_charged_string_bytes = 128;
constexpr std::size_t string_bytes_per_step = 16;

int run_job(lua_State* lua) {
  const auto& job = *static_cast<const std::function<void(lua_State*)>*>(lua_touserdata(lua, 1));
  lua_settop(lua, 0);
  job(lua);
  return 0;
}

// Such as "scenarios/greet.lua:3: ". Empty when no script is running.
std::string line_running_in(lua_State* lua) {
  lua_Debug frame;
  for (int level = 0; lua_getstack(lua, level, &frame); ++level) {
    lua_getinfo(lua, "Sl", &frame);
    if (frame.currentline > 0)
      return fmt::format("{}:{}: ", static_cast<const char*>(frame.short_src), frame.currentline);
  }
  return {};
}

// A script may have put anything in its error, a player's words included.
std::string error_of(lua_State* lua) {
  std::size_t size = 0;
  const char* bytes = lua_type(lua, -1) == LUA_TSTRING ? lua_tolstring(lua, -1, &size) : nullptr;
  if (bytes && size <= max_string_bytes && is_plain_text({bytes, size})) return {bytes, size};
  return "its error is no short, plain text";
}

}  // namespace

Sandbox::Sandbox() : lua_(lua_newstate(allocate, this)) {
  require(lua_ != nullptr, "there is memory for Lua");
  // Nearly all garbage is an event's table, which is dead within its slice.
  lua_gc(lua_, LUA_GCGEN, 0, 0);
}

Sandbox::~Sandbox() {
  lua_close(lua_);
}

Sandbox& Sandbox::of(lua_State* lua) {
  void* self = nullptr;
  lua_getallocf(lua, &self);
  return *static_cast<Sandbox*>(self);
}

std::optional<std::string> Sandbox::run(const std::function<void(lua_State*)>& job) {
  steps_ = 0;
  offence_ = Offence::none;
  where_.clear();
  lua_settop(lua_, 0);
  running_ = lua_;
  lua_sethook(lua_, watch, watched_events, steps_between_looks);
  lua_pushcfunction(lua_, run_job);
  lua_pushlightuserdata(lua_, const_cast<void*>(static_cast<const void*>(&job)));
  const int status = lua_pcall(lua_, 1, 0, 0);
  running_ = nullptr;
  if (offence_ != Offence::none) return where_ + describe_offence();
  if (status == LUA_OK) return std::nullopt;
  const std::string error = error_of(lua_);
  return error.starts_with(where_.substr(0, where_.find(':') + 1)) ? error : where_ + error;
}

void Sandbox::charge(lua_State* lua, std::int64_t steps) {
  steps_ += std::clamp<std::int64_t>(steps, 0, max_steps + 1);
  if (steps_ > max_steps) commit(Offence::steps);
  if (offence_ == Offence::none) return;
  where_ = line_running_in(lua);
  // Scripts have no `pcall`, so nothing can catch this.
  lua_pushnil(lua);
  lua_error(lua);
}

bool Sandbox::resume(lua_State* thread, int arguments) {
  lua_sethook(thread, watch, watched_events, steps_between_looks);
  running_ = thread;
  int results = 0;
  const int status = lua_resume(thread, lua_, arguments, &results);
  running_ = lua_;
  if (status != LUA_OK && status != LUA_YIELD) {
    where_ = line_running_in(thread);
    lua_xmove(thread, lua_, 1);
    lua_error(lua_);
  }
  lua_pop(thread, results);
  return status == LUA_OK;
}

void Sandbox::watch(lua_State* lua, lua_Debug* event) {
  Sandbox& self = of(lua);
  lua_Debug frame;
  if (event->event == LUA_HOOKCOUNT) {
    self.charge(lua, steps_between_looks);
    return;
  }
  if (lua_getstack(lua, max_call_depth, &frame)) self.commit(Offence::depth);
  if (lua_getlocal(lua, event, -max_varargs - 1)) self.commit(Offence::varargs);
  self.charge(lua, 0);
}

// Lua collects all its garbage before it gives up on an allocation, which is slow. So only the end
// of memory is refused, and any other offence is left for the next instruction to find.
void* Sandbox::allocate(void* self, void* block, std::size_t old_size, std::size_t size) {
  Sandbox& sandbox = *static_cast<Sandbox*>(self);
  if (!block && old_size == LUA_TSTRING && size >= least_charged_string_bytes) {
    sandbox.steps_ += static_cast<std::int64_t>(size / string_bytes_per_step);
    if (size > max_string_bytes + string_header_bytes) sandbox.commit(Offence::long_string);
  }
  if (!block) old_size = 0;  // Lua passes the object's type there
  if (size == 0) {
    std::free(block);
    sandbox.used_bytes_ -= old_size;
    return nullptr;
  }
  if (size > old_size && size - old_size > max_memory_bytes - sandbox.used_bytes_) {
    sandbox.commit(Offence::memory);
    return nullptr;
  }
  void* moved = std::realloc(block, size);
  if (moved) sandbox.used_bytes_ = sandbox.used_bytes_ - old_size + size;
  return moved;
}

void Sandbox::commit(Offence offence) {
  if (offence_ == Offence::none || offence == Offence::memory) offence_ = offence;
  if (running_) lua_sethook(running_, watch, watched_events, 1);
}

std::string Sandbox::describe_offence() const {
  switch (offence_) {
    case Offence::steps: return fmt::format("the script ran for more than {} steps", max_steps);
    case Offence::memory:
      return fmt::format("the script has used all its memory, {} MiB", max_memory_bytes >> 20);
    case Offence::long_string:
      return fmt::format("a string is longer than {} bytes", max_string_bytes);
    case Offence::depth: return fmt::format("calls are more than {} deep", max_call_depth);
    case Offence::varargs: return fmt::format("'...' has more than {} values", max_varargs);
    case Offence::none: break;
  }
  return {};
}

Kept::Kept(lua_State* lua) : lua_(Sandbox::of(lua).lua_), slot_(luaL_ref(lua, LUA_REGISTRYINDEX)) {}

Kept& Kept::operator=(Kept&& other) noexcept {
  std::swap(lua_, other.lua_);
  std::swap(slot_, other.slot_);
  return *this;
}

// This allocates nothing, so it needs no job.
Kept::~Kept() {
  if (lua_) luaL_unref(lua_, LUA_REGISTRYINDEX, slot_);
}

void Kept::push(lua_State* lua) const {
  lua_rawgeti(lua, LUA_REGISTRYINDEX, slot_);
}

void push_compiled(lua_State* lua, const std::string& file, const std::string& source) {
  // Comparing two strings takes a call for each NUL in them, and no step is counted for it.
  using std::string_view_literals::operator""sv;
  for (const std::string_view nul : {"\0"sv, R"(\0)"sv, R"(\x00)"sv, R"(\u{0)"sv}) {
    const std::size_t at = source.find(nul);
    if (at == std::string::npos || source.starts_with(LUA_SIGNATURE)) continue;
    const auto line = std::ranges::count(std::string_view(source).substr(0, at), '\n') + 1;
    luaL_error(lua, "%s:%d: a script may not hold a NUL, or an escape that begins with zeros",
               file.c_str(), static_cast<int>(line));
  }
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
