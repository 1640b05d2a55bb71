#include "sim/society/tasks.h"

#include <algorithm>

#include "sim/core/random.h"
#include "sim/society/roles.h"

namespace yonder::society {
namespace {

const Duties& duties_of(const World& world, RoleRef role) {
  return world.schedules.tasks->by_role[role.index];
}

RoleRef first_role_with(const World& world, const PersonRecord& person, auto&& has_it) {
  if (!world.schedules.tasks) return {};
  for (const Appointment& held : person.appointments)
    if (held.arrived && has_it(duties_of(world, held.role))) return held.role;
  return {};
}

bool suits(const ListedTask& listed, const WorkersOutlook& outlook) {
  const TaskDef& task = outlook.now.world.schedules.tasks->all[listed.task];
  return (!task.when || holds(*task.when, outlook)) &&
         (!listed.when || holds(*listed.when, outlook));
}

}  // namespace

std::vector<std::string> action_names() {
  return {"go", "work", "wait", "gather", "load", "unload", "buy", "sell", "raise"};
}

std::vector<std::string> task_names(const World& world) {
  if (!world.schedules.tasks) return {};
  std::vector<std::string> names = world.schedules.tasks->all.names();
  names.emplace_back("retreat");
  return names;
}

std::vector<std::string> intention_names(const World& world) {
  std::vector<std::string> names = world.commons().intentions;
  const std::vector<std::string> tasks = task_names(world);
  names.insert(names.end(), tasks.begin(), tasks.end());
  return names;
}

RoleRef working_role(const World& world, const PersonRecord& person) {
  return first_role_with(world, person, [](const Duties& it) { return !it.tasks.empty(); });
}

RoleRef retreating_role(const World& world, const PersonRecord& person) {
  return first_role_with(world, person, [](const Duties& it) { return it.retreat.has_value(); });
}

Assignment assignment_of(const World& world, const PersonRecord& person) {
  const Catalog<TaskDef>& tasks = world.schedules.tasks->all;
  Assignment assignment{.role = working_role(world, person)};
  if (const Progress* progress = person.progress.get()) {
    assignment.place = world.atlas.places.find(progress->place);
    const RoleRef role = world.roles.find(progress->role);
    const TaskRef task = tasks.find(progress->task);
    if (role && task && holds(person, role) &&
        std::ranges::count(duties_of(world, role).tasks, task, &ListedTask::task) > 0) {
      const std::vector<Action>& actions = tasks[task].actions;
      const auto at = static_cast<std::size_t>(progress->action);
      assignment.role = role;
      assignment.task = task;
      assignment.action = at < actions.size() ? &actions[at] : nullptr;
      assignment.activity = actions[std::min(at, actions.size() - 1)].activity;
    }
  }
  if (!assignment.place) assignment.place = base_of(world, person, assignment.role);
  return assignment;
}

std::optional<std::uint32_t> pursuit_of(const World& world, const PersonRecord& person) {
  if (!person.progress || !person.health.alive()) return std::nullopt;
  if (person.progress->retreating && retreating_role(world, person))
    return world.schedules.tasks->all.size();
  const TaskRef task = working_role(world, person) ? assignment_of(world, person).task : TaskRef{};
  return task ? std::optional(task.index) : std::nullopt;
}

Choice choose_task(const WorkersOutlook& outlook) {
  const PersonRecord& person = *outlook.person;
  Random random{hash_of(outlook.now.seed, person.id.value, "task", person.progress->draws)};
  Choice chosen;
  float total = 0;
  for (const Appointment& held : person.appointments) {
    for (const ListedTask& listed : duties_of(outlook.now.world, held.role).tasks) {
      if (!held.arrived || !suits(listed, outlook)) continue;
      total += listed.weight;
      if (random.unit() * total < listed.weight) chosen = {held.role, listed.task};
    }
  }
  return chosen;
}

std::uint64_t whim_for(const Moment& now, const PersonRecord& person) {
  return hash_of(now.seed, person.id.value, person.progress->draws, person.progress->action);
}

PlaceRef place_of(const World& world, const PersonRecord& person, RoleRef role,
                  const Destination& destination, std::uint64_t whim) {
  using enum Destination::Sort;
  const Destination& meant = destination.sort == base ? duties_of(world, role).base : destination;
  // A base is theirs for life.
  if (destination.sort == base) whim = scramble(person.id.value);
  if (meant.sort == places) return meant.places[whim % meant.places.size()];
  const PlaceRef work = meant.sort == workplace ? workplace_of(world, person, role) : PlaceRef{};
  return work ? work : person.home;
}

PlaceRef base_of(const World& world, const PersonRecord& person, RoleRef role) {
  return place_of(world, person, role, {Destination::Sort::base}, 0);
}

Nerve nerve_of(const World& world, const PersonRecord& person) {
  const RoleRef role = retreating_role(world, person);
  if (!role) return {};
  const RetreatRules rules = duties_of(world, role).retreat.value_or(RetreatRules{});
  return {.base = base_of(world, person, role),
          .least_health = rules.health,
          .least_odds = rules.odds,
          .broken = person.progress && person.progress->retreating};
}

}  // namespace yonder::society
