#include "sim/scenario/values.h"

#include <fmt/core.h>

#include <bit>
#include <cmath>

#include "sim/core/overloaded.h"
#include "sim/far/presence.h"
#include "sim/scenario/library.h"

namespace yonder::scenario {

void Effects::add(std::function<void()> effect) {
  if (effects_.size() == max_effects)
    throw std::invalid_argument(fmt::format("a handler may act {} times at most", max_effects));
  effects_.push_back(std::move(effect));
}

void Effects::apply() const {
  for (const auto& effect : effects_) effect();
}

void push_entity(lua_State* lua, RecordId id) {
  if (id)
    lua_pushlightuserdata(lua, std::bit_cast<void*>(id.value));
  else
    lua_pushnil(lua);
}

RecordId entity_at(lua_State* lua, int index) {
  luaL_argexpected(lua, lua_islightuserdata(lua, index), index, "an entity");
  return {std::bit_cast<std::uint64_t>(lua_touserdata(lua, index))};
}

bool is_datum_text(std::string_view text) {
  return text.size() <= max_datum_bytes && is_plain_text(text);
}

std::int64_t whole_argument(lua_State* lua, int index, std::int64_t least) {
  const std::int64_t whole = luaL_checkinteger(lua, index);
  if (whole < least || whole > max_whole)
    throw std::invalid_argument(fmt::format("{} is not from {} to {}", whole, least, max_whole));
  return whole;
}

float radius_argument(lua_State* lua, int index) {
  const double radius_m = luaL_checknumber(lua, index);
  if (std::isnan(radius_m) || radius_m < 0 || radius_m > max_radius_m)
    throw std::invalid_argument(fmt::format("a radius is from 0 to {} metres", max_radius_m));
  return static_cast<float>(radius_m);
}

std::string name_argument(lua_State* lua, int index) {
  std::size_t size = 0;
  const char* bytes = luaL_checklstring(lua, index, &size);
  std::string name(bytes, size);
  if (!is_datum_text(name))
    throw std::invalid_argument(
        fmt::format("a name or a sentence is plain text of up to {} bytes", max_datum_bytes));
  return name;
}

verbs::LineParameters parameters_argument(lua_State* lua, int index) {
  verbs::LineParameters parameters;
  if (lua_isnoneornil(lua, index)) return parameters;
  luaL_checktype(lua, index, LUA_TTABLE);
  push_sorted_keys(lua, index);
  if (lua_rawlen(lua, -1) > max_parameters)
    throw std::invalid_argument(fmt::format("there are {} parameters at most", max_parameters));
  for (lua_Integer nth = 1; lua_rawgeti(lua, -1, nth) != LUA_TNIL; lua_pop(lua, 2), ++nth) {
    lua_pushvalue(lua, -1);
    lua_rawget(lua, index);
    if (lua_type(lua, -1) == LUA_TNUMBER && !lua_isinteger(lua, -1)) {
      const double rounded = std::round(lua_tonumber(lua, -1) * 1000) / 1000;
      lua_pop(lua, 1);
      push(lua, rounded);
    }
    std::size_t size = 0;
    const char* value = lua_tolstring(lua, -1, &size);
    if (lua_type(lua, -2) != LUA_TSTRING || !value || !is_datum_text({value, size})) {
      throw std::invalid_argument(fmt::format(
          "parameters are named numbers, or plain texts of up to {} bytes", max_datum_bytes));
    }
    parameters.emplace(lua_tostring(lua, -2), value);
  }
  lua_pop(lua, 2);
  return parameters;
}

std::function<void()> saying(lua_State* lua, SectorState& state, const Body& speaker) {
  const Catalog<LineDef>& lines = state.now.world.lines;
  const LineRef line = ref_argument(lua, 2, lines, "line");
  const float radius_m = radius_argument(lua, 3);
  const verbs::Speech speech{
      line, parameters_argument(lua, 4), {verbs::Audience::Reach::radius, {}, radius_m}};
  verbs::check_parameters(lines[line], speech.parameters);
  return [&state, &speaker, speech] { verbs::say(state, speaker, speech); };
}

void push(lua_State* lua, const Datum& value) {
  std::visit(Overloaded{
                 [&](bool it) { lua_pushboolean(lua, it); },
                 [&](std::int64_t it) { lua_pushinteger(lua, it); },
                 [&](double it) {
                   // A whole number stays whole, so that a line says "12" and not "12.0".
                   lua_Integer whole = 0;
                   if (it == std::floor(it) && lua_numbertointeger(it, &whole))
                     lua_pushinteger(lua, whole);
                   else
                     lua_pushnumber(lua, it);
                 },
                 [&](const std::string& it) { lua_pushlstring(lua, it.data(), it.size()); },
             },
             value);
}

void set(lua_State* lua, const char* key, const Datum& value) {
  push(lua, value);
  lua_setfield(lua, -2, key);
}

void push_body(lua_State* lua, const SectorState& state, const Body& body) {
  const KindDef& kind = state.now.world.kinds[body.kind];
  lua_newtable(lua);
  set(lua, "id", static_cast<std::int64_t>(body.id.value));
  set(lua, "name", std::string(far::name_of(state, body.id)));
  set(lua, "kind", kind.name);
  set(lua, "level", std::int64_t{body.vitals.level});
  set(lua, "is_player", body.is_player());
  set(lua, "health", static_cast<double>(body.health_fraction()));
}

}  // namespace yonder::scenario
