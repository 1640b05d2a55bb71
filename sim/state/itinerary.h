// How a far person is getting to their errand. It derives from the record and the calendar.
#pragma once

#include "sim/space/route_graph.h"
#include "sim/state/errand.h"

namespace yonder {

struct Itinerary {
  Errand errand;
  MapRef map;
  Leg leg;  // one point long for someone who has no way to go
  GameTime departs;
  GameTime arrives;
};

}  // namespace yonder
