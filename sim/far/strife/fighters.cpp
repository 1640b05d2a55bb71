#include "sim/far/strife/fighters.h"

#include <algorithm>
#include <utility>

#include "sim/combat/evade.h"
#include "sim/combat/vitals.h"
#include "sim/far/containers.h"
#include "sim/far/danger.h"
#include "sim/far/estimate/grudges.h"
#include "sim/far/fights.h"
#include "sim/far/incidents.h"
#include "sim/far/mortality.h"
#include "sim/far/posts.h"
#include "sim/far/presence.h"
#include "sim/far/spawns.h"
#include "sim/far/strife/noticing.h"
#include "sim/far/travel.h"
#include "sim/far/wanted.h"
#include "sim/far/wardrobe.h"
#include "sim/far/working.h"
#include "sim/items/gear.h"

namespace yonder::far {
namespace {

// The estimate knows no walls, so this is as near to its point as the fighter could really get.
Vec3 on_real_ground(SectorState& state, const Body& fighter, Vec3 point) {
  const Path path = state.spaces[fighter.location.map].find_path(
      fighter.home, point, state.now.world.kinds[fighter.kind].areas);
  state.spaces.charge(path);
  return path.points.empty() ? fighter.home : path.points.back();
}

void book(SectorState& state, FightNumber number) {
  Strife& strife = *state.strife;
  FarFight& fight = strife.fights.at(number);
  const std::vector<Fall>& falls = fight.forecast.last.falls;
  const Tick next =
      fight.mourned < falls.size() ? falls[fight.mourned].tick : fight.forecast.last.tick;
  strife.fights_due.erase({fight.due, number});
  fight.due = fight.skirmish.time_of(state.now.world, next);
  strife.fights_due.emplace(fight.due, number);
}

void mourn(SectorState& state, FightNumber number) {
  const World& world = state.now.world;
  FarFight& fight = state.strife->fights.at(number);
  const Tick tick = fight.skirmish.tick_at(world, state.now.time);
  while (fight.mourned < fight.forecast.last.falls.size() &&
         fight.forecast.last.falls[fight.mourned].tick <= tick) {
    const Fall fall = fight.forecast.last.falls[fight.mourned++];
    if (state.strife->fight_of(fall.victim) != &fight) continue;
    const Body& victim = *fight.skirmish.bodies.find(fall.victim);
    Vec3& end = fight.forecast.tracks[victim.handle.slot].back().position;
    end = on_real_ground(state, victim, end);
    kill(state, fall.victim, fall.killer,
         fall.skill ? world.skills[fall.skill].name : world.statuses[fall.status].name);
  }
}

// Without its onlookers, and those of the dead who are in the ledger.
Skirmish as_of_now(const SectorState& state, const FarFight& fight) {
  const World& world = state.now.world;
  const Tick tick = fight.skirmish.tick_at(world, state.now.time);
  Skirmish skirmish = tick >= fight.forecast.last.tick ? fight.forecast.last : fight.skirmish;
  advance(world, skirmish, tick);
  for (const BodyHandle handle : skirmish.bodies.those([&](const Body& body) {
         return body.is_minion() ? !body.alive() : state.strife->fight_of(body.id) != &fight;
       }))
    skirmish.remove(world, handle);
  return skirmish;
}

void write_back(SectorState& state, Body& fighter) {
  if (fighter.state == BodyState::evading) combat::finish_evade(state.now, fighter);
  fighter.location.position = on_real_ground(state, fighter, fighter.location.position);
  fighter.health.at = state.now.time;
  save(state, fighter);
  if (fighter.routine.nerve.broken) begin_retreat(state, fighter.id);
  record_crimes(state, fighter);
}

void call_truce(SectorState& state, FightNumber number, const Skirmish& skirmish) {
  const World& world = state.now.world;
  Strife& strife = *state.strife;
  absl::erase_if(strife.truces,
                 [&](const auto& each) { return each.second.ends <= state.now.time; });
  const GameTime ends =
      state.now.time + world.calendar.span_of_ticks(world.engagement.far_truce_ticks);
  for (const Body& body : skirmish.bodies)
    if (body.alive() && !body.is_minion()) strife.truces[body.id] = {number, ends};
}

void end_fight(SectorState& state, FightNumber number) {
  call_truce(state, number, state.strife->fights.at(number).forecast.last);
  const Skirmish last = disband(state, number);
  for (const Body& body : last.bodies) {
    if (!body.alive() || body.is_minion()) continue;
    if (const auto* monster = state.records.find<MonsterRecord>(body.id)) {
      const Vec3 lair = lair_of(state.now, state.spaces, *monster);
      state.records.change<MonsterRecord>(body.id).location.position = lair;
    }
    settle_in(state, body.id, state.now.time);
  }
}

void enlist(SectorState& state, FightNumber number, const Body& body) {
  const World& world = state.now.world;
  Strife& strife = *state.strife;
  const FarFight& fight = strife.fights.at(number);
  if (!strife.fight_of(body.id)) {
    note(state, {IncidentType::fight, body.id});
    break_off_work(state, body.id);
    // That writes where a person is, so a restart finds them here and the fight begins again.
    if (body.id.type() == RecordType::person)
      suspend_journey(state, body.id);
    else
      forget(state, body.id);
  }
  const GameTime ends = fight.skirmish.time_of(world, fight.forecast.last.tick);
  Watched entry{.kind = body.kind,
                .course = {.rests_from = ends, .until = ends},
                .fight = number,
                .slot = body.handle.slot};
  for (const Mark& mark : fight.forecast.tracks[entry.slot]) {
    const CellKey cell = cell_at(world.atlas, {body.location.map, mark.position});
    if (entry.cells.empty() || entry.cells.back() != cell) entry.cells.push_back(cell);
  }
  strife.index(world, body.id, std::move(entry));
}

}  // namespace

Skirmish new_skirmish(SectorState& state, std::span<const RecordId> founders) {
  std::uint64_t seed = hash_of(state.now.seed, state.now.time.ms, "far fight");
  for (const RecordId id : founders) seed = hash_of(seed, id.value);
  return {.began = state.now.time,
          .random = {seed},
          .blackboard = state.blackboard,
          .flags = state.flags};
}

Body fighter_for(SectorState& state, RecordId id) {
  const World& world = state.now.world;
  if (id.type() == RecordType::person) {
    outfit(state, id);
    dress(state, id);
  }
  Body body{
      .id = id, .kind = kind_of(state, id), .location = location_of(state, id, state.now.time)};
  body.health = health_of(state, id, state.now.time);
  body.home = body.location.position;
  body.vitals.level = world.kinds[body.kind].prowess.level;
  if (const auto* person = state.records.find<PersonRecord>(id)) {
    body.vitals.gear = items::gear_of(world, person->belongings);
    body.routine.nerve = far_nerve_of(state, *person, body.location);
  } else {
    embody_monster(state, state.records.get<MonsterRecord>(id), body);
  }
  combat::resume(state.now, body, {});
  recall_crimes(state, body);
  if (const auto* person = state.records.find<PersonRecord>(id)) protect(world, *person, body);
  return body;
}

void adopt(SectorState& state, FightNumber number, Skirmish skirmish, Forecast expected) {
  state.spaces.charge({.steps = expected.steps});
  FarFight& fight = state.strife->fights[number];
  fight.skirmish = std::move(skirmish);
  fight.forecast = std::move(expected);
  std::vector<RecordId> fighters;
  for (const Body& body : fight.skirmish.bodies) {
    const bool takes_part = fight.forecast.involves(body) || state.strife->fight_of(body.id);
    if (!body.alive() || body.is_minion() || !takes_part) continue;
    fighters.push_back(body.id);
    enlist(state, number, body);
  }
  book(state, number);
  const GameSpan turn = state.now.world.calendar.span_of_ticks(turn_ticks);
  for (const RecordId id : fighters) look_out(state, id, state.now.time + turn + GameSpan{1});
}

void bring_to_blows(SectorState& state, FightNumber number, std::vector<RecordId> newcomers,
                    std::span<const Grudge> grudges) {
  const World& world = state.now.world;
  Strife& strife = *state.strife;
  const bool is_new = number == 0;
  Skirmish skirmish =
      is_new ? new_skirmish(state, newcomers) : as_of_now(state, strife.fights.at(number));
  if (is_new) number = ++strife.last_fight;
  newcomers.resize(std::min(newcomers.size(), max_fighters - skirmish.bodies.size()));
  // Their order is that of their turns, so no side may have it by rule.
  std::ranges::sort(newcomers, {},
                    [&](RecordId id) { return hash_of(skirmish.random.state, id.value); });
  for (const RecordId id : newcomers)
    skirmish.part_of(skirmish.add(world, fighter_for(state, id))).heedless = is_heedless(state, id);
  for (const auto& [holder, against] : grudges)
    set_on(skirmish, skirmish.moment(world), *skirmish.bodies.find(holder),
           *skirmish.bodies.find(against));
  Forecast expected = forecast(world, skirmish);
  const auto takes_part = [&](RecordId id) { return expected.involves(*skirmish.bodies.find(id)); };
  if (std::ranges::any_of(newcomers, takes_part))
    adopt(state, number, std::move(skirmish), std::move(expected));
  else if (is_new)
    call_truce(state, number, skirmish);
}

void attend_to_fight(SectorState& state, FightNumber number) {
  mourn(state, number);
  const FarFight& fight = state.strife->fights.at(number);
  if (fight.skirmish.time_of(state.now.world, fight.forecast.last.tick) <= state.now.time)
    end_fight(state, number);
  else
    book(state, number);
}

Skirmish disband(SectorState& state, FightNumber number) {
  Strife& strife = *state.strife;
  mourn(state, number);
  Skirmish last = as_of_now(state, strife.fights.at(number));
  strife.fights_due.erase({strife.fights.at(number).due, number});
  strife.fights.erase(number);
  for (Body& body : last.bodies) {
    if (!body.alive() || body.is_minion()) continue;
    strife.unindex(state.now.world, body.id);
    write_back(state, body);
  }
  return last;
}

void withdraw(SectorState& state, RecordId id) {
  if (!state.strife) return;
  const World& world = state.now.world;
  Strife& strife = *state.strife;
  const FarFight* fight = strife.fight_of(id);
  const Watched* entry = fight ? &strife.watched.at(id) : nullptr;
  const FightNumber number = entry ? entry->fight : 0;
  const bool fights_on =
      entry &&
      fight->forecast.at(entry->slot, fight->skirmish.tick_at(world, state.now.time)).health > 0;
  if (!fights_on) {
    strife.unindex(world, id);
    return;
  }
  Skirmish skirmish = as_of_now(state, *fight);
  strife.unindex(world, id);
  Body& fighter = *skirmish.bodies.find(id);
  write_back(state, fighter);
  skirmish.remove(world, fighter.handle);
  Forecast expected = forecast(world, skirmish);
  adopt(state, number, std::move(skirmish), std::move(expected));
}

bool fights_far(const SectorState& state, RecordId id) {
  return state.strife && state.strife->fight_of(id);
}

std::optional<Location> location_in_fight(const SectorState& state, RecordId id, GameTime time) {
  if (!fights_far(state, id)) return std::nullopt;
  const FarFight& fight = *state.strife->fight_of(id);
  const Body& body = *fight.skirmish.bodies.find(id);
  const Tick tick = fight.skirmish.tick_at(state.now.world, time);
  return Location{body.location.map, fight.forecast.at(body.handle.slot, tick).position};
}

std::optional<Health> health_in_fight(const SectorState& state, RecordId id, GameTime time) {
  if (!fights_far(state, id)) return std::nullopt;
  const FarFight& fight = *state.strife->fight_of(id);
  const Tick tick = fight.skirmish.tick_at(state.now.world, time);
  const float points = fight.forecast.at(state.strife->watched.at(id).slot, tick).health;
  // Nobody is dead before the ledger says so.
  return Health{points > 0 ? points : 1, time};
}

}  // namespace yonder::far
