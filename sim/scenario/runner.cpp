#include "sim/scenario/runner.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/scenario/arguments.h"

namespace yonder::scenario {
namespace {

void report(SectorState& state, ScenarioRef scenario, const std::optional<std::string>& error) {
  if (!error) return;
  state.reports.push_back(fmt::format("scenario '{}' was stopped: {}",
                                      state.now.world.scenarios[scenario].name, *error));
}

}  // namespace

void Runner::run(SectorState& state, const std::vector<LedgerAnswer>& answers) {
  performers_.clear();
  state.events.raised.clear();
  for (const LedgerAnswer& answer : answers) {
    if (const auto asked = questions_.open.extract(answer.number)) {
      const Questions::Open& question = asked.mapped();
      report(state, question.scenario,
             run_answered(setting_of(state, question.scenario), question, answer));
    }
  }
  for (const Damaged& event : state.events.damaged) enqueue(state, event);
  for (int runs = 0; runs < max_runs_per_tick && !waiting_.empty(); ++runs) {
    report(state, waiting_.front().scenario, run_one(state, waiting_.front()));
    waiting_.pop_front();
  }
}

Answer Runner::perform(SectorState& state, Body& body, const command::Custom& order) {
  if (!state.now.world.commands.has(order.command)) return {Refusal::unknown_command};
  const CommandDef& command = state.now.world.commands[order.command];
  std::vector<NamedDatum> arguments = order.arguments;
  Answer answer = check_readiness(state, body, command);
  if (answer.refusal == Refusal::none) answer = complete_arguments(state, body, command, arguments);
  if (answer.refusal != Refusal::none) return answer;

  if (std::ranges::count(performers_, body.id) >= max_commands_per_player_tick)
    return {Refusal::too_fast};
  if (std::ssize(performers_) >= max_commands_per_tick) return {Refusal::overloaded};
  performers_.push_back(body.id);
  return run_handler(sandbox(), state, body, command, commands_[order.command], arguments);
}

Sandbox& Runner::sandbox() {
  if (!sandbox_) sandbox_ = std::make_unique<Sandbox>();
  return *sandbox_;
}

Setting Runner::setting_of(SectorState& state, ScenarioRef scenario) {
  return {sandbox(), state, questions_, scenario, scripts_[scenario]};
}

void Runner::enqueue(SectorState& state, const Damaged& event) {
  const KindDef& kind = state.now.world.kinds[state.bodies.find(event.victim)->kind];
  for (const ScenarioRef scenario : kind.scenarios) {
    if (waiting_.size() < max_waiting_runs) {
      waiting_.push_back({scenario, event});
    } else {
      state.reports.push_back(fmt::format("scenario '{}' missed an event: {} runs were waiting",
                                          state.now.world.scenarios[scenario].name,
                                          max_waiting_runs));
    }
  }
}

std::optional<std::string> Runner::run_one(SectorState& state, const Waiting& waiting) {
  const ScenarioDef& scenario = state.now.world.scenarios[waiting.scenario];
  Script& script = scripts_[waiting.scenario];
  if (script.handlers == 0) {
    if (auto error = load(sandbox(), scenario, script)) return error;
  }
  return run_damaged(setting_of(state, waiting.scenario), waiting.event);
}

}  // namespace yonder::scenario
