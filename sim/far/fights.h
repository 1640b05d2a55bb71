// A far fight is forecast when it begins, and again whenever anything interferes. In between, only
// its deaths and its end are events, and its fighters' health and whereabouts are read off the
// forecast. It turns into a near fight when its ground wakes, and a near one into it.
#pragma once

#include <optional>
#include <span>

#include "sim/state/sector_state.h"

namespace yonder::far {

// Sets each attacker on every defender, whatever their factions and wherever on the map they stand.
// It is a near fight if any of them has a body. It passes over the dead, those of another sector or
// map than the first attacker, those in a far fight, and any beyond the 64th. Says whether a fight
// began.
bool start_fight(SectorState& state, std::span<const RecordId> attackers,
                 std::span<const RecordId> defenders);

bool fights_far(const SectorState& state, RecordId id);
// Nothing for one that is in no far fight.
std::optional<Location> location_in_fight(const SectorState& state, RecordId id, GameTime time);
std::optional<Health> health_in_fight(const SectorState& state, RecordId id, GameTime time);

// It meets nobody from now on. If it was fighting, its record takes its wounds, and the rest go on.
void withdraw(SectorState& state, RecordId id);

// Gives bodies to the fighters of a far fight that has reached a near cell.
void wake_fights(SectorState& state);
// The same for every far fight, wherever it is. The next tick folds them, and forecasts them anew.
void wake_all_fights(SectorState& state);
// For a body in a far cell. A fight with no player in it stays near as long as any of it is in a
// near cell, and then folds whole. False if the body is in no such fight, and must fold alone.
bool fold_with_fight(SectorState& state, BodyHandle handle);

}  // namespace yonder::far
