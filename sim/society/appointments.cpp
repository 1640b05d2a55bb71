#include "sim/society/appointments.h"

#include <algorithm>

#include "sim/society/people.h"
#include "sim/society/roles.h"

namespace yonder::society {
namespace {

// One that comes with a berth.
bool is_membership(const Appointment& appointment) {
  return !appointment.post && !appointment.assigned;
}

// Two rotas would sooner or later want one person on the same day.
bool clashes(const World& world, const Appointment& held, RoleRef offered) {
  const RoleDef& theirs = world.roles[held.role];
  const RoleDef& other = world.roles[offered];
  return held.post &&
         (theirs.chain.group == other.chain.group || (theirs.on_shift > 0 && other.on_shift > 0));
}

bool is_lodger(const World& world, const PersonRecord& person) {
  return !berth_of(world, person) &&
         std::ranges::none_of(person.appointments,
                              [&](const Appointment& it) { return world.roles[it.role].dwelling; });
}

AppointmentEnded notice_of(const World& world, const PersonRecord& person) {
  const PersonDef* berth = berth_of(world, person);
  return {.person = person.id,
          .name = person.name,
          .household = berth && berth->household ? world.households[berth->household].name : ""};
}

void become(const Moment& now, PersonRecord& person, KindRef kind) {
  person.health.points *= now.world.kinds[kind].prowess.stats[stat::health] /
                          now.world.kinds[person.kind].prowess.stats[stat::health];
  person.kind = kind;
  if (person.dies_at == never) person.dies_at = end_of_life(now, person);
}

std::vector<RoleRef> memberships_of(const World& world, const PersonDef& berth) {
  std::vector<RoleRef> roles = berth.roles;
  std::erase_if(roles, [&](RoleRef role) { return static_cast<bool>(world.roles[role].home); });
  return roles;
}

// A wanderer's home is their pool's entry until they take a post over. None if nothing suits.
PoolRef pool_to_rejoin(const World& world, const PersonRecord& person, RoleRef role) {
  const auto came_from = [&](PoolRef ref) {
    const PoolDef& pool = world.pools[ref];
    return pool.entry == person.home &&
           std::ranges::count(pool.kinds, person.kind, &PoolKind::kind) > 0;
  };
  const std::vector<PoolRef>& asked = world.roles[role].chain.pools;
  for (const std::vector<PoolRef>& pools : {asked, world.pools.refs()})
    if (const auto found = std::ranges::find_if(pools, came_from); found != pools.end())
      return *found;
  return asked.empty() ? PoolRef{} : asked.front();
}

}  // namespace

std::optional<AppointmentEnded> objection_to(const World& world, const PersonRecord& person,
                                             const Appointment& offered, GameTime now) {
  const auto refusal = [&](Parting why, const std::string& detail) {
    return AppointmentEnded{offered.offer, person.id, person.name, {}, why, detail};
  };
  if (!person.health.alive()) return refusal(Parting::was_dead, {});
  // Content's own choice is never refused, nor a pool's.
  if (offered.arrived || person.pool) return std::nullopt;
  if (const KindDef& kind = world.kinds[person.kind]; !kind.succeeds)
    return refusal(Parting::never_succeeds, kind.name);
  const std::int32_t rank = world.roles[offered.role].chain.rank;
  for (const Appointment& held : person.appointments) {
    if (clashes(world, held, offered.role) && world.roles[held.role].chain.rank >= rank)
      return refusal(Parting::has_as_good, world.roles[held.role].name);
  }
  // They would give up a lower post, and then be passed over for this one.
  const GameTime due = now + world.roles[offered.role].chain.patience;
  const auto outlasts = [&](const Lock& it) { return it.until >= due; };
  if (person.patron() || (person.affairs && std::ranges::any_of(person.affairs->locks, outlasts)))
    return refusal(Parting::is_locked, {});
  return std::nullopt;
}

bool would_accept(const World& world, const PersonRecord& person, const Appointment& offered) {
  return !objection_to(world, person, offered, GameTime{});
}

void refuse_for_the_buried(const Moment& now, Changes& changes, RecordId person,
                           const Offer& offer) {
  changes.send(offer.appointment.post, now.time,
               AppointmentEnded{
                   .offer = offer.appointment.offer, .person = person, .why = Parting::was_dead});
}

void accept(const Moment& now, Changes& changes, PersonRecord& person, const Appointment& offered) {
  for (const Appointment& held : std::vector(person.appointments))
    if (!offered.arrived && clashes(now.world, held, offered.role))
      give_up(now, changes, person, held.post, Parting::promoted,
              now.world.roles[offered.role].name);
  person.pool = {};
  person.appointments.push_back(offered);
  changes.send(offered.post, now.time,
               Acceptance{offered.offer, person.id, is_lodger(now.world, person)});
}

const Appointment* claim_of(const PersonRecord& person, const Appointment& terms) {
  const auto claim = std::ranges::find_if(person.appointments, [&](const Appointment& it) {
    return it.post == terms.post && it.offer == terms.offer;
  });
  return claim == person.appointments.end() ? nullptr : &*claim;
}

void give_up(const Moment& now, Changes& changes, PersonRecord& person, RecordId post, Parting why,
             std::string detail) {
  const auto held = std::ranges::find(person.appointments, post, &Appointment::post);
  AppointmentEnded notice = notice_of(now.world, person);
  notice.offer = held->offer;
  notice.why = why;
  notice.detail = std::move(detail);
  changes.send(post, now.time, std::move(notice));
  person.appointments.erase(held);
}

void be_dismissed(const Moment& now, Changes& changes, PersonRecord& person,
                  const Appointment& from, Parting why) {
  const World& world = now.world;
  const bool is_rootless = person.appointments.size() == 1 && !berth_of(world, person);
  if (is_rootless) person.pool = pool_to_rejoin(world, person, from.role);
  // Before the post hears, so that the pool sends for no newcomer in their stead.
  if (person.pool) {
    person.home = world.pools[person.pool].entry;
    changes.send(pool_id(world.pools[person.pool]), now.time,
                 MemberReturned{{person.id, world.kinds[person.kind].specialisation}});
  }
  give_up(now, changes, person, from.post, why);
}

void give_up_everything(const Moment& now, Changes& changes, PersonRecord& person) {
  AppointmentEnded notice = notice_of(now.world, person);
  for (const Appointment& appointment : std::exchange(person.appointments, {})) {
    notice.offer = appointment.offer;
    if (appointment.post) changes.send(appointment.post, now.time, notice);
  }
  if (const PoolRef pool = std::exchange(person.pool, {}))
    changes.send(pool_id(now.world.pools[pool]), now.time, MemberLost{person.id});
}

void take_over(const Moment& now, PersonRecord& person, RecordId post) {
  const World& world = now.world;
  const bool has_other_post = std::ranges::any_of(
      person.appointments, [](const Appointment& it) { return it.post && it.arrived; });
  Appointment& appointment = *std::ranges::find(person.appointments, post, &Appointment::post);
  appointment.arrived = true;
  const RoleDef& role = world.roles[appointment.role];
  KindRef kind = role.kind;
  if (const auto found = world.society.posts.find(post); found != world.society.posts.end()) {
    const PersonDef& founder = world.people[found->second.founder];
    if (!has_other_post && !berth_of(world, person)) person.home = founder.home;
    if (role.dwelling && !kind) kind = founder.kind;
  }
  // A lodger who moves in stays what their work has made them.
  if (kind && !(role.dwelling && has_other_post)) become(now, person, kind);
  match_berth(world, person);
}

bool matches_berth(const World& world, const PersonRecord& person) {
  const PersonDef* berth = berth_of(world, person);
  if (!berth) return true;
  const std::vector<RoleRef> wanted = memberships_of(world, *berth);
  return person.home == berth->home &&
         std::ranges::count_if(person.appointments, is_membership) == std::ssize(wanted) &&
         std::ranges::all_of(wanted, [&](RoleRef role) { return holds(person, role); });
}

void match_berth(const World& world, PersonRecord& person) {
  if (matches_berth(world, person)) return;
  const PersonDef& berth = *berth_of(world, person);
  person.home = berth.home;
  std::erase_if(person.appointments, is_membership);
  for (const RoleRef role : memberships_of(world, berth)) {
    std::erase_if(person.appointments,
                  [&](const Appointment& it) { return it.assigned && it.role == role; });
    person.appointments.push_back({.role = role});
  }
}

}  // namespace yonder::society
