#include "sim/scenario/script.h"

#include <fmt/core.h>
#include <lua.hpp>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "sim/core/overloaded.h"
#include "sim/core/text.h"
#include "sim/far/presence.h"
#include "sim/verbs/directing.h"
#include "sim/verbs/engaging.h"
#include "sim/verbs/speaking.h"

namespace yonder::scenario {
namespace {

constexpr std::size_t max_value_bytes = 256;

// One run of a handler.
struct Run {
  SectorState& state;
  const ScenarioDef& scenario;
  const Body& self;
  GameTime turns_until;
  std::vector<std::function<void()>> effects;

  void add(std::function<void()> effect) {
    if (effects.size() == max_effects)
      throw std::invalid_argument(fmt::format("a handler may act {} times at most", max_effects));
    effects.push_back(std::move(effect));
  }
};

Run*& current_run(lua_State* lua) {
  return *static_cast<Run**>(lua_getextraspace(lua));
}

// Makes a Lua method of a verb, whose complaints then carry the script's file and line.
template <int (*Verb)(lua_State*, Run&)>
int method(lua_State* lua) {
  try {
    luaL_argexpected(lua, lua_istable(lua, 1), 1, "self (call it with a colon)");
    return Verb(lua, *current_run(lua));
  } catch (const std::invalid_argument& error) {
    return luaL_error(lua, "%s", error.what());
  }
}

float radius_argument(lua_State* lua, int index) {
  const double radius_m = luaL_checknumber(lua, index);
  if (std::isnan(radius_m) || radius_m < 0 || radius_m > max_radius_m)
    throw std::invalid_argument(fmt::format("a radius is from 0 to {} metres", max_radius_m));
  return static_cast<float>(radius_m);
}

std::string name_argument(lua_State* lua, int index) {
  std::string name = luaL_checkstring(lua, index);
  if (name.size() > max_value_bytes || !is_plain_text(name))
    throw std::invalid_argument("a name is a short, plain text");
  return name;
}

verbs::LineParameters parameters_argument(lua_State* lua, int index) {
  verbs::LineParameters parameters;
  if (lua_isnoneornil(lua, index)) return parameters;
  luaL_checktype(lua, index, LUA_TTABLE);
  for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
    std::size_t size = 0;
    const char* value = lua_tolstring(lua, -1, &size);
    if (lua_type(lua, -2) != LUA_TSTRING || !value || size > max_value_bytes ||
        !is_plain_text({value, size})) {
      throw std::invalid_argument(fmt::format(
          "parameters are named numbers, or plain texts of up to {} bytes", max_value_bytes));
    }
    parameters.emplace(lua_tostring(lua, -2), value);
  }
  return parameters;
}

int take_turn(lua_State* lua, Run& run) {
  const Moment& now = run.state.now;
  const GameSpan every = now.world.calendar.span_of_ticks(run.scenario.every_ticks);
  const GameTime until = std::max(run.turns_until, now.time) + every;
  const bool granted = until <= now.time + run.scenario.burst * every;
  if (granted) run.turns_until = until;
  lua_pushboolean(lua, granted);
  return 1;
}

int say(lua_State* lua, Run& run) {
  const Catalog<LineDef>& lines = run.state.now.world.lines;
  const std::string name = name_argument(lua, 2);
  const LineRef line = lines.find(name);
  if (!line) {
    throw std::invalid_argument(
        fmt::format("there is no line '{}'{}", name, suggestion(name, lines.names())));
  }
  const float radius_m = radius_argument(lua, 3);
  run.add([&run, line, radius_m, text = verbs::fill_in(lines[line], parameters_argument(lua, 4))] {
    verbs::say(run.state, run.self, line, text, radius_m);
  });
  return 0;
}

int rally(lua_State* lua, Run& run) {
  const RecordId id{static_cast<std::uint64_t>(luaL_checkinteger(lua, 2))};
  run.add([&run, id, radius_m = radius_argument(lua, 3)] {
    if (const Body* enemy = run.state.bodies.find(id))
      verbs::rally(run.state, run.self, *enemy, radius_m);
  });
  return 0;
}

// The brain is not touched until the handler has returned, so a refusal can only be reported.
void report(Run& run, std::string_view verb, const graph::Objection& objection) {
  if (objection) {
    run.state.reports.push_back(
        fmt::format("scenario '{}' could not {}: {}", run.scenario.name, verb, *objection));
  }
}

int interrupt(lua_State* lua, Run& run) {
  std::vector<GraphArgument> arguments;
  for (const auto& [name, value] : parameters_argument(lua, 3)) arguments.push_back({name, value});
  run.add([&run, graph = name_argument(lua, 2), arguments] {
    report(run, "interrupt", verbs::interrupt(run.state, run.self.id, graph, arguments));
  });
  return 0;
}

int signal(lua_State* lua, Run& run) {
  run.add([&run, name = name_argument(lua, 2)] {
    report(run, "signal", verbs::signal(run.state, run.self.id, name));
  });
  return 0;
}

void set(lua_State* lua, const char* key, const auto& value) {
  Overloaded{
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
      [&](std::string_view it) { lua_pushlstring(lua, it.data(), it.size()); },
  }(value);
  lua_setfield(lua, -2, key);
}

void push_body(lua_State* lua, const SectorState& state, const Body& body) {
  const KindDef& kind = state.now.world.kinds[body.kind];
  lua_newtable(lua);
  set(lua, "id", static_cast<std::int64_t>(body.id.value));
  set(lua, "name", far::name_of(state, body.id));
  set(lua, "kind", std::string_view(kind.name));
  set(lua, "is_player", body.is_player());
  set(lua, "health", static_cast<double>(body.health_fraction()));
}

void push_self(lua_State* lua, const Run& run) {
  static constexpr std::array<luaL_Reg, 6> methods{{{"take_turn", method<take_turn>},
                                                    {"say", method<say>},
                                                    {"rally", method<rally>},
                                                    {"interrupt", method<interrupt>},
                                                    {"signal", method<signal>},
                                                    {}}};
  push_body(lua, run.state, run.self);
  luaL_setfuncs(lua, methods.data(), 0);
}

void push_parameters(lua_State* lua, const ScenarioDef& scenario) {
  lua_newtable(lua);
  for (const auto& [name, value] : scenario.parameters)
    std::visit([&, key = name.c_str()](const auto& typed) { set(lua, key, typed); }, value);
}

// With the script's result on the stack.
void check_handlers(lua_State* lua) {
  const std::vector<std::string> events{"damaged"};
  if (!lua_istable(lua, -1)) luaL_error(lua, "the script must return a table of handlers");
  std::vector<std::string> strangers;
  for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
    const std::string name = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "?";
    if (std::ranges::find(events, name) == events.end() || !lua_isfunction(lua, -1))
      strangers.push_back(name);
  }
  if (strangers.empty()) return;
  const std::string& name = *std::ranges::min_element(strangers);
  luaL_error(lua, "'%s' is not a function named after an event%s", name.c_str(),
             suggestion(name, events).c_str());
}

}  // namespace

