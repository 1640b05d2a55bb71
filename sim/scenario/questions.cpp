#include "sim/scenario/questions.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/scenario/values.h"

namespace yonder::scenario {
namespace {

constexpr double max_hours = 1e6;

// A table with a fixed set of keys. Each getter leaves the key's value on the stack.
class Keys {
 public:
  Keys(lua_State* lua, int index) : lua_(lua), index_(index) {
    luaL_checktype(lua, index, LUA_TTABLE);
  }

  bool has(const char* key, int type) {
    known_.emplace_back(key);
    luaL_checkstack(lua_, 3, nullptr);
    const int found = lua_getfield(lua_, index_, key);
    if (found != LUA_TNIL && found != type)
      throw std::invalid_argument(fmt::format("'{}' must be a {}", key, lua_typename(lua_, type)));
    return found == type;
  }

  std::string text(const char* key) {
    if (!has(key, LUA_TSTRING)) return {};
    std::string written = name_argument(lua_, -1);
    if (written.empty()) throw std::invalid_argument(fmt::format("'{}' is empty", key));
    return written;
  }

  std::string one_of(const char* key, const std::vector<std::string>& names) {
    std::string name = text(key);
    if (name.empty() || std::ranges::count(names, name) > 0) return name;
    throw std::invalid_argument(
        fmt::format("there is no {} '{}'{}", key, name, suggestion(name, names)));
  }

  RecordId id(const char* key) {
    if (!has(key, LUA_TNUMBER)) return {};
    if (!lua_isinteger(lua_, -1) || lua_tointeger(lua_, -1) <= 0)
      throw std::invalid_argument(fmt::format("'{}' must be an id", key));
    return {static_cast<std::uint64_t>(lua_tointeger(lua_, -1))};
  }

  double number(const char* key, double most) {
    if (!has(key, LUA_TNUMBER)) return 0;
    const double value = lua_tonumber(lua_, -1);
    if (value > 0 && value <= most) return value;
    throw std::invalid_argument(fmt::format("'{}' must be above 0, and {} at most", key, most));
  }

  // It names the least, since a table's order differs between processes.
  void refuse_others() {
    std::vector<std::string> others;
    for (lua_pushnil(lua_); lua_next(lua_, index_); lua_pop(lua_, 1)) {
      const std::string key = lua_type(lua_, -2) == LUA_TSTRING ? name_argument(lua_, -2) : "?";
      if (std::ranges::count(known_, key) == 0) others.push_back(key);
    }
    if (others.empty()) return;
    const std::string& key = *std::ranges::min_element(others);
    throw std::invalid_argument(fmt::format("unknown key '{}'{}", key, suggestion(key, known_)));
  }

 private:
  lua_State* lua_;
  int index_;
  std::vector<std::string> known_;
};

void push_death(lua_State* lua, const DeathEntry& death, GameTime now) {
  lua_newtable(lua);
  set(lua, "victim", static_cast<std::int64_t>(death.victim.value));
  set(lua, "victim_name", death.victim_name);
  set(lua, "kind", death.kind);
  if (death.killer) set(lua, "killer", static_cast<std::int64_t>(death.killer.value));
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
