// A sector at a glance: how much it has, and which cells are near, and why.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/state/sector_state.h"

namespace yonder::inspect {

// The time to look at, given the calendar's. A sleeping sector's own is behind that, and its far
// records hold good only until its next due event.
GameTime viewing_time(const SectorState& state, GameTime calendar_time);

// Each outranks those before it.
enum class CellCause : std::uint8_t { lingering, scenario, fight, player, pin };

struct CellReport {
  CellKey cell;
  bool near = false;
  CellCause cause = CellCause::lingering;
  RecordId keeper;  // may be none
  std::int32_t bodies = 0;
  Tick sleeps_at = 0;
};

std::vector<CellKey> pinned_cells(const SectorState& state);
// Those that are near or pinned, in order.
std::vector<CellReport> report_cells(const SectorState& state);

struct Headcount {
  std::int32_t near_people = 0;
  std::int32_t far_people = 0;
  std::int32_t near_monsters = 0;
  std::int32_t far_monsters = 0;
  std::int32_t minions = 0;
  std::int32_t containers = 0;
  std::int32_t fighting = 0;
  std::int32_t near_cells = 0;
  std::int64_t far_cells = 0;
};

// Of the living.
Headcount count_heads(const SectorState& state);

}  // namespace yonder::inspect
