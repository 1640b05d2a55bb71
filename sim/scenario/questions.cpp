#include "sim/scenario/questions.h"

#include <algorithm>

#include "sim/scenario/keys.h"

namespace yonder::scenario {
namespace {

constexpr double max_hours = 1e6;

void push_death(lua_State* lua, const DeathEntry& death, GameTime now) {
  lua_newtable(lua);
  push_entity(lua, death.victim);
  lua_setfield(lua, -2, "victim");
  set(lua, "victim_name", death.victim_name);
  set(lua, "kind", death.kind);
  push_entity(lua, death.killer);
  lua_setfield(lua, -2, "killer");
  if (!death.killer_name.empty()) set(lua, "killer_name", death.killer_name);
  set(lua, "cause", death.cause);
  set(lua, "map", death.map);
  if (!death.place.empty()) set(lua, "place", death.place);
  set(lua, "near", death.near);
  set(lua, "hours_ago",
      static_cast<double>(std::max(now - death.at, GameSpan{}).ms) /
          static_cast<double>(game_hour.ms));
  lua_newtable(lua);
  lua_Integer position = 0;
  for (const std::string& role : death.roles) {
    push(lua, role);
    lua_rawseti(lua, -2, ++position);
  }
  lua_setfield(lua, -2, "roles");
}

}  // namespace

DeathQuery query_argument(lua_State* lua, int index, const Moment& now) {
  const World& world = now.world;
  const int top = lua_gettop(lua);
  Keys keys(lua, index);
  DeathFilter filter{.victim = keys.id("victim"),
                     .killer = keys.id("killer"),
                     .victim_name = keys.text("victim_name"),
                     .killer_name = keys.text("killer_name"),
                     .kind = keys.one_of("kind", world.kinds.names()),
                     .role = keys.one_of("role", world.roles.names()),
                     .map = keys.one_of("map", world.atlas.maps.names()),
                     .place = keys.one_of("place", world.atlas.places.names()),
                     .cause = keys.text("cause")};
  filter.sort = sort_named(keys.one_of("sort", sort_names()));
  if (keys.has("near", LUA_TBOOLEAN))
    filter.fidelity = lua_toboolean(lua, -1) ? Fidelity::near : Fidelity::far;
  if (const double hours = keys.number("hours", max_hours); hours > 0) {
    filter.since =
        now.time - GameSpan{static_cast<std::int64_t>(hours * static_cast<double>(game_hour.ms))};
  }
  const auto limit = static_cast<std::int32_t>(keys.number("limit", max_deaths_per_answer));
  keys.refuse_others();
  lua_settop(lua, top);
  return {.filter = std::move(filter), .limit = std::max(limit, 1)};
}

void push_answer(lua_State* lua, const LedgerAnswer& answer, GameTime now) {
  lua_newtable(lua);
  set(lua, "failed", answer.failed);
  set(lua, "total", answer.total);
  lua_newtable(lua);
  lua_Integer position = 0;
  for (const DeathEntry& death : answer.deaths) {
    push_death(lua, death, now);
    lua_rawseti(lua, -2, ++position);
  }
  lua_setfield(lua, -2, "deaths");
}

}  // namespace yonder::scenario
