#include "sim/far/quests/plot.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/far/knowledge/bystanders.h"
#include "sim/far/knowledge/corpses.h"
#include "sim/far/locks.h"
#include "sim/far/mortality.h"
#include "sim/far/posts.h"
#include "sim/far/presence.h"
#include "sim/society/quests/gazette.h"

namespace yonder::far {
namespace {

constexpr GameSpan look_at_plot_every = 2 * game_minute;

struct Plotting {
  SectorState& state;
  const QuestDef& quest;
  const PlotStep& step;
  QuestRun& run;
  const World& world = state.now.world;
  GameTime now = state.now.time;

  std::vector<Performer*> performers(const std::vector<PartRef>& parts) const {
    std::vector<Performer*> found;
    for (Performer& performer : run.cast.performers)
      if (std::ranges::count(parts, quest.parts.find(performer.part)) > 0)
        found.push_back(&performer);
    return found;
  }

  // Empty when they are dead, or in another sector.
  std::string locality(const Performer& performer) const {
    if (!is_alive(state, performer.person)) return "";
    return locality_of(world.atlas, location_of(state, performer.person, now));
  }

  StepResult hold() const {
    const Lock added{.place = step.place ? world.atlas.places[step.place].name : "",
                     .activity = step.activity ? world.activities[step.activity].name : "",
                     .until = std::min(now + step.span, run.ends_at),
                     .routine = step.routine ? world.roles[step.routine].name : "",
                     .owner = lock_owner(quest),
                     .priority = step.priority};
    for (Performer* performer : performers(step.parts)) {
      std::erase_if(performer->locks,
                    [&](const Lock& it) { return it.priority == added.priority; });
      performer->locks.push_back(added);
      direct(state, *performer, {.locks = {added}});
    }
    return {};
  }

  // A part's own routine has the priority 0, and stays.
  StepResult release() const {
    for (Performer* performer : performers(step.parts)) {
      std::erase_if(performer->locks, [](const Lock& it) { return it.priority > 0; });
      direct(state, *performer, {.owner = lock_owner(quest), .lifts_from = 1});
    }
    return {};
  }

  StepResult wait() const {
    if (!step.until) return {run.step_since + step.span};
    return {next_occasion(world.dates, {}, *step.until, run.step_since)};
  }

  StepResult await(const auto& is_awaited, std::string_view complaint) const {
    const GameTime deadline = run.step_since + step.span;
    for (const Performer* performer : performers(step.parts)) {
      if (!is_awaited(*performer)) continue;
      if (now >= deadline) return {.failure = fmt::format("{} {}", performer->name, complaint)};
      return {std::min(now + look_at_plot_every, deadline)};
    }
    return {};
  }

  bool is_on_the_way(const Performer& performer) const {
    const Lock* highest = nullptr;
    for (const Lock& it : performer.locks)
      if (!it.place.empty() && (!highest || it.priority > highest->priority)) highest = &it;
    const PlaceRef place = highest ? world.atlas.places.find(highest->place) : PlaceRef{};
    if (performer.is_dead() || !place) return false;
    if (!is_alive(state, performer.person)) return true;
    const auto [map, position] = location_of(state, performer.person, now);
    return map != world.atlas.places[place].map || !world.atlas.places[place].covers(position);
  }

  StepResult slay() const {
    const std::vector<Performer*> killers = performers({step.by});
    for (Performer* victim : performers(step.parts)) {
      if (victim->is_dead()) continue;
      const bool is_within_reach =
          !locality(*victim).empty() &&
          (!step.by || (!killers.empty() && locality(*killers.front()) == locality(*victim)));
      if (!is_within_reach || is_protected(state, victim->person))
        return {.failure = victim->name + " was out of reach"};
      kill_without_spoils(state, victim->person, step.by ? killers.front()->person : RecordId{},
                          step.cause);
      // Noted here, so that the part's `if_dead` does not apply.
      victim->death = *society::obituary_of(state.records, victim->person);
    }
    return {};
  }

  StepResult lie() const {
    const Alibi alibi{now - step.span, now + step.span, world.atlas.places[step.place].name};
    for (const Performer* performer : performers(step.parts))
      direct(state, *performer, {.alibis = {alibi}});
    return {};
  }
};

}  // namespace

StepResult take_step(SectorState& state, const QuestDef& quest, const PlotStep& step,
                     QuestRun& run) {
  const Plotting plot{state, quest, step, run};
  switch (step.sort) {
    case PlotStep::Sort::lock: return plot.hold();
    case PlotStep::Sort::release: return plot.release();
    case PlotStep::Sort::wait: return plot.wait();
    case PlotStep::Sort::gather:
      return plot.await([&](const Performer& it) { return plot.is_on_the_way(it); },
                        "did not come");
    case PlotStep::Sort::kill: return plot.slay();
    case PlotStep::Sort::lie: return plot.lie();
    case PlotStep::Sort::await_finding:
      return plot.await([&](const Performer& it) { return lies_unfound(state, it.person); },
                        "was not found");
    case PlotStep::Sort::open: run.open = true;
  }
  return {};
}

std::string lock_owner(const QuestDef& quest) {
  return "quest:" + quest.name;
}

void direct(SectorState& state, const Performer& performer, const Direction& direction) {
  if (performer.is_dead()) return;
  if (state.records.has(performer.person))
    follow_direction(state, performer.person, direction);
  else
    state.changes.send(performer.person, state.now.time, direction);
}

}  // namespace yonder::far
