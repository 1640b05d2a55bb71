// A sector's latest rulings. Each scenario and sort has a share of its own, so that a flood of one
// pushes out no other.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "sim/state/sector_state.h"

namespace yonder::inspect {

constexpr std::size_t rulings_kept = 32;  // of each scenario and sort

struct LoggedRuling : Ruling {
  std::int64_t number = 0;
  GameTime at;
  // As they were then. Each is empty for somebody who was not in the sector.
  std::string actor_name;
  std::string subject_name;
  std::string holder_name;

  std::string sentence() const;
};

// Each part may be left out.
struct SuppressionFilter {
  std::string scenario;
  RecordId actor;
  // A script that is refused a turn never comes to say which line it meant. So this also takes what
  // else held back each scenario whose script or parameters name the line.
  std::string line;
};

class RulingLog {
 public:
  // After each tick.
  void note(const SectorState& state);

  // Both give the newest first.
  std::vector<LoggedRuling> turns(const std::string& scenario) const;
  std::vector<LoggedRuling> suppressions(const World& world, const SuppressionFilter& filter) const;

 private:
  std::map<std::pair<std::string, std::string>, std::deque<LoggedRuling>> by_scenario_and_sort_;
  std::int64_t count_ = 0;
};

}  // namespace yonder::inspect
