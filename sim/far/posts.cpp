#include "sim/far/posts.h"

#include <algorithm>

#include "sim/far/incidents.h"
#include "sim/far/presence.h"
#include "sim/society/appointments.h"
#include "sim/society/mending.h"
#include "sim/society/pools.h"
#include "sim/society/roles.h"
#include "sim/society/succession.h"

namespace yonder::far {
namespace {

// A post looks out for its successor, so that travel need know nothing of posts.
constexpr GameSpan look_out_every = 5 * game_minute;
constexpr float doorstep_m = 3;

bool has_arrived(const SectorState& state, const PostRecord& post) {
  const World& world = state.now.world;
  const auto* person = state.records.find<PersonRecord>(post.successor);
  const Appointment* awaited = person ? society::awaited_at(*person) : nullptr;
  if (!awaited || awaited->post != post.id || awaited->offer != post.offer) return false;
  if (const Body* body = state.bodies.find(person->id); body && body->in_combat) return false;
  const PlaceRef summons = society::summons_of(world, *person);
  return !summons || society::is_by(world.atlas.places[summons],
                                    location_of(state, person->id, state.now.time), doorstep_m);
}

void take_over(SectorState& state, RecordId id) {
  auto& post = state.records.change<PostRecord>(id);
  society::install(state.now, state.changes, post, state.records.get<PersonRecord>(post.successor));
  change_roles(state, post.holder,
               [&](PersonRecord& person) { society::take_over(state.now, person, id); });
  if (state.now.world.roles[post.role].on_shift > 0)
    society::review_rota(state.now, state.changes, state.records, post.role);
}

void look_out(SectorState& state, const PostRecord& post) {
  if (has_arrived(state, post)) {
    take_over(state, post.id);
  } else if (post.next_at <= state.now.time) {
    society::dismiss_successor(state.now, state.changes, state.records.change<PostRecord>(post.id));
  }
}

GameTime due_of(const Moment& now, const PostRecord& post) {
  // Content may have given its role shifts, or taken them away.
  const bool has_shifts = now.world.roles[post.role].on_shift > 0;
  if (post.offer == 0 || (post.holder && has_shifts != (post.turns > 0))) return now.time;
  if (!post.successor || post.next_at == never) return post.next_at;
  return std::min(post.next_at, now.time + look_out_every);
}

}  // namespace

void place_post(SectorState& state, RecordId id) {
  state.due.set(id, due_of(state.now, state.records.get<PostRecord>(id)));
}

void place_pool(SectorState& state, RecordId id) {
  state.due.set(id, society::refill_due(state.now, state.records.get<PoolRecord>(id)));
}

void attend_to_post(SectorState& state, RecordId id) {
  const auto& post = state.records.get<PostRecord>(id);
  if (post.holder) {
    if (post.turns > 0 || state.now.world.roles[post.role].on_shift > 0)
      society::review_rota(state.now, state.changes, state.records, post.role);
    if (post.offer == 0)
      society::make_first_offer(state.now, state.changes, state.records.change<PostRecord>(id));
  } else if (post.successor) {
    look_out(state, post);
  } else {
    society::make_next_offer(state.now, state.changes, state.records, id);
  }
  place_post(state, id);
}

void attend_to_pool(SectorState& state, RecordId id) {
  auto& pool = state.records.change<PoolRecord>(id);
  welcome(state, pool, society::refill(state.now, state.changes, pool));
}

void welcome(SectorState& state, const PoolRecord& pool, std::vector<PersonRecord> newcomers) {
  for (PersonRecord& newcomer : newcomers) {
    const RecordId person = newcomer.id;
    state.records.add(std::move(newcomer));
    note(state, {.type = IncidentType::spawn,
                 .subject = person,
                 .name = state.now.world.pools[pool.pool].name});
    settle_in(state, person, state.now.time);
  }
  place_pool(state, pool.id);
}

void change_roles(SectorState& state, RecordId id, const std::function<void(PersonRecord&)>& edit) {
  Body* body = state.bodies.find(id);
  // A new body would know nothing of the fight.
  if (body && body->in_combat) {
    edit(state.records.change<PersonRecord>(id));
    body->spared = is_protected(state, id);
    body->scenarios_due = state.now.tick;
    return;
  }
  const Location here = location_of(state, id, state.now.time);
  const Health health = health_of(state, id, state.now.time);
  if (body) unbody(state, body->handle);
  auto& person = state.records.change<PersonRecord>(id);
  person.location = here;
  person.located_at = state.now.time;
  person.health = health;
  edit(person);
  settle_in(state, id, state.now.time);
  if (body && state.records.has(id)) wake(state, id);
}

bool revise(const World& world, Record& record) {
  if (auto* player = std::get_if<PlayerRecord>(&record))
    return society::restore_kind(world, *player);
  auto* person = std::get_if<PersonRecord>(&record);
  if (!person || !person->health.alive() || society::matches_berth(world, *person)) return false;
  society::match_berth(world, *person);
  return true;
}

bool is_protected(const SectorState& state, RecordId id) {
  const auto* person = state.records.find<PersonRecord>(id);
  return person && society::is_protected(state.now.world, *person);
}

void protect(const World& world, const PersonRecord& person, Body& body) {
  body.spared = society::is_protected(world, person);
  body.beaten = person.beaten && body.health.points < body.full_health();
}

}  // namespace yonder::far
