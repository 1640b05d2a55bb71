#include "sim/scenario/runner.h"

#include <fmt/core.h>

namespace yonder::scenario {

void Runner::run(SectorState& state) {
  for (const Damaged& event : state.events.damaged) enqueue(state, event);
  for (int runs = 0; runs < max_runs_per_tick && !waiting_.empty(); ++runs) {
    if (const auto error = run_one(state, waiting_.front())) {
      state.reports.push_back(fmt::format("scenario '{}' was stopped: {}",
                                          state.now.world.scenarios[waiting_.front().scenario].name,
                                          *error));
    }
    waiting_.pop_front();
  }
}

// PLACEHOLDER
Answer Runner::perform(SectorState&, Body&, const command::Custom&) {
  return {Refusal::unknown_command};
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
  if (!sandbox_) sandbox_ = std::make_unique<Sandbox>();
  const ScenarioDef& scenario = state.now.world.scenarios[waiting.scenario];
  Script& script = scripts_[waiting.scenario];
  if (script.handlers == 0) {
    if (auto error = load(*sandbox_, scenario, script)) return error;
  }
  return run_damaged(*sandbox_, state, scenario, script, waiting.event);
}

}  // namespace yonder::scenario
