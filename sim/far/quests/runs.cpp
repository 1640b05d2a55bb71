#include "sim/far/quests/runs.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/far/errands.h"
#include "sim/far/incidents.h"
#include "sim/far/quests/gazette.h"
#include "sim/far/quests/plot.h"
#include "sim/society/conditions.h"
#include "sim/society/quests/casting.h"
#include "sim/society/quests/gazette.h"

namespace yonder::far {
namespace {

// Works on a copy of the run, since the plot's deaths change the gazette under it.
class Production {
 public:
  Production(SectorState& state, const QuestDef& quest) : state_(state), quest_(quest) {
    const QuestRun* known = society::run_of(state.records, quest.name);
    run_ = known ? *known : QuestRun{.quest = quest.name};
  }

  graph::Objection start() {
    if (run_.going_on) return "it is going on already";
    const auto opens = [](const PlotStep& step) { return step.sort == PlotStep::Sort::open; };
    QuestRun next{.quest = quest_.name,
                  .number = run_.number + 1,
                  .version = run_.version,
                  .going_on = true,
                  .open = std::ranges::none_of(quest_.plot, opens),
                  .began_at = now(),
                  .ends_at = now() + quest_.lasts,
                  .step_since = now(),
                  .tried_at = run_.tried_at};
    if (graph::Objection objection = society::cast_all(audition(next), next.cast)) return objection;
    run_ = std::move(next);
    for (Performer& performer : run_.cast.performers) {
      if (const RoleRef routine = part_of(performer)->routine) {
        performer.locks.push_back({.until = run_.ends_at,
                                   .routine = state_.now.world.roles[routine].name,
                                   .owner = lock_owner(quest_)});
      }
      engage(performer);
    }
    tell("began");
    return std::nullopt;
  }

  graph::Objection stop(EndingRef ending) {
    if (!run_.going_on) return "it is not going on";
    end(ending, "an operator ended it");
    return std::nullopt;
  }

  GameTime attend() {
    if (!run_.going_on && next_start(state_.now, quest_, run_) <= now()) try_to_start();
    if (run_.going_on) mourn();
    if (run_.going_on && run_.ends_at <= now()) end(quest_.fails, "its time ran out");
    const GameTime next_step = follow_plot();
    return run_.going_on ? std::min(next_step, run_.ends_at) : next_start(state_.now, quest_, run_);
  }

  void publish_changes() {
    if (!changed_) return;
    ++run_.version;
    publish(state_, {.runs = {run_}});
  }

 private:
  GameTime now() const { return state_.now.time; }

  society::Audition audition(const QuestRun& run) const {
    return {outlook_of(state_, nullptr, now()), quest_, {}, run.number};
  }

  // Null once content has lost it.
  const PartDef* part_of(const Performer& performer) const {
    const PartRef part = quest_.parts.find(performer.part);
    return part ? &quest_.parts[part] : nullptr;
  }

  std::string membership_of(const Performer& performer) const {
    const PartDef* part = part_of(performer);
    return performer.joined && part && part->role ? state_.now.world.roles[part->role].name : "";
  }

  void tell(std::string what) {
    changed_ = true;
    note(state_, {.type = IncidentType::quest, .name = quest_.name, .detail = std::move(what)});
  }

  void engage(const Performer& performer) {
    if (!performer.locks.empty() || performer.joined)
      direct(state_, performer, {.locks = performer.locks, .joins = membership_of(performer)});
  }

  void try_to_start() {
    run_.tried_at = now();
    changed_ = true;
    const Condition* when = quest_.starts->when.get();
    if (when && !society::holds(*when, outlook_of(state_, nullptr, now()))) return;
    if (const graph::Objection objection = start()) {
      run_.why = "it could not start: " + *objection;
      tell(run_.why);
    }
  }

