#include "sim/scenario/command.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/scenario/performance.h"
#include "sim/state/receipts.h"
#include "sim/verbs/belongings.h"

namespace yonder::scenario {
namespace {

// In the player's usage, the item ledger and receipts.
std::string command_label(const CommandDef& command) {
  return "command:" + command.name;
}

// The script runs anew each time, so that nothing outlives a command but what it committed.
void push_handler(lua_State* lua, int compiled) {
  lua_rawgeti(lua, LUA_REGISTRYINDEX, compiled);
  run_afresh(lua);
  if (!lua_isfunction(lua, -1)) luaL_error(lua, "the script must return its handler, a function");
}

void push_subject(lua_State* lua, const SectorState& state, std::int64_t number) {
  const RecordId id{static_cast<std::uint64_t>(number)};
  if (const Body* body = state.bodies.find(id)) {
    push_body(lua, state, *body);
    return;
  }
  lua_newtable(lua);
  set(lua, "id", number);
  set(lua, "name", state.records.get<ContainerRecord>(id).name);
  set(lua, "is_player", false);
  set(lua, "is_container", true);
}

void push_arguments(lua_State* lua, const SectorState& state, const CommandDef& command,
                    std::span<const NamedDatum> arguments) {
  lua_newtable(lua);
  for (const auto& [name, value] : arguments) {
    if (std::ranges::find(command.parameters, name, &ParameterDef::name)->type == DatumType::entity)
      push_subject(lua, state, std::get<std::int64_t>(value));
    else
      push(lua, value);
    lua_setfield(lua, -2, name.c_str());
  }
}

void push_time(lua_State* lua, GameTime time) {
  lua_newtable(lua);
  set(lua, "day", time.ms / game_day.ms + 1);
  set(lua, "hour", since_midnight(time).ms / game_hour.ms);
  set(lua, "minute", since_midnight(time).ms % game_hour.ms / game_minute.ms);
  set(lua, "ms", time.ms);
}

// Items go first, since they alone can still be refused.
Refusal commit(Performance& run, const CommandDef& command) {
  SectorState& state = run.state;
  std::vector<Stack> gained;
  std::vector<Stack> lost;
  for (const auto& [item, change] : run.items)
    if (change != 0) (change > 0 ? gained : lost).push_back({item, std::abs(change)});
  if (!gained.empty() || !lost.empty()) {
    const Refusal refusal = verbs::give_and_take(state, run.body.id, gained, lost, run.reason);
    if (refusal != Refusal::none) return refusal;
  }
  run.effects.apply();
  auto& player = state.records.change<PlayerRecord>(run.body.id);
  player.custom = std::move(run.fields);
  count_use(player.usage, run.reason, {command.cooldown}, state.now.time);
  receipts::issue(state.changes, player, state.now.time,
                  receipt::Performed{command.name, std::move(run.reply)});
  return Refusal::none;
}

Answer fail(SectorState& state, const CommandDef& command, const std::string& error) {
  state.reports.push_back(fmt::format("command '{}' was stopped: {}", command.name, error));
  return {Refusal::script_failed};
}

}  // namespace

std::optional<std::string> load(Sandbox& sandbox, const CommandDef& command,
                                CommandScript& script) {
  return sandbox.run([&](lua_State* lua) {
    if (script.compiled == 0) {
      push_compiled(lua, command.file, command.source);
      script.compiled = luaL_ref(lua, LUA_REGISTRYINDEX);
    }
    push_handler(lua, script.compiled);
  });
}

Answer check_readiness(const SectorState& state, const Body& body, const CommandDef& command) {
  if (!body.alive() && !command.while_dead) return {Refusal::dead};
  const Usage usage =
      usage_of(state.records.get<PlayerRecord>(body.id).usage, command_label(command));
  if (allows({command.cooldown}, usage, state.now.time)) return {};
  const double wait_s = state.now.world.calendar.real_seconds_in(usage.paid_until - state.now.time);
  return {Refusal::on_cooldown, fmt::format("the command is ready in {} s", std::ceil(wait_s))};
}

Answer run_handler(Sandbox& sandbox, SectorState& state, const Body& body,
                   const CommandDef& command, CommandScript& script,
                   std::span<const NamedDatum> arguments) {
  if (script.compiled == 0) {
    if (const auto error = load(sandbox, command, script)) return fail(state, command, *error);
  }
  const auto& player = state.records.get<PlayerRecord>(body.id);
  const std::string label = command_label(command);
  Performance run{.state = state,
                  .body = body,
                  .reason = label,
                  .random = {hash_of(state.now.seed, body.id.value, label,
                                     usage_of(player.usage, label).count)},
                  .fields = player.custom};
  const std::optional<std::string> error = sandbox.run([&](lua_State* lua) {
    push_handler(lua, script.compiled);
    push_player(lua, run);
    push_arguments(lua, state, command, arguments);
    push_time(lua, state.now.time);
    lua_call(lua, 3, 0);
  });
  if (run.answer.refusal != Refusal::none) return run.answer;
  return error ? fail(state, command, *error) : Answer{commit(run, command)};
}

}  // namespace yonder::scenario
