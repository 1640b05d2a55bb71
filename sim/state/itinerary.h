// What a person is about, and how a far one is getting there. It derives from the record and the
// calendar, and is never stored. There is one for each of the living, so it is kept small.
#pragma once

#include <cstdint>

#include "sim/state/legs.h"

namespace yonder {

struct Itinerary {
  enum class Mode : std::uint8_t {
    far,
    suspended,  // far, and standing still until something else lets them go
    near,       // their body does the walking
  };

  RecordId id;

  GameTime ends;  // the errand
  PlaceRef place;
  ActivityRef activity;
  RoleRef role;
  SpotNumber spot = 0;
  bool has_claim : 1 = false;  // to the spot
  bool idle : 1 = false;       // every spot that suits the activity was taken
  bool retries : 1 = false;    // to find one, once those who run late have left
  bool anchors : 1 = false;    // recovery takes them to be on the spot when the errand ends
  bool stale : 1 = false;      // something that their schedule reads has changed
  bool heedless : 1 = false;   // their row ignores combat
  Mode mode = Mode::far;

  GameTime departs;
  GameTime arrives;
  LegRef leg;  // none while near
  SpotNumber from_spot = 0;

  // The rest is the book-keeping of Itineraries.
  std::uint16_t stamp = 0;
  std::uint32_t record_hint = 0;
  std::uint32_t previous = nobody;  // on the same leg
  std::uint32_t next = nobody;

  static void fields(auto& self, auto& field) {
    field("id", self.id);
    field("ends", self.ends);
    field("place", self.place);
    field("spot", self.spot);
    field("mode", self.mode);
    field("arrives", self.arrives);
  }
};

}  // namespace yonder
