// A line reaches one player. It lives here because world events announce themselves from here.
#pragma once

#include "sim/state/sector_state.h"

namespace yonder::far {

struct Utterance {
  LineRef line;
  const LineParameters& parameters;  // with all that the line needs
  const Body* speaker = nullptr;     // may be null
  bool awaited = false;              // a question or a reply, which is never taken for chatter
};

// Whether the body is a player's, and somebody is there to listen.
bool can_hear(const SectorState& state, const Body& body);

// Picks the variant, takes the listener's channel and adds the line to the frame. Returns it, or
// null for chatter that found the channel busy.
HeardLine* hear(SectorState& state, Body& listener, const Utterance& utterance);

}  // namespace yonder::far