std::optional<std::string> load(Sandbox& sandbox, const ScenarioDef& scenario, Script& script) {
  return sandbox.run([&](lua_State* lua) {
    push_script_result(lua, scenario.file, scenario.source);
    check_handlers(lua);
    script.handlers = luaL_ref(lua, LUA_REGISTRYINDEX);
  });
}

std::optional<std::string> run_damaged(Sandbox& sandbox, SectorState& state,
                                       const ScenarioDef& scenario, Script& script,
                                       const Damaged& event) {
  const Body* self = state.bodies.find(event.victim);
  const Body* attacker = state.bodies.find(event.attacker);
  if (!self || !self->alive() || !attacker) return std::nullopt;
  Run run{state, scenario, *self, script.turns_until};
  std::optional<std::string> error = sandbox.run([&](lua_State* lua) {
    current_run(lua) = &run;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, script.handlers);
    if (lua_getfield(lua, -1, "damaged") == LUA_TNIL) return;
    push_self(lua, run);
    lua_newtable(lua);
    push_body(lua, state, *attacker);
    lua_setfield(lua, -2, "attacker");
    set(lua, "damage", std::int64_t{event.strike.damage});
    set(lua, "skill", std::string_view(state.now.world.skills[event.strike.skill].name));
    push_parameters(lua, scenario);
    lua_call(lua, 3, 0);
  });
  if (error) return error;
  script.turns_until = run.turns_until;
  for (const auto& effect : run.effects) effect();
  return std::nullopt;
}

}  // namespace yonder::scenario
