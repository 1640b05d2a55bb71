// The cells of one sector that one gateway mirrors.
#pragma once

#include <cstdint>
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

  // When `fresh_starts` has risen, it forgets every cell and gains again those that are wanted.
  Shift update(const Atlas& atlas, std::span<const PlayerStatus> followed, Tick now,
               std::uint64_t fresh_starts = 0);
  bool has(CellKey cell) const { return wanted_at_.contains(cell); }

 private:
  std::map<CellKey, Tick> wanted_at_;
  std::uint64_t fresh_starts_ = 0;
};

}  // namespace yonder::link
