#include "formats/world/society.h"

#include "formats/world/parts.h"
#include "formats/world/schedules.h"
#include "sim/state/records.h"

namespace yonder::formats {
namespace {

void give_temperaments(Loading& loading, const Promises& promises) {
  Schedules& schedules = loading.world.schedules;
  for (const auto& [person, name] : promises.temperaments) {
    if (const auto temperament = loading.find(name, schedules.temperaments, "temperament"))
      schedules.given_temperaments.emplace(founder_id(loading.world.people[person]), temperament);
  }
}

// An activity is a secret while only secret roles have it.
void hide_secret_activities(World& world, const Promises& promises) {
  std::vector<bool> is_public(world.activities.size());
  std::vector<RoleRef> hidden_by(world.activities.size());
  const auto note = [&](const Schedule& schedule, RoleRef secret) {
    for (const ScheduleEntry& entry : schedule) {
      for (const WeightedActivity& choice : entry.activities) {
        if (secret)
          hidden_by[choice.activity.index] = secret;
        else
          is_public[choice.activity.index] = true;
      }
    }
  };
  for (const RoleRef role : world.roles.refs())
    note(world.schedules.by_role[role.index], world.roles[role].secrecy.secret ? role : RoleRef{});
  for (const auto& [person, schedule] : world.schedules.by_person) note(schedule, {});
  for (const PoolDef& pool : world.pools)
    if (pool.activity) is_public[pool.activity.index] = true;

  const auto is_secret = [&](ActivityRef it) {
    return hidden_by[it.index] && !is_public[it.index];
  };
  for (const ActivityRef activity : world.activities.refs()) {
    world.society.shown_activities.push_back(
        is_secret(activity) ? world.roles[hidden_by[activity.index]].secrecy.cover : activity);
  }
  for (const RoleRef role : world.roles.refs()) {
    if (const ActivityRef cover = world.roles[role].secrecy.cover; cover && is_secret(cover))
      promises.roles[role.index].error("the cover " + quote(world.activities[cover].name) +
                                       " would give the role away: only secret roles do it");
  }
}

}  // namespace

// People's routes cross any dry land, so their kinds must be free to.
KindRef find_persons_kind(Loading& loading, Value name) {
  const KindRef kind = loading.find(name, loading.world.kinds, "kind");
  const AreaMask areas = kind ? loading.world.kinds[kind].areas : dry_land;
  if (!areas.allows(AreaKind::ground) || !areas.allows(AreaKind::safe))
    name.error("the kind " + quote(name.node().text) +
               " needs the areas ground and safe to be a person's");
  return kind;
}

// A pace of change that would flood the queue of far events is a slip of the unit.
GameSpan read_interval(const Loading& loading, Value value, GameSpan fallback) {
  const GameSpan span = loading.span_of(value, value ? game_minute : fallback);
  if (span < game_minute) value.refuse("1 game minute or more");
  return span;
}

std::vector<std::string> read_names(Value list) {
  std::vector<std::string> names;
  for (const Value name : list.items()) names.push_back(name.name().value_or(""));
  return names;
}

void load_society(Loading& loading) {
  Walks walks(loading);
  Promises promises;
  load_activities(loading);
  load_pools(loading, walks);
  load_roles(loading, promises);
  load_people(loading, promises);
  load_households(loading, promises);
  link_people(loading, walks, promises);
  load_temperaments(loading);
  give_temperaments(loading, promises);
  load_schedules(loading, walks);
  hide_secret_activities(loading.world, promises);
}

}  // namespace yonder::formats
