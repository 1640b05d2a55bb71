#include "sim/society/pools.h"

#include <algorithm>
#include <map>
#include <optional>

#include "sim/core/random.h"
#include "sim/society/people.h"

namespace yonder::society {
namespace {

// The sum of the weights of a pool's kinds, by specialisation.
std::map<std::string, std::int64_t> shares_of(const World& world, const PoolDef& pool) {
  std::map<std::string, std::int64_t> shares;
  for (const auto& [kind, weight] : pool.kinds) shares[world.kinds[kind].specialisation] += weight;
  return shares;
}

// What the first vacancy that the pool could ever fill asks for. Empty is anyone.
std::optional<std::string> first_need(const World& world, const PoolRecord& pool) {
  const auto shares = shares_of(world, world.pools[pool.pool]);
  for (const Appointment& vacancy : pool.vacancies) {
    const std::string& need = world.roles[vacancy.role].chain.specialisation;
    if (need.empty() || shares.contains(need)) return need;
  }
  return std::nullopt;
}

std::string scarcest(const World& world, const PoolRecord& pool) {
  const auto fullness = [&](const auto& share) {
    const std::int64_t members =
        share.first.empty()
            ? std::ssize(pool.members) - std::ssize(pool.specialists)
            : std::ranges::count(pool.specialists, share.first, &Specialist::specialisation);
    return static_cast<double>(2 * members + 1) / static_cast<double>(share.second);
  };
  const auto shares = shares_of(world, world.pools[pool.pool]);
  return std::ranges::min_element(shares, {}, fullness)->first;
}

KindRef draw_kind(const World& world, const PoolRecord& pool, Random& random) {
  std::string wanted = first_need(world, pool).value_or("");
  if (wanted.empty()) wanted = scarcest(world, pool);
  KindRef drawn;
  std::int64_t total = 0;
  for (const auto& [kind, weight] : world.pools[pool.pool].kinds) {
    if (world.kinds[kind].specialisation != wanted) continue;
    total += weight;
    if (random.between(std::int64_t{1}, total) <= weight) drawn = kind;
  }
  return drawn;
}

// A pool that is full of the wrong people still sends for the right one.
bool can_grow(const World& world, const PoolRecord& pool) {
  const PoolDef& definition = world.pools[pool.pool];
  return definition.refill > GameSpan{} && definition.size > 0 &&
         (std::ssize(pool.members) < definition.size || first_need(world, pool));
}

void strike_out(PoolRecord& pool, RecordId person) {
  std::erase(pool.members, person);
  std::erase_if(pool.specialists, [&](const Specialist& it) { return it.person == person; });
}

RecordId first_who_suits(const World& world, const PoolRecord& pool, RoleRef role) {
  const std::string& need = world.roles[role].chain.specialisation;
  if (!need.empty()) {
    const auto suited = std::ranges::find(pool.specialists, need, &Specialist::specialisation);
    return suited == pool.specialists.end() ? RecordId{} : suited->person;
  }
  return pool.members.empty() ? RecordId{} : pool.members.front();
}

void enrol(PoolRecord& pool, const Specialist& member) {
  pool.members.push_back(member.person);
  if (!member.specialisation.empty()) pool.specialists.push_back(member);
}

void cancel_reservation(PoolRecord& pool, RecordId post) {
  std::erase_if(pool.reservations, [&](const Appointment& it) { return it.post == post; });
}

// Content may have changed since it was made.
bool is_binding(const World& world, const PoolRecord& pool, const Appointment& reservation) {
  const RoleDef& role = world.roles[reservation.role];
  return role.essential && std::ranges::count(role.chain.pools, pool.pool) > 0;
}

// The members whom an ordinary post may choose among: none, if taking one would leave too few.
PoolRecord unreserved(const World& world, PoolRecord pool) {
  std::size_t of_any_sort = 0;
  for (const Appointment& reservation : pool.reservations) {
    if (!is_binding(world, pool, reservation)) continue;
    if (world.roles[reservation.role].chain.specialisation.empty())
      ++of_any_sort;
    else
      strike_out(pool, first_who_suits(world, pool, reservation.role));
  }
  return pool.members.size() > of_any_sort ? pool : PoolRecord{};
}

bool fill(const Moment& now, Changes& changes, PoolRecord& pool, const Appointment& vacancy) {
  const RecordId member = member_for(now.world, pool, vacancy.role);
  if (!member) return false;
  changes.send(member, now.time, Offer{vacancy});
  strike_out(pool, member);
  cancel_reservation(pool, vacancy.post);
  return true;
}

void match_vacancies(const Moment& now, Changes& changes, PoolRecord& pool) {
  for (const Appointment& vacancy : std::exchange(pool.vacancies, {}))
    if (!fill(now, changes, pool, vacancy)) pool.vacancies.push_back(vacancy);
  if (!can_grow(now.world, pool))
    pool.refill_at = never;
  else if (pool.refill_at == never)
    pool.refill_at = now.time + now.world.pools[pool.pool].refill;
}

PersonRecord make_newcomer(const Moment& now, PoolRecord& pool) {
  const PoolDef& definition = now.world.pools[pool.pool];
  const std::int64_t number = pool.newcomers++;
  const std::uint64_t hash = hash_of(now.seed, pool.id.value, number);
  Random random{hash};
  // Names go round in order, so that none repeats before it must.
  const std::uint64_t turn = hash_of(now.seed, pool.id.value) % definition.names.size() + number;
  std::string name = definition.names[turn % definition.names.size()];
  if (!definition.surnames.empty())
    name += ' ' + definition.surnames[random.below(definition.surnames.size())];
  PersonRecord person = make_person(now, RecordId::from_hash(RecordType::person, hash), name,
                                    draw_kind(now.world, pool, random), definition.entry);
  person.pool = pool.pool;
  enrol(pool, {person.id, now.world.kinds[person.kind].specialisation});
  return person;
}

}  // namespace

void receive(const Moment& now, Changes& changes, PoolRecord& pool, const Vacancy& vacancy) {
  const Appointment& terms = vacancy.appointment;
  if (vacancy.waits) {
    const auto is_essential = [&](const Appointment& it) {
      return now.world.roles[it.role].essential;
    };
    pool.vacancies.insert(is_essential(terms)
                              ? std::ranges::find_if_not(pool.vacancies, is_essential)
                              : pool.vacancies.end(),
                          terms);
  } else if (!fill(now, changes, pool, terms)) {
    changes.send(terms.post, now.time,
                 AppointmentEnded{.offer = terms.offer,
                                  .why = Parting::nobody_suits,
                                  .detail = now.world.pools[pool.pool].name});
  }
}

void receive(const Moment&, Changes&, PoolRecord& pool, const MemberLost& loss) {
  strike_out(pool, loss.person);
}

void receive(const Moment&, Changes&, PoolRecord& pool, const MemberReturned& returned) {
  enrol(pool, returned.member);
}

void receive(const Moment&, Changes&, PoolRecord& pool, const Reservation& reservation) {
  const Appointment& terms = reservation.appointment;
  cancel_reservation(pool, terms.post);
  std::erase_if(pool.vacancies, [&](const Appointment& it) {
    return it.post == terms.post && it.offer < terms.offer;
  });
  if (reservation.stands) pool.reservations.push_back(terms);
}

std::vector<PersonRecord> refill(const Moment& now, Changes& changes, PoolRecord& pool) {
  std::vector<PersonRecord> newcomers;
  if (pool.newcomers == 0) {
    while (std::ssize(newcomers) < now.world.pools[pool.pool].size)
      start_on_schedule(now, newcomers.emplace_back(make_newcomer(now, pool)));
  } else if (pool.refill_at <= now.time) {
    if (can_grow(now.world, pool)) newcomers.push_back(make_newcomer(now, pool));
    pool.refill_at = never;
  }
  match_vacancies(now, changes, pool);
  return newcomers;
}

std::vector<PersonRecord> refill_at_once(const Moment& now, Changes& changes, PoolRecord& pool,
                                         std::int32_t most) {
  std::vector<PersonRecord> newcomers = refill(now, changes, pool);
  while (
      std::ssize(newcomers) < most &&
      (std::ssize(pool.members) < now.world.pools[pool.pool].size || first_need(now.world, pool))) {
    newcomers.push_back(make_newcomer(now, pool));
    match_vacancies(now, changes, pool);
  }
  return newcomers;
}

GameTime refill_due(const Moment& now, const PoolRecord& pool) {
  const bool is_new = pool.newcomers == 0 && now.world.pools[pool.pool].size > 0;
  const bool is_short = pool.refill_at == never && can_grow(now.world, pool);
  const bool has_match = std::ranges::any_of(pool.vacancies, [&](const Appointment& vacancy) {
    return static_cast<bool>(member_for(now.world, pool, vacancy.role));
  });
  return is_new || is_short || has_match ? now.time : pool.refill_at;
}

RecordId member_for(const World& world, const PoolRecord& pool, RoleRef role) {
  const RecordId first = first_who_suits(world, pool, role);
  if (!first || pool.reservations.empty() || world.roles[role].essential) return first;
  return first_who_suits(world, unreserved(world, pool), role);
}

}  // namespace yonder::society
