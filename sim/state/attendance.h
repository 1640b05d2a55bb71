#pragma once

#include <cstdint>

#include "sim/core/time.h"
#include "sim/state/voice.h"

namespace yonder {

// The part of a player's body that follows the player's stream.
struct Attendance {
  std::uint64_t last_sequence = 0;
  Tick last_heard = 0;
  Tick leaves_at = 0;  // of a body that lingers after its player has logged out
  Hearing hearing;

  static void fields(auto& self, auto& field) {
    field("last_sequence", self.last_sequence);
    field("last_heard", self.last_heard);
    field("leaves_at", self.leaves_at);
    field("hearing", self.hearing);
  }
};

}  // namespace yonder