  void end(EndingRef ending, std::string why) {
    for (Performer& performer : run_.cast.performers) {
      performer.locks.clear();
      direct(state_, performer,
             {.owner = lock_owner(quest_), .lifts_from = 0, .leaves = membership_of(performer)});
    }
    run_.going_on = run_.open = false;
    run_.ends_at = now();
    run_.ending = quest_.endings[ending].name;
    run_.why = std::move(why);
    tell(fmt::format("ended as '{}': {}", run_.ending, run_.why));
  }

  // All are struck off first, so that nobody is recast for a run that ends in the same moment.
  void mourn() {
    std::vector<std::pair<Performer*, const PartDef*>> lost;
    for (Performer& performer : run_.cast.performers) {
      const Obituary* death = society::obituary_of(state_.records, performer.person);
      if (performer.is_dead() || !death) continue;
      performer.death = *death;
      changed_ = true;
      if (const PartDef* part = part_of(performer)) lost.emplace_back(&performer, part);
    }
    for (const auto& [performer, part] : lost)
      if (run_.going_on && part->if_dead == PartDef::IfDead::end)
        end(part->ending, fmt::format("{}, who played '{}', died", performer->name, part->name));
    for (const auto& [performer, part] : lost)
      if (run_.going_on && part->if_dead == PartDef::IfDead::recast) recast(*performer, *part);
  }

  void recast(const Performer& performer, const PartDef& part) {
    if (!society::cast_part(audition(run_), part, run_.cast)) {
      end(quest_.fails, fmt::format("nobody is left to play '{}'", part.name));
      return;
    }
    engage(performer);
    tell(fmt::format("{} now plays '{}'", performer.name, part.name));
  }

  // Says when to look again.
  GameTime follow_plot() {
    while (run_.going_on && run_.step < std::ssize(quest_.plot)) {
      const StepResult result = take_step(state_, quest_, quest_.plot[run_.step], run_);
      if (result.failure) {
        end(quest_.fails,
            fmt::format("at step {} of its plot, {}", run_.step + 1, *result.failure));
      } else if (result.waits_until > now()) {
        return result.waits_until;
      } else {
        ++run_.step;
        run_.step_since = now();
        changed_ = true;
      }
    }
    return never;
  }

  SectorState& state_;
  const QuestDef& quest_;
  QuestRun run_;
  bool changed_ = false;
};

auto produce(SectorState& state, const QuestDef& quest, const auto& work) {
  Production production(state, quest);
  auto result = work(production);
  production.publish_changes();
  return result;
}

}  // namespace

graph::Objection start_run(SectorState& state, const QuestDef& quest) {
  return produce(state, quest, std::mem_fn(&Production::start));
}

graph::Objection stop_run(SectorState& state, const QuestDef& quest, EndingRef ending) {
  return produce(state, quest, [&](Production& it) { return it.stop(ending); });
}

GameTime attend_to_run(SectorState& state, const QuestDef& quest) {
  return produce(state, quest, std::mem_fn(&Production::attend));
}

bool has_deaths_to_mourn(const SectorState& state) {
  return std::ranges::any_of(state.now.world.quests, [&](const QuestDef& quest) {
    const QuestRun* run = society::run_of(state.records, quest.name);
    return quest.of_the_world && quest.sector == state.now.sector && run && run->going_on &&
           std::ranges::any_of(run->cast.performers, [&](const Performer& it) {
             return !it.is_dead() && society::obituary_of(state.records, it.person);
           });
  });
}

GameTime next_start(const Moment& now, const QuestDef& quest, const QuestRun& run) {
  if (!quest.starts || run.going_on) return never;
  GameTime earliest = now.time;
  if (run.tried_at != never) earliest = std::max(earliest, run.tried_at + GameSpan{1});
  if (run.number > 0) earliest = std::max(earliest, run.ends_at + quest.starts->rest);
  return next_occasion(now.world.dates, quest.starts->days, quest.starts->at, earliest);
}

}  // namespace yonder::far
