#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "sim/scenario/command.h"
#include "sim/scenario/script.h"

namespace yonder::scenario {

constexpr int max_runs_per_tick = 64;
constexpr std::size_t max_waiting_runs = 1024;  // past it, events are dropped and reported
constexpr int max_commands_per_tick = 256;
constexpr int max_commands_per_player_tick = 4;  // so that nobody uses up the others' share

// Runs one sector's Lua: players' commands as they come, and scenarios on the events of those who
// carry them, in the order of the events.
class Runner {
 public:
  void run(SectorState& state, const std::vector<LedgerAnswer>& answers);
  Answer perform(SectorState& state, Body& body, const command::Custom& order);

 private:
  struct Waiting {
    ScenarioRef scenario;
    Damaged event;
  };

  Sandbox& sandbox();
  Setting setting_of(SectorState& state, ScenarioRef scenario);
  void enqueue(SectorState& state, const Damaged& event);
  std::optional<std::string> run_one(SectorState& state, const Waiting& waiting);

  std::unique_ptr<Sandbox> sandbox_;  // most sectors never need one
  std::map<ScenarioRef, Script> scripts_;
  std::deque<Waiting> waiting_;
  Questions questions_;
  std::map<CommandRef, CommandScript> commands_;
  std::vector<RecordId> performers_;  // of each command whose handler ran in this tick
};

}  // namespace yonder::scenario
