#include "sim/combat/effects.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "sim/combat/casting.h"
#include "sim/combat/formulas.h"
#include "sim/combat/harm.h"
#include "sim/combat/poise.h"
#include "sim/combat/shapes.h"
#include "sim/combat/statuses.h"
#include "sim/combat/vitals.h"

namespace yonder::combat {
namespace {

constexpr float dash_stops_short_m = 1;

// One use of a skill, on all whom it reaches.
class Landing {
 public:
  Landing(const Arena& arena, Body& user, SkillRef skill)
      : arena_(arena),
        world_(arena.now.world),
        user_(user),
        ref_(skill),
        skill_(world_.skills[skill]),
        credit_(credit_for(arena.bodies, user)) {}

  void land(Body& aim) const {
    const bool around_aim =
        skill_.shape.outline == Outline::circle && skill_.kind != SkillKind::dash;
    const Vec3 origin = (around_aim ? aim : user_).location.position;
    if (skill_.shape.outline != Outline::single) {
      for (Body* target : caught_by(arena_, user_, skill_, aim, origin)) reach(*target, origin);
    } else if (suits(world_, arena_.spaces, user_, skill_, aim)) {
      reach(aim, origin);
    } else if (&aim != &user_ && aim.alive()) {
      report(arena_, aim, blow_at(aim, StrikeResult::immune), skill_.hostile());
    }
  }

  void launch(const Body& aim) const {
    const float seconds =
        glm::distance(user_.location.position, aim.location.position) / skill_.projectile_m_per_s;
    const Tick arrives = arena_.now.tick + std::max<Tick>(ticks_in(seconds), 1);
    arena_.battlefield.projectiles.push_back({ref_, user_.handle, aim.handle, arrives});
    report(arena_, aim, blow_at(aim, StrikeResult::launched), skill_.hostile());
  }

  // Says whether it got near enough to strike.
  bool dash(const Body& aim) const {
    user_.face(aim.location.position);
    const float short_m = world_.atlas.scaled(user_.location.map, dash_stops_short_m);
    const float distance_m =
        &aim == &user_ ? skill_.range_m
                       : glm::distance(user_.location.position, aim.location.position) - short_m;
    shove(world_, arena_.spaces, user_, user_.facing, distance_m);
    break_statuses(world_, user_, &Breaks::moving);
    return within(user_.location.position, aim.location.position,
                  std::max(world_.engagement.melee_m, 2 * short_m));
  }

  void give_own_statuses(const Body& aim) const {
    for (const StatusRef status : skill_.self_statuses) {
      const Traits traits = world_.statuses[status].traits;
      const bool points = traits.has(Trait::taunted) || traits.has(Trait::fixated) ||
                          traits.has(Trait::redirecting);
      give_status(arena_.now, user_, status, {user_, (points ? aim : user_).handle, credit_});
    }
  }

 private:
  Blow blow_at(const Body& target, StrikeResult result) const {
    return {user_.handle,
            credit_,
            {.attacker = user_.id, .target = target.id, .skill = ref_, .result = result}};
  }

  void reach(Body& target, Vec3 origin) const {
    const Exchange exchange{*skill_.formulas, fighter_of(user_), fighter_of(target)};
    if (skill_.hostile() && !connects(exchange, target)) return;
    const float roll = arena_.random.between(1 - skill_.spread, 1 + skill_.spread);
    const bool critical = skill_.amount && happens(exchange.critical_chance(), arena_.random);
    const Blow blow = blow_at(target, critical ? StrikeResult::critical : StrikeResult::hit);
    if (skill_.hostile())
      harm(arena_, target, blow,
           exchange.mitigated(exchange.damage(skill_.amount, roll, critical)));
    else
      heal(arena_, target, blow, exchange.healing(skill_.amount, roll, critical));
    if (target.alive() && !(skill_.hostile() && target.beaten)) affect(target, origin);
  }

  // Tells of a hostile skill that does not.
  bool connects(const Exchange& exchange, Body& target) const {
    const bool close =
        within(user_.location.position, target.location.position, world_.engagement.melee_m);
    (close ? target.vitals.hit_in_melee_at : target.vitals.hit_from_afar_at) = arena_.now.tick;
    const bool immune = is_beyond_harm(target) || shrugs_off(target);
    if (!immune && happens(exchange.hit_chance(), arena_.random)) return true;
    report(arena_, target, blow_at(target, immune ? StrikeResult::immune : StrikeResult::missed),
           /*hostile=*/true);
    return false;
  }

  // Whether all that the skill does is give statuses, none of which can take hold.
  bool shrugs_off(const Body& target) const {
    if (skill_.amount || skill_.statuses.empty() || skill_.dispel > 0 || skill_.interrupt_ticks ||
        skill_.knock_back_m > 0 || skill_.stagger_ticks > 0 || skill_.knock_down_ticks > 0 ||
        skill_.threat.bonus > 0 || skill_.threat.reduce > 0 || skill_.threat.wipe)
      return false;
    return std::ranges::all_of(skill_.statuses,
                               [&](StatusRef status) { return resists(world_, target, status); });
  }

  void affect(Body& target, Vec3 origin) const {
    if (skill_.dispel > 0) dispel(world_, target, !skill_.hostile(), skill_.dispel);
    if (skill_.interrupt_ticks) interrupt(arena_.now, target, *skill_.interrupt_ticks);
    for (const StatusRef status : skill_.statuses)
      give_status(arena_.now, target, status, {user_, user_.handle, credit_});
    if (skill_.knock_back_m > 0 && !world_.kinds[target.kind].prowess.immunities.knock_back)
      knock_back(target, origin);
    unbalance(arena_.now, target, skill_);
  }

  void knock_back(Body& target, Vec3 origin) const {
    Vec3 way = user_.facing;
    for (const Vec3 from : {user_.location.position, origin}) {
      const Vec3 away = target.location.position - from;
      if (glm::dot(away, away) > 1e-6F) way = glm::normalize(away);
    }
    interrupt(arena_.now, target);
    shove(world_, arena_.spaces, target, way, skill_.knock_back_m);
  }

  const Arena& arena_;
  const World& world_;
  Body& user_;
  SkillRef ref_;
  const SkillDef& skill_;
  RecordId credit_;
};

}  // namespace

void release(const Arena& arena, Body& user, SkillRef skill, Body& aim) {
  const SkillDef& definition = arena.now.world.skills[skill];
  const Landing landing(arena, user, skill);
  if (definition.kind == SkillKind::summon) arena.events.summoned.push_back({user.handle, skill});
  if (definition.noise_m > 0)
    arena.events.noises.push_back({user.handle, user.location, definition.noise_m});
  if (definition.projectile_m_per_s > 0 && &aim != &user)
    landing.launch(aim);
  else if (definition.kind != SkillKind::dash || landing.dash(aim))
    landing.land(aim);
  landing.give_own_statuses(aim);
}

void land_projectiles(const Arena& arena) {
  const auto is_due = [&](const Projectile& projectile) {
    return projectile.arrives <= arena.now.tick;
  };
  for (const Projectile& projectile : arena.battlefield.projectiles) {
    if (!is_due(projectile)) continue;
    Body* user = arena.bodies.find(projectile.source);
    Body* aim = arena.bodies.find(projectile.target);
    if (user && aim && user->location.map == aim->location.map && user->state != BodyState::evading)
      Landing(arena, *user, projectile.skill).land(*aim);
  }
  std::erase_if(arena.battlefield.projectiles, is_due);
}

}  // namespace yonder::combat
