#include "tools/bench/far.h"

#include <fmt/core.h>

#include <set>
#include <string>
#include <utility>

#include "sim/far/presence.h"
#include "sim/sector/sector.h"
#include "sim/society/roles.h"

namespace yonder::bench {
namespace {

constexpr Tick ticks_per_commit = 2;

struct Day {
  double cpu_ns = 0;
  std::int64_t events = 0;
  std::int64_t crossings = 0;
  std::int64_t rows = 0;
  std::int64_t misplaced = 0;
  std::int64_t reports = 0;
};

// Steps sectors as a shard does: on the ticks at which they have something due, or mail. What
// they would commit is counted, and only its mail goes any further.
class Realm {
 public:
  explicit Realm(const RealmPlan& plan)
      : plan_(plan), world_(load_realm(plan)), time_(world_->calendar.start) {
    hosts_.reserve(world_->atlas.sectors.size());
    for (const SectorRef sector : world_->atlas.sectors.refs()) {
      const Moment start{*world_, world_->seed, sector, 0, time_};
      hosts_.push_back({Sector(start, inhabitants(start, plan))});
    }
  }

  // Returns its cost for each person, and notes what was wrong with it.
  double live_a_day(std::set<std::string>& faults) {
    const GameTime dawn = time_;
    day = {.events = -turns_taken()};
    run_until(dawn + until_all_work);
    count_misplaced([&](const PersonRecord& person) {
      return society::workplace_of(*world_, person, person.appointments.back().role);
    });
    run_until(dawn + game_day);
    count_misplaced([](const PersonRecord& person) { return person.home; });
    day.events += turns_taken();

    const auto expect = [&](const char* what, std::int64_t found, std::int64_t right) {
      if (found != right)
        faults.insert(fmt::format("a day of {} people had {} {}, and should have {}",
                                  plan_.people(), found, what, right));
    };
    const std::int64_t crossings = 2 * plan_.people() / people_per_carter;
    expect("events", day.events, errands_per_day * plan_.people() + crossings);
    expect("crossings", day.crossings, crossings);
    expect("people out of place", day.misplaced, 0);
    expect("reports", day.reports, 0);
    return for_each_person(day.cpu_ns);
  }

  double for_each_person(auto total) const {
    return static_cast<double>(total) / static_cast<double>(plan_.people());
  }

  Day day;  // the latest

 private:
  struct Host {
    Sector sector;
    Inputs inputs;
    GameTime next_due;
    bool has_stepped = false;  // since it last committed
  };

  void run_until(GameTime end) {
    const double began_ns = thread_cpu_ns();
    const GameSpan tick_span = world_->calendar.span_of_ticks(1);
    for (Tick tick = 1; time_ < end; ++tick) {
      time_ = time_ + tick_span;
      for (Host& host : hosts_) {
        if (host.next_due <= time_ || !host.inputs.mail.empty()) step(host);
        if (tick % ticks_per_commit == 0 && std::exchange(host.has_stepped, false)) commit(host);
      }
    }
    day.cpu_ns += thread_cpu_ns() - began_ns;
  }

  void step(Host& host) {
    host.inputs.time = time_;
    const Outputs outputs = host.sector.step(std::exchange(host.inputs, {}));
    host.next_due = outputs.next_due;
    host.has_stepped = true;
    day.reports += std::ssize(outputs.reports);
  }

  void commit(Host& host) {
    if (host.sector.waiting_changes() == 0) return;
    Changes changes = host.sector.take_changes();
    day.crossings += std::ssize(changes.departures);
    day.rows += std::ssize(changes.records) + std::ssize(changes.departures) +
                std::ssize(changes.sent) + std::ssize(changes.consumed);
    for (Mail& mail : changes.sent)
      hosts_.at(mail.to_sector.index).inputs.mail.push_back(std::move(mail));
  }

  std::int64_t turns_taken() const {
    std::int64_t turns = 0;
    for (const Host& host : hosts_) turns += host.sector.state().itineraries.turns_taken();
    return turns;
  }

  // Whoever is missing, is not in that place, or shares a spot.
  void count_misplaced(auto&& place_for) {
    day.misplaced += plan_.people();
    for (const Host& host : hosts_) {
      const SectorState& state = host.sector.state();
      std::set<std::pair<float, float>> taken;
      for (const PersonRecord& person : state.records.all<PersonRecord>()) {
        const Location at = far::location_of(state, person.id, time_);
        if (society::is_by(world_->atlas.places[place_for(person)], at, 0) &&
            taken.emplace(at.position.x, at.position.z).second)
          --day.misplaced;
      }
    }
  }

  RealmPlan plan_;
  std::shared_ptr<const World> world_;
  GameTime time_;
  std::vector<Host> hosts_;
};

}  // namespace

Report measure_far(int rounds, const RealmPlan& ours, const RealmPlan& baseline) {
  std::set<std::string> faults;
  Realm small(baseline);
  // The first day is set-up, since it searches for the paths that all later ones use.
  small.live_a_day(faults);
  const double bytes_before = own_heap_bytes();
  Realm large(ours);
  const double first_day_ns = large.live_a_day(faults);

  Report report = compare(
      rounds, "ns a person-day", [&] { return large.live_a_day(faults); },
      [&] { return small.live_a_day(faults); });
  const auto people = static_cast<double>(ours.people());
  report.figures = {{"people", people},
                    {"cpu_seconds_per_day", report.ours * people / 1e9},
                    {"cpu_seconds_first_day", first_day_ns * people / 1e9},
                    {"bytes_per_person", large.for_each_person(own_heap_bytes() - bytes_before)},
                    {"events_per_person_day", large.for_each_person(large.day.events)},
                    {"rows_per_person_day", large.for_each_person(large.day.rows)}};
  report.faults.assign(faults.begin(), faults.end());
  return report;
}

}  // namespace yonder::bench
