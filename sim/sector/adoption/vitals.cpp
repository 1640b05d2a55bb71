// Stats are derived afresh. Health, energy and shield stay the same fraction of full, and statuses
// and cooldowns keep the time that they have left.
#include "sim/combat/vitals.h"

#include <algorithm>

#include "sim/far/presence.h"
#include "sim/items/gear.h"
#include "sim/sector/adoption/handover.h"

namespace yonder::adoption {
namespace {

float rescaled(float amount, float was_full, float full) {
  if (full == was_full) return amount;
  return was_full > 0 ? std::min(amount / was_full, 1.0F) * full : full;
}

// The record has kept them while content lacked them.
void regain_leftovers(const Handover& handover, const PlayerRecord& player, Body& body) {
  const World& before = handover.old.now.world;
  LastingVitals back = player.vitals;
  std::erase_if(back.statuses, [&](const auto& it) { return before.statuses.find(it.status); });
  std::erase_if(back.cooldowns, [&](const auto& it) { return before.skills.find(it.skill); });
  const Tick harmed_at = body.vitals.harmed_at;
  combat::resume(handover.next.now, body, back);
  body.vitals.harmed_at = harmed_at;
}

void fit_statuses(const Moment& now, Vitals& vitals) {
  for (HeldStatus& held : vitals.statuses) {
    const StatusDef& status = now.world.statuses[held.status];
    held.stacks = std::min(held.stacks, status.max_stacks);
    if (held.ends == 0 && status.duration_ticks > 0) held.ends = now.tick + status.duration_ticks;
  }
}

}  // namespace

void carry_vitals(Handover& handover, Body& body) {
  const SectorState& state = handover.next;
  const World& world = state.now.world;
  const Vitals was = body.vitals;
  const float health = body.health.points;
  Vitals& vitals = body.vitals;

  const auto* player = state.records.find<PlayerRecord>(body.id);
  if (!player) vitals.level = world.kinds[body.kind].prowess.level;
  if (const Belongings* belongings = far::belongings_of(state, body.id))
    vitals.gear = items::gear_of(world, *belongings);
  if (player) regain_leftovers(handover, *player, body);
  fit_statuses(state.now, vitals);
  combat::refresh(world, body);

  // The rules' own stats have the same refs in every world.
  const auto in_proportion = [&](float amount, StatRef stat) {
    return rescaled(amount, was.stats[stat], vitals.stats[stat]);
  };
  body.health.points = in_proportion(health, stat::health);
  vitals.energy = in_proportion(was.energy, stat::energy);
  vitals.shield = in_proportion(was.shield, stat::shield);
  vitals.fresh = was.fresh;

  const bool stops_running = was.traits.has(Trait::feared) && !body.has(Trait::feared);
  if (body.state == BodyState::moving ? stops_running
                                      : body.state == BodyState::casting && !body.cast.skill)
    body.enter(BodyState::idle);
}

}  // namespace yonder::adoption
