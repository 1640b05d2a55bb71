// A match-up is two sides of a world's own kinds, who meet on open ground as monsters of two
// hostile factions. At either fidelity it is a world of its own, run on the headless driver.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "sim/state/world.h"

namespace yonder::calibration {

struct Side {
  std::vector<KindRef> kinds;
  float health = 1;  // the fraction of full with which each begins

  bool operator==(const Side&) const = default;
};

// The first of the first side is one who starts fights.
using MatchUp = std::array<Side, 2>;

// A side wins when, after their first fight, a greater share of it is alive. The rest are draws.
struct Tally {
  std::int32_t fights = 0;
  std::array<std::int32_t, 2> wins{};
  std::int32_t deaths = 0;

  double rate(std::size_t side) const { return static_cast<double>(wins.at(side)) / fights; }
};

// Such as "2 wolf + shaman at 80% v guard".
std::string describe(const World& world, const MatchUp& match_up);

class Ring {
 public:
  explicit Ring(const World& world);

  // Each fight has its own starting positions and rolls.
  Tally near(const MatchUp& match_up, std::uint64_t seed, std::int32_t fights) const;
  Tally far(const MatchUp& match_up, std::uint64_t seed, std::int32_t fights) const;

 private:
  World world_for(const MatchUp& match_up, std::int32_t maps) const;

  World bare_;  // the world's kinds and rules, with no ground and nobody in it
  MapDef ground_;
};

}  // namespace yonder::calibration
