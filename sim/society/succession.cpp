#include "sim/society/succession.h"

#include <algorithm>

#include "sim/core/hash.h"
#include "sim/society/people.h"

namespace yonder::society {
namespace {

bool can_grow(const PoolDef& definition, const PoolRecord& pool) {
  return definition.refill > GameSpan{} && std::ssize(pool.members) < definition.size;
}

// Whoever is offered a post leaves the list at once, so two vacancies never take one wanderer.
void match_vacancies(const Moment& now, Changes& changes, PoolRecord& pool) {
  while (!pool.members.empty() && !pool.vacancies.empty()) {
    changes.send(pool.members.front(), now.time, Offer{pool.vacancies.front()});
    pool.members.erase(pool.members.begin());
    pool.vacancies.erase(pool.vacancies.begin());
  }
  const PoolDef& definition = now.world.pools[pool.pool];
  if (!can_grow(definition, pool))
    pool.refill_at = never;
  else if (pool.refill_at == never)
    pool.refill_at = now.time + definition.refill;
}

PersonRecord make_newcomer(const Moment& now, PoolRecord& pool) {
  const PoolDef& definition = now.world.pools[pool.pool];
  const std::int64_t number = pool.newcomers++;
  // Names go round in order, so that none repeats before it must.
  const std::uint64_t turn = hash_of(now.seed, pool.id.value) % definition.names.size() + number;
  PersonRecord person = make_person(
      now, RecordId::from_hash(RecordType::person, hash_of(now.seed, pool.id.value, number)),
      definition.names[turn % definition.names.size()], definition.kinds.front().kind,
      definition.entry);
  person.pool = pool.pool;
  pool.members.push_back(person.id);
  return person;
}

}  // namespace

void make_first_offer(const Moment& now, Changes& changes, PostRecord& post) {
  post.offer = 1;
  changes.send(post.holder, now.time, Offer{{post.id, post.role, post.offer}});
}

void receive(const Moment&, Changes&, PostRecord& post, const Acceptance& acceptance) {
  if (acceptance.offer != post.offer || post.holder) return;
  post.holder = acceptance.person;
  ++post.successions;
}

void receive(const Moment& now, Changes& changes, PostRecord& post, const AppointmentEnded& end) {
  // A founder may die before the post's sector has first run.
  if (end.offer < post.offer) return;
  post.holder = {};
  post.offer = end.offer + 1;
  for (const PoolRef pool : now.world.roles[post.role].chain.pools)
    changes.send(pool_id(now.world.pools[pool]), now.time,
                 Vacancy{{post.id, post.role, post.offer}});
}

void receive(const Moment& now, Changes& changes, PersonRecord& person, const Offer& offer) {
  const Appointment& appointment = offer.appointment;
  if (!person.health.alive()) {
    changes.send(appointment.post, now.time, AppointmentEnded{appointment.offer});
    return;
  }
  if (std::ranges::find(person.appointments, appointment) != person.appointments.end()) return;
  person.appointments.push_back(appointment);
  const KindRef kind = now.world.roles[appointment.role].kind;
  if (std::exchange(person.pool, {}) && kind) {
    person.health.points *= now.world.kinds[kind].prowess.stats[stat::health] /
                            now.world.kinds[person.kind].prowess.stats[stat::health];
    person.kind = kind;
  }
  changes.send(appointment.post, now.time, Acceptance{appointment.offer, person.id});
}

void give_up_everything(const Moment& now, Changes& changes, PersonRecord& person) {
  for (const Appointment& appointment : std::exchange(person.appointments, {}))
    changes.send(appointment.post, now.time, AppointmentEnded{appointment.offer});
  if (const PoolRef pool = std::exchange(person.pool, {}))
    changes.send(pool_id(now.world.pools[pool]), now.time, MemberLost{person.id});
}

void receive(const Moment& now, Changes& changes, PoolRecord& pool, const Vacancy& vacancy) {
  pool.vacancies.push_back(vacancy.appointment);
  match_vacancies(now, changes, pool);
}

void receive(const Moment& now, Changes& changes, PoolRecord& pool, const MemberLost& loss) {
  std::erase(pool.members, loss.person);
  match_vacancies(now, changes, pool);
}

std::vector<PersonRecord> refill(const Moment& now, Changes& changes, PoolRecord& pool) {
  const PoolDef& definition = now.world.pools[pool.pool];
  std::vector<PersonRecord> newcomers;
  if (pool.newcomers == 0) {
    while (std::ssize(newcomers) < definition.size)
      start_on_schedule(now, newcomers.emplace_back(make_newcomer(now, pool)));
  } else if (pool.refill_at <= now.time) {
    if (can_grow(definition, pool)) newcomers.push_back(make_newcomer(now, pool));
    pool.refill_at = never;
  }
  match_vacancies(now, changes, pool);
  return newcomers;
}

GameTime refill_due(const Moment& now, const PoolRecord& pool) {
  const PoolDef& definition = now.world.pools[pool.pool];
  const bool is_new = pool.newcomers == 0 && definition.size > 0;
  // Content has raised its size since it was last full.
  const bool has_grown = pool.refill_at == never && can_grow(definition, pool);
  return is_new || has_grown ? now.time : pool.refill_at;
}

}  // namespace yonder::society
