// A scenario's script, and what it can do. Its verbs take effect only when its handler has
// returned, so one that fails has done nothing by halves.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/scenario/sandbox.h"
#include "sim/state/sector_state.h"

namespace yonder::scenario {

constexpr std::size_t max_effects = 32;  // of one handler's run
constexpr float max_radius_m = 500;

// A script that has been run once, and has returned its handlers.
struct Script {
  int handlers = 0;  // in Lua's registry
  // The limit's own clock, which each turn puts forward: turns are refused while it runs more than
  // a burst ahead of the calendar.
  GameTime turns_until;
};

constexpr std::size_t max_open_questions = 32;  // in one sector

// A sector's questions to the ledger that have had no answer yet.
struct Questions {
  struct Open {
    ScenarioRef scenario;
    RecordId asker;
    int callback = 0;  // in Lua's registry
  };
  std::map<std::int64_t, Open> open;  // by number
  std::int64_t asked = 0;
};

// What a handler runs in.
struct Setting {
  Sandbox& sandbox;
  SectorState& state;
  Questions& questions;
  ScenarioRef scenario;
  Script& script;
};

// Each returns the error that stopped the script, if any.
std::optional<std::string> load(Sandbox& sandbox, const ScenarioDef& scenario, Script& script);
std::optional<std::string> run_damaged(const Setting& setting, const Damaged& event);
std::optional<std::string> run_answered(const Setting& setting, const Questions::Open& question,
                                        const LedgerAnswer& answer);

}  // namespace yonder::scenario
