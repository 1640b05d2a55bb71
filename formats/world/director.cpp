// director.yaml.
#include <fmt/core.h>

#include <algorithm>

#include "formats/world/fighting.h"
#include "formats/world/parts.h"
#include "sim/verbs/squad_verbs.h"

namespace yonder::formats {
namespace {

constexpr const char* director_file = "director.yaml";
constexpr std::int64_t max_companions_per_player = 8;
constexpr std::int64_t max_brought = 256;
constexpr double news_lasts_s = 600;

TopicRef read_own_topic(Loading& loading, Value name) {
  const TopicRef topic = loading.find(name, loading.world.topics, "event");
  if (topic && !topic::is_contents_own(topic))
    name.refuse("one of the world's own events, from 'scenarios.events' in world.yaml");
  return topic;
}

Wave read_wave(Loading& loading, Value written, SectorRef sector) {
  const World& world = loading.world;
  Wave wave{.name = written.node().key};
  Fields fields(written);
  wave.weight = fields.optional("weight").number(0.001, 1'000'000).value_or(wave.weight);
  const Value kind = fields.optional("kind");
  const Value event = fields.optional("start");
  const Value topic = fields.optional("raise");
  if (std::ranges::count_if(std::array{kind, event, topic},
                            [](Value it) { return static_cast<bool>(it); }) != 1)
    written.error("a wave needs exactly one of 'kind', 'start' and 'raise'");
  wave.kind = loading.find(kind, world.kinds, "kind");
  wave.event = loading.find(event, world.events, "world event");
  wave.topic = read_own_topic(loading, topic);
  if (const SectorRef own = wave.event ? world.events[wave.event].sector : sector;
      own && own != sector)
    event.error(fmt::format("this world event befalls another sector: {}, and not {}",
                            quote(world.atlas.sectors[own].name),
                            quote(world.atlas.sectors[sector].name)));
  if (wave.kind && !world.kinds[wave.kind].graph)
    kind.warning("this kind has no graph, so the wave would only stand there");
  if (!kind) return wave;
  wave.count = fields.optional("count").integer_or(1, max_wave_size, 1);
  wave.distance_m = fields.optional("distance")
                        .number(1, world.atlas.scaled_for_any(40))
                        .value_or(wave.distance_m);
  return wave;
}

PacingDef read_pacing(Loading& loading, Value written, SectorRef sector) {
  PacingDef pacing;
  Fields fields(written);
  const Value places = fields.optional("places");
  pacing.places = loading.find_all(places, loading.world.atlas.places, "place");
  for (const PlaceRef place : pacing.places)
    if (loading.world.sector_of(place) != sector)
      places.error(quote(loading.world.atlas.places[place].name) + " is in another sector");
  for (const Value wave : fields.required("waves").entries())
    pacing.waves.push_back(read_wave(loading, wave, sector));
  for (const Value wave : fields.optional("peaks").entries())
    pacing.peaks.push_back(read_wave(loading, wave, sector));
  pacing.every_ticks = read_period(loading, fields.optional("every"), pacing.every_ticks);
  pacing.most = fields.optional("most").integer_or(1, max_brought, pacing.most);
  for (const auto* waves : {&pacing.waves, &pacing.peaks})
    for (const Wave& wave : *waves)
      if (wave.count > pacing.most)
        written.warning(fmt::format("the wave {} is larger than 'most', and is cut down to {}",
                                    quote(wave.name), pacing.most));
  const auto read_share = [&](std::string_view key, float& share) {
    const Value given = fields.optional(key);
    share = given.fraction().value_or(share);
    if (share == 0) given.refuse("above 0%");
  };
  read_share("peak_at", pacing.peak_at);
  read_share("calm_below", pacing.calm_below);
  read_share("stress_fade", pacing.fade_per_s);
  if (pacing.calm_below > pacing.peak_at) written.error("'calm_below' is above 'peak_at'");
  pacing.longest_build_ticks =
      read_period(loading, fields.optional("longest_build_up"), pacing.longest_build_ticks);
  pacing.peak_ticks = loading.ticks_of(fields.optional("peak_for"), pacing.peak_ticks);
  pacing.relax_ticks = loading.ticks_of(fields.optional("relax_for"), pacing.relax_ticks);
  return pacing;
}

void read_companions(Loading& loading, Value written, CompanionRules& rules) {
  Fields fields(written);
  rules.per_player =
      fields.optional("per_player").integer_or(1, max_companions_per_player, rules.per_player);
  const Value section = fields.optional("rescue");
  if (!section) return;
  Fields rescue(section);
  const Value graph = rescue.required("graph");
  rules.rescue = read_brain(loading, graph, "a rescue's graph");
  for (const std::string_view leaf : verbs::squad_leaves)
    if (runs_leaf(loading.world, {.graph = rules.rescue}, leaf))
      graph.error(fmt::format("this is a squad's graph: it uses '{}'", leaf));
  rules.rescue_below = rescue.optional("below").fraction().value_or(rules.rescue_below);
  rules.safe_above =
      rescue.optional("until").fraction().value_or(std::max(rules.safe_above, rules.rescue_below));
  if (rules.safe_above < rules.rescue_below) section.error("'until' is below 'below'");
  rules.rescue_within_m = rescue.optional("within")
                              .number(1, loading.world.atlas.scaled_for_any(100))
                              .value_or(rules.rescue_within_m);
  rules.longest_rescue_ticks =
      read_period(loading, rescue.optional("longest"), rules.longest_rescue_ticks);
}

void read_bulletin(Loading& loading, Value written, BulletinDef& news) {
  const World& world = loading.world;
  Fields fields(written);
  const Value death = fields.optional("death_of");
  const Value event = fields.optional("event");
  if (static_cast<bool>(death) == static_cast<bool>(event))
    written.error("news needs exactly one of 'death_of' and 'event'");
  news.death_of = loading.find(death, world.kinds, "kind");
  news.topic = read_own_topic(loading, event);
  news.audience = loading.find_all(fields.optional("to"), world.factions, "faction");
  news.after = loading.span_of(fields.optional("after"));
  const Value lasts = fields.optional("lasts");
  news.lasts = loading.span_of(lasts, world.calendar.span_of(news_lasts_s));
  if (news.lasts == GameSpan{}) lasts.refuse("above zero");
}

}  // namespace

Value name_news(Loading& loading) {
  if (!loading.has_file(director_file)) return {};
  std::optional<Node> tree = loading.read_yaml(director_file);
  if (!tree || tree->shape == Shape::scalar) loading.incomplete.insert("news");
  if (!tree) return {};
  const Value file = loading.keep(std::move(*tree));
  for (const Node& section : file.node().children)
    if (section.key == "news" && section.shape == Shape::mapping)
      for (const Node& news : section.children) loading.world.director.bulletins.add({news.key});
  return file;
}

void load_director(Loading& loading, Value file) {
  DirectorRules& rules = loading.world.director;
  const Catalog<SectorDef>& sectors = loading.world.atlas.sectors;
  Fields fields(file);
  for (const Value entry : fields.optional("pacing").entries()) {
    if (const SectorRef sector = sectors.find(entry.node().key))
      rules.pacing[sector] = read_pacing(loading, entry, sector);
    else if (loading.worth_reporting("map"))
      entry.error(unknown_name("sector", entry.node().key, sectors.names()));
  }
  read_companions(loading, fields.optional("companions"), rules.companions);
  for (const Value entry : fields.optional("news").entries())
    read_bulletin(loading, entry, rules.bulletins[rules.bulletins.find(entry.node().key)]);
}

}  // namespace yonder::formats
