// Running a plan. At each tick what remains of it is tried against the world, and a plan that would
// no longer work is replaced. A node plans at most once in a tick.
#include <algorithm>

#include "sim/graph/runtime/behaviours.h"
#include "sim/graph/runtime/planner.h"

namespace yonder::graph {
namespace {

// A view of a plan node's words.
struct Progress {
  Progress(const Node& plan, const Run& run)
      : length(run.words[plan.word + plan_word::length]),
        cursor(run.words[plan.word + plan_word::cursor]),
        acting(run.words[plan.word + plan_word::acting]),
        failures(run.words[plan.word + plan_word::failures]),
        entries(&run.words[plan.word + plan_word::entries]) {}

  std::span<const std::uint32_t> remaining() const { return {entries + cursor, length - cursor}; }

  std::uint32_t& length;
  std::uint32_t& cursor;
  std::uint32_t& acting;
  std::uint32_t& failures;
  std::uint32_t* entries;
};

void drop_plan(const Node& plan, Run& run) {
  const Progress progress(plan, run);
  if (progress.acting) halt(plan.child(progress.entries[progress.cursor]), run);
  progress.length = progress.cursor = progress.acting = 0;
}

// Gives the node's status when there is no new plan to run.
std::optional<Status> replan(const Node& plan, Run& run) {
  if (run.surroundings.plan_steps_left <= 0) {
    drop_plan(plan, run);
    return Status::running;
  }
  const Progress progress(plan, run);
  Planner planner(plan, run);
  const std::optional<std::span<const std::uint32_t>> found = planner.search();
  if (!found) {
    drop_plan(plan, run);
    return planner.is_over_budget() ? fail_at(plan, run) : Status::failure;
  }
  // A step with which the new plan begins too goes on undisturbed.
  const auto first = std::ranges::find_if(
      *found, [](std::uint32_t word) { return !PlanEntry::unpack(word).method; });
  if (!progress.acting || first == found->end() || *first != progress.entries[progress.cursor])
    drop_plan(plan, run);
  std::ranges::copy(*found, progress.entries);
  progress.length = static_cast<std::uint32_t>(found->size());
  progress.cursor = static_cast<std::uint32_t>(first - found->begin());
  return std::nullopt;
}

// Gives no status when another plan is needed.
std::optional<Status> follow(const Node& plan, Run& run) {
  const Progress progress(plan, run);
  for (; progress.cursor < progress.length; ++progress.cursor) {
    const PlanEntry entry = PlanEntry::unpack(progress.entries[progress.cursor]);
    if (!progress.acting && !Planner(plan, run).is_sound(progress.remaining().first(1), false))
      return std::nullopt;
    if (entry.method) continue;
    const Node& step = plan.child(entry.task);
    Status status = tick(step, run, !progress.acting);
    progress.acting = status == Status::running;
    if (status == Status::success) status = Planner(plan, run).apply_effects(step);
    if (status == Status::failure && ++progress.failures <= run.program.domains[plan.slot].retries)
      return std::nullopt;
    if (status != Status::success) return status;
  }
  return Status::success;
}

Status tick_plan(const Node& plan, Run& run, bool starting) {
  const Progress progress(plan, run);
  if (starting) progress.length = progress.cursor = progress.acting = progress.failures = 0;
  if (progress.length > 0 && !holds(plan.condition, run) &&
      Planner(plan, run).is_sound(progress.remaining(), progress.acting))
    if (const std::optional<Status> status = follow(plan, run)) return *status;
  if (const std::optional<Status> status = replan(plan, run)) return *status;
  if (const std::optional<Status> status = follow(plan, run)) return *status;
  drop_plan(plan, run);
  return Status::running;
}

}  // namespace

const Behaviour behaviours::plan{tick_plan, drop_plan};

}  // namespace yonder::graph
