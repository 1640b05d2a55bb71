// Fights that cross between near and far. Health, energy, shields, statuses, cooldowns, positions
// and threat go with them. Casts, projectiles and minions do not.
#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "sim/combat/threat.h"
#include "sim/combat/vitals.h"
#include "sim/far/fights.h"
#include "sim/far/mortality.h"
#include "sim/far/presence.h"
#include "sim/far/strife/fighters.h"
#include "sim/far/strife/noticing.h"
#include "sim/senses/senses.h"
#include "sim/state/standing.h"

namespace yonder::far {
namespace {

// Bodies, near or in a skirmish, and the clock that they go by.
struct Footing {
  const Moment& now;
  Bodies& bodies;
};

void carry_over(const Footing& from, const Body& old, const Footing& to) {
  Body* body = to.bodies.find(old.id);
  const auto counterpart = [&](BodyHandle handle) {
    const Body* other = from.bodies.find(handle);
    other = other && other->alive() ? to.bodies.find(other->id) : nullptr;
    return other ? other->handle : BodyHandle{};
  };
  const auto tick_of = [&](Tick tick) {
    // Zero stands for never.
    return tick == 0 ? 0 : std::max<Tick>(tick - from.now.tick + to.now.tick, 1);
  };
  body->health = {old.health.points, to.now.time};
  body->beaten = old.beaten;
  body->location = old.location;
  body->facing = old.facing;
  body->home = old.home;
  combat::resume(to.now, *body, combat::lasting_vitals(from.now, old));
  body->vitals.fresh = old.vitals.fresh;
  for (std::size_t at = 0; at < old.vitals.statuses.size(); ++at) {
    HeldStatus& held = body->vitals.statuses.at(at);
    held.source = counterpart(old.vitals.statuses[at].source);
    held.credit = old.vitals.statuses[at].credit;
  }
  for (const Threat& threat : old.threat)
    if (const BodyHandle enemy = counterpart(threat.who))
      combat::add_threat(*body, enemy, threat.amount);
  body->target = counterpart(old.target);
  body->in_combat = old.in_combat;
  body->engagement.feuds = old.engagement.feuds;
  body->engagement.began = old.engagement.began - from.now.tick + to.now.tick;
  const Fight& fight = old.engagement.fight;
  body->engagement.fight = {.call_heard_at = tick_of(fight.call_heard_at),
                            .provoked_at = tick_of(fight.provoked_at),
                            .last_blow = to.now.tick,
                            .called_from = fight.called_from,
                            .called = fight.called,
                            .recruited = fight.recruited};
}

void carry_all_over(const Footing& from, std::span<const RecordId> ids, const Footing& to) {
  for (const RecordId id : ids) carry_over(from, *from.bodies.find(id), to);
  for (const RecordId id : ids) {
    Body& body = *to.bodies.find(id);
    for (const Threat& threat : body.threat)
      senses::reveal(to.now, body, *to.bodies.find(threat.who));
  }
}

void wake_fight(SectorState& state, FightNumber number) {
  Skirmish last = disband(state, number);
  const Moment then = last.moment(state.now.world);
  std::vector<RecordId> ids;
  for (const Body& fighter : last.bodies)
    if (fighter.alive() && !fighter.is_minion()) ids.push_back(fighter.id);
  for (const RecordId id : ids) wake(state, id);
  carry_all_over({then, last.bodies}, ids, {state.now, state.bodies});
}

bool is_near(const SectorState& state, Location location) {
  return state.near_cells.contains(cell_at(state.now.world.atlas, location));
}

// All who fight the body, and all who fight those.
std::vector<const Body*> fight_around(const SectorState& state, const Body& first) {
  std::vector<const Body*> found{&first};
  for (std::size_t next = 0; next < found.size() && found.size() <= max_fighters; ++next) {
    for (const Body& other : state.bodies) {
      if (other.in_combat && other.alive() && are_fighting(*found[next], other) &&
          std::ranges::count(found, &other) == 0)
        found.push_back(&other);
    }
  }
  return found;
}

Strife& strife_of(SectorState& state) {
  if (!state.strife) state.strife = std::make_shared<Strife>(state.now.world);
  return *state.strife;
}

void fold_fight(SectorState& state, const std::vector<RecordId>& with_minions) {
  const World& world = state.now.world;
  Strife& strife = strife_of(state);
  std::vector<RecordId> ids = with_minions;
  std::erase_if(ids, [](RecordId id) { return id.type() == RecordType::minion; });
  Skirmish skirmish = new_skirmish(state, ids);
  for (const RecordId id : ids)
    skirmish.part_of(skirmish.add(world, fighter_for(state, id))).heedless = is_heedless(state, id);
  const Moment start = skirmish.moment(world);
  carry_all_over({state.now, state.bodies}, ids, {start, skirmish.bodies});
  for (const RecordId id : with_minions) unbody(state, state.bodies.find(id)->handle);
  // After their brains have given back what they had claimed on it.
  skirmish.blackboard = state.blackboard;
  for (const RecordId id : ids) settle_in(state, id, state.now.time);
  Forecast expected = forecast(world, skirmish);
  adopt(state, ++strife.last_fight, std::move(skirmish), std::move(expected));
}

void start_near(SectorState& state, std::span<const RecordId> all,
                std::span<const Grudge> grudges) {
  for (const RecordId id : all)
    if (!state.bodies.find(id)) wake(state, id);
  for (const auto& [holder, against] : grudges) {
    Body& body = *state.bodies.find(holder);
    Body& enemy = *state.bodies.find(against);
    combat::add_threat(body, enemy.handle, 0);
    senses::reveal(state.now, body, enemy);
    body.in_combat = enemy.in_combat = true;
  }
}

}  // namespace

bool start_fight(SectorState& state, std::span<const RecordId> attackers,
                 std::span<const RecordId> defenders) {
  std::vector<RecordId> all;
  MapRef map;
  const auto enlist = [&](RecordId id, std::size_t most) {
    const bool absent = id.type() == RecordType::player && !state.bodies.find(id);
    if (all.size() >= most || absent || !is_alive(state, id) || fights_far(state, id) ||
        std::ranges::count(all, id) > 0)
      return;
    const MapRef its_map = location_of(state, id, state.now.time).map;
    if (all.empty()) map = its_map;
    if (its_map == map) all.push_back(id);
  };
  for (const RecordId id : attackers) enlist(id, max_fighters - 1);
  const std::size_t attacking = all.size();
  for (const RecordId id : defenders) enlist(id, max_fighters);
  std::vector<Grudge> grudges;
  for (std::size_t one = 0; one < attacking; ++one)
    for (std::size_t other = attacking; other < all.size(); ++other)
      grudges.push_back({all[one], all[other]});
  if (grudges.empty()) return false;
  if (std::ranges::any_of(all, [&](RecordId id) { return state.bodies.find(id) != nullptr; })) {
    start_near(state, all, grudges);
  } else {
    strife_of(state);
    bring_to_blows(state, 0, std::move(all), grudges);
  }
  return true;
}

void wake_fights(SectorState& state) {
  if (!state.strife || state.near_cells.empty()) return;
  for (const auto& [number, fight] : state.strife->fights) {
    const bool seen = std::ranges::any_of(fight.skirmish.bodies, [&](const Body& fighter) {
      return state.strife->fight_of(fighter.id) == &fight &&
             is_near(state, location_of(state, fighter.id, state.now.time));
    });
    if (!seen) continue;
    // One in a tick keeps within the budget for waking.
    wake_fight(state, FightNumber{number});
    return;
  }
}

void wake_all_fights(SectorState& state) {
  while (state.strife && !state.strife->fights.empty())
    wake_fight(state, FightNumber{state.strife->fights.begin()->first});
}

bool fold_with_fight(SectorState& state, BodyHandle handle) {
  const Body* body = state.bodies.find(handle);
  // It went with a fight that has just folded.
  if (!body) return true;
  if (!body->in_combat || !body->alive()) return false;
  const std::vector<const Body*> fight = fight_around(state, *body);
  const auto cannot_go_on = [&](const Body* each) {
    return sides_with_players(*each) || !state.now.world.kinds[each->kind].temper.fights_far;
  };
  if (fight.size() < 2 || fight.size() > max_fighters || std::ranges::any_of(fight, cannot_go_on))
    return false;
  if (std::ranges::any_of(fight, [&](const Body* each) { return is_near(state, each->location); }))
    return true;
  std::vector<RecordId> ids(fight.size());
  std::ranges::transform(fight, ids.begin(), &Body::id);
  fold_fight(state, ids);
  return true;
}

}  // namespace yonder::far
