#include "sim/far/working.h"

#include <algorithm>

#include "sim/core/random.h"
#include "sim/far/containers.h"
#include "sim/far/errands.h"
#include "sim/far/hauling.h"
#include "sim/far/presence.h"
#include "sim/far/rethinking.h"
#include "sim/far/routine.h"
#include "sim/far/travel.h"
#include "sim/items/gear.h"
#include "sim/items/stacks.h"
#include "sim/society/tasks.h"

namespace yonder::far {
namespace {

// From one choice to the next, so that a task which takes no time cannot hold the calendar still.
constexpr double shortest_task_s = 1;
// Between looks, while no task suits.
constexpr double idle_s = 30;
// A kind may heal so slowly that the wait would overflow the calendar.
constexpr float longest_mending_s = 24 * 3600;

bool is_working(const PersonRecord& person) {
  return person.progress && person.progress->working_since != never;
}

// Neither work nor rest goes on for one who is away, or fighting.
void stop_clocks(Progress& progress, GameTime now) {
  if (progress.working_since != never) progress.worked_ms += (now - progress.working_since).ms;
  progress.working_since = progress.rests_until = never;
}

bool has_clocks(const PersonRecord& person) {
  return is_working(person) || (person.progress && person.progress->rests_until != never);
}

class Worker {
 public:
  Worker(SectorState& state, Itinerary& itinerary)
      : state_(state),
        world_(state.now.world),
        now_(state.now.time),
        itinerary_(itinerary),
        person_(state.records.get<PersonRecord>(itinerary.id)),
        body_(state.bodies.find(itinerary.id)) {}

  // Says when to look again. Taking up any other errand brings a look too.
  GameTime carry_on() {
    GameTime next = now_;
    while (next <= now_) {
      const Errand errand = errand_of(state_, person_, now_);
      if (errand.duty != Duty::task && errand.duty != Duty::retreat) return set_aside();
      if (errand.duty == Duty::task && !assignment().action)
        next = choose();
      else if (!is_at(errand))
        return make_for(errand);
      else
        next = errand.duty == Duty::retreat ? rest() : act();
    }
    return next;
  }

 private:
  society::Assignment assignment() const { return society::assignment_of(world_, person_); }
  GameSpan span_of(double seconds) const {
    return std::max(world_.calendar.span_of(seconds), GameSpan{1});
  }

  // With where they are, since recovery can walk their way again only from the last change.
  Rare<Progress>& change() {
    if (body_)
      save(state_, *body_);
    else
      note_location(state_, person_.id);
    return state_.records.change<PersonRecord>(person_.id).progress;
  }

  float health() const {
    if (body_) return body_->health_fraction();
    return health_of(state_, person_.id, now_).points / items::full_health_of(world_, person_);
  }

  bool is_bound_for(const Errand& errand) const {
    return itinerary_.place == errand.place && itinerary_.activity == errand.activity &&
           itinerary_.role == errand.role;
  }

  bool is_at(const Errand& errand) const {
    if (!is_bound_for(errand)) return false;
    if (body_) {
      return is_on_spot(world_, *body_) && !body_->in_combat &&
             !graph::is_interrupted(body_->brain);
    }
    const Location here = location_on(state_, itinerary_, now_);
    const Location spot = world_.schedules.spots[errand.place.index].at(itinerary_.spot);
    return itinerary_.mode == Itinerary::Mode::far && itinerary_.arrives <= now_ &&
           here.map == spot.map && within(here.position, spot.position, Space::tolerance_m);
  }

  // A body asks about its errand at every turn.
  GameTime make_for(const Errand& errand) {
    if (has_clocks(person_)) stop_clocks(*change(), now_);
    if (itinerary_.mode != Itinerary::Mode::far) return never;
    if (!is_bound_for(errand)) {
      rethink(state_, itinerary_);
      return never;
    }
    // The leg beyond a door is known only once they are through.
    const Walk walk = walk_of(state_, itinerary_);
    if (walk.portal) return std::max(walk.arrives, now_) + GameSpan{1};
    return walk.arrives > now_ ? walk.arrives : never;
  }

  GameTime set_aside() {
    if (!person_.progress) return never;
    if (!society::working_role(world_, person_))
      change().reset();
    else if (has_clocks(person_))
      stop_clocks(*change(), now_);
    return never;
  }

