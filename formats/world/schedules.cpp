#include "formats/world/schedules.h"

#include <absl/strings/ascii.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "sim/society/task_definitions.h"

namespace yonder::formats {
namespace {

constexpr std::size_t max_entries = 1000;
constexpr std::int64_t max_priority = 1'000'000;

struct Draft {
  ScheduleEntry entry;
  bool open_ended = false;
  std::string when;
  Value written;
};

// Such rows hand over to each other.
bool in_one_round(const Draft& a, const Draft& b) {
  return a.entry.priority == b.entry.priority && a.entry.days == b.entry.days &&
         a.entry.shift == b.entry.shift && a.when == b.when;
}

// A whole day when they are the same time.
GameSpan span_between(GameSpan from, GameSpan to) {
  return {to > from ? to.ms - from.ms : to.ms - from.ms + game_day.ms};
}

// A mapping, or a list in which an item may end in a colon and its weight.
std::vector<WeightedActivity> read_activities(Loading& loading, Value written) {
  const Catalog<ActivityDef>& known = loading.world.activities;
  std::vector<WeightedActivity> choices;
  const auto add = [&](Value item, const std::string& name, float weight) {
    if (const ActivityRef activity = known.find(name))
      choices.push_back({activity, weight});
    else if (loading.worth_reporting("activity"))
      item.error(unknown_name("activity", name, known.names()));
  };
  if (written.is(Shape::mapping)) {
    for (const Value item : written.entries())
      add(item, item.node().key, item.number(0, max_activity_weight).value_or(1));
    return choices;
  }
  for (const Value item : written.items()) {
    const std::optional<std::string> text = item.text();
    if (!text) continue;
    const std::size_t colon = known.find(*text) ? std::string::npos : text->rfind(':');
    std::string number = colon == std::string::npos ? "1" : text->substr(colon + 1);
    absl::StripAsciiWhitespace(&number);
    const double weight = parse_number(number).value_or(-1);
    if (weight < 0 || weight > max_activity_weight)
      item.error(fmt::format("the weight in {} must be a number from 0 to {}", quote(*text),
                             max_activity_weight));
    else
      add(item, text->substr(0, colon), static_cast<float>(weight));
  }
  return choices;
}

// Says whether it is the second of the two.
std::optional<bool> either(Value value, std::string_view sort, const char* one, const char* other) {
  const std::optional<std::size_t> chosen =
      value.one_of(sort, std::array<std::string, 2>{one, other});
  return chosen ? std::optional(*chosen == 1) : std::nullopt;
}

bool read_place(Loading& loading, Value written, ScheduleEntry& entry) {
  const std::string text = written.is(Shape::scalar) ? written.node().text : "";
  if (text == "my.home")
    entry.where = ScheduleEntry::Where::home;
  else if (text == "my.workplace")
    entry.where = ScheduleEntry::Where::workplace;
  else if (text == "my.task")
    entry.where = ScheduleEntry::Where::task;
  else if (text.starts_with("my.") && !loading.world.atlas.places.find(text))
    written.refuse("a place, my.home, my.workplace or my.task");
  else
    entry.place = loading.find(written, loading.world.atlas.places, "place");
  return entry.place || entry.where != ScheduleEntry::Where::place;
}

void read_manner(Loading& loading, Fields& fields, ScheduleEntry& entry) {
  entry.activities = read_activities(loading, fields.optional("activity"));
  entry.ignores_combat =
      either(fields.optional("combat"), "answer to combat", "react", "ignore").value_or(false);
  const Value stay = fields.optional("stay");
  const bool is_loose = either(fields.optional("mode"), "mode", "strict", "loose")
                            .value_or(stay || entry.activities.size() > 1);
  if (!is_loose) {
    stay.error("a strict entry keeps to one spot, so it has no 'stay'");
    return;
  }
  entry.stay = loading.span_of(stay, 30 * game_minute);
  if (entry.stay < game_minute) stay.refuse("1 game minute or more");
}

std::optional<Draft> read_row(Loading& loading, Value row, Fields& fields) {
  Draft draft{.written = row};
  ScheduleEntry& entry = draft.entry;
  entry.file = row.node().origin.file;
  entry.line = row.node().origin.line;
  const std::optional<GameSpan> from = fields.required("from").time_of_day();
  const Value to = fields.optional("to");
  const bool ends_the_day =
      to.is(Shape::scalar) && (to.node().text == "24:00" || to.node().text == "24:00:00");
  const std::optional<GameSpan> end = ends_the_day ? GameSpan{} : to.time_of_day();
  entry.from = from.value_or(GameSpan{});
  entry.length = span_between(entry.from, end.value_or(entry.from));
  draft.open_ended = !to;
  entry.days = read_days(loading.world.dates, fields);
  if (const std::optional<bool> off = either(fields.optional("shift"), "shift", "on", "off"))
    entry.shift = *off ? ScheduleEntry::Shift::off : ScheduleEntry::Shift::on;
  entry.priority = fields.optional("priority").integer_or(-max_priority, max_priority, 0);
  const Value when = fields.optional("when");
  entry.when = read_condition(loading, when, society::Subject::person);
  if (when) draft.when = when.node().text;
  read_manner(loading, fields, entry);
  const bool has_place = read_place(loading, fields.required("place"), entry);
  if (entry.where == ScheduleEntry::Where::task) {
    for (const char* key : {"activity", "mode", "stay"})
      fields.optional(key).error("a row of my.task has no " + quote(key) + "; the task says that");
  }
  return from && has_place ? std::optional(std::move(draft)) : std::nullopt;
}

std::vector<Value> written_rows(Loading& loading) {
  std::vector<Value> rows;
  if (const std::string file = "schedules.csv"; loading.has_file(file)) {
    if (std::optional<Table> table = loading.read_table(file, "from"))
      rows = loading.keep(std::move(table->rows)).items();
  }
  if (const std::string file = "schedules.yaml"; loading.has_file(file)) {
    if (std::optional<Node> tree = loading.read_yaml(file))
      for (const Value row : loading.keep(std::move(*tree)).items()) rows.push_back(row);
  }
  return rows;
}

void add_draft(std::vector<Draft>& drafts, const Draft& draft, const std::string& who) {
  const auto twin = std::ranges::find_if(drafts, [&](const Draft& other) {
    return other.entry.from == draft.entry.from && in_one_round(other, draft) &&
           other.entry.length == draft.entry.length && other.open_ended == draft.open_ended;
  });
  if (twin != drafts.end()) {
    const Origin& origin = twin->written.node().origin;
    draft.written.error(fmt::format("{} has a row for this time already, on line {} of {}", who,
                                    origin.line, origin.file));
  } else if (drafts.size() == max_entries) {
    draft.written.error(fmt::format("{} has more than {} rows", who, max_entries));
  } else {
    drafts.push_back(draft);
  }
}

Schedule close_rounds(const std::vector<Draft>& drafts) {
  Schedule schedule;
  for (const Draft& draft : drafts) {
    ScheduleEntry& entry = schedule.emplace_back(draft.entry);
    for (const Draft& other : drafts)
      if (draft.open_ended && other.open_ended && in_one_round(draft, other))
        entry.length = std::min(entry.length, span_between(entry.from, other.entry.from));
  }
  return schedule;
}

using Drafts = std::map<std::pair<RoleRef, RecordId>, std::vector<Draft>>;

// They may have been lost to an error.
bool lacks_tasks(const Loading& loading, RoleRef role) {
  const Tasks* tasks = loading.world.schedules.tasks.get();
  return loading.diagnostics.error_count() == 0 &&
         (!tasks || tasks->by_role[role.index].tasks.empty());
}

void add_row(Loading& loading, Value row, Drafts& drafts) {
  const World& world = loading.world;
  Fields fields(row);
  const Value roles = fields.optional("role");
  const Value people = fields.optional("person");
  const std::optional<Draft> draft = read_row(loading, row, fields);
  if (row.is(Shape::mapping) && !roles && !people)
    row.error("this row needs a 'role' or a 'person'");
  if (draft && draft->entry.shift != ScheduleEntry::Shift::any)
    people.error("only a role has shifts, so a row with a 'shift' cannot have a 'person'");
  for (const RoleRef role : loading.find_all(roles, world.roles, "role")) {
    if (!draft) continue;
    const std::string who = "the role " + quote(world.roles[role].name);
    if (draft->entry.where == ScheduleEntry::Where::task && lacks_tasks(loading, role))
      row.error(who + " lists no tasks for this row to give hours to");
    add_draft(drafts[{role, {}}], *draft, who);
  }
  for (const Value name : people.items())
    if (const RecordId person = find_person(loading, name); person && draft)
      add_draft(drafts[{{}, person}], *draft, quote(name.node().text));
}

}  // namespace

ScheduleRules read_schedule_rules(Loading& loading, Value section) {
  constexpr std::int64_t max_spots = 1000;
  constexpr double max_off_road_cost = 100;
  ScheduleRules rules;
  Fields fields(section);
  const Value stagger = fields.optional("stagger");
  rules.stagger = loading.span_of(stagger);
  if (rules.stagger > 2 * game_hour) stagger.refuse("2 game hours or less");
  const Value patience = fields.optional("patience");
  rules.patience_ticks = loading.ticks_of(patience, rules.patience_ticks);
  if (rules.patience_ticks < ticks_per_second) patience.refuse("1s or more");
  rules.off_road_cost =
      fields.optional("off_road_cost").number(1, max_off_road_cost).value_or(rules.off_road_cost);
  rules.spots = fields.optional("spots").integer_or(1, max_spots, rules.spots);
  return rules;
}

std::shared_ptr<const Condition> read_condition(Loading& loading, Value written,
                                                society::Subject subject) {
  const std::optional<std::string> text = written.text();
  if (!text) return nullptr;
  try {
    return std::make_shared<Condition>(society::parse_condition(loading.world, *text, subject));
  } catch (const graph::Mistake& mistake) {
    // It may name something that was lost to an error.
    if (loading.incomplete.empty())
      written.error("in " + quote(written.node().key) + ": " + mistake.what());
    return nullptr;
  }
}

void load_schedules(Loading& loading, Walks& walks) {
  Drafts drafts;
  for (const Value row : written_rows(loading)) add_row(loading, row, drafts);

  Schedules& schedules = loading.world.schedules;
  schedules.by_role.resize(loading.world.roles.size());
  std::vector<ScheduleRow> rows;
  for (const auto& [who, theirs] : drafts) {
    const auto [role, person] = who;
    (role ? schedules.by_role[role.index] : schedules.by_person[person]) = close_rounds(theirs);
    for (std::size_t index = 0; index < theirs.size(); ++index)
      rows.push_back({role, person, index, theirs[index].written});
  }
  check_schedules(loading, walks, rows);
}

}  // namespace yonder::formats
