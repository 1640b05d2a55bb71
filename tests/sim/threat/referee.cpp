#include "tests/sim/threat/referee.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "sim/state/leash.h"
#include "sim/state/standing.h"

namespace yonder::test {

void Referee::watch(const SectorState& state) {
  note_strikes(state);
  for (const Body& body : state.bodies) {
    check_bounds(state, body);
    if (body.in_combat) check_combat(state, body);
    if (body.is_player()) continue;
    Notes& notes = notes_[body.handle];
    check_evade(state, body, notes);
    check_table(state, body, notes);
    pack_stirred_[body.spawn] = std::max(pack_stirred_[body.spawn], notes.last_stir);
  }
}

void Referee::expect(bool holds, const SectorState& state, const Body& body,
                     const char* otherwise) {
  if (holds || !foul.empty()) return;
  foul = fmt::format("tick {}: a {} at {},{} {}", state.now.tick, rules_.kinds[body.kind].name,
                     body.location.position.x, body.location.position.z, otherwise);
}

void Referee::note_strikes(const SectorState& state) {
  for (const Struck& struck : state.events.struck) {
    const bool on_itself = struck.source == struck.target;
    if (!on_itself) notes_[struck.source].last_stir = state.now.tick;
    if (struck.hostile) notes_[struck.target].last_stir = state.now.tick;
    if (!on_itself && struck.strike.attacker.type() == RecordType::player &&
        struck.hostile == (struck.strike.target.type() == RecordType::player))
      last_quarrel_ = state.now.tick;
  }
}

void Referee::check_bounds(const SectorState& state, const Body& body) {
  const Vec3 here = body.location.position;
  const KindDef& kind = rules_.kinds[body.kind];
  expect(kind.areas.allows(spaces_[body.location.map].area_at(here)), state, body,
         "is on ground that is barred to it");
  if (body.is_player()) return;
  expect(metres_past_leash(rules_, body, here) <= kind.temper.chase_beyond_m, state, body,
         "is past its hard limit");
}

void Referee::check_evade(const SectorState& state, const Body& body, Notes& notes) {
  if (body.state == BodyState::evading) {
    if (notes.evading_since == 0) {
      notes.evading_since = state.now.tick;
      notes.health = body.health.points;
      ++evades;
    }
    expect(state.now.tick - notes.evading_since <= rules_.kinds[body.kind].temper.evade_ticks,
           state, body, "is stuck in evade");
    expect(!body.in_combat && body.health.points >= notes.health, state, body,
           "is fought while it evades");
  } else if (std::exchange(notes.evading_since, 0) != 0) {
    // A minion's home may have moved on with its summoner in the same tick.
    expect(body.health_fraction() == 1 && (body.is_minion() || body.location.position == body.home),
           state, body, "is not home and whole after an evade");
  }
}

void Referee::check_table(const SectorState& state, const Body& body, Notes& notes) {
  const Tick now = state.now.tick;
  const bool was_fighting = std::exchange(notes.fighting, !body.threat.empty());
  if (!notes.fighting) return;
  if (!was_fighting) ++fights;
  if (!was_fighting || body.vitals.traits.controlled() || body.engagement.evaded_at == now)
    notes.last_stir = now;
  expect(body.in_combat, state, body, "has enemies and is not in combat");
  // A body that lingered is taken away at the very end of a tick, so it is missed only at the next.
  const std::set<BodyHandle> absent_before = std::exchange(notes.absent, {});
  for (const Threat& threat : body.threat) {
    const Body* enemy = state.bodies.find(threat.who);
    if (!enemy) notes.absent.insert(threat.who);
    expect(enemy ? enemy->alive() && enemy->in_combat && enemy->location.map == body.location.map
                 : !absent_before.contains(threat.who),
           state, body, "is stuck in combat with somebody who is not there");
  }
  const Tick patience = rules_.kinds[body.kind].temper.stalemate_ticks;
  if (now - notes.last_stir <= patience) return;
  // A pack's fight, or a summoner's, is its own.
  const bool mate_is_busy = std::ranges::any_of(state.bodies, [&](const Body& mate) {
    if (mate.handle == body.vitals.summoner) return mate.in_combat;
    return mate.spawn && mate.spawn == body.spawn && rules_.spawns[mate.spawn].linked &&
           now - std::max(notes_[mate.handle].last_stir, pack_stirred_[body.spawn]) <= patience;
  });
  expect(mate_is_busy, state, body, "is stuck in combat, with nothing happening");
}

void Referee::check_combat(const SectorState& state, const Body& body) {
  const bool has_cause =
      !body.threat.empty() ||
      (body.is_player() && state.now.tick - last_quarrel_ <= rules_.engagement.rivalry_ticks) ||
      std::ranges::any_of(state.bodies,
                          [&](const Body& other) { return threat_from(other, body.handle); });
  expect(body.alive() && has_cause, state, body, "is stuck in combat with nobody");
}

}  // namespace yonder::test
