// Commands that content defines.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "sim/scenario/sandbox.h"
#include "sim/state/sector_state.h"

namespace yonder::scenario {

struct CommandScript {
  int compiled = 0;  // in Lua's registry; zero until it is loaded
};

// Returns the error that stopped the script, if any.
std::optional<std::string> load(Sandbox& sandbox, const CommandDef& command, CommandScript& script);

// Why the player cannot use the command now, whatever its arguments.
Answer check_readiness(const SectorState& state, const Body& body, const CommandDef& command);

// With arguments that are complete. All or nothing.
Answer run_handler(Sandbox& sandbox, SectorState& state, const Body& body,
                   const CommandDef& command, CommandScript& script,
                   std::span<const NamedDatum> arguments);

}  // namespace yonder::scenario
