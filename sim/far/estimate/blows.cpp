// Blows land by combat's own rules, in the order of a near tick.
#include <algorithm>
#include <utility>

#include "sim/combat/choosing.h"
#include "sim/combat/effects.h"
#include "sim/combat/shapes.h"
#include "sim/combat/skills.h"
#include "sim/combat/upkeep.h"
#include "sim/combat/vitals.h"
#include "sim/far/estimate/field.h"
#include "sim/far/estimate/grudges.h"
#include "sim/state/standing.h"

namespace yonder::far {
namespace {

constexpr float summoned_at_m = 1.5F;

bool has_shape(const World& world, SkillRef skill) {
  return world.skills[skill].shape.outline != Outline::single;
}

// Only a skill with a shape asks who stands where, and sorting them costs more than a blow.
void sort_into_cells(Field& field) {
  const Skirmish& skirmish = field.skirmish;
  const auto is_landing = [&](const Body& body) {
    return body.state == BodyState::casting && body.cast.lands_at <= field.now.tick &&
           has_shape(field.world, body.cast.skill);
  };
  const auto is_arriving = [&](const Projectile& projectile) {
    return projectile.arrives <= field.now.tick && has_shape(field.world, projectile.skill);
  };
  if (std::ranges::any_of(skirmish.bodies, is_landing) ||
      std::ranges::any_of(skirmish.battlefield.projectiles, is_arriving))
    field.neighbours.rebuild(field.world, skirmish.bodies);
}

void trigger(Field& field, Body& body, Trigger cause, Body* other) {
  for (const SkillRef ref : field.world.kinds[body.kind].prowess.skills) {
    const SkillDef& skill = field.world.skills[ref];
    if (skill.trigger != cause || !combat::condition_holds(field.mind_of(body), skill)) continue;
    Body* aim = skill.hostile() && !skill.self_only ? other : &body;
    if (!aim || !within(body.location.position, aim->location.position, skill.range_m)) continue;
    body.face(aim->location.position);
    field.neighbours.rebuild(field.world, field.skirmish.bodies);
    combat::release(field.arena, body, ref, *aim);
  }
}

void summon(Field& field, BodyHandle who, const Summons& summons) {
  Skirmish& skirmish = field.skirmish;
  Body& summoner = *skirmish.bodies.find(who);
  Body minion{.id = RecordId::from_hash(RecordType::minion, skirmish.random.next()),
              .kind = summons.kind,
              .location = summoner.location};
  Random& random = skirmish.random;
  minion.face(minion.location.position +
              Vec3{random.between(-1.0F, 1.0F), 0, random.between(-1.0F, 1.0F)});
  combat::shove(field.world, field.spaces, minion, minion.facing,
                field.world.atlas.scaled(minion.location.map, summoned_at_m));
  minion.home = minion.location.position;
  minion.engagement.born_at = field.now.tick;
  minion.vitals.level = field.world.kinds[summons.kind].prowess.level;
  combat::restore(field.now, minion);
  minion.engagement.side = faction_of(field.world, summoner);
  if (summoner.alive()) minion.vitals.summoner = who;
  if (summons.lasts_ticks > 0) minion.vitals.dismissed_at = field.now.tick + summons.lasts_ticks;
  ++summoner.vitals.minions;
  const std::vector<Threat> enemies = summoner.threat;
  Body& added = skirmish.add(field.world, std::move(minion));
  for (const Threat& enemy : enemies)
    if (const Body* other = skirmish.bodies.find(enemy.who))
      set_on(skirmish, field.now, added, *other);
}

void summon_minions(Field& field) {
  Skirmish& skirmish = field.skirmish;
  for (const auto& [who, skill] : field.events.summoned) {
    if (skirmish.bodies.find(who)->is_minion()) continue;
    const Summons& summons = field.world.skills[skill].summons;
    for (std::int32_t made = 0; made < summons.count && skirmish.bodies.size() < max_fighters &&
                                skirmish.bodies.find(who)->vitals.minions < summons.limit;
         ++made)
      summon(field, who, summons);
  }
}

void lay_out(Field& field, const Damaged& fatal) {
  Body& victim = *field.skirmish.bodies.find(fatal.victim);
  field.strike_down(victim);
  if (victim.is_minion()) return;
  const Body* killer = field.skirmish.bodies.find(fatal.credit);
  if (killer && killer->is_minion()) killer = field.skirmish.bodies.find(killer->vitals.summoner);
  field.skirmish.falls.push_back({field.now.tick, victim.id, killer ? killer->id : RecordId{},
                                  fatal.strike.skill, fatal.strike.status});
}

}  // namespace

void land_blows(Field& field) {
  Skirmish& skirmish = field.skirmish;
  field.events.clear();
  for (const Body& body : skirmish.bodies)
    if (std::ranges::count(body.vitals.statuses, field.now.tick, &HeldStatus::ends) > 0)
      skirmish.rouse_all();
  combat::keep_up(field.arena);
  for (Body& body : skirmish.bodies)
    if (is_able(body) && std::exchange(body.vitals.fresh, false))
      trigger(field, body, Trigger::spawn, &body);
  sort_into_cells(field);
  combat::land_projectiles(field.arena);
  combat::land_casts(field.arena);
  // A last skill may kill in its turn, which adds to the events.
  for (std::size_t next = 0; next < field.events.damaged.size();) {
    const Damaged damaged = field.events.damaged[next++];
    if (damaged.fatal) {
      trigger(field, *skirmish.bodies.find(damaged.victim), Trigger::death,
              skirmish.bodies.find(damaged.attacker));
    }
  }
  summon_minions(field);
  for (const Damaged& damaged : field.events.damaged)
    if (damaged.fatal) lay_out(field, damaged);
}

}  // namespace yonder::far
