// A scenario's limits, carriers and runs in one sector, as they are at present.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/scenario/runner.h"

namespace yonder::inspect {

struct WaitSurvey {
  std::string_view waits_for;  // "time", "reply", "ledger" or "timer"
  std::string timer;
  Tick ticks_left = 0;
  bool holds_turn = false;
};

struct CarrierSurvey {
  RecordId id;
  std::string_view phase;
  std::vector<WaitSurvey> waits;
  std::vector<RecordId> holds;  // the subjects of their claims
};

struct RunSurvey {
  ScenarioLimits limits;  // in force
  bool overridden = false;
  std::optional<std::int32_t> turns_left;  // nothing when there is no rate
  GameTime next_turn = never;              // while none is left
  std::int32_t cooling = 0;
  std::int32_t running = 0;
  std::int32_t queued = 0;
  std::vector<CarrierSurvey> carriers;  // first those in a handler or a claim, and then by id
};

// Nothing for one that has neither run here nor had its limits changed.
std::optional<RunSurvey> survey_runs(const SectorState& state, const scenario::Runner& runner,
                                     ScenarioRef scenario, GameTime now);

}  // namespace yonder::inspect
