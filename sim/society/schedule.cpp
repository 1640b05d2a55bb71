#include "sim/society/schedule.h"

#include <algorithm>
#include <optional>
#include <tuple>

#include "sim/core/random.h"
#include "sim/society/conditions.h"
#include "sim/society/roles.h"
#include "sim/society/tasks.h"

namespace yonder::society {
namespace {

constexpr std::int32_t unheld = -1;

// One day's turn of an entry.
struct Sitting {
  const ScheduleEntry* entry = nullptr;
  const Appointment* appointment = nullptr;
  GameTime begins;
  std::int32_t order = 0;
  std::int32_t hold = unheld;  // the priority of the lock whose routine it is

  RoleRef role() const { return appointment ? appointment->role : RoleRef{}; }
  GameTime ends() const { return begins + entry->length; }
  Sitting moved(std::int64_t days) const {
    return {entry, appointment, begins + days * game_day, order, hold};
  }
  bool outranks(const Sitting& other) const {
    return !other.entry || std::tuple(hold, entry->priority, begins, other.order) >
                               std::tuple(other.hold, other.entry->priority, other.begins, order);
  }
};

struct Stretch {
  GameTime start;
  GameTime end;
};

// Of a run of stays that begin at times of the person's own, so that not all move together.
Stretch stay_around(GameTime time, GameSpan stay, std::uint64_t whim) {
  const auto lead_ms = static_cast<std::int64_t>(whim % stay.ms);
  const GameTime start = time - GameSpan{((time.ms + lead_ms) % stay.ms + stay.ms) % stay.ms};
  return {start, start + stay};
}

Stretch overlap(Stretch a, Stretch b) {
  return {std::max(a.start, b.start), std::min(a.end, b.end)};
}

std::uint64_t whim_of(const Moment& now, RecordId person) {
  return hash_of(now.seed, person.value);
}

GameSpan lateness_by(const World& world, std::uint64_t whim) {
  return {static_cast<std::int64_t>(whim % (world.schedules.rules.stagger.ms + 1))};
}

class Planner {
 public:
  explicit Planner(const Outlook& outlook)
      : outlook_(outlook),
        world_(outlook.now.world),
        person_(*outlook.person),
        whim_(whim_of(outlook.now, person_.id)),
        late_(lateness_by(world_, whim_)),
        midnight_(outlook.time - since_midnight(outlook.time - late_)) {}

  Errand plan() const { return person_.progress ? with_progress() : by_lock_or_rows(); }

  std::vector<WeighedRow> weigh() const {
    std::vector<Sitting> sittings;
    for_each_sitting([&](const Sitting& sitting) { sittings.push_back(sitting); });
    std::ranges::sort(sittings, [&](const Sitting& a, const Sitting& b) {
      return covers(a) == covers(b) ? a.outranks(b) : covers(a);
    });
    const Sitting best = best_sitting();
    const bool is_heeded = plan().entry == best.entry;
    const auto verdict_on = [&](const Sitting& sitting) {
      if (!covers(sitting)) return Verdict::other_hours;
      if (best.entry && sitting.order == best.order)
        return is_heeded ? Verdict::won : Verdict::overridden;
      return bar_to(sitting).value_or(Verdict::outranked);
    };
    std::vector<WeighedRow> rows;
    rows.reserve(sittings.size());
    for (const Sitting& it : sittings)
      rows.push_back({it.entry, it.role(), it.begins, it.begins - late_, verdict_on(it)});
    return rows;
  }

 private:
  Errand with_progress() const {
    const RoleRef role =
        person_.progress->retreating ? retreating_role(world_, person_) : RoleRef{};
    if (role) {
      Errand errand = at(Cause::retreat, {{}, never}, base_of(world_, person_, role), {}, whim_);
      errand.role = role;
      errand.duty = Duty::retreat;
      return errand;
    }
    Errand errand = by_lock_or_rows();
    if (errand.duty == Duty::none) errand.duty = Duty::set_aside;
    return errand;
  }

  Errand by_lock_or_rows() const { return locks().empty() ? unlocked() : under_locks(); }

  Errand unlocked() const {
    const PlaceRef summons = summons_of(world_, person_);
    return summons ? at(Cause::summons, {{}, never}, summons, {}, whim_) : by_schedule();
  }

  std::span<const Lock> locks() const {
    return person_.affairs ? person_.affairs->locks : std::span<const Lock>();
  }

