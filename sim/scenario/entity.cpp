#include "sim/scenario/entity.h"

#include <array>

#include "sim/far/mortality.h"
#include "sim/far/presence.h"
#include "sim/scenario/verbs.h"
#include "sim/state/standing.h"

namespace yonder::scenario {
namespace {

struct Subject {
  lua_State* lua;
  Slice& slice;
  const SectorState& state;
  RecordId id;
  const Body* body;  // null for one who is far or gone

  bool is_here() const { return body != nullptr || state.records.has(id); }
  const KindDef* kind() const {
    return is_here() ? &state.now.world.kinds[body ? body->kind : far::kind_of(state, id)]
                     : nullptr;
  }
  void is(bool value) const { lua_pushboolean(lua, value); }
  void is(double value) const { lua_pushnumber(lua, value); }
  void is(std::int64_t value) const { lua_pushinteger(lua, value); }
  void is(std::string_view value) const { lua_pushlstring(lua, value.data(), value.size()); }
};

// In doubles, so that 70 of 100 is what a script writes as 0.7.
double fraction(double part, double whole) {
  return whole > 0 ? part / whole : 0;
}

void push_faction(const Subject& it) {
  const World& world = it.state.now.world;
  FactionRef faction = it.kind() ? it.kind()->faction : FactionRef{};
  if (it.body) faction = faction_of(world, *it.body);
  it.is(faction ? world.factions[faction].name : "");
}

void push_target(const Subject& it) {
  const Body* target =
      it.body && it.body->alive() ? it.state.bodies.find(it.body->target) : nullptr;
  push_entity(it.lua, target ? target->id : RecordId{});
}

template <int Axis>
void push_coordinate(const Subject& it) {
  it.is(it.body ? double{it.body->location.position[Axis]} : 0.0);
}

void push_state(const Subject& it) {
  if (it.id != it.slice.self) luaL_error(it.lua, "only self has a state");
  it.slice.push_state(it.lua);
}

struct Field {
  const char* name;
  void (*push)(const Subject&);
};

constexpr std::array<Field, 17> fields{{
    {"id", [](const Subject& it) { it.is(static_cast<std::int64_t>(it.id.value)); }},
    {"name", [](const Subject& it) { it.is(name_of(it.state, it.id)); }},
    {"kind", [](const Subject& it) { it.is(it.kind() ? it.kind()->name : ""); }},
    {"faction", push_faction},
    {"is_player", [](const Subject& it) { it.is(it.id.type() == RecordType::player); }},
    {"alive",
     [](const Subject& it) { it.is(it.body ? it.body->alive() : far::is_alive(it.state, it.id)); }},
    {"near", [](const Subject& it) { it.is(it.body != nullptr); }},
    {"wanted", [](const Subject& it) { it.is(it.body != nullptr && is_wanted(*it.body)); }},
    {"in_combat", [](const Subject& it) { it.is(it.body != nullptr && it.body->in_combat); }},
    {"level", [](const Subject& it) { it.is(std::int64_t{it.body ? it.body->vitals.level : 0}); }},
    {"health",
     [](const Subject& it) {
       it.is(it.body ? fraction(it.body->health.points, it.body->full_health()) : 0);
     }},
    {"shield",
     [](const Subject& it) {
       it.is(it.body ? fraction(it.body->vitals.shield, it.body->vitals.stats[stat::shield]) : 0);
     }},
    {"x", push_coordinate<0>},
    {"y", push_coordinate<1>},
    {"z", push_coordinate<2>},
    {"target", push_target},
    {"state", push_state},
}};

std::vector<const Method*> all_methods() {
  std::vector<const Method*> all;
  for (const std::span<const Method> some :
       {sensing_methods(), listening_methods(), claiming_methods(), speaking_methods(),
        acting_methods()})
    for (const Method& method : some) all.push_back(&method);
  return all;
}

// Its upvalue is the Method. Complaints get the script's file and line.
int call_method(lua_State* lua) {
  const auto& method = *static_cast<const Method*>(lua_touserdata(lua, lua_upvalueindex(1)));
  Slice& slice = *current_run<Slice>(lua);
  if (!lua_islightuserdata(lua, 1)) return luaL_error(lua, "call '%s' with a colon", method.name);
  if (!method.for_anybody && entity_at(lua, 1) != slice.self)
    return luaL_error(lua, "only self can '%s'", method.name);
  try {
    slice.troupe.sandbox->charge(lua, light_steps);
    return method.call(lua, slice);
  } catch (const std::invalid_argument& error) {
    return luaL_error(lua, "%s", error.what());
  }
}

// Its upvalue has each method, and each field's index, by name.
int find_member(lua_State* lua) {
  lua_pushvalue(lua, 2);
  const int type = lua_rawget(lua, lua_upvalueindex(1));
  if (type == LUA_TNIL) {
    const std::string name = lua_type(lua, 2) == LUA_TSTRING ? lua_tostring(lua, 2) : "?";
    return luaL_error(lua, "an entity has no '%s'%s", name.c_str(),
                      suggestion(name, entity_members()).c_str());
  }
  if (type == LUA_TNUMBER) {
    Slice& slice = *current_run<Slice>(lua);
    const RecordId id = entity_at(lua, 1);
    slice.troupe.sandbox->charge(lua, 4);
    fields.at(lua_tointeger(lua, -1))
        .push({lua, slice, slice.state, id, slice.state.bodies.find(id)});
  }
  return 1;
}

int refuse_writing(lua_State* lua) {
  return luaL_error(lua, "an entity cannot be written to; keep values in self.state");
}

}  // namespace

void define_entities(lua_State* lua) {
  lua_pushlightuserdata(lua, nullptr);
  lua_newtable(lua);
  lua_newtable(lua);
  std::int64_t index = 0;
  for (const Field& field : fields) set(lua, field.name, index++);
  for (const Method* method : all_methods()) {
    lua_pushlightuserdata(lua, const_cast<Method*>(method));
    lua_pushcclosure(lua, call_method, 1);
    lua_setfield(lua, -2, method->name);
  }
  lua_pushcclosure(lua, find_member, 1);
  lua_setfield(lua, -2, "__index");
  lua_pushcfunction(lua, refuse_writing);
  lua_setfield(lua, -2, "__newindex");
  lua_setmetatable(lua, -2);
  lua_pop(lua, 1);
}

std::vector<std::string> entity_members() {
  const std::vector<const Method*> methods = all_methods();
  std::vector<std::string> names;
  names.reserve(fields.size() + methods.size());
  for (const Field& field : fields) names.emplace_back(field.name);
  for (const Method* method : methods) names.emplace_back(method->name);
  return names;
}

std::string_view name_of(const SectorState& state, RecordId id) {
  return state.bodies.find(id) || state.records.has(id) ? far::name_of(state, id) : "";
}

}  // namespace yonder::scenario
