// quests/: a file for each.
#include <fmt/format.h>

#include <algorithm>

#include "formats/folder.h"
#include "formats/world/parts.h"
#include "formats/world/quests/quest_checks.h"
#include "formats/world/quests/reading.h"
#include "formats/world/schedules.h"
#include "formats/world/society.h"

namespace yonder::formats {
namespace {

constexpr std::size_t max_quests = 10'000;

std::vector<std::string> quest_names(Loading& loading) {
  std::vector<std::string> names;
  const std::filesystem::path folder = loading.folder / "quests";
  for (const std::filesystem::path& file : visible_names_in(folder)) {
    const Origin origin{"quests/" + file.string()};
    if (file.extension() == ".yaml" &&
        check_name(file.stem().string(), origin, loading.diagnostics))
      names.push_back(file.stem());
    else if (file.extension() == ".yml" || file.extension() == ".YAML" ||
             is_directory(folder / file))
      loading.diagnostics.warning(
          origin, "this is not read; a quest is a file here whose name ends in .yaml");
  }
  std::ranges::sort(names);
  if (names.size() > max_quests) {
    loading.diagnostics.error({"quests"}, fmt::format("a world has up to {} quests", max_quests));
    names.clear();
  }
  return names;
}

QuestStart read_start(Loading& loading, Value written) {
  Fields fields(written);
  QuestStart start{
      .at = fields.required("at").time_of_day().value_or(GameSpan{}),
      .days = read_days(loading.world.dates, fields),
      .when = read_condition(loading, fields.optional("when"), society::Subject::world),
      .rest = loading.span_of(fields.optional("rest"))};
  if (!first_day_of(loading.world.dates, start.days))
    written.error("no day of the calendar has these 'days', 'dates' and 'months'");
  return start;
}

void read_terms(QuestReading& reading, Fields& fields) {
  static const std::vector<std::string> scopes{"player", "world"};
  static const std::vector<std::string> repeats{"no", "after_failure", "always"};
  QuestDef& quest = reading.quest;
  Loading& loading = reading.loading;
  const auto key = [&](std::string_view name, bool needed) {
    return needed ? fields.required(name) : fields.optional(name);
  };
  quest.of_the_world = fields.optional("scope").one_of("scope", scopes) == 1U;
  const bool is_cast = quest.of_the_world || fields.optional("cast");
  quest.sector = reading.find(key("sector", is_cast), loading.world.atlas.sectors, "sector");
  if (const auto at = fields.optional("repeat").one_of("way to repeat", repeats))
    quest.repeat = static_cast<QuestDef::Repeat>(*at);
  const Value lasts = key("lasts", quest.of_the_world);
  if (lasts) quest.lasts = read_interval(loading, lasts, game_minute);
  quest.fails = reading.find(key("fails", is_cast || lasts), quest.endings, "ending");
  if (const Value starts = fields.optional("starts")) {
    quest.starts = read_start(loading, starts);
    if (!quest.of_the_world) starts.error("'starts' needs 'scope: world'");
  }
}

void read_quest(QuestReading reading, Value written) {
  Fields fields(written);
  name_story(reading, fields);
  read_terms(reading, fields);
  read_cast(reading, fields.optional("cast"), fields.optional("groups"));
  const Value title = fields.required("title");
  reading.quest.title = reading.line("title", title, QuestReading::Voice::journal);
  if (!reading.mentions.empty()) title.refuse("a text with no parameters");
  read_plot(reading, fields.optional("plot"));
  read_story(reading, fields);
  if (reading.is_sound() && reading.quest.stages.size() > 0)
    warn_of_loose_ends(reading.quest, fields);
}

}  // namespace

void load_quests(Loading& loading) {
  Catalog<QuestDef>& quests = loading.world.quests;
  // Named first, since a condition may ask about any.
  for (const std::string& name : quest_names(loading)) quests.add({name});
  WordingReader wordings(loading.world.languages);
  for (const QuestRef ref : quests.refs()) {
    if (std::optional<Node> tree = loading.read_yaml("quests/" + quests[ref].name + ".yaml"))
      read_quest({loading, wordings, quests[ref]}, loading.keep(std::move(*tree)));
  }
  wordings.warn_of_untranslated();
}

}  // namespace yonder::formats