  // A routine holds only in the hours of its rows, and a lesser lock or the schedule in the rest.
  Errand under_locks() const {
    Stretch stretch{{}, never};
    const Lock* to_place = nullptr;
    std::int32_t place_hold = unheld;
    std::int32_t routine_hold = unheld;
    for (const Lock& lock : locks()) {
      if (lock.until <= outlook_.time) {
        stretch.start = std::max(stretch.start, lock.until);
        continue;
      }
      stretch.end = std::min(stretch.end, lock.until);
      if (!lock.routine.empty()) routine_hold = std::max(routine_hold, lock.priority);
      if (lock.priority < place_hold || !world_.atlas.places.find(lock.place)) continue;
      to_place = &lock;
      place_hold = lock.priority;
    }
    Errand errand = to_place ? at(Cause::lock, stretch, world_.atlas.places.find(to_place->place),
                                  world_.activities.find(to_place->activity), whim_)
                             : unlocked();
    if (routine_hold > place_hold) {
      const Errand rows = by_schedule();
      stretch = overlap(stretch, {rows.start, rows.end});
      if (best_sitting().hold > place_hold) {
        errand = rows;
        errand.cause = Cause::lock;
      }
    }
    errand.start = std::max(errand.start, stretch.start);
    errand.end = std::min(errand.end, stretch.end);
    return errand;
  }

  // With each entry's latest beginning, which may not apply, and may be over.
  void for_each_sitting(auto&& visit) const {
    std::int32_t order = 0;
    const auto visit_rows = [&](const Schedule& rows, const Appointment* held,
                                std::int32_t hold = unheld) {
      for (const ScheduleEntry& entry : rows) {
        const GameTime today = midnight_ + entry.from;
        visit(Sitting{&entry, held, today <= outlook_.time ? today : today - game_day, order++,
                      hold});
      }
    };
    for_each_schedule(world_, person_, visit_rows);
    for (const Lock& lock : locks()) {
      if (const RoleRef role = world_.roles.find(lock.routine); role && outlook_.time < lock.until)
        visit_rows(world_.schedules.by_role[role.index], nullptr, lock.priority);
    }
  }

  bool covers(const Sitting& sitting) const { return sitting.ends() > outlook_.time; }
  bool applies(const Sitting& sitting) const { return !bar_to(sitting); }

  std::optional<Verdict> bar_to(const Sitting& sitting) const {
    const ScheduleEntry& entry = *sitting.entry;
    const GameTime nominal = sitting.begins - late_;
    if (!entry.days.passes(world_.dates, day_of(nominal))) return Verdict::other_days;
    if (entry.shift != ScheduleEntry::Shift::any && sitting.appointment &&
        on_shift(world_, *sitting.appointment, day_of(nominal)) !=
            (entry.shift == ScheduleEntry::Shift::on))
      return Verdict::other_shift;
    if (!entry.when) return std::nullopt;
    Outlook then = outlook_;
    then.time = nominal;
    return holds(*entry.when, then) ? std::nullopt : std::optional(Verdict::condition_false);
  }

  // Narrows `stretch` to the time in which nothing outranks `best`.
  Stretch unrivalled(const Sitting& best, Stretch stretch) const {
    const auto rivals = [&](const Sitting& other) {
      return other.outranks(best) && applies(other);
    };
    for_each_sitting([&](const Sitting& latest) {
      if (const Sitting next = latest.moved(1); next.begins < stretch.end && rivals(next))
        stretch.end = next.begins;
      const Sitting over = latest.ends() <= outlook_.time ? latest : latest.moved(-1);
      if (over.ends() > stretch.start && rivals(over)) stretch.start = over.ends();
    });
    return stretch;
  }

  // It has no entry when none applies.
  Sitting best_sitting() const {
    Sitting best;
    for_each_sitting([&](const Sitting& sitting) {
      if (covers(sitting) && sitting.outranks(best) && applies(sitting)) best = sitting;
    });
    return best;
  }

  Errand by_schedule() const {
    const Sitting best = best_sitting();
    if (best.entry) return by_entry(best, unrivalled(best, {best.begins, best.ends()}));
    bool has_entries = false;
    for_each_sitting([&](const Sitting&) { has_entries = true; });
    return at_leisure(has_entries ? unrivalled(best, {midnight_, midnight_ + game_day})
                                  : Stretch{{}, never});
  }

  Errand by_entry(const Sitting& sitting, Stretch stretch) const {
    const ScheduleEntry& entry = *sitting.entry;
    if (entry.where == ScheduleEntry::Where::task && working_role(world_, person_))
      return on_task(stretch, &entry);
    const bool is_loose = entry.stay > GameSpan{};
    const Stretch stay = is_loose ? stay_around(outlook_.time, entry.stay, whim_) : stretch;
    Random random{hash_of(whim_, is_loose ? stay.start.ms : sitting.begins.ms)};
    const PlaceRef place = place_of(sitting);
    const ActivityRef activity = choose(entry.activities, random);
    Errand errand = at(Cause::row, overlap(stretch, stay), place, activity,
                       is_loose ? random.next() : usual_pick(place));
    errand.entry = &entry;
    errand.role = sitting.role();
    return errand;
  }

