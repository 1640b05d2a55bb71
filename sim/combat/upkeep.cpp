#include "sim/combat/upkeep.h"

#include <algorithm>
#include <vector>

#include "sim/combat/crimes.h"
#include "sim/combat/formulas.h"
#include "sim/combat/harm.h"
#include "sim/combat/poise.h"
#include "sim/combat/statuses.h"
#include "sim/combat/vitals.h"
#include "sim/core/lookahead.h"

namespace yonder::combat {
namespace {

void take_turn(const Arena& arena, Body& body, const HeldStatus& held) {
  const StatusDef& status = arena.now.world.statuses[held.status];
  const Body* source = arena.bodies.find(held.source);
  const auto stacks = static_cast<float>(held.stacks);
  Blow blow{
      held.source,
      held.credit,
      {.attacker = source ? source->id : RecordId{}, .target = body.id, .status = held.status}};
  if (status.healing) heal(arena, body, blow, held.potency.healing * stacks);
  if (!status.damage) return;
  if (is_beyond_harm(body)) {
    blow.strike.result = StrikeResult::immune;
    report(arena, body, blow, /*hostile=*/true);
    return;
  }
  const Exchange exchange{*status.formulas, fighter_of(source ? *source : body), fighter_of(body)};
  harm(arena, body, blow, exchange.mitigated(held.potency.damage * stacks));
}

void take_turns(const Arena& arena, Body& body) {
  // Copied, since one turn's damage may break another status.
  std::vector<HeldStatus> due;
  for (HeldStatus& held : body.vitals.statuses) {
    if (held.next_turn > arena.now.tick) continue;
    held.next_turn = arena.now.tick + arena.now.world.statuses[held.status].every_ticks;
    due.push_back(held);
  }
  for (const HeldStatus& held : due)
    if (body.alive()) take_turn(arena, body, held);
}

// It is steered like any other body, so the same bounds hold it.
void run_in_fear(const Arena& arena, Body& body) {
  const World& world = arena.now.world;
  for (const HeldStatus& held : body.vitals.statuses) {
    const Body* source = arena.bodies.find(held.source);
    if (source && source->location.map == body.location.map &&
        world.statuses[held.status].traits.has(Trait::feared))
      body.face(2.0F * body.location.position - source->location.position);
  }
  const bool held_fast = body.has(Trait::stunned) || body.has(Trait::rooted);
  body.enter(held_fast ? BodyState::idle : BodyState::moving);
  body.motion.m_per_s = world.kinds[body.kind].run_m_per_s;
}

void bear_statuses(const Arena& arena, Body& body) {
  const World& world = arena.now.world;
  if (body.state == BodyState::moving) break_statuses(world, body, &Breaks::moving);
  take_turns(arena, body);
  if (!body.alive()) return;
  expire_statuses(arena.now, body);
  if (body.has(Trait::feared) && !body.reels()) run_in_fear(arena, body);
}

}  // namespace

void keep_up(const Arena& arena) {
  const auto keep = [&](Body& body) {
    if (!body.alive()) return;
    if (!body.in_combat && body.health.points >= body.full_health()) body.contributions.clear();
    regain(arena.now, body);
    regain_footing(arena.now, body);
    let_crimes_lapse(arena.now, body);
    if (!body.vitals.statuses.empty()) bear_statuses(arena, body);
  };
  visit_with_lookahead(
      arena.bodies, keep,
      [](const Body& body) {
        prefetch_heads(body, body.health, body.engagement, body.engagement.feuds,
                       body.contributions, body.vitals, body.vitals.stats);
      },
      [](const Body& body) { prefetch_all(body.vitals.statuses); });
}

}  // namespace yonder::combat
