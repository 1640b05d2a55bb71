// How far the far model strays from the near one, on a world's own content.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tools/calibration/journeys.h"
#include "tools/calibration/match_up.h"

namespace yonder::calibration {

constexpr double win_tolerance = 0.1;     // a difference of two rates
constexpr double travel_tolerance = 0.1;  // a fraction of the near time
// Far fights cost little, and more of them take most of the noise out of one side of the gap.
constexpr std::int32_t far_fights_per_seed = 10;

struct Plan {
  std::uint64_t seed = 1;
  std::int32_t seeds = 200;     // near fights in each match-up
  std::int32_t match_ups = 30;  // a third of which are to be close
  std::int32_t journeys = 20;
};

struct Bout {
  std::string name;
  bool group = false;
  bool healer = false;
  bool ranged = false;
  Tally near;
  Tally far;

  // The greater of the two sides'.
  double gap() const;
  // Near, the side that wins more often wins 30% to 70% of the time.
  bool close() const;
};

struct Report {
  std::vector<Bout> bouts;
  std::vector<Journey> journeys;

  double worst_win_gap() const;
  double worst_travel_gap() const;
  bool within_tolerance() const;
};

// It has no bouts if no kind starts fights, and more than planned if some that were meant to be
// close were not.
Report calibrate(const World& world, const Plan& plan);

}  // namespace yonder::calibration
