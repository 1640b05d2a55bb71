#include "sim/graph/runtime/planner.h"

#include <utility>

namespace yonder::graph {

Planner::Planner(const Node& plan, Run& run)
    : plan_(plan), domain_(run.program.domains[plan.slot]), run_(run) {
  for (std::size_t at = 0; at < domain_.assumptions.size(); ++at)
    assumed_[at] = evaluate(domain_.assumptions[at], run);
  run.assumed = assumed_.data();
}

Planner::~Planner() {
  run_.assumed = nullptr;
  run_.surroundings.plan_steps_left -= steps_;
}

std::optional<std::span<const std::uint32_t>> Planner::search() {
  constexpr std::array<std::uint32_t, 1> goal{0};
  if (!solve({goal}, 0)) return std::nullopt;
  return std::span(entries_).first(length_);
}

bool Planner::solve(Agenda agenda, std::uint32_t depth) {
  while (true) {
    while (agenda.tasks.empty() && agenda.then) agenda = *agenda.then;
    if (agenda.tasks.empty()) return true;
    ++steps_;
    if (is_over_budget() || depth > max_plan_depth) return false;
    const std::uint32_t task = agenda.tasks.front();
    agenda.tasks = agenda.tasks.subspan(1);
    if (domain_.tasks[task].kind == Domain::Task::Kind::compound)
      return try_methods(task, agenda, depth + 1);
    if (!foresee(task, depth) || !record({task})) return false;
  }
}

// A method is right only if all that follows it can be planned too.
bool Planner::try_methods(std::uint32_t task, const Agenda& rest, std::uint32_t depth) {
  const Assumptions before = assumed_;
  const std::uint32_t length = length_;
  const std::vector<Domain::Steps>& methods = domain_.tasks[task].ways;
  for (std::uint32_t method = 0; method < methods.size() && !is_over_budget(); ++method) {
    const Condition condition = plan_.child(task).child(method).condition;
    if (!holds(condition, run_)) continue;
    if ((condition == always_holds || record({task, method})) &&
        solve({methods[method], &rest}, depth))
      return true;
    assumed_ = before;
    length_ = length;
  }
  return false;
}

bool Planner::foresee(std::uint32_t task, std::uint32_t depth) {
  if (domain_.tasks[task].kind == Domain::Task::Kind::together)
    return foresee_lanes(domain_.tasks[task], depth + 1);
  const Node& step = plan_.child(task);
  if (!holds(step.condition, run_)) return false;
  foresee_effects(step);
  return true;
}

// The lanes start at the same moment, so none may count on another's effects.
bool Planner::foresee_lanes(const Domain::Task& task, std::uint32_t depth) {
  const Assumptions before = assumed_;
  Assumptions after = assumed_;
  const bool was_in_lane = std::exchange(in_lane_, true);
  bool possible = true;
  for (const Domain::Steps& lane : task.ways) {
    assumed_ = before;
    possible = possible && solve({lane}, depth);
    for (std::size_t at = 0; at < after.size(); ++at)
      if (assumed_[at] != before[at]) after[at] = assumed_[at];
  }
  in_lane_ = was_in_lane;
  assumed_ = after;
  return possible;
}

void Planner::foresee_effects(const Node& step) {
  for (const Node& effect : step.children().subspan(task_child::effects))
    assumed_[effect.word] = value_of(effect, 0, run_);
}

bool Planner::record(PlanEntry entry) {
  if (in_lane_) return true;
  if (length_ == domain_.max_length) return false;
  entries_[length_++] = entry.pack();
  return true;
}

bool Planner::is_sound(std::span<const std::uint32_t> entries, bool begun) {
  if (begun) {
    const std::uint32_t task = entries.front();
    // Lanes watch over their own plans, and how far each has come is not known here.
    if (domain_.tasks[task].kind == Domain::Task::Kind::together) return true;
    const Node& step = plan_.child(task);
    if (!holds(step.child(task_child::lasting_condition).condition, run_)) return false;
    foresee_effects(step);
  }
  bool sound = true;
  for (const std::uint32_t word : entries.subspan(begun ? 1 : 0)) {
    const auto [task, method] = PlanEntry::unpack(word);
    sound = sound &&
            (method ? holds(plan_.child(task).child(*method).condition, run_) : foresee(task, 0));
  }
  return sound;
}

Status Planner::apply_effects(const Node& step) {
  for (const Node& effect : step.children().subspan(task_child::effects)) {
    assumed_[effect.word] = value_of(effect, 0, run_);
    if (store(effect, assumed_[effect.word], run_) == Status::error) return Status::error;
  }
  return Status::success;
}

}  // namespace yonder::graph
