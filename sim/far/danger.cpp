#include "sim/far/danger.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "sim/combat/threat.h"
#include "sim/society/roles.h"
#include "sim/society/tasks.h"
#include "sim/state/standing.h"

namespace yonder::far {
namespace {

struct Force {
  double endurance = 0;
  double damage = 0;

  void add(const World& world, const Body& body) {
    endurance += body.health.points + body.vitals.shield;
    if (!world.kinds[body.kind].prowess.skills.empty()) damage += body.vitals.stats[stat::damage];
  }
  double strength() const { return endurance * damage; }
};

// Its side's share of all the strength in its fight, so a half is even. A side's strength is its
// health and shields times its damage, which is why two equals are four times as strong as one.
float odds_of(const World& world, const Bodies& bodies, const Body& body) {
  Force ours;
  Force theirs;
  std::vector<const Body*> enemies;
  for (const Body& other : bodies) {
    if (!other.alive() || !are_fighting(body, other)) continue;
    enemies.push_back(&other);
    theirs.add(world, other);
  }
  ours.add(world, body);
  for (const Body& other : bodies) {
    if (&other == &body || !other.in_combat || !other.alive() || other.routine.nerve.broken ||
        are_fighting(body, other))
      continue;
    if (std::ranges::any_of(enemies, [&](const Body* it) { return are_fighting(other, *it); }))
      ours.add(world, other);
  }
  if (theirs.strength() == 0) return 1;
  return static_cast<float>(ours.strength() / (ours.strength() + theirs.strength()));
}

}  // namespace

bool loses_nerve(const World& world, const Bodies& bodies, const Body& body) {
  const Nerve& nerve = body.routine.nerve;
  return nerve.base && !nerve.broken && !body.threat.empty() &&
         (body.health_fraction() <= nerve.least_health ||
          odds_of(world, bodies, body) <= nerve.least_odds);
}

bool is_fleeing(const World& world, const Body& body) {
  const Nerve& nerve = body.routine.nerve;
  return nerve.broken &&
         !society::is_by(world.atlas.places[nerve.base], body.location, Space::tolerance_m);
}

void keep_fleeing(const Moment& now, Body& body) {
  body.home = body.location.position;
  const Tick last_blow = body.engagement.fight.last_blow;
  if (last_blow != 0 &&
      now.tick - last_blow >= now.world.kinds[body.kind].temper.stalemate_ticks / 2)
    combat::calm_down(body);
  // Scenarios ask whom it is running from.
  combat::choose_target(now.world.engagement, body);
}

Nerve far_nerve_of(SectorState& state, const PersonRecord& person, Location location) {
  const World& world = state.now.world;
  Nerve nerve = society::nerve_of(world, person);
  if (!nerve.base) return nerve;
  const std::optional<Leg> leg =
      world.routes.next_leg(world.atlas, state.spaces[location.map], location, nerve.base,
                            world.atlas.places[nerve.base].spots.front());
  if (leg) state.spaces.charge(leg->path);
  nerve.refuge = leg ? leg->path.points.back() : location.position;
  nerve.refuge_is_portal = leg && leg->portal;
  return nerve;
}

bool flee_far(const Moment& now, const Bodies& bodies, Body& body) {
  Nerve& nerve = body.routine.nerve;
  if (loses_nerve(now.world, bodies, body)) nerve.broken = true;
  if (!is_fleeing(now.world, body)) return false;
  keep_fleeing(now, body);
  if (!within(body.location.position, nerve.refuge, Space::tolerance_m)) {
    body.intent = intent::GoTo{nerve.refuge, body.in_combat ? Pace::run : Pace::walk};
  } else if (nerve.refuge_is_portal) {
    // Nobody leaves a far fight's map, so one who is as good as gone is only lost to sight.
    body.vitals.traits = body.vitals.traits.with(Trait::stealthed);
    combat::calm_down(body);
  }
  return true;
}

}  // namespace yonder::far
