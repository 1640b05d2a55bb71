#include "formats/world/society.h"

#include <algorithm>

#include "formats/world/parts.h"
#include "formats/world/schedules.h"
#include "formats/world/tasks.h"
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

void warn_of_idle_cover(const World& world, RoleRef role, Value definition) {
  const ActivityRef cover = world.roles[role].secrecy.cover;
  ActivityRef seen;
  bool is_used = false;
  for (const ScheduleEntry& entry : world.schedules.by_role[role.index]) {
    for (const WeightedActivity& choice : entry.activities) {
      seen = choice.activity;
      const ActivityRef shown = world.society.shown_activities[seen.index];
      if (shown != seen && shown != cover) {
        definition.warning("another secret role does " + quote(world.activities[seen].name) +
                           " too; give both one cover");
        return;
      }
      is_used |= shown == cover;
    }
  }
  if (cover && seen && !is_used)
    definition.warning(
        "its cover is never shown, since a public role, a pool or a person's own "
        "row does " +
        quote(world.activities[seen].name) + " too");
}

void warn_of_idle_roles(const World& world, const Promises& promises) {
  for (const RoleRef role : world.roles.refs()) {
    const Value definition = promises.roles[role.index];
    if (world.roles[role].secrecy.secret) warn_of_idle_cover(world, role, definition);
    const auto holds_it = [&](const PersonDef& it) {
      return std::ranges::count(it.roles, role) > 0;
    };
    if (world.roles[role].essential && std::ranges::none_of(world.people, holds_it))
      definition.warning("nobody starts with this essential role, so it has no post to fill");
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
  load_tasks(loading, walks, promises.roles);
  load_schedules(loading, walks);
  hide_secret_activities(loading.world, promises);
  if (loading.diagnostics.error_count() > 0) return;
  warn_of_idle_roles(loading.world, promises);
  check_roles_at_work(loading.world, walks, promises);
}

}  // namespace yonder::formats
