// The `knowledge` section of world.yaml.
#include <absl/strings/str_join.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "formats/world/parts.h"
#include "formats/world/society.h"

namespace yonder::formats {
namespace {

constexpr std::int64_t max_retellings = 10;

struct TellingKey {
  const char* name;
  std::vector<std::string> parameters;
};

void read_tellings(Loading& loading, Value written) {
  // In the order of Telling.
  const std::array<TellingKey, 11> keys{
      {{"was_at", {"time", "day", "place"}},
       {"was_abroad", {"time", "day", "place"}},
       {"was_asleep", {"time", "day", "place"}},
       {"saw", {"time", "day", "place", "people"}},
       {"saw_many", {"time", "day", "place", "people"}},
       {"saw_nobody", {"time", "day", "place"}},
       {"forgot", {"time", "day"}},
       {"saw_killing", {"time", "day", "place", "victim", "killer"}},
       {"heard_of_killing", {"time", "day", "place", "victim", "killer"}},
       {"knows_of_body", {"time", "day", "place", "victim"}},
       {"no_news", {}}}};
  World& world = loading.world;
  Fields fields(written);
  for (const TellingKey& key : keys) {
    const Value name = fields.required(key.name);
    const LineRef line =
        world.knowledge.lines.emplace_back(loading.find(name, world.lines, "line"));
    if (!line) continue;
    if (!world.lines[line].answers.empty()) name.refuse("a line with no answers");
    for (const std::string& parameter : world.lines[line].parameters)
      if (std::ranges::count(key.parameters, parameter) == 0)
        name.error(fmt::format("this line has {{{}}}, and '{}' gives only ({})", parameter,
                               key.name, absl::StrJoin(key.parameters, ", ")));
  }
}

}  // namespace

void load_knowledge(Loading& loading, Value section) {
  if (!section) return;
  World& world = loading.world;
  KnowledgeRules& rules = world.knowledge;
  Fields fields(section);
  const Value sectors = fields.optional("sectors");
  rules.sectors = sectors ? loading.find_all(sectors, world.atlas.sectors, "sector")
                          : world.atlas.sectors.refs();
  if (sectors.is(Shape::list) && sectors.items().empty()) sectors.refuse("one or more sectors");
  rules.every =
      std::max(read_interval(loading, fields.optional("rounds"), rules.every), game_minute);
  rules.memory = read_interval(loading, fields.optional("memory"), rules.memory);
  if (rules.memory.ms / rules.every.ms > max_rounds)
    section.error(fmt::format("'memory' may be up to {} times 'rounds'", max_rounds));
  rules.sight_m = fields.optional("sight").number(1, max_distance_m).value_or(rules.sight_m);
  rules.unaware = loading.find_all(fields.optional("unaware"), world.activities, "activity");
  rules.news_lasts = read_interval(loading, fields.optional("news_lasts"), rules.news_lasts);
  rules.retellings = fields.optional("retellings").integer_or(0, max_retellings, rules.retellings);
  rules.gossip = fields.optional("gossip").fraction().value_or(rules.gossip);
  rules.guards = loading.find_all(fields.optional("guards"), world.roles, "role");
  rules.wanted_for = read_interval(loading, fields.optional("wanted_for"), rules.wanted_for);
  rules.found_corpse_lasts =
      read_interval(loading, fields.optional("corpse_lasts"), rules.found_corpse_lasts);
  read_tellings(loading, fields.required("lines"));
}

}  // namespace yonder::formats
