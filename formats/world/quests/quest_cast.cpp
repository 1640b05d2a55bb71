// A quest's parts, and the plot that moves them.
#include <fmt/format.h>

#include <algorithm>

#include "formats/world/quests/reading.h"
#include "formats/world/schedules.h"
#include "formats/world/society.h"
#include "sim/state/affairs.h"

namespace yonder::formats {
namespace {

constexpr std::int64_t max_casting_weight = 1'000'000;
constexpr std::int32_t plots_priority = 10;
constexpr GameSpan plots_patience = 6 * game_hour;

void require_world(const QuestReading& reading, Value written, std::string_view key) {
  if (written && !reading.quest.of_the_world)
    written.error(
        fmt::format("'{}' needs 'scope: world': a player's own quest changes nobody's day", key));
}

void check_free_name(const QuestReading& reading, Value entry) {
  const std::string& name = entry.node().key;
  if (name == "player" || name == "self" || reading.loading.world.roles.find(name) ||
      reading.quest.parts.find(name))
    entry.error(quote(name) + " already names a role, a part, the player or the speaker");
}

std::vector<WeightedRole> read_candidates(const QuestReading& reading, Value from) {
  const World& world = reading.loading.world;
  std::vector<WeightedRole> roles;
  if (!from.is(Shape::mapping)) {
    for (const Value name : from.items()) {
      if (reading.refuses_person(name, name.node().text)) continue;
      if (const RoleRef role = reading.find(name, world.roles, "role")) roles.push_back({role});
    }
  } else {
    for (const Value entry : from.entries()) {
      const auto weight = entry.integer_or(1, max_casting_weight, 1);
      if (const RoleRef role = world.roles.find(entry.node().key))
        roles.push_back({role, weight});
      else if (!reading.refuses_person(entry, entry.node().key) &&
               reading.loading.worth_reporting("role"))
        entry.error(unknown_name("role", entry.node().key, world.roles.names()));
    }
  }
  if (from && !from.is(Shape::scalar) && from.node().children.empty())
    from.refuse("one or more roles");
  return roles;
}

void read_if_dead(const QuestReading& reading, Value written, PartDef& part) {
  std::vector<std::string> choices{"recast", "carry_on", "fail"};
  std::ranges::copy(reading.quest.endings.names(), std::back_inserter(choices));
  const std::size_t chosen = written.one_of("answer to a death", choices).value_or(2);
  part.if_dead = static_cast<PartDef::IfDead>(std::min<std::size_t>(chosen, 2));
  part.ending = chosen > 2 ? reading.quest.endings.find(choices[chosen]) : reading.quest.fails;
}

RoleRef read_routine(const QuestReading& reading, Value written) {
  const World& world = reading.loading.world;
  const RoleRef role = reading.find(written, world.roles, "role");
  if (role && role.index < world.schedules.by_role.size() &&
      world.schedules.by_role[role.index].empty() && reading.is_sound())
    written.error("this role has no rows in a schedule, so it is no routine");
  return role;
}

void warn_unless_castable(const QuestReading& reading, const PartDef& part, Value written) {
  const World& world = reading.loading.world;
  const auto is_candidate = [&](const PersonDef& person) {
    return world.sector_of(person.home) == reading.quest.sector &&
           std::ranges::any_of(part.from, [&](const WeightedRole& it) {
             return std::ranges::count(person.roles, it.role) > 0;
           });
  };
  if (reading.loading.diagnostics.error_count() == 0 &&
      std::ranges::none_of(world.people, is_candidate))
    written.warning("nobody who lives in the quest's sector starts with any of this part's roles");
}

PartDef read_part(const QuestReading& reading, Value written) {
  const World& world = reading.loading.world;
  Fields fields(written);
  const Value like = fields.optional("like");
  const PartRef model = reading.find(like, reading.quest.parts, "earlier part");
  PartDef part = model ? reading.quest.parts[model] : PartDef{};
  part.name = written.node().key;
  part.like = model;
  if (const Value from = like ? fields.optional("from") : fields.required("from"))
    part.from = read_candidates(reading, from);
  if (const Value where = fields.optional("where"))
    part.where = read_condition(reading.loading, where, society::Subject::person);
  read_if_dead(reading, fields.required("if_dead"), part);

  const Value routine = fields.optional("routine");
  const Value role = fields.optional("role");
  require_world(reading, routine, "routine");
  require_world(reading, role, "role");
  if (routine) part.routine = read_routine(reading, routine);
  part.role = reading.find(role, world.roles, "role");
  if (part.role && world.roles[part.role].home)
    role.refuse("a membership, since only succession gives a post");
  return part;
}

struct StepReading {
  QuestReading& reading;
  Value subject;
  Fields& fields;
  PlotStep& step;
  Loading& loading = reading.loading;
  const World& world = loading.world;

