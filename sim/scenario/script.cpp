#include "sim/scenario/script.h"

#include <fmt/core.h>
#include <lua.hpp>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "sim/core/text.h"
#include "sim/scenario/locking.h"
#include "sim/scenario/values.h"
#include "sim/verbs/directing.h"
#include "sim/verbs/engaging.h"

namespace yonder::scenario {
namespace {

// One run of a handler.
struct Run {
  SectorState& state;
  const ScenarioDef& scenario;
  const Body& self;
  GameTime turns_until;
  Effects effects;
};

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
  run.effects.add(saying(lua, run.state, run.self));
  return 0;
}

int rally(lua_State* lua, Run& run) {
  const RecordId id{static_cast<std::uint64_t>(luaL_checkinteger(lua, 2))};
  run.effects.add([&run, id, radius_m = radius_argument(lua, 3)] {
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
  run.effects.add([&run, graph = name_argument(lua, 2), arguments] {
    report(run, "interrupt", verbs::interrupt(run.state, run.self.id, graph, arguments));
  });
  return 0;
}

int signal(lua_State* lua, Run& run) {
  run.effects.add([&run, name = name_argument(lua, 2)] {
    report(run, "signal", verbs::signal(run.state, run.self.id, name));
  });
  return 0;
}

int lock(lua_State* lua, Run& run) {
  run.effects.add(locking(lua, run.state, run.self.id, 2));
  return 0;
}

void push_self(lua_State* lua, const Run& run) {
  static constexpr std::array<luaL_Reg, 7> methods{{{"take_turn", method<Run, take_turn>},
                                                    {"say", method<Run, say>},
                                                    {"rally", method<Run, rally>},
                                                    {"interrupt", method<Run, interrupt>},
                                                    {"signal", method<Run, signal>},
                                                    {"lock", method<Run, lock>},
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
    push_compiled(lua, scenario.file, scenario.source);
    run_afresh(lua);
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
    current_run<Run>(lua) = &run;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, script.handlers);
    if (lua_getfield(lua, -1, "damaged") == LUA_TNIL) return;
    push_self(lua, run);
    lua_newtable(lua);
    push_body(lua, state, *attacker);
    lua_setfield(lua, -2, "attacker");
    set(lua, "damage", std::int64_t{event.strike.damage});
    if (event.strike.skill)
      set(lua, "skill", state.now.world.skills[event.strike.skill].name);
    else
      set(lua, "status", state.now.world.statuses[event.strike.status].name);
    push_parameters(lua, scenario);
    lua_call(lua, 3, 0);
  });
  if (error) return error;
  script.turns_until = run.turns_until;
  run.effects.apply();
  return std::nullopt;
}

}  // namespace yonder::scenario
