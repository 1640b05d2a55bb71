#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>

#include "sim/scenario/script.h"

namespace yonder::scenario {

constexpr int max_runs_per_tick = 64;
constexpr std::size_t max_waiting_runs = 1024;  // past it, events are dropped and reported

// Runs one sector's scenarios on the events of those who carry them, in the order of the events.
class Runner {
 public:
  void run(SectorState& state);
  Answer perform(SectorState& state, Body& body, const command::Custom& order);

 private:
  struct Waiting {
    ScenarioRef scenario;
    Damaged event;
  };

  void enqueue(SectorState& state, const Damaged& event);
  std::optional<std::string> run_one(SectorState& state, const Waiting& waiting);

  std::unique_ptr<Sandbox> sandbox_;  // most sectors never need one
  std::map<ScenarioRef, Script> scripts_;
  std::deque<Waiting> waiting_;
};

}  // namespace yonder::scenario