  Errand on_task(Stretch stretch, const ScheduleEntry* entry) const {
    const Assignment assignment = assignment_of(world_, person_);
    Errand errand = at(Cause::task, stretch, assignment.place, assignment.activity, whim_);
    errand.role = assignment.role;
    errand.entry = entry;
    errand.duty = Duty::task;
    return errand;
  }

  bool has_task_hours() const {
    bool found = false;
    for_each_sitting(
        [&](const Sitting& it) { found |= it.entry->where == ScheduleEntry::Where::task; });
    return found;
  }

  Errand at_leisure(Stretch stretch) const {
    if (world_.schedules.tasks && working_role(world_, person_) && !has_task_hours())
      return on_task(stretch, nullptr);
    if (!person_.pool) return at(Cause::home, stretch, person_.home, {}, usual_pick(person_.home));
    const PoolDef& pool = world_.pools[person_.pool];
    const Stretch stay = stay_around(outlook_.time, pool.stay, whim_);
    const PlaceRef haunt = pool.haunts[hash_of(whim_, stay.start.ms) % pool.haunts.size()];
    return at(Cause::round, overlap(stretch, stay), haunt, pool.activity, whim_);
  }

  PlaceRef place_of(const Sitting& sitting) const {
    if (sitting.entry->where == ScheduleEntry::Where::place) return sitting.entry->place;
    if (sitting.entry->where != ScheduleEntry::Where::workplace) return person_.home;
    const PlaceRef work = workplace_of(world_, person_, sitting.role());
    return work ? work : person_.home;
  }

  // At home it is the number of their own bed, which serves for a seat too.
  std::uint64_t usual_pick(PlaceRef place) const {
    return place == person_.home ? static_cast<std::uint64_t>(bed_of(world_, person_)) : whim_;
  }

  // None when the person cares for none of them.
  ActivityRef choose(const std::vector<WeightedActivity>& choices, Random& random) const {
    if (choices.size() < 2) return choices.empty() ? ActivityRef{} : choices.front().activity;
    const Ref<TemperamentDef> temperament = temperament_of(outlook_.now, person_.id);
    ActivityRef chosen;
    float total = 0;
    for (const auto& [activity, written] : choices) {
      const float weight =
          written *
          (temperament ? world_.schedules.temperaments[temperament].likes[activity.index] : 1);
      total += weight;
      if (random.unit() * total < weight) chosen = activity;
    }
    return chosen;
  }

  Errand at(Cause cause, Stretch stretch, PlaceRef place, ActivityRef activity,
            std::uint64_t pick) const {
    const SpotRange suitable = spots_for(world_, place, activity);
    const auto favourite = static_cast<SpotNumber>(suitable.first + pick % suitable.count);
    return {.start = stretch.start,
            .end = stretch.end,
            .place = place,
            .activity = activity,
            .suitable = suitable,
            .favourite = favourite,
            .cause = cause};
  }

  const Outlook& outlook_;
  const World& world_;
  const PersonRecord& person_;
  std::uint64_t whim_;
  GameSpan late_;
  GameTime midnight_;  // by the person's own clock
};

}  // namespace

Errand errand_at(const Outlook& outlook) {
  return Planner(outlook).plan();
}

Errand errand_at(const Moment& now, const PersonRecord& person, GameTime time) {
  return errand_at({{}, now, time, &person});
}

std::vector<WeighedRow> weigh_rows(const Outlook& outlook) {
  return Planner(outlook).weigh();
}

GameSpan lateness_of(const Moment& now, RecordId person) {
  return lateness_by(now.world, whim_of(now, person));
}

Ref<TemperamentDef> temperament_of(const Moment& now, RecordId person) {
  const Schedules& schedules = now.world.schedules;
  if (const auto given = schedules.given_temperaments.find(person);
      given != schedules.given_temperaments.end())
    return given->second;
  // A stream apart from the one that picks their spots.
  Random random{hash_of(person.value, now.seed)};
  Ref<TemperamentDef> drawn;
  float total = 0;
  for (std::uint32_t index = 0; const TemperamentDef& temperament : schedules.temperaments) {
    total += temperament.share;
    if (random.unit() * total < temperament.share) drawn = {index};
    ++index;
  }
  return drawn;
}

SpotRange spots_for(const World& world, PlaceRef place, ActivityRef activity) {
  const PlaceSpots& spots = world.schedules.spots[place.index];
  if (activity) {
    for (const auto& [type, range] : spots.typed)
      if (type == world.activities[activity].spot) return range;
  }
  return spots.plain;
}

}  // namespace yonder::society
