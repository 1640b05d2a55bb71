// Runs one sector's scenarios: hands each troupe what has happened, and its share of the tick.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "sim/state/sector_state.h"

namespace yonder::scenario {

// Shared out among the troupes that have work. What one overspends, it owes to its next ticks.
constexpr std::int64_t steps_per_tick = 100'000;

struct Troupe;

class Runner {
 public:
  explicit Runner(SectorState& state);
  ~Runner();

  void run(const std::vector<LedgerAnswer>& answers);
  // When the state has been given other content.
  void adopt(const World& before);
  // Whether it needs the next tick.
  bool is_busy() const;
  // Null for one that has not run here.
  const Troupe* find(ScenarioRef scenario) const;

 private:
  Troupe& troupe_of(ScenarioRef scenario);
  void cast(Body& body);
  void spread_news(const std::vector<LedgerAnswer>& answers);
  void perform_cues();

  SectorState& state_;
  std::int64_t last_inquiry_ = 0;
  bool has_run_ = false;
  std::map<ScenarioRef, std::unique_ptr<Troupe>> troupes_;  // most sectors need few or none
};

}  // namespace yonder::scenario
