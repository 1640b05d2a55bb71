// Whether people can get where their schedules send them, and whether there is room when they do.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "formats/world/parts.h"
#include "formats/world/schedules.h"
#include "sim/society/people.h"
#include "sim/society/schedule.h"

namespace yonder::formats {
namespace {

// Bounds the time that a load spends on rehearsing.
constexpr std::size_t max_person_days = 100'000;

RowOrigins origins_of(const Schedules& schedules, const std::vector<ScheduleRow>& rows) {
  RowOrigins origins;
  for (const ScheduleRow& row : rows) {
    const Schedule& schedule =
        row.role ? schedules.by_role[row.role.index] : schedules.by_person.at(row.person);
    origins[&schedule[row.index]] = row.written;
  }
  return origins;
}

std::vector<PersonRecord> founders_of(const World& world) {
  std::vector<PersonRecord> people;
  for (const SectorRef sector : world.atlas.sectors.refs()) {
    std::vector<Record> records;
    society::found({world, world.seed, sector, 0, world.calendar.start}, records);
    for (Record& record : records)
      if (auto* person = std::get_if<PersonRecord>(&record)) people.push_back(std::move(*person));
  }
  return people;
}

std::vector<Stop> stops_of(const Schedule& schedule, const RowOrigins& origins) {
  std::vector<Stop> stops;
  for (const ScheduleEntry& entry : schedule)
    if (entry.place) stops.push_back({entry.place, origins.at(&entry)});
  return stops;
}

void check_rounds(const World& world, Walks& walks, const RowOrigins& origins) {
  for (const auto& [person, schedule] : world.schedules.by_person)
    walks.check_round(stops_of(schedule, origins));
  for (const RoleRef role : world.roles.refs()) {
    const std::vector<Stop> round = stops_of(world.schedules.by_role[role.index], origins);
    walks.check_round(round);
    if (round.empty()) continue;
    for (const PoolRef pool : world.roles[role].chain.pools)
      walks.check(world.pools[pool].haunts.front(), round.front().place, round.front().named);
  }
}

// Each of a person's schedules is joined up in itself, so to and from one place of each is enough.
void check_homes(const World& world, Walks& walks, const RowOrigins& origins,
                 const std::vector<PersonRecord>& people) {
  std::set<std::pair<PlaceRef, const Schedule*>> checked;
  for (const PersonRecord& person : people) {
    society::for_each_schedule(world, person, [&](const Schedule& schedule, const Appointment*) {
      if (!checked.emplace(person.home, &schedule).second) return;
      if (const std::vector<Stop> stops = stops_of(schedule, origins); !stops.empty())
        walks.check(person.home, stops.front().place, stops.front().named);
    });
  }
}

// The first week, and the first day in a few years on which each entry may begin.
std::set<std::int64_t> days_to_rehearse(const Dates& dates, const RowOrigins& origins) {
  std::set<std::int64_t> days;
  while (days.size() < dates.weekdays.size()) days.insert(std::ssize(days));
  for (const auto& [entry, written] : origins)
    if (const std::optional<std::int64_t> day = first_day_of(dates, entry->days)) days.insert(*day);
  return days;
}

struct Visit {
  GameTime at;
  std::int32_t change = 0;
  const ScheduleEntry* entry = nullptr;
  int line = 0;
};

// By place, the first of the spots that are wanted, and their number.
using Visits = std::map<std::tuple<PlaceRef, SpotNumber, SpotNumber>, std::vector<Visit>>;

void note_visits(const World& world, const RowOrigins& origins, const PersonRecord& person,
                 std::int64_t day, Visits& visits) {
  const Moment now{world, world.seed};
  const GameTime end = GameTime{} + (day + 1) * game_day;
  for (GameTime time = end - game_day; time < end;) {
    const Errand errand = society::errand_at(now, person, time);
    const GameTime since = std::exchange(time, std::min(errand.end, end));
    if (!errand.entry || errand.duty == Duty::task) continue;
    // Those who roam can do without the seat that they fancy.
    const SpotRange wanted =
        errand.entry->stay > GameSpan{}
            ? SpotRange{0, world.schedules.spots[errand.place.index].fringe.first}
            : errand.suitable;
    // A shift that overlaps the next only by the stagger is no crowd.
    const GameTime until = time - world.schedules.rules.stagger;
    if (until <= since) continue;
    std::vector<Visit>& list = visits[{errand.place, wanted.first, wanted.count}];
    list.push_back({since, 1, errand.entry, origins.at(errand.entry).node().origin.line});
    list.push_back({until, -1});
  }
}

void warn_of_crowds(const World& world, const RowOrigins& origins,
                    const std::vector<PersonRecord>& people) {
  Visits visits;
  std::size_t person_days = 0;
  for (const std::int64_t day : days_to_rehearse(world.dates, origins)) {
    for (const PersonRecord& person : people) note_visits(world, origins, person, day, visits);
    person_days += people.size();
    if (person_days > max_person_days) break;
  }
  for (auto& [where, list] : visits) {
    const auto [place, first, room] = where;
    std::ranges::sort(list, {},
                      [](const Visit& it) { return std::tuple(it.at, it.change, it.line); });
    std::int32_t present = 0;
    Visit peak;
    for (const Visit& visit : list) {
      present += visit.change;
      if (present > peak.change) peak = {visit.at, present, visit.entry};
    }
    if (peak.change <= room) continue;
    origins.at(peak.entry)
        .warning(fmt::format("{} people are due at {} on {}, and it has spots for {} of them",
                             peak.change, quote(world.atlas.places[place].name), to_string(peak.at),
                             room));
  }
}

// Far people keep their schedules by themselves, but a graph that always runs can forget to.
void warn_of_idlers(const World& world, const RowOrigins& origins,
                    const std::vector<PersonRecord>& people) {
  std::set<KindRef> warned;
  for (const PersonRecord& person : people) {
    const KindDef& kind = world.kinds[person.kind];
    society::for_each_schedule(world, person, [&](const Schedule& schedule, const Appointment*) {
      if (!schedule.empty() && warned.insert(person.kind).second)
        warn_unless_it_walks(world, kind, origins.at(schedule.data()));
    });
  }
}

}  // namespace

void warn_unless_it_walks(const World& world, const KindDef& kind, Value where) {
  if (!kind.graph || kind.light_routine || runs_leaf(world, kind, "follow_schedule")) return;
  where.warning("the kind " + quote(kind.name) +
                " will stand still while a player is near: put 'follow_schedule' in its graph, or "
                "give it 'routine: light'");
}

void check_schedules(Loading& loading, Walks& walks, const std::vector<ScheduleRow>& rows) {
  const World& world = loading.world;
  const RowOrigins origins = origins_of(world.schedules, rows);
  check_rounds(world, walks, origins);
  // Only a sound world can be peopled.
  if (origins.empty() || loading.diagnostics.error_count() > 0) return;
  const std::vector<PersonRecord> people = founders_of(world);
  check_homes(world, walks, origins, people);
  warn_of_idlers(world, origins, people);
  warn_of_crowds(world, origins, people);
  warn_of_idle_rows(world, rows, origins, people);
}

}  // namespace yonder::formats
