// Watches every tick of a sector for anyone stuck in combat or in evade, or out of bounds. It keeps
// its own clocks, from the strikes that it sees.
#pragma once

#include <map>
#include <set>
#include <string>

#include "sim/state/sector_state.h"

namespace yonder::test {

class Referee {
 public:
  // It holds the sector to the numbers of `rules`, which may be stricter than those in play.
  explicit Referee(const World& rules) : rules_(rules), spaces_(rules.atlas) {}

  void watch(const SectorState& state);

  std::string foul;  // the first; empty while there is none
  int fights = 0;    // that a monster or a minion has entered
  int evades = 0;

 private:
  struct Notes {
    Tick last_stir = 0;
    Tick evading_since = 0;
    bool fighting = false;
    float health = 0;
    std::set<BodyHandle> absent;  // but on its table
  };

  void expect(bool holds, const SectorState& state, const Body& body, const char* otherwise);
  void note_strikes(const SectorState& state);
  void check_bounds(const SectorState& state, const Body& body);
  void check_evade(const SectorState& state, const Body& body, Notes& notes);
  void check_table(const SectorState& state, const Body& body, Notes& notes);
  void check_combat(const SectorState& state, const Body& body);

  const World& rules_;
  Spaces spaces_;
  std::map<BodyHandle, Notes> notes_;
  std::map<SpawnRef, Tick> pack_stirred_;  // which outlasts the member that it was
  Tick last_quarrel_ = 0;  // a strike by a player that could set players against each other
};

}  // namespace yonder::test
