#include "sim/scenario/locking.h"

#include "sim/far/locks.h"

namespace yonder::scenario {

std::function<void()> locking(lua_State* lua, SectorState& state, RecordId person, int first) {
  constexpr lua_Number max_minutes = 1e7;
  const World& world = state.now.world;
  if (person.type() != RecordType::person)
    throw std::invalid_argument("only a person has a schedule");
  const PlaceRef place = ref_argument(lua, first, world.atlas.places, "place");
  const lua_Number minutes = luaL_checknumber(lua, first + 1);
  luaL_argcheck(lua, minutes >= 0 && minutes <= max_minutes, first + 1,
                "0 to 10,000,000 game minutes expected");
  const ActivityRef activity = lua_isnoneornil(lua, first + 2)
                                   ? ActivityRef{}
                                   : ref_argument(lua, first + 2, world.activities, "activity");
  const GameTime until =
      state.now.time + GameSpan{static_cast<std::int64_t>(minutes * game_minute.ms)};
  return [&state, &world, person, place, activity, until] {
    far::lock(state, person,
              {.place = world.atlas.places[place].name,
               .activity = activity ? world.activities[activity].name : "",
               .until = until,
               .owner = "script",
               .priority = script_priority});
  };
}

}  // namespace yonder::scenario
