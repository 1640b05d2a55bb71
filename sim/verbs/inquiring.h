// Players ask people what they know.
#pragma once

#include "sim/state/sector_state.h"

namespace yonder::verbs {

Answer perform(SectorState& state, Body& body, const command::Inquire& order);

// The speaker, who is a person, says it to the listener.
Statement answer_inquiry(SectorState& state, Body& listener, const Body& speaker, Inquiry about,
                         GameTime time);

}  // namespace yonder::verbs