  GameTime choose() {
    if (!society::keeps_own_stock(person_)) take_stock();
    const Progress& progress = *person_.progress;
    const GameTime earliest = progress.chosen_at + span_of(shortest_task_s);
    if (progress.draws > 0 && now_ < earliest) return earliest;
    const std::int64_t room = world_.kinds[person_.kind].spoils.capacity -
                              items::room_for(world_, person_.belongings.items);
    const auto [role, task] = society::choose_task(
        {outlook_of(state_, &person_, now_), health(), assignment().place, room});
    if (!task) return stand_idle();
    Progress& fresh = *change();
    fresh.role = world_.roles[role].name;
    fresh.task = world_.schedules.tasks->all[task].name;
    fresh.chosen_at = now_;
    ++fresh.draws;
    begin_action(0);
    return now_;
  }

  void take_stock() {
    outfit(state_, person_.id);
    Rare<Progress>& progress = change();
    if (!progress) progress.emplace();
    progress->outfitted_as = person_.kind;
  }

  GameTime stand_idle() {
    if (!person_.progress->task.empty()) {
      Progress& progress = *change();
      progress.task.clear();
      progress.place.clear();
    }
    make_for(errand_of(state_, person_, now_));
    return now_ + span_of(idle_s);
  }

  void begin_action(std::int32_t number) {
    Progress& progress = *change();
    progress.action = number;
    progress.worked_ms = 0;
    progress.working_since = never;
    const society::Assignment next = assignment();
    if (!next.action || next.action->where.sort == Destination::Sort::here) return;
    const PlaceRef place = society::place_of(world_, person_, next.role, next.action->where,
                                             society::whim_for(state_.now, person_));
    progress.place = world_.atlas.places[place].name;
  }

  GameTime act() {
    const Action& action = *assignment().action;
    if (action.longest > GameSpan{}) {
      if (!is_working(person_)) change()->working_since = now_;
      Random random{society::whim_for(state_.now, person_)};
      const std::int64_t length_ms = random.between(action.shortest.ms, action.longest.ms);
      const Progress& progress = *person_.progress;
      const GameTime ends = progress.working_since + GameSpan{length_ms - progress.worked_ms};
      if (ends > now_) return ends;
    }
    move_goods(state_, person_.id, action);
    if (action.topic) state_.events.raised.push_back({.source = person_.id, .topic = action.topic});
    begin_action(person_.progress->action + 1);
    return now_;
  }

  GameTime rest() {
    if (person_.progress->rests_until == never) {
      const RoleRef role = society::retreating_role(world_, person_);
      const RetreatRules rules =
          world_.schedules.tasks->by_role[role.index].retreat.value_or(RetreatRules{});
      const float healing_per_s = world_.kinds[person_.kind].prowess.healing_per_s;
      const float mending_s = healing_per_s > 0 ? (rules.recover - health()) / healing_per_s : 0;
      change()->rests_until =
          now_ + std::max(rules.rest, span_of(std::min(mending_s, longest_mending_s)));
    }
    if (person_.progress->rests_until > now_) return person_.progress->rests_until;
    Progress& progress = *change();
    progress.retreating = false;
    progress.rests_until = never;
    // What comes next may be no task.
    rethink(state_, itinerary_);
    return now_;
  }

  SectorState& state_;
  const World& world_;
  GameTime now_;
  Itinerary& itinerary_;
  const PersonRecord& person_;
  const Body* body_;
};

}  // namespace

void pursue_tasks(SectorState& state, RecordId id) {
  state.due.set(id, Worker(state, *state.itineraries.find(id)).carry_on());
}

void break_off_work(SectorState& state, RecordId id) {
  if (const auto* person = state.records.find<PersonRecord>(id); person && has_clocks(*person))
    stop_clocks(*state.records.change<PersonRecord>(id).progress, state.now.time);
}

void begin_retreat(SectorState& state, RecordId id) {
  Rare<Progress>& progress = state.records.change<PersonRecord>(id).progress;
  if (!progress) progress.emplace();
  stop_clocks(*progress, state.now.time);
  progress->retreating = true;
}

}  // namespace yonder::far
