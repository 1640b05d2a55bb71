// Turns what has happened into cues for one troupe's carriers.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "sim/scenario/troupe.h"

namespace yonder::scenario {

struct PlayerAt {
  Location location;
  RecordId id;
};

// The source's own handler comes first, and then the subscriptions, oldest first.
void hear(Troupe& troupe, const std::shared_ptr<const Happening>& happening);

// Those who can be noticed, in order of map and then of x.
std::vector<PlayerAt> list_players(const SectorState& state);
void look_round(Troupe& troupe, std::span<const PlayerAt> players);

// Nothing is done for a wait that is not this troupe's.
void hear(Troupe& troupe, const Replied& reply);
void hear(Troupe& troupe, const LedgerAnswer& answer);
void hear_alarms(Troupe& troupe);

}  // namespace yonder::scenario
