#include "sim/far/presence.h"

#include "sim/combat/evade.h"
#include "sim/combat/health.h"
#include "sim/combat/threat.h"
#include "sim/combat/vitals.h"
#include "sim/far/burial.h"
#include "sim/far/containers.h"
#include "sim/far/events/events.h"
#include "sim/far/fights.h"
#include "sim/far/momentum.h"
#include "sim/far/parties.h"
#include "sim/far/posts.h"
#include "sim/far/queue.h"
#include "sim/far/routine.h"
#include "sim/far/spawns.h"
#include "sim/far/thinking.h"
#include "sim/far/tidings.h"
#include "sim/far/travel.h"
#include "sim/far/wanted.h"
#include "sim/far/wardrobe.h"
#include "sim/items/gear.h"
#include "sim/society/flags.h"
#include "sim/state/receipts.h"

namespace yonder::far {
namespace {

// For the types that can have a body.
auto visit_living(const RecordBook& records, RecordId id, auto&& visit) {
  if (const auto* player = records.find<PlayerRecord>(id)) return visit(*player);
  if (const auto* person = records.find<PersonRecord>(id)) return visit(*person);
  return visit(records.get<MonsterRecord>(id));
}

void save_player(SectorState& state, const Body& body) {
  auto& player = state.records.change<PlayerRecord>(body.id);
  player.location = body.location;
  player.health = body.health;
  LastingVitals vitals = combat::lasting_vitals(state.now, body);
  // What content lacks is in no body. It is kept for when content has it again.
  for (const LastingStatus& status : player.vitals.statuses)
    if (!state.now.world.statuses.find(status.status)) vitals.statuses.push_back(status);
  for (const Cooldown& cooldown : player.vitals.cooldowns)
    if (cooldown.ends > state.now.time && !state.now.world.skills.find(cooldown.skill))
      vitals.cooldowns.push_back(cooldown);
  player.vitals = std::move(vitals);
}

void settle_player(SectorState& state, RecordId id) {
  const auto& player = state.records.get<PlayerRecord>(id);
  if (!player.logged_in()) return;
  if (player.online)
    wake(state, id);
  else
    join_queue(state, id);
  // As a change, so that the client hears of the record again too.
  receipts::issue_again(state.changes, state.records.change<PlayerRecord>(id));
}

// A companion keeps no schedule, and stands until it wakes or the director lets it go.
void await_patron(SectorState& state, RecordId id) {
  auto& person = state.records.change<PersonRecord>(id);
  person.located_at = state.now.time;
  state.teamwork.director.companions.try_emplace(id, Companion{person.patron(), state.now.tick});
  plan_journey(state, id, state.now.time);
  suspend_journey(state, id);
  withdraw(state, id);
}

// A person's record may carry days of recollections, which are not worth copying for this.
SectorRef home_sector_of(const SectorState& state, RecordId id) {
  const auto* person = state.records.find<PersonRecord>(id);
  return person ? state.now.world.atlas.sector_of(person->location.map)
                : home_of(state.now.world, state.records.copy(id));
}

std::int32_t level_of(const SectorState& state, RecordId id) {
  const auto* player = state.records.find<PlayerRecord>(id);
  return player ? player->level : state.now.world.kinds[kind_of(state, id)].prowess.level;
}

std::vector<Modifier> gear_of(const SectorState& state, RecordId id) {
  const Belongings* belongings = belongings_of(state, id);
  return belongings ? items::gear_of(state.now.world, *belongings) : std::vector<Modifier>();
}

}  // namespace

Location location_of(const SectorState& state, RecordId id, GameTime time) {
  if (const Body* body = state.bodies.find(id)) return body->location;
  if (const auto there = location_in_fight(state, id, time)) return *there;
  if (const Itinerary* itinerary = state.itineraries.find(id); itinerary && itinerary->leg)
    return location_on(state, *itinerary, time);
  if (const auto* monster = state.records.find<MonsterRecord>(id))
    return location_of(state.now.world, *monster, time);
  return visit_living(state.records, id, [](const auto& record) { return record.location; });
}

Health health_of(const SectorState& state, RecordId id, GameTime time) {
  if (const Body* body = state.bodies.find(id)) return body->health;
  if (const auto health = health_in_fight(state, id, time)) return *health;
  const Health stored = visit_living(state.records, id, [](const auto& it) { return it.health; });
  const KindRef kind = kind_of(state, id);
  const Stats stats = stats_of(state.now.world, kind, level_of(state, id), gear_of(state, id));
  return combat::healed(state.now.world, kind, stats[stat::health], stored, time);
}

KindRef kind_of(const SectorState& state, RecordId id) {
  if (const auto* player = state.records.find<PlayerRecord>(id)) return player->kind;
  if (const auto* person = state.records.find<PersonRecord>(id)) return person->kind;
  if (id.type() == RecordType::minion) return state.bodies.find(id)->kind;
  return kind_of(state.now, state.records.get<MonsterRecord>(id));
}

const Belongings* belongings_of(const SectorState& state, RecordId id) {
  if (const auto* player = state.records.find<PlayerRecord>(id)) return &player->belongings;
  const auto* person = state.records.find<PersonRecord>(id);
  return person ? &person->belongings : nullptr;
}

std::string_view name_of(const SectorState& state, RecordId id) {
  if (const auto* player = state.records.find<PlayerRecord>(id)) return player->name;
  if (const auto* person = state.records.find<PersonRecord>(id)) return person->name;
  return state.now.world.kinds[kind_of(state, id)].name;
}

Vec3 on_open_ground(SectorState& state, Location location, KindRef kind) {
  const World& world = state.now.world;
  const Box bounds = world.atlas.maps[location.map].terrain->bounds();
  for (const float within_m : {Space::tolerance_m, glm::distance(bounds.min, bounds.max)}) {
    if (const auto open = state.spaces[location.map].nearest_open(
            bounds.nearest_to(location.position), within_m, world.kinds[kind].areas))
      return *open;
  }
  return location.position;
}

Body& wake(SectorState& state, RecordId id) {
  const World& world = state.now.world;
  if (belongings_of(state, id)) outfit(state, id);
  const RoleRef role = id.type() == RecordType::person ? dress(state, id) : RoleRef{};
  Body body{
      .id = id, .kind = kind_of(state, id), .location = location_of(state, id, state.now.time)};
  if (world.kinds[body.kind].vehicle) give_momentum(state, body);
  body.location.position = on_open_ground(state, body.location, body.kind);
  body.health = health_of(state, id, state.now.time);
  if (!body.health.alive()) body.state = BodyState::dead;
  body.home = body.location.position;
  body.dressed_for = role;
  body.attendance.last_heard = state.now.tick;
  body.vitals.level = level_of(state, id);
  body.vitals.gear = gear_of(state, id);
  if (const GraphRef graph = world.kinds[body.kind].graph)
    body.brain = world.graphs[graph].graph.make_state();

  if (const auto traced = state.traces.find(id); traced != state.traces.end()) traced->second = {};
  state.reasons.erase(id);

  withdraw(state, id);
  if (id.type() != RecordType::person) forget(state, id);
  recall_crimes(state, body);
  const auto* player = state.records.find<PlayerRecord>(id);
  combat::resume(state.now, body, player ? player->vitals : LastingVitals{});
  // Its statuses are back only now, and they may have changed its full health.
  if (player)
    body.health =
        combat::healed(world, body.kind, body.full_health(), player->health, state.now.time);
  if (const auto* monster = state.records.find<MonsterRecord>(id))
    embody_monster(state, *monster, body);
  if (const auto* person = state.records.find<PersonRecord>(id); person && body.alive()) {
    protect(world, *person, body);
    embody_person(state, *person, body);
  }
  return state.bodies.add(std::move(body));
}

void save(SectorState& state, const Body& body) {
  if (body.is_player()) {
    save_player(state, body);
  } else if (body.id.type() == RecordType::person) {
    auto& person = state.records.change<PersonRecord>(body.id);
    person.location = body.location;
    person.located_at = state.now.time;
    person.health = body.health;
    person.beaten = body.beaten;
  } else if (!body.is_minion()) {
    auto& monster = state.records.change<MonsterRecord>(body.id);
    monster.location = body.location;
    monster.health = body.health;
  }
}

void unbody(SectorState& state, BodyHandle handle) {
  Body& body = *state.bodies.find(handle);
  halt_brain(state, body);
  if (body.state == BodyState::evading) combat::finish_evade(state.now, body);
  // A death was saved when it happened.
  if (body.alive()) save(state, body);
  if (body.scenarios_due != 0) state.events.unbodied.push_back(body.id);
  state.bodies.remove(handle);
}

void settle_in(SectorState& state, RecordId id, GameTime time) {
  // A minion has no record to go on with, and limits and rounds have nothing that falls due.
  if (id.type() == RecordType::minion || id.type() == RecordType::scenario ||
      id.type() == RecordType::round)
    return;
  if (id.type() == RecordType::party) {
    settle_party(state, id);
  } else if (id.type() == RecordType::news) {
    place_news(state, id);
  } else if (id.type() == RecordType::gazette || id.type() == RecordType::inquest) {
    // Each works out for itself what is due, once everybody is loaded.
    state.due.set(id, state.now.time);
  } else if (home_sector_of(state, id) != state.now.sector) {
    hand_over(state, id);
  } else if (id.type() == RecordType::player) {
    settle_player(state, id);
  } else if (id.type() == RecordType::monster) {
    place_monster(state, id);
  } else if (id.type() == RecordType::container) {
    place_container(state, id);
  } else if (const auto* person = state.records.find<PersonRecord>(id)) {
    if (!person->health.alive())
      await_burial(state, id);
    else if (person->patron())
      await_patron(state, id);
    else
      plan_journey(state, id, time);
  } else if (id.type() == RecordType::pool) {
    place_pool(state, id);
  } else if (id.type() == RecordType::event) {
    place_event(state, id);
  } else if (const auto* copy = state.records.find<FlagsRecord>(id)) {
    state.flags = society::flag_values(state.now.world, copy);
    // A sector that content no longer has may know what no other does.
    state.due.set(id, state.now.sector ? copy->share_at : state.now.time);
  } else {
    place_post(state, id);
  }
}

void relocate(SectorState& state, BodyHandle handle, Location to) {
  Body& body = *state.bodies.find(handle);
  body.enter(BodyState::idle);
  body.location = to;
  body.home = to.position;
  body.memory.clear();
  body.reservation = {};
  combat::calm_down(body);
  if (state.now.world.atlas.sector_of(to.map) == state.now.sector) {
    save(state, body);
    return;
  }
  const RecordId id = body.id;
  if (const auto* player = state.records.find<PlayerRecord>(id)) {
    state.frame.gone.push_back({id, player->login, body.attendance.last_sequence});
    state.events.departed.push_back({id, to});
  }
  unbody(state, handle);
  hand_over(state, id);
}

void teleport_person(SectorState& state, RecordId id, Location to) {
  const Health health = health_of(state, id, state.now.time);
  if (const Body* body = state.bodies.find(id)) unbody(state, body->handle);
  forget(state, id);
  auto& person = state.records.change<PersonRecord>(id);
  person.location = to;
  person.located_at = state.now.time;
  person.health = health;
  settle_in(state, id, state.now.time);
}

void pass_portal(SectorState& state, BodyHandle handle, PortalRef portal) {
  const Atlas& atlas = state.now.world.atlas;
  const PortalDef& definition = atlas.portals[portal];
  const Body& body = *state.bodies.find(handle);
  if (body.is_player() && atlas.is_gate(definition)) {
    receipts::issue(state.changes, state.records.change<PlayerRecord>(body.id), state.now.time,
                    receipt::Crossed{atlas.maps[definition.arrival.map].name});
  }
  relocate(state, handle, definition.arrival);
}

}  // namespace yonder::far
