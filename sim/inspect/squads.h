// Looking into a squad: how it stands, whose turn it is, and what its own graph is doing.
#pragma once

#include <cstdint>
#include <string>

#include "sim/inspect/brains.h"

namespace yonder::inspect {

enum class Turn : std::uint8_t { no_target, free, attacks, waits };

struct TurnReport {
  Turn turn = Turn::no_target;
  std::string reason;
};

// Each body here is a member's.
const SquadDef& squad_definition_of(const World& world, const Body& body);
TurnReport report_turn(const SectorState& state, const Squad& squad, const Body& body);
GraphRun squad_run(const World& world, const Squad& squad, const Body& body);
std::string squad_in_words(const SectorState& state, const Squad& squad, const Body& body);

// Of any entity that is in none.
std::string why_in_no_squad(const SectorState& state, RecordId who);

}  // namespace yonder::inspect
