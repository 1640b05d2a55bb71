#include "sim/far/estimate/sizing_up.h"

#include <algorithm>
#include <cmath>

#include "sim/senses/senses.h"
#include "sim/state/leash.h"
#include "sim/state/standing.h"

namespace yonder::far {
namespace {

float metres_until_noticed(const World& world, const Body& body, const Body& enemy) {
  const KindDef& kind = world.kinds[body.kind];
  if (kind.temper.sight_m == 0 || !is_able(enemy)) return INFINITY;
  const Vec3 there = enemy.location.position;
  const float unseen_m = glm::distance(body.location.position, there) -
                         senses::notice_m(kind.temper, body.vitals.level - enemy.vitals.level);
  if (kind.temper.disposition == Disposition::timid) return unseen_m;
  return std::max(unseen_m, metres_past_leash(world, body, there) - world.longest_range_m(kind));
}

Percept& remember(const Moment& now, Body& body, const Body& other) {
  auto known = std::ranges::find(body.memory, other.handle, &Percept::who);
  if (known == body.memory.end()) known = body.memory.insert(known, {.who = other.handle});
  known->position = other.location.position;
  known->health = other.health_fraction();
  known->at = now.tick;
  known->in_sight = true;
  known->casting = other.state == BodyState::casting;
  known->wanted = is_wanted(other);
  known->facing = other.facing;
  known->target = other.target;
  known->kind = other.kind;
  known->statuses.clear();
  for (const HeldStatus& held : other.vitals.statuses) known->statuses.push_back(held.status);
  return *known;
}

}  // namespace

float size_up(Field& field, Body& body) {
  const World& world = field.world;
  const Temper& temper = world.kinds[body.kind].temper;
  std::erase_if(body.memory, [&](const Percept& percept) {
    return !threat_from(body, percept.who) || field.now.tick - percept.at > temper.memory_ticks;
  });
  for (Percept& percept : body.memory) percept.in_sight = percept.fair_game = false;

  float nearest_m = INFINITY;
  for (const Body& other : field.skirmish.bodies) {
    if (&other == &body || !other.alive() || other.vitals.traits.unseen()) continue;
    const float distance_m = glm::distance(body.location.position, other.location.position);
    const Standing standing = standing_of(world, body, other);
    const float gap_m =
        standing == Standing::hostile ? metres_until_noticed(world, body, other) : INFINITY;
    nearest_m = std::min(nearest_m, gap_m);
    const bool tracked = distance_m <= temper.tracking_m && threat_from(body, other.handle);
    const bool ally = !body.threat.empty() && standing == Standing::friendly && is_able(other) &&
                      distance_m <= temper.ally_sight_m && !are_fighting(body, other);
    if (!tracked && !ally && gap_m > 0) continue;
    Percept& percept = remember(field.now, body, other);
    percept.fair_game = gap_m <= 0;
    percept.enemy = tracked || percept.fair_game;
    percept.ally = ally;
    percept.would_help =
        // NOLINTNEXTLINE(readability-suspicious-call-argument): the helper's view counts
        ally && would_help(world, other) && standing_of(world, other, body) == Standing::friendly;
  }
  return nearest_m;
}

}  // namespace yonder::far
