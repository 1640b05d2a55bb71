#include "sim/verbs/summoning.h"

#include <algorithm>
#include <optional>

#include "sim/combat/shapes.h"
#include "sim/combat/vitals.h"
#include "sim/core/hash.h"
#include "sim/far/presence.h"
#include "sim/state/standing.h"
#include "sim/verbs/directing.h"
#include "sim/verbs/provoking.h"

namespace yonder::verbs {
namespace {

constexpr float arrives_within_m = 3;
constexpr Tick orphan_ticks = 60 * ticks_per_second;

bool is_dismissed(const SectorState& state, const Body& minion) {
  const Vitals& vitals = minion.vitals;
  if (vitals.dismissed_at != 0 && state.now.tick >= vitals.dismissed_at) return true;
  if (!vitals.summoner) return false;
  const Body* summoner = state.bodies.find(vitals.summoner);
  return !summoner || !summoner->alive() || summoner->state == BodyState::evading ||
         summoner->engagement.evaded_at >= minion.engagement.born_at ||
         summoner->location.map != minion.location.map;
}

// Beside the summoner, and never through a wall. A minion with no ground of its own there stays
// away.
bool place(SectorState& state, Location here, Body& minion, float distance_m) {
  Space& space = state.spaces[here.map];
  const float within_m = state.now.world.atlas.scaled(here.map, arrives_within_m);
  const std::optional<Vec3> open =
      space.nearest_open(here.position, within_m, state.now.world.kinds[minion.kind].areas);
  if (!open || !space.in_sight(here.position, *open)) return false;
  minion.location = {here.map, *open};
  minion.face(*open +
              Vec3{state.random.between(-1.0F, 1.0F), 0, state.random.between(-1.0F, 1.0F)});
  combat::shove(state.now.world, state.spaces, minion, minion.facing,
                std::max(distance_m, within_m / 2));
  minion.home = minion.location.position;
  return true;
}

// The living pass their enemies on at every tick. The dead have only this one.
void bequeath_enemies(const SectorState& state, const Body& summoner, Body& minion) {
  const auto bequeath = [&](BodyHandle who) {
    const Body* enemy = state.bodies.find(who);
    if (enemy && enemy->alive() && !enemy->vitals.traits.unseen())
      set_on(state.now, minion, *enemy);
  };
  for (const Threat& threat : summoner.threat) bequeath(threat.who);
  for (const Damaged& damaged : state.events.damaged)
    if (damaged.victim == summoner.handle) bequeath(damaged.attacker);
}

std::optional<Body> make_minion(SectorState& state, Location around, KindRef ref,
                                float distance_m) {
  const Moment& now = state.now;
  const KindDef& kind = now.world.kinds[ref];
  const std::uint64_t hash =
      hash_of(now.seed, now.sector.index, now.time.ms, ++state.battlefield.minions);
  Body minion{.id = RecordId::from_hash(RecordType::minion, hash), .kind = ref};
  if (!place(state, around, minion, distance_m)) return std::nullopt;
  if (kind.graph) minion.brain = now.world.graphs[kind.graph].graph.make_state();
  minion.vitals.level = kind.prowess.level;
  combat::restore(now, minion);
  minion.engagement.born_at = now.tick;
  return minion;
}

bool summon(SectorState& state, Body& summoner, const Summons& summons) {
  const Moment& now = state.now;
  std::optional<Body> made = make_minion(state, summoner.location, summons.kind, 0);
  if (!made) return false;
  Body& minion = *made;
  minion.engagement.side = faction_of(now.world, summoner);
  minion.engagement.serves_player = summoner.is_player();
  if (summons.lasts_ticks > 0) minion.vitals.dismissed_at = now.tick + summons.lasts_ticks;
  if (summoner.alive()) {
    minion.vitals.summoner = summoner.handle;
  } else {
    if (summons.lasts_ticks == 0) minion.vitals.dismissed_at = now.tick + orphan_ticks;
    bequeath_enemies(state, summoner, minion);
  }
  ++summoner.vitals.minions;
  state.bodies.add(std::move(minion));
  return true;
}

}  // namespace

void summon_minions(SectorState& state) {
  if (state.events.summoned.empty()) return;
  auto in_sector = std::ranges::count_if(state.bodies, &Body::is_minion);
  for (const auto& [handle, skill] : state.events.summoned) {
    const Summons& summons = state.now.world.skills[skill].summons;
    for (std::int32_t made = 0; made < summons.count && in_sector < max_minions_per_sector;
         ++made) {
      // Found afresh, since each new body moves the others.
      Body& summoner = *state.bodies.find(handle);
      if (summoner.is_minion() || summoner.vitals.minions >= summons.limit) break;
      if (summon(state, summoner, summons)) ++in_sector;
    }
  }
}

std::vector<BodyHandle> bring_visitors(SectorState& state, RecordId host,
                                       const Visitors& visitors) {
  const auto room = max_minions_per_sector - std::ranges::count_if(state.bodies, &Body::is_minion);
  std::vector<BodyHandle> brought;
  const Body* body = state.bodies.find(host);
  if (!body) return brought;
  const Location around{body->location.map, visitors.around.value_or(body->location.position)};
  for (std::int32_t tried = 0; tried < visitors.count && std::ssize(brought) < room; ++tried) {
    std::optional<Body> visitor = make_minion(state, around, visitors.kind, visitors.distance_m);
    if (!visitor) continue;
    visitor->vitals.dismissed_at = state.now.tick + visitors.lasts_ticks;
    Body& added = state.bodies.add(std::move(*visitor));
    brought.push_back(added.handle);
    if (const Body* enemy = state.bodies.find(visitors.enemy); enemy && enemy->alive())
      set_target(state, added, *enemy);
  }
  return brought;
}

void dismiss_minions(SectorState& state) {
  const std::vector<BodyHandle> minions =
      state.bodies.those([](const Body& body) { return body.is_minion() && body.alive(); });
  std::vector<BodyHandle> going;
  for (const BodyHandle handle : minions)
    if (is_dismissed(state, *state.bodies.find(handle))) going.push_back(handle);
  for (const BodyHandle handle : going) far::unbody(state, handle);
  for (Body& body : state.bodies) body.vitals.minions = 0;
  for (const BodyHandle handle : minions) {
    const Body* minion = state.bodies.find(handle);
    if (Body* summoner = minion ? state.bodies.find(minion->vitals.summoner) : nullptr)
      ++summoner->vitals.minions;
  }
}

}  // namespace yonder::verbs
