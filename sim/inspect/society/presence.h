// How a person stands to their errand at present, near or far.
#pragma once

#include <cstdint>

#include "sim/state/errand.h"
#include "sim/state/sector_state.h"

namespace yonder::inspect {

enum class Hindrance : std::uint8_t { none, fight, flight, graph, overflow, no_way };

struct Presence {
  enum class Stage : std::uint8_t { there, on_the_way, kept_away };

  Errand errand;
  Location location;
  Stage stage = Stage::there;
  Hindrance hindrance = Hindrance::none;
};

// A sector that sleeps is behind the calendar, and nothing changes in it before its next event.
GameTime present_in(const SectorState& state, GameTime calendar);

// Of somebody living. `now` is as `present_in` gives it.
Presence presence_of(const SectorState& state, const PersonRecord& person, GameTime now);
bool is_inside(const PlaceDef& place, Location location);

}  // namespace yonder::inspect
