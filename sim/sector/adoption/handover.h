// The steps of an adoption, and what they share.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "sim/sector/adoption/translator.h"
#include "sim/state/sector_state.h"

namespace yonder::adoption {

struct Handover {
  SectorState& old;  // its changes are committed, and any more are lost
  SectorState& next;
  Translator names{old.now.world, next.now.world};
  std::map<MapRef, bool> edited;  // of the new maps that were asked about

  // ground.cpp. None unless the old map is still one of this sector's.
  MapRef map_here(MapRef old_map) const;
  // Whether the ground of a new map differs from what it was.
  bool is_edited(MapRef map);
};

// ground.cpp
void carry_cells(Handover& handover);
// For a translated body on ground that is new to it.
void find_footing(SectorState& state, Body& body);

// living.cpp. Before the load: people set out from where they stand, and corpses keep their names.
void prepare_records(Handover& handover, std::vector<Record>& records);
// Before people settle in.
void keep_spots(Handover& handover, std::span<const RecordId> people);
void rescale_health(Handover& handover);

// brains.cpp. For each old body, with the kind that it is to have, or none if it is to go.
void carry_brains(Handover& handover, std::span<const KindRef> kinds);

// teamwork.cpp. Before the brains, which carry the variables that a halted squad gives back.
void carry_teamwork(Handover& handover);

// bodies.cpp
void carry_bodies(Handover& handover);

// vitals.cpp. For a translated body of the new state.
void carry_vitals(Handover& handover, Body& body);

}  // namespace yonder::adoption
