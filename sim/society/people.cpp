#include "sim/society/people.h"

#include <algorithm>

#include "sim/core/random.h"
#include "sim/society/schedule.h"

namespace yonder::society {
namespace {

// As review_rota deals them while every post is held.
Appointment first_appointment(const World& world, RoleRef ref, const PersonDef& founder) {
  const RoleDef& role = world.roles[ref];
  if (!role.home) return {.role = ref};
  Appointment appointment{post_id(role, founder), ref, 1};
  if (role.on_shift > 0) {
    appointment.turn = static_cast<std::int16_t>(
        std::ranges::lower_bound(role.posts, appointment.post) - role.posts.begin());
    appointment.turns = static_cast<std::int16_t>(role.posts.size());
  }
  return appointment;
}

PersonRecord make_founder(const Moment& now, const PersonDef& founder) {
  PersonRecord person =
      make_person(now, founder_id(founder), founder.display_name, founder.kind, founder.home);
  person.appointments.reserve(founder.roles.size());
  for (const RoleRef role : founder.roles)
    person.appointments.push_back(first_appointment(now.world, role, founder));
  start_on_schedule(now, person);
  return person;
}

}  // namespace

GameTime end_of_life(const Moment& now, const PersonRecord& person) {
  const KindDef& kind = now.world.kinds[person.kind];
  if (kind.longest_life == GameSpan{}) return never;
  Random random{hash_of(now.seed, person.id.value, "life")};
  return now.time + GameSpan{random.between(kind.shortest_life.ms, kind.longest_life.ms)};
}

PersonRecord make_person(const Moment& now, RecordId id, std::string name, KindRef kind,
                         PlaceRef home) {
  const KindDef& definition = now.world.kinds[kind];
  PersonRecord person{.id = id,
                      .name = std::move(name),
                      .kind = kind,
                      .home = home,
                      .located_at = now.time,
                      .health = {definition.prowess.stats[stat::health], now.time}};
  person.location = errand_at(now, person, now.time).favourite_spot(now.world.schedules);
  person.dies_at = end_of_life(now, person);
  return person;
}

void start_on_schedule(const Moment& now, PersonRecord& person) {
  const Errand errand = errand_at(now, person, now.time);
  if (now.world.sector_of(errand.place) == now.sector)
    person.location = errand.favourite_spot(now.world.schedules);
}

void found(const Moment& now, std::vector<Record>& records) {
  const World& world = now.world;
  for (const PersonDef& founder : world.people) {
    if (founder.absent) continue;
    if (world.sector_of(founder.home) == now.sector)
      records.emplace_back(make_founder(now, founder));
    for (const RoleRef role : founder.roles) {
      if (world.roles[role].home != now.sector) continue;
      const Appointment first = first_appointment(world, role, founder);
      records.emplace_back(PostRecord{.id = first.post,
                                      .role = role,
                                      .holder = founder_id(founder),
                                      .turn = first.turn,
                                      .turns = first.turns});
    }
  }
  for (const PoolRef pool : world.pools.refs()) {
    if (world.sector_of(world.pools[pool].entry) == now.sector)
      records.emplace_back(PoolRecord{.id = pool_id(world.pools[pool]), .pool = pool});
  }
}

}  // namespace yonder::society