  GameSpan interval(std::string_view key, GameSpan fallback) const {
    return read_interval(loading, fields.optional(key), fallback);
  }

  void lock() const {
    const Value place = fields.optional("place");
    const Value routine = fields.optional("routine");
    if (static_cast<bool>(place) == static_cast<bool>(routine))
      subject.error("a lock needs either a 'place' or a 'routine'");
    step.place = reading.find(place, world.atlas.places, "place");
    step.routine = read_routine(reading, routine);
    if (place)
      step.activity = reading.find(fields.optional("activity"), world.activities, "activity");
    step.span = read_interval(loading, fields.required("for"), game_minute);
    step.priority = fields.optional("priority").integer_or(1, max_lock_priority, plots_priority);
  }

  void gather() const {
    step.span = interval("within", plots_patience);
    for (const PartRef part : step.parts) {
      PlaceRef bound_for;
      for (const PlotStep& earlier : reading.quest.plot)
        if (std::ranges::count(earlier.parts, part) > 0 && earlier.sort == PlotStep::Sort::lock &&
            earlier.place)
          bound_for = earlier.place;
      if (bound_for && world.sector_of(bound_for) == reading.quest.sector) continue;
      if (reading.is_sound())
        subject.error("no earlier step locks " + quote(reading.quest.parts[part].name) +
                      " to a place in the quest's sector");
    }
  }

  void kill() const {
    step.by = reading.find(fields.optional("by"), reading.quest.parts, "part");
    step.cause = fields.optional("cause").name().value_or(step.by ? "murder" : "misadventure");
    if (std::ranges::count(step.parts, step.by) > 0) subject.error("a part is killed by another");
    for (const PartRef part : step.parts) reading.quest.parts[part].doomed = true;
  }

  void needs_knowledge() const {
    if (std::ranges::count(world.knowledge.sectors, reading.quest.sector) == 0 &&
        reading.is_sound())
      subject.error("this needs 'knowledge' in world.yaml, for the quest's sector");
  }

  void read() const {
    using Sort = PlotStep::Sort;
    if (step.sort != Sort::wait) step.parts = reading.parts(subject);
    if (step.sort == Sort::lie || step.sort == Sort::await_finding) needs_knowledge();
    switch (step.sort) {
      case Sort::lock: lock(); break;
      case Sort::gather: gather(); break;
      case Sort::kill: kill(); break;
      case Sort::await_finding: step.span = interval("within", game_day); break;
      case Sort::lie:
        step.place = reading.find(fields.required("place"), world.atlas.places, "place");
        step.span = interval("around", 3 * game_hour);
        break;
      case Sort::wait:
        if (subject.node().key == "wait")
          step.span = read_interval(loading, subject, game_minute);
        else
          step.until = subject.time_of_day();
        break;
      case Sort::release:
      case Sort::open: break;
    }
  }
};

PlotStep read_plot_step(QuestReading& reading, Value written) {
  using Sort = PlotStep::Sort;
  static const std::vector<std::string> names{"lock", "release",       "wait", "gather",    "kill",
                                              "lie",  "await_finding", "open", "wait_until"};
  if (written.is(Shape::scalar) && written.node().text == "open") return {Sort::open};
  if (!written.is(Shape::mapping) || written.node().children.empty() ||
      written.node().children.front().key == "open") {
    written.error("a step is 'open', or says what to do and to whom, such as 'release: culprit'");
    return {};
  }
  const std::string& verb = written.node().children.front().key;
  const auto found = std::ranges::find(names, verb);
  if (found == names.end()) {
    written.error(unknown_name("step", verb, names));
    return {};
  }
  PlotStep step{verb == "wait_until" ? Sort::wait : static_cast<Sort>(found - names.begin())};
  Fields fields(written);
  StepReading{reading, fields.required(verb), fields, step}.read();
  return step;
}

}  // namespace

void read_cast(QuestReading& reading, Value cast, Value groups) {
  for (const Value entry : QuestReading::bounded(cast.entries())) {
    check_free_name(reading, entry);
    PartDef part = read_part(reading, entry);
    warn_unless_castable(reading, part, entry);
    reading.quest.parts.add(std::move(part));
  }
  for (const Value entry : QuestReading::bounded(groups.entries())) {
    check_free_name(reading, entry);
    reading.groups[entry.node().key] = reading.parts(entry);
  }
}

void read_plot(QuestReading& reading, Value plot) {
  require_world(reading, plot, "plot");
  for (const Value written : QuestReading::bounded(plot.items()))
    reading.quest.plot.push_back(read_plot_step(reading, written));
  GameSpan waited;
  for (const PlotStep& step : reading.quest.plot)
    if (step.sort == PlotStep::Sort::wait) waited.ms += step.span.ms;
  if (reading.is_sound() && plot && waited >= reading.quest.lasts)
    plot.warning("its waits come to as much as 'lasts', so a run ends before its plot does");
}

}  // namespace yonder::formats
