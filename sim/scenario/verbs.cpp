#include "sim/scenario/verbs.h"

#include <fmt/core.h>

#include <algorithm>

namespace yonder::scenario {

Tick ticks_argument(lua_State* lua, int index) {
  const double seconds = luaL_checknumber(lua, index);
  if (seconds >= 0 && seconds <= max_seconds) return std::max<Tick>(ticks_in(seconds), 1);
  throw std::invalid_argument(fmt::format("a time is from 0 to {} seconds", max_seconds));
}

RecordId player_argument(lua_State* lua, int index) {
  const RecordId id = entity_at(lua, index);
  luaL_argcheck(lua, id.type() == RecordType::player, index, "a player expected");
  return id;
}

void check_room_to_wait(const Slice& slice) {
  if (slice.troupe.waits.of(slice.self).size() >= max_waits)
    throw std::invalid_argument(
        fmt::format("a carrier has {} waits and timers at most", max_waits));
}

int suspend(lua_State* lua, Slice& slice, Wait wait) {
  check_room_to_wait(slice);
  slice.wait = std::move(wait);
  return lua_yield(lua, 0);
}

}  // namespace yonder::scenario
