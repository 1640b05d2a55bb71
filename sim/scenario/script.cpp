#include "sim/scenario/script.h"

#include <fmt/core.h>
#include <lua.hpp>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "sim/core/text.h"
#include "sim/scenario/locking.h"
#include "sim/scenario/questions.h"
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
  std::size_t room_for_questions = 0;
  std::vector<std::pair<DeathQuery, int>> questions;  // each with its callback
};

int take_turn(lua_State* lua, Run& run) {
  const Moment& now = run.state.now;
  const GameSpan every = run.scenario.limits.rate.every;
  const GameTime until = std::max(run.turns_until, now.time) + every;
  const bool granted = until <= now.time + run.scenario.limits.rate.burst * every;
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

int ask_deaths(lua_State* lua, Run& run) {
  DeathQuery query = query_argument(lua, 2, run.state.now);
  luaL_checktype(lua, 3, LUA_TFUNCTION);
  const bool has_room = run.questions.size() < run.room_for_questions;
  if (has_room) {
    lua_pushvalue(lua, 3);
    run.questions.emplace_back(std::move(query), luaL_ref(lua, LUA_REGISTRYINDEX));
  }
  lua_pushboolean(lua, has_room);
  return 1;
}

void push_self(lua_State* lua, const Run& run) {
  static constexpr std::array<luaL_Reg, 8> methods{{{"take_turn", method<Run, take_turn>},
                                                    {"say", method<Run, say>},
                                                    {"rally", method<Run, rally>},
                                                    {"interrupt", method<Run, interrupt>},
                                                    {"signal", method<Run, signal>},
                                                    {"lock", method<Run, lock>},
                                                    {"ask_deaths", method<Run, ask_deaths>},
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

void release(Sandbox& sandbox, int callback) {
  sandbox.run([callback](lua_State* lua) { luaL_unref(lua, LUA_REGISTRYINDEX, callback); });
}

// `call` runs the handler. What that asked for is done only if it returns.
std::optional<std::string> perform(const Setting& setting, const Body& self,
                                   const std::function<void(lua_State*, const Run&)>& call) {
  Questions& questions = setting.questions;
  Run run{.state = setting.state,
          .scenario = setting.state.now.world.scenarios[setting.scenario],
          .self = self,
          .turns_until = setting.script.turns_until,
          .room_for_questions = max_open_questions - questions.open.size()};
  std::optional<std::string> error = setting.sandbox.run([&](lua_State* lua) {
    current_run<Run>(lua) = &run;
    call(lua, run);
  });
  if (error) {
    for (const auto& [query, callback] : run.questions) release(setting.sandbox, callback);
    return error;
  }
  setting.script.turns_until = run.turns_until;
  for (auto& [query, callback] : run.questions) {
    questions.open[++questions.asked] = {setting.scenario, self.id, callback};
    setting.state.changes.questions.push_back({questions.asked, std::move(query)});
  }
  run.effects.apply();
  return std::nullopt;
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

std::optional<std::string> run_damaged(const Setting& setting, const Damaged& event) {
  const SectorState& state = setting.state;
  const Body* self = state.bodies.find(event.victim);
  const Body* attacker = state.bodies.find(event.attacker);
  if (!self || !self->alive() || !attacker) return std::nullopt;
  return perform(setting, *self, [&](lua_State* lua, const Run& run) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, setting.script.handlers);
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
    push_parameters(lua, run.scenario);
    lua_call(lua, 3, 0);
  });
}

std::optional<std::string> run_answered(const Setting& setting, const Questions::Open& question,
                                        const LedgerAnswer& answer) {
  std::optional<std::string> error;
  if (const Body* self = setting.state.bodies.find(question.asker); self && self->alive()) {
    error = perform(setting, *self, [&](lua_State* lua, const Run& run) {
      lua_rawgeti(lua, LUA_REGISTRYINDEX, question.callback);
      push_self(lua, run);
      push_answer(lua, answer, run.state.now.time);
      lua_call(lua, 2, 0);
    });
  }
  release(setting.sandbox, question.callback);
  return error;
}

}  // namespace yonder::scenario
