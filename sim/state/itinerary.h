// Where a person should be, and how a far one is getting there. Both derive from the record and the
// calendar, so neither is stored.
#pragma once

#include "sim/space/route_graph.h"
#include "sim/state/definitions.h"

namespace yonder {

// One stretch of a schedule.
struct Errand {
  GameTime start;
  GameTime end = never;
  PlaceRef place;
  Location spot;
  ActivityRef activity;  // may be none
};

struct Itinerary {
  Errand errand;
  MapRef map;
  Leg leg;  // one point long for someone who has no way to go
  GameTime departs;
  GameTime arrives;
};

}  // namespace yonder
