// The cells of one sector that one gateway mirrors.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "sim/state/frame.h"

namespace yonder::link {

// Times a map's `view_m`: beyond the farthest that a gateway keeps an entity in view.
constexpr float interest_reach = 1.15F;
// So that a player who paces along a border does not have a cell portrayed again and again.
constexpr Tick interest_lingers_ticks = ticks_per_second;

class Interest {
 public:
  // Each is in order.
  struct Shift {
    std::vector<CellKey> gained;
    std::vector<CellKey> forgotten;
  };

  Shift update(const Atlas& atlas, std::span<const PlayerStatus> followed, Tick now);
  bool has(CellKey cell) const { return wanted_at_.contains(cell); }

 private:
  std::map<CellKey, Tick> wanted_at_;
};

}  // namespace yonder::link
