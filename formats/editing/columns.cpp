// The tables that can be edited, and what each column takes.
#include "formats/editing/tables.h"
#include "sim/state/world.h"

namespace yonder::formats {
namespace {

using enum Column::Holds;

Column choice(std::string name, std::string help, std::vector<std::string> words) {
  return {.name = std::move(name),
          .sort = "choice",
          .help = std::move(help),
          .words = std::move(words)};
}

Column yes_or_no(std::string name, std::string help) {
  return choice(std::move(name), std::move(help), {"true", "false"});
}

Column needed(Column column) {
  column.required = true;
  return column;
}

std::vector<Column> schedule_columns() {
  return {
      {"role", "role", "Whose row it is. A row needs this or a person.", list},
      {"person", "person", "Whose row it is, by their name in people.csv.", list},
      needed({"from", "time", "When they set out, such as 07:30."}),
      {"to", "time", "When it ends. Without it, the row lasts until the next."},
      {"days", "weekday", "Weekdays, and ranges such as Mon-Fri.", list},
      {"dates", "number", "Days of the month, and ranges such as 10-12.", list},
      {"months", "month", "Months, and ranges of them.", list},
      choice("shift", "Only on days when the holder is, or is not, on shift.", {"on", "off"}),
      needed({.name = "place",
              .sort = "place",
              .help = "Where they go.",
              .words = {"my.home", "my.workplace", "my.task"}}),
      {"activity", "activity", "What they do there. Several may have weights.", weighted_list},
      choice("mode", "A loose row draws its spot and activity again after each stay.",
             {"strict", "loose"}),
      {"stay", "duration", "At each spot of a loose row, such as 30 game minutes."},
      {"priority", "number", "Of the rows that cover a moment, the highest wins."},
      {"when", "condition", "It applies only if this holds, such as self.chance(30%)."},
      choice("combat", "Whether they carry on through an attack.", {"react", "ignore"}),
  };
}

std::vector<Column> people_columns() {
  return {
      needed({"name", "text", "Their key. Changing it makes another person."}),
      {"display_name", "text", "What players see."},
      needed({"kind", "kind", "What they are."}),
      needed({"home", "place", "It is my.home in a schedule."}),
      {"roles", "role", "Those that they start with.", list},
      {"household", "text", "Those who share it are kin."},
      {"heirs", "person", "Who are asked first for the posts that they start with.", list},
      {"workplace", "place", "In place of their roles' own."},
      {"temperament", "temperament", "How they choose among activities."},
      yes_or_no("protected", "Only an operator can kill them."),
  };
}

std::vector<Column> role_columns() {
  return {
      needed({"name", "text", "The role's key."}),
      {"home", "sector", "The sector that keeps its posts. Without one it is a membership."},
      {"title", "text", "What players see beside a holder's name."},
      {"workplace", "place", "Several are dealt out among the holders.", list},
      yes_or_no("essential", "It goes first at its pools."),
      yes_or_no("dwelling", "Each post is a place in a household."),
      {"on_shift", "number", "How many holders work each day."},
      {"kind", "kind", "What a successor becomes."},
      {"succession", "choice", "The steps of its chain, in order.", list, false, step_names()},
      {"heirs", "person", "Whom the step 'heirs' asks, in order.", list},
      {"deputies", "role", "Whose holders the step 'role' asks.", list},
      {"pool", "pool", "Those that the step 'pool' asks, in order.", list},
      {"specialisation", "text", "What a wanderer's kind must have."},
      {"group", "text", "Succession gives nobody two posts of one group."},
      {"rank", "number", "A post of the same group is given up only for a higher rank."},
      {"wait", "duration", "From the vacancy to the first offer."},
      {"retry", "duration", "From the last refusal to the next try."},
      {"patience", "duration", "How long a successor has to arrive."},
      {"carries", "item", "With their counts, such as key: 1.", weighted_list},
      {"wears", "item", "What a holder has on while playing it.", list},
      {"talk", "line", "What a holder says to a player."},
      {"vacant", "line", "For a player who asks after a vacant post."},
      {"shop", "container", "It is open only while a holder is at work by it."},
      {"range", "number", "Metres from a holder to a player who talks to them."},
      yes_or_no("protected", "Only an operator can kill its holders."),
      {"scenarios", "scenario", "Those that its holders carry.", list},
      yes_or_no("secret", "Players are told nothing that ties it to a person."),
      {"cover", "activity", "What is shown in place of a secret role's own."},
      {"uncover_within", "number", "Metres from which watching uncovers a secret role."},
  };
}

std::vector<Column> with_notes(std::vector<Column> columns) {
  columns.push_back({"notes", "text", "For people. The server does not read it."});
  return columns;
}

std::vector<std::string> names_of(const World& world, std::string_view sort) {
  if (sort == "activity") return world.activities.names();
  if (sort == "container") return world.containers.names();
  if (sort == "item") return world.items.names();
  if (sort == "kind") return world.kinds.names();
  if (sort == "line") return world.lines.names();
  if (sort == "person") return world.people.names();
  if (sort == "place") return world.atlas.places.names();
  if (sort == "pool") return world.pools.names();
  if (sort == "role") return world.roles.names();
  if (sort == "scenario") return world.scenarios.names();
  if (sort == "sector") return world.atlas.sectors.names();
  if (sort == "temperament") return world.schedules.temperaments.names();
  if (sort == "weekday") return world.dates.weekdays;
  std::vector<std::string> names;
  for (const Month& month : world.dates.months)
    if (sort == "month") names.push_back(month.name);
  return names;
}

}  // namespace

const std::vector<EditableTable>& editable_tables() {
  using enum EditableTable::Syntax;
  static const std::vector<EditableTable> tables{
      {"schedules_csv", "schedules.csv", csv, "from", with_notes(schedule_columns())},
      {"schedules_yaml", "schedules.yaml", yaml_list, "from", schedule_columns()},
      {"people", "people.csv", csv, "name", with_notes(people_columns())},
      {"roles", "roles.yaml", yaml_mapping, "name", role_columns()}};
  return tables;
}

std::vector<std::string> choices_for(const World& world, const Column& column) {
  std::vector<std::string> choices = names_of(world, column.sort);
  choices.insert(choices.begin(), column.words.begin(), column.words.end());
  return choices;
}

}  // namespace yonder::formats
