// The overlays of WatchMap that show what NPCs see, what they believe of the ground, and where they
// mean to stand.
#pragma once

#include <vector>

#include "server/shard/visit.h"
#include "sim/inspect/overview.h"
#include "yonder/v1/inspect_map.pb.h"

namespace yonder::admin::inspection {

// Handles are positions in `markers`, from 1.
void add_tactics(v1::WatchMapResponse& view, Visit& visit, const v1::WatchMapRequest& request,
                 const std::vector<inspect::Marker>& markers, MapRef map, const Box& within);

}  // namespace yonder::admin::inspection
