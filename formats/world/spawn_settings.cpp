#include "formats/world/spawn_settings.h"

#include <array>
#include "sim/core/angles.h"

namespace yonder::formats {
namespace {

constexpr double default_respawn_s = 30;

void read_kinds(Loading& loading, Value written, SpawnSettings& settings) {
  const Catalog<KindDef>& kinds = loading.world.kinds;
  const Node own_name{.shape = Shape::scalar,
                      .origin = settings.written.node().origin,
                      .key = "kind",
                      .text = settings.written.node().key};
  for (const Value kind : (written ? written : Value(own_name, loading.diagnostics)).items()) {
    settings.kinds.push_back(loading.find(kind, kinds, "kind"));
    settings.sound = settings.sound && settings.kinds.back();
  }
  if (settings.kinds.empty() || std::ssize(settings.kinds) > max_spawn_count)
    written.refuse("a kind, or a list of 1 to " + std::to_string(max_spawn_count));
}

void read_respawn(Loading& loading, Value written, SpawnSettings& settings) {
  const auto [least, most] = ends_of(written);
  settings.respawn = loading.span_of(least, written ? GameSpan{} : settings.respawn);
  settings.respawn_late.ms = loading.span_of(most, settings.respawn).ms - settings.respawn.ms;
  if (settings.respawn_late.ms < 0) most.error("'most' is below 'least'");
}

std::vector<RareVariant> read_rares(Loading& loading, Value written) {
  constexpr float rounding = 1e-5F;
  std::vector<RareVariant> rares;
  float total = 0;
  for (const Value entry : written.entries()) {
    const KindRef kind = loading.find_key(entry, loading.world.kinds, "kind");
    const float chance = entry.fraction().value_or(0);
    if (kind) rares.push_back({kind, chance});
    total += chance;
  }
  if (total > 1 + rounding) written.error("the chances in 'rare' add up to more than 100%");
  return rares;
}

PatrolSettings read_patrol(Loading& loading, Value written, SpawnSettings& settings) {
  const std::array<std::string, 4> formations{"spread", "file", "abreast", "wedge"};
  Fields fields(written);
  PatrolSettings patrol{.along = fields.required("along")};
  if (patrol.along.is(Shape::list)) {
    for (const Value place : patrol.along.items()) {
      patrol.places.push_back(loading.find(place, loading.world.atlas.places, "place"));
      settings.sound = settings.sound && patrol.places.back();
    }
    if (patrol.places.size() < 2) patrol.along.error("a patrol needs two places or more");
  } else {
    patrol.along.name();
  }
  patrol.m_per_s = fields.optional("speed").number(0.01, 10'000);
  patrol.pause = loading.span_of(fields.optional("pause"));
  if (patrol.pause > game_day) written.error("a patrol's 'pause' is 1 game day at most");
  patrol.formation = static_cast<Formation>(
      fields.optional("formation").one_of("formation", formations).value_or(0));
  patrol.spacing_m = fields.optional("spacing")
                         .number(0.5, loading.world.atlas.scaled_for_any(20))
                         .value_or(patrol.spacing_m);
  return patrol;
}

void read_fields(Loading& loading, SpawnSettings& settings) {
  Fields fields(settings.written);
  read_kinds(loading, fields.optional("kind"), settings);
  settings.count = fields.optional("count").integer(0, max_spawn_count);
  read_respawn(loading, fields.optional("respawn"), settings);
  settings.rares = read_rares(loading, fields.optional("rare"));
  if (const std::optional<float> bearing = fields.optional("facing").number(0, 360))
    settings.facing = way_of_bearing(*bearing);
  const Value squad = fields.optional("squad");
  settings.squad = loading.find(squad, loading.world.tactics.squads, "squad");
  const Value linked = fields.optional("linked");
  settings.linked = linked.boolean().value_or(static_cast<bool>(squad));
  if (squad && !settings.linked) linked.error("a squad is always linked");
  settings.leash = loading.find(fields.optional("leash"), loading.world.atlas.places, "place");
  settings.scenarios =
      loading.find_all(fields.optional("scenarios"), loading.world.scenarios, "scenario");
  settings.cap = fields.optional("cap").integer(1, max_spawn_count);
  settings.group =
      fields.optional("group").name().value_or(settings.cap ? settings.written.node().key : "");
  if (const Value patrol = fields.optional("patrol"))
    settings.patrol = read_patrol(loading, patrol, settings);
}

}  // namespace

SpawnSettings default_spawn_settings(const Calendar& calendar) {
  return {.respawn = calendar.span_of(default_respawn_s)};
}

std::map<std::string, SpawnSettings> read_spawn_settings(Loading& loading) {
  std::map<std::string, SpawnSettings> all;
  for (const Value definition : loading.yaml_definitions("spawns.yaml", "spawn")) {
    const std::size_t errors = loading.diagnostics.error_count();
    SpawnSettings& settings = all[definition.node().key];
    settings = default_spawn_settings(loading.world.calendar);
    settings.written = definition;
    read_fields(loading, settings);
    settings.sound = settings.sound && loading.diagnostics.error_count() == errors;
  }
  return all;
}

}  // namespace yonder::formats
