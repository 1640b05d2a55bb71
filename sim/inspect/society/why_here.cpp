#include "sim/inspect/society/why_here.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "sim/far/errands.h"
#include "sim/far/presence.h"
#include "sim/society/roles.h"
#include "sim/society/tasks.h"

namespace yonder::inspect {
namespace {

using society::Verdict;

std::string row_label(const World& world, const society::WeighedRow& row) {
  return fmt::format("{} ({}:{}, priority {})",
                     row.role ? "the row of '" + world.roles[row.role].name + "'" : "their own row",
                     row.entry->file, row.entry->line, row.entry->priority);
}

std::string condition_text(const ExplainedRow& row, std::string_view outcome) {
  std::string text = fmt::format("its condition '{}' is {}", row.entry->when->text, outcome);
  for (const char* joint = ", as "; const auto& [term, value] : row.readings)
    text += fmt::format("{}{} is {}", std::exchange(joint, " and "), term, value);
  return text;
}

std::string how_it_outranks(const society::WeighedRow& best, const society::WeighedRow& row) {
  if (best.entry->priority != row.entry->priority) return "has a higher priority";
  if (best.begins != row.begins) return "began later";
  return best.role == row.role ? "is written first" : "comes first among their roles and own rows";
}

// `best` is null only when no row applies.
std::string verdict_text(const World& world, const ExplainedRow& row, const ExplainedRow* best) {
  const std::string day = world.dates.spell(day_of(row.judged_at));
  switch (row.verdict) {
    case Verdict::won:
      return "ranks highest of those that apply" +
             (row.entry->when ? "; " + condition_text(row, "true") : "");
    case Verdict::overridden: return "ranks highest of those that apply, and is set aside";
    case Verdict::outranked:
      return fmt::format("applies, but {} {}", row_label(world, *best),
                         how_it_outranks(*best, row));
    case Verdict::other_hours: return "is for other hours";
    case Verdict::other_days: return "is not for " + day;
    case Verdict::other_shift:
      return fmt::format("does not apply: they are {} shift on {}",
                         row.entry->shift == ScheduleEntry::Shift::on ? "off" : "on", day);
    case Verdict::condition_false: return "does not apply: " + condition_text(row, "false");
  }
  return {};
}

bool is_best(const ExplainedRow& row) {
  return row.verdict == Verdict::won || row.verdict == Verdict::overridden;
}

std::vector<ExplainedRow> explain_rows(const Outlook& outlook) {
  const World& world = outlook.now.world;
  const graph::Vocabulary vocabulary = society::vocabulary_for(world, society::Subject::person);
  const std::vector<society::WeighedRow> weighed = society::weigh_rows(outlook);
  std::vector<ExplainedRow> rows;
  rows.reserve(weighed.size());
  for (const society::WeighedRow& it : weighed) rows.push_back({it});
  const auto best = std::ranges::find_if(rows, is_best);
  for (ExplainedRow& row : rows) {
    const bool was_asked = is_best(row) || row.verdict == Verdict::outranked ||
                           row.verdict == Verdict::condition_false;
    if (was_asked && row.entry->when) {
      Outlook then = outlook;
      then.time = row.judged_at;
      row.readings = society::readings_of(*row.entry->when, then, vocabulary);
    }
    row.sentence =
        fmt::format("{} for {} {}.", row_label(world, row), written_place(world, *row.entry),
                    verdict_text(world, row, best == rows.end() ? nullptr : &*best));
    row.sentence[0] = 'T';
  }
  return rows;
}

std::string cause_text(const World& world, const PersonRecord& person, const Errand& errand) {
  switch (errand.cause) {
    case Cause::retreat:
      return fmt::format("they have retreated from a fight to the base of '{}'",
                         world.roles[errand.role].name);
    case Cause::lock: return "a lock holds them there";
    case Cause::summons:
      return fmt::format("they have accepted a post of '{}', and must go there to take it over",
                         world.roles[society::awaited_at(person)->role].name);
    case Cause::row:
      return fmt::format("line {} of {} sends them there", errand.entry->line, errand.entry->file);
    case Cause::task: {
      const std::string task = task_of(world, person, errand);
      return task.empty() ? fmt::format("no task of '{}' suits them", world.roles[errand.role].name)
                          : fmt::format("they are at the task '{}' of '{}'", task,
                                        world.roles[errand.role].name);
    }
    case Cause::round:
      return fmt::format("they make the round of the pool '{}'", world.pools[person.pool].name);
    case Cause::home: return "no row applies, and it is their home";
  }
  return {};
}

std::string location_text(const Atlas& atlas, Location location) {
  for (const PlaceRef place : atlas.maps[location.map].places)
    if (is_inside(atlas.places[place], location)) return "in " + atlas.places[place].name;
  return fmt::format("at {:.0f},{:.0f} on the map {}", location.position.x, location.position.z,
                     atlas.maps[location.map].name);
}

std::string hindrance_text(const SectorState& state, RecordId person, Hindrance hindrance) {
  const Body* body = state.bodies.find(person);
  const Body* target = body ? state.bodies.find(body->target) : nullptr;
  switch (hindrance) {
    case Hindrance::none: return {};
    case Hindrance::fight:
      return target ? fmt::format(" They are fighting {}.", far::name_of(state, target->id))
                    : " They are in a fight.";
    case Hindrance::flight: return " Their nerve has broken, and they run for their base.";
    case Hindrance::graph:
      return graph::is_interrupted(body->brain)
                 ? " An interruption has taken their brain over."
                 : " Their graph is busy with something other than the schedule.";
    case Hindrance::overflow: return " Every spot that suits is taken, so they stand idle.";
    case Hindrance::no_way: return " They have found no way to get there.";
  }
  return {};
}

}  // namespace

WhyHere why_due(const SectorState& state, const PersonRecord& person, GameTime time) {
  const World& world = state.now.world;
  const Errand errand = far::errand_of(state, person, time);
  WhyHere why{.errand = errand, .rows = explain_rows(far::outlook_of(state, &person, time))};
  why.sentences.push_back(fmt::format(
      "{} is due at {}{}{}, because {}.", person.name, world.atlas.places[errand.place].name,
      errand.activity ? " to " + world.activities[errand.activity].name : "",
      errand.end == never ? "" : " until " + to_string(errand.end),
      cause_text(world, person, errand)));
  for (const ExplainedRow& row : why.rows) {
    if (row.verdict == Verdict::other_hours) break;
    why.sentences.push_back(row.sentence);
    if (is_best(row)) break;
  }
  return why;
}

std::string describe(const SectorState& state, const PersonRecord& person,
                     const Presence& presence) {
  const std::string where = location_text(state.now.world.atlas, presence.location);
  const std::string hindrance = hindrance_text(state, person.id, presence.hindrance);
  switch (presence.stage) {
    case Presence::Stage::there: return "They are there now." + hindrance;
    case Presence::Stage::on_the_way: return "They are on the way, " + where + ".";
    case Presence::Stage::kept_away: return "They are " + where + " instead." + hindrance;
  }
  return {};
}

std::string written_place(const World& world, const ScheduleEntry& entry) {
  switch (entry.where) {
    case ScheduleEntry::Where::place: return world.atlas.places[entry.place].name;
    case ScheduleEntry::Where::home: return "my.home";
    case ScheduleEntry::Where::workplace: return "my.workplace";
    case ScheduleEntry::Where::task: return "my.task";
  }
  return {};
}

std::string task_of(const World& world, const PersonRecord& person, const Errand& errand) {
  if (errand.cause != Cause::task) return {};
  const TaskRef task = society::assignment_of(world, person).task;
  return task ? world.schedules.tasks->all[task].name : "";
}

}  // namespace yonder::inspect
