// Players: coming, going, dying and rising again.
#pragma once

#include <cstdint>

#include "sim/state/sector_state.h"

namespace yonder::verbs {

// A player who is already in the world keeps the body, and only the stream changes. One who is
// queued keeps their place. The login of a deleted character gets no answer.
void log_in(SectorState& state, RecordId id, std::uint64_t ticket);

Refusal perform(SectorState& state, Body& body, const command::Logout& order);
Refusal perform(SectorState& state, Body& body, const command::Respawn& order);

graph::Objection delete_character(SectorState& state, RecordId id);

// Saves those who have moved, every few seconds, logs out those not heard from, and takes away the
// bodies that have lingered long enough.
void look_after_players(SectorState& state);

}  // namespace yonder::verbs
