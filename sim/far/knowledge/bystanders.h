// Who is about to see something, near or far.
#pragma once

#include <string_view>
#include <vector>

#include "sim/state/sector_state.h"

namespace yonder::far {

struct Bystander {
  RecordId id;
  std::string_view name;  // good until a record comes or goes
  Location location;
  bool aware = true;
  bool hiding = false;
};

// Of a living person of this sector, or a player with a body.
Bystander bystander(const SectorState& state, RecordId id);

// The living people, and the living players who can be seen, in order of id.
std::vector<Bystander> bystanders_in(const SectorState& state);

bool can_see(SectorState& state, const Bystander& who, Location what);

// Its place, or else its map.
const std::string& locality_of(const Atlas& atlas, Location location);

}  // namespace yonder::far
