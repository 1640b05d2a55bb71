// What a sector does on an operator's order. Each changes nothing when it objects, and may add to
// the Act, whose subject is the record that the order was mailed to.
#pragma once

#include "sim/state/sector_state.h"

namespace yonder::verbs {

// In obeying_creatures.cpp.
graph::Objection obey(SectorState& state, const KillOrder& order, Act& act);
graph::Objection obey(SectorState& state, const SpawnOrder& order, Act& act);
graph::Objection obey(SectorState& state, const ReviveOrder& order, Act& act);
graph::Objection obey(SectorState& state, const TeleportOrder& order, Act& act);

// In obeying_players.cpp.
graph::Objection obey(SectorState& state, const KickOrder& order, Act& act);
graph::Objection obey(SectorState& state, const MuteOrder& order, Act& act);
graph::Objection obey(SectorState& state, const GrantOrder& order, Act& act);
graph::Objection obey(SectorState& state, const AnnounceOrder& order, Act& act);

// In obeying_society.cpp. The person answers an appointment that is passed on, and not the post.
graph::Objection obey(SectorState& state, const RoleOrder& order, Act& act);
graph::Objection obey(SectorState& state, const RefillOrder& order, Act& act);
graph::Objection pass_on(SectorState& state, const AppointOrder& order);
graph::Objection take_up(SectorState& state, RecordId who, const Nomination& nomination);

// In obeying_settings.cpp.
graph::Objection obey(SectorState& state, const LimitOrder& order, Act& act);
graph::Objection obey(SectorState& state, const PinOrder& order, Act& act);
graph::Objection obey(SectorState& state, const FlagOrder& order, Act& act);

constexpr const char* death_is_final = "only a player or the monster of a spawn can live again";

}  // namespace yonder::verbs
