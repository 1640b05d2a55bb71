#include "formats/world/tasks.h"

#include <algorithm>
#include <memory>
#include <set>
#include <utility>

#include "formats/world/schedules.h"

namespace yonder::formats {
namespace {

constexpr double default_rest_s = 30;

// With the places that each names.
struct Written {
  Tasks tasks;
  std::vector<Value> definitions;
  std::vector<std::vector<Stop>> stops;
};

void read_task(Loading& loading, Value definition, Written& written) {
  TaskDef task{.name = definition.node().key};
  if (task.name == "none" || task.name == "retreat")
    definition.error(quote(task.name) + " is a name that scenes and clients use; choose another");
  Fields fields(definition);
  task.when = read_condition(loading, fields.optional("when"), society::Subject::worker);
  task.actions = read_actions(loading, fields.required("actions"), written.stops.emplace_back());
  written.tasks.all.add(std::move(task));
  written.definitions.push_back(definition);
}

// A list of names, or a mapping of each to its weight or to its `weight` and `when`.
std::vector<ListedTask> read_listing(Loading& loading, const Catalog<TaskDef>& known, Value list) {
  std::vector<ListedTask> listing;
  if (!list.is(Shape::mapping)) {
    for (const TaskRef task : loading.find_all(list, known, "task")) listing.push_back({task});
    return listing;
  }
  for (const Value entry : list.entries()) {
    ListedTask listed{loading.find_key(entry, known, "task")};
    Value weight = entry;
    if (!entry.is(Shape::scalar)) {
      Fields fields(entry);
      weight = fields.optional("weight");
      listed.when = read_condition(loading, fields.optional("when"), society::Subject::worker);
    }
    listed.weight = weight.number(0, max_activity_weight).value_or(1);
    if (listed.task) listing.push_back(std::move(listed));
  }
  return listing;
}

RetreatRules read_retreat(Loading& loading, Value written) {
  Fields fields(written);
  return {.health = fields.optional("health").fraction().value_or(0),
          .odds = fields.optional("odds").fraction().value_or(0),
          .rest = loading.span_of(fields.optional("rest"),
                                  loading.world.calendar.span_of(default_rest_s)),
          .recover = fields.optional("recover").fraction().value_or(1)};
}

Duties read_duties(Loading& loading, const Tasks& tasks, RoleRef role, Value definition) {
  // The role's other keys have been read already.
  const Value listing = definition.peek("tasks");
  const Value retreat = definition.peek("retreat");
  const Value base = definition.peek("base");
  Duties duties{.tasks = read_listing(loading, tasks.all, listing)};
  if (retreat) duties.retreat = read_retreat(loading, retreat);
  if (base) duties.base = read_destination(loading, base);
  if (duties.base.sort == Destination::Sort::base) base.refuse("a place, my.home or my.workplace");
  if (!listing && !retreat) base.error("a 'base' is for a role with 'tasks' or 'retreat'");
  if (loading.world.roles[role].secrecy.secret) {
    for (const Value seen : {listing, retreat})
      if (seen)
        seen.error("a secret role has no " + quote(seen.node().key) + ", which clients see");
  }
  return duties;
}

// Any task may follow any other, so all of a role's places must be joined, and its holders' homes.
void check_role(const World& world, Walks& walks, const Written& written, RoleRef role,
                Value definition) {
  const Duties& duties = written.tasks.by_role[role.index];
  std::vector<Stop> stops;
  for (const ListedTask& listed : duties.tasks) {
    const std::vector<Stop>& its = written.stops[listed.task.index];
    stops.insert(stops.end(), its.begin(), its.end());
  }
  for (const PlaceRef place : duties.base.places) stops.push_back({place, definition});
  walks.check_round(stops);
  std::set<PlaceRef> homes;
  std::set<KindRef> kinds;
  for (const PersonDef& person : world.people) {
    if (std::ranges::count(person.roles, role) == 0) continue;
    if (!stops.empty() && homes.insert(person.home).second)
      walks.check(person.home, stops.front().place, definition);
    if (!duties.tasks.empty() && person.kind && kinds.insert(person.kind).second)
      warn_unless_it_walks(world, world.kinds[person.kind], definition);
  }
}

}  // namespace

void load_tasks(Loading& loading, Walks& walks, const std::vector<Value>& roles) {
  World& world = loading.world;
  Written written;
  for (const Value definition : loading.yaml_definitions("tasks.yaml", "task"))
    read_task(loading, definition, written);
  std::set<TaskRef> listed;
  bool is_used = false;
  for (const RoleRef role : world.roles.refs()) {
    const Duties& duties = written.tasks.by_role.emplace_back(
        read_duties(loading, written.tasks, role, roles[role.index]));
    for (const ListedTask& each : duties.tasks) listed.insert(each.task);
    if (duties.tasks.empty() && !duties.retreat) continue;
    is_used = true;
    check_role(world, walks, written, role, roles[role.index]);
  }
  for (const TaskRef task : written.tasks.all.refs())
    if (!listed.contains(task) && loading.diagnostics.error_count() == 0)
      written.definitions[task.index].warning("no role lists this task");
  if (is_used) world.schedules.tasks = std::make_shared<const Tasks>(std::move(written.tasks));
}

}  // namespace yonder::formats
