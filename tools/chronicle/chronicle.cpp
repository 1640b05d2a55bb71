#include "tools/chronicle/chronicle.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "sim/driver/driver.h"
#include "sim/inspect/violations.h"

namespace yonder::chronicle {
namespace {

constexpr std::int64_t max_censuses = 400;
constexpr std::int64_t max_censuses_a_day = 24;

template <class T>
void for_each(const Driver& driver, const auto& visit) {
  driver.for_each_record([&](const Record& record, SectorRef owner) {
    if (const T* typed = std::get_if<T>(&record)) visit(*typed, owner);
  });
}

Census take_census(const World& world, const Driver& driver) {
  Census census{.at = driver.time(),
                .by_sector = std::vector<std::int64_t>(world.atlas.sectors.size()),
                .by_role = std::vector<std::int64_t>(world.roles.size()),
                .by_pool = std::vector<std::int64_t>(world.pools.size())};
  for_each<PersonRecord>(driver, [&](const PersonRecord& person, SectorRef owner) {
    if (!person.health.alive()) return;
    ++census.people;
    ++census.by_sector[owner.index];
    if (person.pool) ++census.by_pool[person.pool.index];
    for (const Appointment& appointment : person.appointments)
      if (appointment.arrived) ++census.by_role[appointment.role.index];
  });
  return census;
}

// By each event and the number of its occurrence.
using Occurrences = std::map<std::pair<EventRef, std::int64_t>, Occurrence>;

void note_events(const Changes& changes, Occurrences& seen) {
  for (const Record& record : changes.records) {
    if (const auto* it = std::get_if<EventRecord>(&record); it && it->occurrences > 0)
      seen[{it->event, it->occurrences}] = {it->event, it->began_at, it->ends_at, it->struck};
  }
}

std::vector<Interregnum> vacancies_of(const Driver& driver) {
  std::vector<Interregnum> vacancies;
  vacancies.reserve(driver.successions().size());
  for (const Succession& it : driver.successions())
    vacancies.push_back(
        {it.role, it.predecessor_name, it.vacant_since, it.at - it.vacant_since, true});
  for_each<PostRecord>(driver, [&](const PostRecord& post, SectorRef) {
    if (!post.holder && post.vacant_since != never)
      vacancies.push_back(
          {post.role, post.predecessor_name, post.vacant_since, driver.time() - post.vacant_since});
  });
  std::ranges::sort(vacancies, std::greater(),
                    [](const Interregnum& it) { return std::tuple(it.length, it.since, it.role); });
  return vacancies;
}

}  // namespace

Chronicle record(const World& world, std::uint64_t seed, std::int64_t days, const Warn& warn) {
  Chronicle chronicle{.seed = seed};
  Driver driver(world, seed);
  Occurrences seen;
  driver.observer = [&](SectorRef, const Outputs& outputs, const Changes& changes) {
    for (const std::string& report : outputs.reports) warn(driver.time(), report);
    note_events(changes, seen);
  };

  driver.settle();
  std::set<RecordId> first_people;
  for_each<PersonRecord>(driver, [&](const PersonRecord& person, SectorRef) {
    if (person.health.alive()) first_people.insert(person.id);
  });
  // A long run is counted at one time of day, so that commuters put no ripple in its charts.
  const GameSpan between = days * max_censuses_a_day <= max_censuses
                               ? game_hour
                               : (days + max_censuses - 1) / max_censuses * game_day;
  const GameTime end = driver.time() + days * game_day;
  while (driver.time() < end) {
    chronicle.censuses.push_back(take_census(world, driver));
    driver.run_until(std::min(end, driver.time() + between));
  }
  driver.settle();
  chronicle.censuses.push_back(take_census(world, driver));

  chronicle.hash = driver.hash();
  chronicle.deaths = driver.ledger();
  chronicle.successions = driver.successions();
  chronicle.occurrences.reserve(seen.size());
  for (const auto& [key, occurrence] : seen) chronicle.occurrences.push_back(occurrence);
  chronicle.vacancies = vacancies_of(driver);
  chronicle.first_people_dead = std::ranges::count_if(
      chronicle.deaths, [&](const Death& death) { return first_people.contains(death.victim); });
  chronicle.violations = inspect::violations(driver.records(), driver.ledger(), driver.transfers());
  return chronicle;
}

bool is_of_a_person(const Death& death) {
  return death.victim.type() == RecordType::person;
}

std::int64_t people_died(const Chronicle& chronicle) {
  return std::ranges::count_if(chronicle.deaths, is_of_a_person);
}

double first_people_dead_percent(const Chronicle& chronicle) {
  return 100.0 * static_cast<double>(chronicle.first_people_dead) /
         static_cast<double>(std::max<std::int64_t>(chronicle.censuses.front().people, 1));
}

Counts deaths_by_cause(const Chronicle& chronicle) {
  Counts counts;
  for (const Death& death : chronicle.deaths) {
    const bool by_monster =
        death.killer.type() == RecordType::monster && !death.killer_name.empty();
    if (is_of_a_person(death)) ++counts[by_monster ? death.killer_name : death.cause];
  }
  return counts;
}

Counts successions_by_step(const Chronicle& chronicle) {
  Counts counts;
  for (const std::string& step : step_names()) counts[step] = 0;
  for (const Succession& succession : chronicle.successions) ++counts[succession.step];
  return counts;
}

Counts occurrences_by_event(const World& world, const Chronicle& chronicle) {
  Counts counts;
  for (const EventDef& event : world.events) counts[event.name] = 0;
  for (const Occurrence& it : chronicle.occurrences) ++counts[world.events[it.event].name];
  return counts;
}

const Interregnum* longest_essential_vacancy(const World& world, const Chronicle& chronicle) {
  const auto found = std::ranges::find_if(
      chronicle.vacancies, [&](const Interregnum& it) { return world.roles[it.role].essential; });
  return found == chronicle.vacancies.end() ? nullptr : &*found;
}

double days_in(GameSpan span) {
  return static_cast<double>(span.ms) / static_cast<double>(game_day.ms);
}

}  // namespace yonder::chronicle
