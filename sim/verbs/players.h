// Players: logging in and out, and their commands.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/state/sector_state.h"

namespace yonder::verbs {

constexpr std::size_t max_waiting_commands = 4096;

// A player who is already in the world keeps the body, and only the stream changes.
void log_in(SectorState& state, RecordId id, std::uint64_t ticket);

// Applies commands in the order in which they came, as far as the tick's budget for paths goes.
void take_commands(SectorState& state, const std::vector<Command>& commands);

// Saves those who have moved, every few seconds, and logs out those not heard from.
void look_after_players(SectorState& state);

}  // namespace yonder::verbs
