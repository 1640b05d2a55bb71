#include "formats/load_world.h"

#include <fmt/core.h>

#include "formats/graphs/load_graphs.h"
#include "formats/table.h"
#include "formats/world/courses.h"
#include "formats/world/levels.h"
#include "formats/world/lines.h"
#include "formats/world/parts.h"
#include "formats/world/schedules.h"
#include "formats/world/vehicles.h"
#include "formats/yaml.h"

namespace yonder::formats {
namespace {

constexpr std::int64_t max_seed = (1LL << 53) - 1;
constexpr double real_seconds_in_a_day = 24 * 3600;

Calendar read_calendar(Value settings, Dates& dates) {
  Calendar calendar;
  Fields fields(settings);
  dates = read_dates(fields);
  if (const auto start = fields.optional("start").time_of_day())
    calendar.start = GameTime{} + *start;
  const Value day = fields.optional("day");
  if (const std::optional<Duration> length = day.duration()) {
    if (length->on_calendar || length->seconds < 1 || length->seconds > real_seconds_in_a_day)
      day.refuse("real time, from 1s to 24h");
    else
      calendar.rate = real_seconds_in_a_day / length->seconds;
  }
  return calendar;
}

LatencyRules read_latency(Loading& loading, Value written) {
  const LatencyRules rules{loading.ticks_of(written, LatencyRules{}.allowance_ticks)};
  if (rules.allowance_ticks > ticks_per_second) written.refuse("1s or less");
  return rules;
}

std::string read_code_page(Value written) {
  const std::optional<std::string> name = written.name();
  if (name && is_code_page(*name)) return *name;
  if (name) written.refuse("a code page, such as windows-1251, windows-1252, cp932 or gbk");
  return {};
}

// Nothing else in a newer format can be judged, so it is looked for before any other key.
bool is_newer_format(Value settings) {
  const Value format = settings.peek("format");
  if (!format || parse_number(format.node().text).value_or(0) <= content_format) return false;
  format.error(fmt::format(
      "this world is in format {}, and this release of Yonder reads format {}; use a newer release",
      format.node().text, content_format));
  return true;
}

// `settings` is absent when world.yaml could not be read.
void load_parts(Loading& loading, Value settings, const graph::Vocabulary& vocabulary) {
  World& world = loading.world;
  Fields fields(settings);
  fields.required("format").integer(1, content_format);
  world.name = fields.required("name").name().value_or("");
  world.seed = fields.optional("seed").integer(0, max_seed).value_or(world.seed);
  loading.code_page = read_code_page(fields.optional("code_page"));
  world.calendar = read_calendar(fields.optional("calendar"), world.dates);
  world.schedules.rules = read_schedule_rules(loading, fields.optional("schedules"));
  world.latency = read_latency(loading, fields.optional("latency_allowance"));
  world.crowds.avoid_by_default = fields.optional("avoidance").boolean().value_or(false);

  warn_of_stray_files(loading);
  if (!settings.is(Shape::mapping)) loading.incomplete.insert("map");
  const std::vector<MapSource> maps = load_maps(loading, fields.optional("maps"));
  load_sectors(loading, fields.optional("sectors"));
  load_places(loading, maps);
  const std::vector<Value> tallies = name_tallies(loading);
  const TacticsSource tactics = name_tactics(loading);
  const std::vector<Value> squads = name_squads(loading);
  const Value director = name_news(loading);
  const std::vector<LineLink> line_links = load_lines(loading, fields.optional("languages"));
  load_topics(loading, fields.optional("scenarios"));
  const Value knowledge = fields.optional("knowledge");
  load_factions(loading, static_cast<bool>(knowledge));
  load_engagement(loading, fields.optional("combat"));
  load_stats(loading);
  load_skills(loading);
  load_items(loading, fields.optional("items"));
  load_scenarios(loading);
  Diagnostics in_graphs;
  load_graphs(loading.folder, vocabulary, world, in_graphs);
  loading.adopt(in_graphs,
                {"skill", "selector", "point_query", "squad_role", "squad_order", "news"});
  const std::vector<Value> kind_rows = load_kinds(loading);
  link_skills(loading, vocabulary);
  load_tactics(loading, tactics, vocabulary);
  load_squads(loading, squads, vocabulary);
  load_containers(loading, maps);
  load_players(loading, maps, fields.required("players"));
  load_commands(loading);
  load_society(loading);
  bar_monsters_from_safe_ground(world);
  link_levels(loading, maps);
  const Value default_kind = fields.optional("default_kind");
  load_gains(loading);
  load_courses(loading, maps);
  load_spawns(loading, maps, default_kind);
  load_events(loading);
  load_director(loading, director);
  link_lines(loading, line_links);
  load_knowledge(loading, knowledge);
  load_quests(loading);
  load_ledger(loading, fields.optional("ledger"), tallies);
  if (loading.diagnostics.error_count() > 0) return;
  warn_of_unused_kinds(world, kind_rows, default_kind);
  warn_of_unknown_names_in_scripts(loading);
  warn_of_idle_skills(loading, vocabulary);
}

void load(Loading& loading, const graph::Vocabulary& vocabulary) {
  if (!loading.has_file("world.yaml")) {
    loading.diagnostics.error({"world.yaml"}, fmt::format("{} is not a world's folder: it has no "
                                                          "world.yaml",
                                                          loading.folder.string()));
    warn_of_stray_files(loading);
    return;
  }
  std::optional<Node> tree = load_yaml(loading.folder, "world.yaml", loading.diagnostics);
  const Value settings = tree ? loading.keep(std::move(*tree)) : Value();
  if (!settings || !is_newer_format(settings)) load_parts(loading, settings, vocabulary);
}

LoadedWorld finish(Loading loading, const graph::Vocabulary& vocabulary) {
  load(loading, vocabulary);
  LoadedWorld loaded{nullptr, loading.diagnostics.errors(), loading.diagnostics.warnings()};
  if (loaded.errors.empty()) loaded.world = std::make_shared<const World>(std::move(loading.world));
  return loaded;
}

}  // namespace

LoadedWorld load_world(const std::filesystem::path& folder, const graph::Vocabulary& vocabulary) {
  return finish({.folder = folder}, vocabulary);
}

LoadedWorld load_world_with(const std::filesystem::path& folder,
                            const graph::Vocabulary& vocabulary, const std::string& file,
                            std::string bytes) {
  return finish({.folder = folder, .stand_ins = {{file, std::move(bytes)}}}, vocabulary);
}

}  // namespace yonder::formats
