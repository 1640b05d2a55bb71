// Players' commands: when each is taken, and what all of them must pass.
#pragma once

#include <functional>
#include <vector>

#include "sim/state/sector_state.h"

namespace yonder::verbs {

constexpr std::size_t max_waiting_commands = 4096;

// Runs a command that content defines.
using CustomHandler = std::function<Answer(Body&, const command::Custom&)>;

// Applies each player's commands in the order in which they came, as far as their ticks and this
// tick's budget for paths allow.
void take_commands(SectorState& state, const std::vector<Command>& commands,
                   const CustomHandler& custom);

}  // namespace yonder::verbs
