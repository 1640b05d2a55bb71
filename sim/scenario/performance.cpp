#include "sim/scenario/performance.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "sim/far/levels.h"
#include "sim/items/stacks.h"
#include "sim/scenario/locking.h"
#include "sim/society/secrets.h"
#include "sim/space/nearest.h"
#include "sim/verbs/serving.h"

namespace yonder::scenario {
namespace {

const FieldDef& field_argument(lua_State* lua, const Performance& run) {
  const std::vector<FieldDef>& fields = run.state.now.world.players.fields;
  const std::string name = name_argument(lua, 2);
  const auto field = std::ranges::find(fields, name, &FieldDef::name);
  if (field != fields.end()) return *field;
  std::vector<std::string> names(fields.size());
  std::ranges::transform(fields, names.begin(), &FieldDef::name);
  throw std::invalid_argument(
      fmt::format("there is no field '{}'{}", name, suggestion(name, names)));
}

const std::string& item_argument(lua_State* lua, const Performance& run) {
  const Catalog<ItemDef>& items = run.state.now.world.items;
  return items[ref_argument(lua, 2, items, "item")].name;
}

std::int64_t count_argument(lua_State* lua) {
  return lua_isnoneornil(lua, 3) ? 1 : whole_argument(lua, 3, 0);
}

Datum datum_argument(lua_State* lua, int index) {
  luaL_checkany(lua, index);
  if (lua_isboolean(lua, index)) return lua_toboolean(lua, index) != 0;
  if (lua_type(lua, index) != LUA_TNUMBER) return name_argument(lua, index);
  int is_whole = 0;
  const std::int64_t whole = lua_tointegerx(lua, index, &is_whole);
  return is_whole ? Datum(whole) : Datum(lua_tonumber(lua, index));
}

// Scripts have no `pcall`, so nothing can catch this.
int stop(lua_State* lua, Performance& run, Answer answer) {
  run.answer = std::move(answer);
  return luaL_error(lua, "stopped");
}

std::int64_t count_of(const Performance& run, const std::string& item) {
  const auto change = run.items.find(item);
  return items::count_of(run.player().belongings.items, item) +
         (change == run.items.end() ? 0 : change->second);
}

int is_in(lua_State* lua, Performance& run) {
  const Catalog<PlaceDef>& places = run.state.now.world.atlas.places;
  const PlaceDef& place = places[ref_argument(lua, 2, places, "place")];
  push(lua, place.map == run.body.location.map && place.covers(run.body.location.position));
  return 1;
}

int get_field(lua_State* lua, Performance& run) {
  push(lua, value_of(field_argument(lua, run), run.fields));
  return 1;
}

int set_field(lua_State* lua, Performance& run) {
  const FieldDef& field = field_argument(lua, run);
  Datum value = datum_argument(lua, 3);
  if (const std::optional<std::string> wanted = fit(field.limits, value))
    throw std::invalid_argument(fmt::format("field '{}' must be {}", field.name, *wanted));
  const auto stored = std::ranges::find(run.fields, field.name, &NamedDatum::name);
  if (stored == run.fields.end())
    run.fields.push_back({field.name, std::move(value)});
  else
    stored->value = std::move(value);
  return 0;
}

int count(lua_State* lua, Performance& run) {
  push(lua, count_of(run, item_argument(lua, run)));
  return 1;
}

int give(lua_State* lua, Performance& run) {
  const std::string& item = item_argument(lua, run);
  const std::int64_t given = count_argument(lua);
  if (given > max_item_count - count_of(run, item)) return stop(lua, run, {Refusal::no_room});
  run.items[item] += given;
  return 0;
}

int take(lua_State* lua, Performance& run) {
  const std::string& item = item_argument(lua, run);
  const std::int64_t taken = count_argument(lua);
  if (taken > count_of(run, item))
    return stop(lua, run, {Refusal::not_enough, fmt::format("it takes {} of '{}'", taken, item)});
  run.items[item] -= taken;
  return 0;
}

int gain_experience(lua_State* lua, Performance& run) {
  run.effects.add([&run, amount = whole_argument(lua, 2, 0)] {
    far::gain_experience(run.state, run.body.id, amount, run.reason);
  });
  return 0;
}

int roll(lua_State* lua, Performance& run) {
  const std::int64_t low = whole_argument(lua, 2, -max_whole);
  push(lua, run.random.between(low, whole_argument(lua, 3, low)));
  return 1;
}

int say(lua_State* lua, Performance& run) {
  run.effects.add(saying(lua, run.state, run.body));
  return 0;
}

RecordId entity_argument(lua_State* lua) {
  luaL_checktype(lua, 2, LUA_TTABLE);
  lua_getfield(lua, 2, "id");
  const RecordId id{static_cast<std::uint64_t>(lua_tointeger(lua, -1))};
  lua_pop(lua, 1);
  return id;
}

int lock(lua_State* lua, Performance& run) {
  run.effects.add(locking(lua, run.state, entity_argument(lua), 3));
  return 0;
}

// Of the entity that is the first argument, and only the role that the second names, if any.
std::pair<RecordId, std::vector<RoleRef>> secrets_argument(lua_State* lua, const Performance& run) {
  const RecordId person = entity_argument(lua);
  const RoleRef only =
      lua_isnoneornil(lua, 3) ? RoleRef{} : ref_argument(lua, 3, run.state.now.world.roles, "role");
  return {person, verbs::secret_roles_of(run.state, person, only)};
}

int uncover(lua_State* lua, Performance& run) {
  const auto secrets = secrets_argument(lua, run);
  run.effects.add([&run, secrets] {
    for (const RoleRef role : secrets.second)
      verbs::uncover(run.state, run.body.id, secrets.first, role);
  });
  push(lua, !secrets.second.empty());
  return 1;
}

int has_uncovered(lua_State* lua, Performance& run) {
  const auto secrets = secrets_argument(lua, run);
  push(lua, std::ranges::any_of(secrets.second, [&](RoleRef role) {
         return society::knows(run.state.now.world, run.player(), secrets.first, role);
       }));
  return 1;
}

int reply(lua_State* lua, Performance& run) {
  run.reply = name_argument(lua, 2);
  return 0;
}

int decline(lua_State* lua, Performance& run) {
  return stop(lua, run, {Refusal::declined, lua_isnoneornil(lua, 2) ? "" : name_argument(lua, 2)});
}

}  // namespace

void push_player(lua_State* lua, Performance& run) {
  static constexpr std::array<luaL_Reg, 15> methods{
      {{"is_in", method<Performance, is_in>},
       {"get", method<Performance, get_field>},
       {"set", method<Performance, set_field>},
       {"count", method<Performance, count>},
       {"give", method<Performance, give>},
       {"take", method<Performance, take>},
       {"gain_experience", method<Performance, gain_experience>},
       {"roll", method<Performance, roll>},
       {"say", method<Performance, say>},
       {"uncover", method<Performance, uncover>},
       {"has_uncovered", method<Performance, has_uncovered>},
       {"lock", method<Performance, lock>},
       {"reply", method<Performance, reply>},
       {"decline", method<Performance, decline>},
       {}}};
  current_run<Performance>(lua) = &run;
  const Atlas& atlas = run.state.now.world.atlas;
  const Location& location = run.body.location;
  push_body(lua, run.state, run.body);
  luaL_setfuncs(lua, methods.data(), 0);
  set(lua, "experience", run.player().experience);
  set(lua, "in_combat", run.body.in_combat);
  set(lua, "map", atlas.maps[location.map].name);
  set(lua, "x", static_cast<double>(location.position.x));
  set(lua, "y", static_cast<double>(location.position.y));
  set(lua, "z", static_cast<double>(location.position.z));
  if (const PlaceRef place = place_at(atlas, location)) set(lua, "place", atlas.places[place].name);
}

}  // namespace yonder::scenario
