// Roles whose shops would not open, or whose posts would not be filled, as their designer expects.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "formats/world/society.h"
#include "sim/society/appointments.h"
#include "sim/society/roles.h"
#include "sim/society/schedule.h"

namespace yonder::formats {
namespace {

// Each costs searches for paths, and a dwelling has as many as the town has homes.
constexpr std::size_t max_walks_measured = 4;

bool has_step(const RoleDef& role, Step step) {
  return std::ranges::count(role.chain.steps, step) > 0;
}

std::set<PlaceRef> workplaces_of(const World& world, const RoleDef& role) {
  std::set<PlaceRef> places(role.workplaces.begin(), role.workplaces.end());
  for (const RecordId post : role.posts)
    if (const PlaceRef place = world.society.posts.at(post).workplace) places.insert(place);
  return places;
}

// Where its rows may put a holder who is at work.
std::set<std::pair<PlaceRef, SpotNumber>> stations_of(const World& world, RoleRef role) {
  const std::set<PlaceRef> workplaces = workplaces_of(world, world.roles[role]);
  std::set<std::pair<PlaceRef, SpotNumber>> stations;
  const auto add = [&](PlaceRef place, ActivityRef activity) {
    const SpotRange range = society::spots_for(world, place, activity);
    for (int spot = 0; spot < range.count; ++spot)
      stations.emplace(place, static_cast<SpotNumber>(range.first + spot));
  };
  for (const ScheduleEntry& entry : world.schedules.by_role[role.index]) {
    std::set<PlaceRef> places;
    if (entry.where == ScheduleEntry::Where::workplace) places = workplaces;
    if (entry.place && (workplaces.empty() || workplaces.contains(entry.place)))
      places = {entry.place};
    for (const PlaceRef place : places) {
      if (entry.activities.empty()) add(place, {});
      for (const WeightedActivity& choice : entry.activities) add(place, choice.activity);
    }
  }
  return stations;
}

void warn_of_far_shop(const World& world, RoleRef ref, Value written) {
  const RoleDef& role = world.roles[ref];
  const ContainerDef& shop = world.containers[role.service.shop];
  const auto stations = stations_of(world, ref);
  const auto beyond = std::ranges::count_if(stations, [&](const auto& station) {
    const auto [place, spot] = station;
    return world.atlas.places[place].map != shop.location.map ||
           !within(world.schedules.spots[place.index].points[spot], shop.location.position,
                   role.service.range_m);
  });
  // Of several holders, one is enough.
  const bool depends_on_one = role.posts.size() == 1 && !role.workplaces.empty();
  if (beyond > 0 && (beyond == std::ssize(stations) || depends_on_one))
    written.warning(
        fmt::format("{} is closed while its keeper is on {} of the {} spots where they work; move "
                    "it, or raise 'range' from {}",
                    quote(shop.name), beyond, stations.size(), role.service.range_m));
}

void warn_of_unused_shifts(const Schedule& schedule, Value written) {
  if (!schedule.empty() && std::ranges::count(schedule, ScheduleEntry::Shift::any,
                                              &ScheduleEntry::shift) == std::ssize(schedule))
    written.warning("no row of this role has a 'shift', so 'on_shift' changes nothing");
}

bool has_anyone_to_ask(const World& world, const RoleDef& role) {
  const auto some_founder = [&](auto&& has) {
    return std::ranges::any_of(role.posts, [&](RecordId post) {
      return has(world.people[world.society.posts.at(post).founder]);
    });
  };
  const auto has_heirs = [](const PersonDef& it) { return !it.heirs.empty(); };
  const auto has_kin = [&](const PersonDef& it) {
    return it.household && world.households[it.household].members.size() > 1;
  };
  const Chain& chain = role.chain;
  return (has_step(role, Step::heirs) && (!chain.heirs.empty() || some_founder(has_heirs))) ||
         (has_step(role, Step::kin) && some_founder(has_kin)) ||
         (has_step(role, Step::role) && !chain.deputies.empty()) || has_step(role, Step::lodgers) ||
         (has_step(role, Step::pool) && !chain.pools.empty());
}

void warn_of_empty_chain(const World& world, const RoleDef& role, Value written) {
  // A role that says nothing of succession may well be meant to die out.
  const bool is_to_be_filled = role.essential || written.peek("succession");
  if (is_to_be_filled && !has_anyone_to_ask(world, role))
    written.warning(
        "no step of its 'succession' has anybody to ask, so a vacant post stays vacant");
}

void warn_of_short_patience(const World& world, Walks& walks, const RoleDef& role, Value written) {
  std::set<PlaceRef> goals;
  for (const RecordId post : role.posts) {
    const PersonRecord successor{
        .appointments = {{.post = post, .role = world.roles.find(role.name), .arrived = false}}};
    if (const PlaceRef goal = society::summons_of(world, successor);
        goal && goals.size() < max_walks_measured)
      goals.insert(goal);
  }
  for (const PoolRef ref : role.chain.pools) {
    const PoolDef& pool = world.pools[ref];
    float metres = 0;
    for (const PlaceRef goal : goals) {
      metres = std::max(metres, walks.metres(pool.entry, goal));
      for (const PlaceRef haunt : pool.haunts) metres = std::max(metres, walks.metres(haunt, goal));
    }
    GameSpan longest;
    for (const PoolKind& sort : pool.kinds) {
      const KindDef& kind = world.kinds[sort.kind];
      if (role.chain.specialisation.empty() || kind.specialisation == role.chain.specialisation)
        longest = std::max(longest, world.calendar.span_of(metres / kind.walk_m_per_s));
    }
    if (longest > role.chain.patience)
      written.warning(fmt::format(
          "a wanderer of {} may need {} game minutes to walk to a post, and 'patience' is {}",
          quote(pool.name), longest.ms / game_minute.ms + 1,
          role.chain.patience.ms / game_minute.ms));
  }
}

// As they start, and they only ever move up.
bool could_inherit(const World& world, const PersonDef& heir, RoleRef role) {
  PersonRecord person{.kind = heir.kind, .health = {1}};
  for (const RoleRef held : heir.roles)
    if (world.roles[held].home)
      person.appointments.push_back({post_id(world.roles[held], heir), held});
  return society::would_accept(world, person, {.role = role, .arrived = false});
}

void warn_of_idle_heirs(const World& world, const Promises::Heirs& named) {
  std::vector<RoleRef> roles =
      named.role ? std::vector{named.role} : world.people[named.person].roles;
  std::erase_if(roles, [&](RoleRef it) { return !has_step(world.roles[it], Step::heirs); });
  if (roles.empty()) {
    if (!named.role)
      named.names.warning(
          "'heirs' is not used, since this person has no post that is offered to heirs");
    return;
  }
  for (const PersonRef ref :
       named.role ? world.roles[named.role].chain.heirs : world.people[named.person].heirs) {
    const PersonDef& heir = world.people[ref];
    if (std::ranges::any_of(roles, [&](RoleRef it) { return could_inherit(world, heir, it); }))
      continue;
    named.names.warning(
        fmt::format("{} can never inherit: {}", quote(heir.name),
                    world.kinds[heir.kind].succeeds
                        ? "they would have to give up a post, and its 'rank' is no lower"
                        : "their kind has 'succeeds: false'"));
  }
}

}  // namespace

void check_roles_at_work(const World& world, Walks& walks, const Promises& promises) {
  for (const RoleRef ref : world.roles.refs()) {
    const RoleDef& role = world.roles[ref];
    const Value written = promises.roles[ref.index];
    if (role.service.shop) warn_of_far_shop(world, ref, written);
    if (role.on_shift > 0) warn_of_unused_shifts(world.schedules.by_role[ref.index], written);
    if (role.posts.empty()) continue;
    warn_of_empty_chain(world, role, written);
    if (has_step(role, Step::pool)) warn_of_short_patience(world, walks, role, written);
  }
  for (const Promises::Heirs& named : promises.heirs) warn_of_idle_heirs(world, named);
}

}  // namespace yonder::formats
