// Minions: bodies with no record, which last no longer than their summoner has use for them.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/state/sector_state.h"

namespace yonder::verbs {

constexpr std::int32_t max_minions_per_sector = 1024;

// Gives bodies to those that this tick's skills have called for.
void summon_minions(SectorState& state);

// Bodies that a scenario or the director calls for. They keep their own faction, and serve nobody.
struct Visitors {
  KindRef kind;
  std::int32_t count = 1;
  float distance_m = 0;  // from their host, or as far as there is room; zero is beside them
  Tick lasts_ticks = 0;
  RecordId enemy;              // whom they go for at once; may be none
  std::optional<Vec3> around;  // a point of their host's map, in place of where the host stands
};

// Returns those for whom there was room.
std::vector<BodyHandle> bring_visitors(SectorState& state, RecordId host, const Visitors& visitors);

// Takes away those whose time is over, and counts the rest.
void dismiss_minions(SectorState& state);

}  // namespace yonder::verbs
