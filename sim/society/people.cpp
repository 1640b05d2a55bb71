#include "sim/society/people.h"

#include "sim/core/random.h"
#include "sim/society/schedule.h"

namespace yonder::society {
namespace {

PersonRecord make_founder(const Moment& now, const PersonDef& founder) {
  PersonRecord person =
      make_person(now, founder_id(founder), founder.display_name, founder.kind, founder.home);
  for (const RoleRef role : founder.roles)
    person.appointments.push_back({post_id(now.world.roles[role], founder), role, 1});
  start_on_schedule(now, person);
  return person;
}

}  // namespace

RecordId founder_id(const PersonDef& founder) {
  return RecordId::from_hash(RecordType::person, hash_of("founder", founder.name));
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
  person.location = errand_at(now, person, now.time).spot;
  if (definition.longest_life > GameSpan{}) {
    Random random{hash_of(now.seed, id.value, "life")};
    person.dies_at = now.time + GameSpan{random.between(definition.shortest_life.ms,
                                                        definition.longest_life.ms)};
  }
  return person;
}

void start_on_schedule(const Moment& now, PersonRecord& person) {
  const Errand errand = errand_at(now, person, now.time);
  if (now.world.sector_of(errand.place) == now.sector) person.location = errand.spot;
}

void found(const Moment& now, std::vector<Record>& records) {
  const World& world = now.world;
  for (const PersonDef& founder : world.people) {
    if (world.sector_of(founder.home) == now.sector)
      records.emplace_back(make_founder(now, founder));
    for (const RoleRef role : founder.roles) {
      if (world.roles[role].home != now.sector) continue;
      records.emplace_back(PostRecord{
          .id = post_id(world.roles[role], founder), .role = role, .holder = founder_id(founder)});
    }
  }
  for (const PoolRef pool : world.pools.refs()) {
    if (world.sector_of(world.pools[pool].entry) == now.sector)
      records.emplace_back(PoolRecord{.id = pool_id(world.pools[pool]), .pool = pool});
  }
}

}  // namespace yonder::society
