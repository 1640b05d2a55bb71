// Where monsters enter the world: each spawn on a map, with what spawns.yaml says of its name.
#include <fmt/core.h>

#include <algorithm>

#include "formats/tiled/ground.h"
#include "formats/world/levels.h"
#include "formats/world/parts.h"
#include "formats/world/rounds.h"
#include "sim/core/text.h"
#include "sim/space/tile_navmesh.h"

namespace yonder::formats {
namespace {

constexpr std::int64_t max_monsters = 5'000'000;

KindRef kind_for(Loading& loading, const SpawnSource& spawn, Value default_name,
                 KindRef default_kind) {
  const Catalog<KindDef>& kinds = loading.world.kinds;
  if (const KindRef kind = kinds.find(spawn.name)) return kind;
  if (!loading.worth_reporting("kind") || !loading.worth_reporting("spawn")) return {};
  if (!default_name) {
    loading.diagnostics.error(spawn.origin, unknown_name("kind", spawn.name, kinds.names()));
  } else if (default_kind) {
    loading.diagnostics.warning(
        spawn.origin,
        fmt::format("there is no kind {}, so this spawn uses {}{}", quote(spawn.name),
                    quote(kinds[default_kind].name), suggestion(spawn.name, kinds.names())));
  }
  return default_kind;
}

std::int32_t count_of(const SpawnSource& source, const SpawnSettings& settings) {
  const auto listed = static_cast<std::int32_t>(settings.kinds.size());
  return source.count.value_or(settings.count.value_or(listed));
}

SpawnDef define(const Calendar& calendar, const SpawnSource& source, const SpawnSettings& settings,
                MapRef map) {
  return {.name = source.key,
          .kind = settings.kinds.back(),
          .map = map,
          .count = count_of(source, settings),
          .respawn = source.respawn ? source.respawn->span(calendar) : settings.respawn,
          .respawn_late = source.respawn ? GameSpan{} : settings.respawn_late,
          .linked = settings.linked,
          .leash = settings.leash,
          .label = source.name,
          .first_kinds = {settings.kinds.begin(), settings.kinds.end() - 1},
          .rares = settings.rares,
          .scenarios = settings.scenarios};
}

// Says whether it has ground to stand on.
bool find_ground(Loading& loading, const SpawnSource& source, const TileGrid& grid, AreaMask areas,
                 SpawnDef& spawn) {
  const std::optional<Foothold> foothold = find_foothold(grid, source.region, areas);
  if (!foothold) {
    const bool mixed = !spawn.first_kinds.empty() || !spawn.rares.empty();
    loading.diagnostics.error(
        source.origin,
        fmt::format("this map has no area that the kind {}{} may enter",
                    quote(loading.world.kinds[spawn.kind].name), mixed ? " and its fellows" : ""));
    return false;
  }
  spawn.fallback = foothold->point;
  spawn.region = {grid.bounds().nearest_to(source.region.min),
                  grid.bounds().nearest_to(source.region.max)};
  if (!foothold->inside) {
    const Tile tile = grid.tile_at(foothold->point);
    loading.diagnostics.warning(source.origin,
                                fmt::format("this spawn covers no ground that is open "
                                            "to its kind, so it moves to tile {},{}",
                                            tile.column, tile.row));
    spawn.region = {foothold->point, foothold->point};
  } else if (spawn.region.min != source.region.min || spawn.region.max != source.region.max) {
    loading.diagnostics.warning(source.origin,
                                "this spawn reaches over the edge, and is cut to fit");
  }
  return true;
}

bool find_space(Loading& loading, const SpawnSource& source, AreaMask areas, SpawnDef& spawn) {
  spawn.region = source.region;
  spawn.fallback = source.region.centre();
  if (areas.allows(AreaKind::ground)) return true;
  loading.diagnostics.error(
      source.origin, "open space counts as 'ground', which this spawn's kinds may not enter");
  return false;
}

void check_leash(Loading& loading, const SpawnSource& source, const SpawnDef& spawn) {
  if (!spawn.leash) return;
  const PlaceDef& place = loading.world.atlas.places[spawn.leash];
  const auto holds = [&](const std::vector<Vec3>& points) {
    return std::ranges::all_of(points, [&](Vec3 point) { return place.covers(point); });
  };
  if (place.map == spawn.map &&
      (spawn.patrols ? std::ranges::all_of(spawn.round.lanes, holds) : holds({spawn.fallback})))
    return;
  loading.diagnostics.error(source.origin,
                            fmt::format("this spawn's {} is not inside its leash, the place {}",
                                        spawn.patrols ? "patrol" : "middle", quote(place.name)));
}

void join_group(World& world, const SpawnSettings& settings, SpawnRef spawn) {
  Catalog<SpawnGroupDef>& groups = world.spawn_groups;
  groups.add({.name = settings.group, .cap = 0});
  world.spawns[spawn].group = groups.find(settings.group);
  SpawnGroupDef& group = groups[world.spawns[spawn].group];
  group.spawns.push_back(spawn);
  const SpawnDef& first = world.spawns[group.spawns.front()];
  if (world.atlas.sector_of(first.map) != world.atlas.sector_of(world.spawns[spawn].map)) {
    settings.written.error(fmt::format("a group keeps to one sector, and {} and {} are in two",
                                       quote(first.name), quote(world.spawns[spawn].name)));
  }
}

void add_spawn(Loading& loading, const MapSource& map, const SpawnSource& source,
               const SpawnSettings& settings) {
  World& world = loading.world;
  SpawnDef spawn = define(world.calendar, source, settings, world.atlas.maps.find(map.name));
  spawn.squad = settings.squad;
  spawn.facing = settings.facing;
  if (spawn.squad && spawn.count > max_squad_size)
    loading.diagnostics.error(source.origin,
                              fmt::format("a squad has {} members at most", max_squad_size));
  std::vector<KindRef> kinds = settings.kinds;
  kinds.reserve(kinds.size() + settings.rares.size());
  for (const RareVariant& rare : settings.rares) kinds.push_back(rare.kind);
  AreaMask areas = world.kinds[spawn.kind].areas;
  for (const KindRef kind : kinds) {
    areas.bits &= world.kinds[kind].areas.bits;
    areas.radius_cm = std::max(areas.radius_cm, world.kinds[kind].areas.radius_cm);
    areas.height_cm = std::max(areas.height_cm, world.kinds[kind].areas.height_cm);
    if (areas.bits != 0) continue;
    loading.diagnostics.error(
        source.origin,
        fmt::format("the kind {} shares no 'areas' with {} and the rest of this spawn",
                    quote(world.kinds[kind].name), quote(world.kinds[spawn.kind].name)));
    return;
  }
  if (map.grid && !find_ground(loading, source, *map.grid, areas, spawn)) return;
  if (map.space && !find_space(loading, source, areas, spawn)) return;
  if (map.level && !find_floor(loading, map, source, kinds, areas, spawn)) return;
  if (settings.patrol) {
    std::optional<Round> round = plan_round(loading, map, spawn, *settings.patrol, kinds, areas);
    if (!round) return;
    spawn.patrols = true;
    spawn.round = std::move(*round);
  }
  check_leash(loading, source, spawn);
  const SpawnRef ref = world.spawns.add(std::move(spawn));
  if (!settings.group.empty()) join_group(world, settings, ref);
}

// Any of a group's entries may give its cap.
void set_caps(World& world, const std::map<std::string, SpawnSettings>& named) {
  for (const auto& [name, settings] : named) {
    const Ref<SpawnGroupDef> ref = world.spawn_groups.find(settings.group);
    if (!ref || !settings.cap) continue;
    const std::int32_t other = std::exchange(world.spawn_groups[ref].cap, *settings.cap);
    if (other != 0 && other != *settings.cap) {
      settings.written.error(fmt::format("the group {} has a 'cap' of {} elsewhere, and {} here",
                                         quote(settings.group), other, *settings.cap));
    }
  }
}

void review(const World& world, const std::string& name, const SpawnSettings& settings) {
  if (std::ranges::count(world.spawns, name, &SpawnDef::label) == 0)
    settings.written.warning("no map has a spawn called " + quote(name));
  const Ref<SpawnGroupDef> group = world.spawn_groups.find(settings.group);
  if (group && world.spawn_groups[group].cap == 0)
    settings.written.error("no entry gives the group " + quote(settings.group) + " a 'cap'");
  if (!settings.patrol) return;
  for (const KindRef kind : std::set(settings.kinds.begin(), settings.kinds.end())) {
    if (!runs_leaf(world, world.kinds[kind], "patrol"))
      settings.written.warning(
          fmt::format("the graph of {} never runs 'patrol', so it will leave "
                      "its round while a player is near",
                      quote(world.kinds[kind].name)));
  }
}

}  // namespace

void load_spawns(Loading& loading, const std::vector<MapSource>& maps, Value default_kind) {
  World& world = loading.world;
  const KindRef fallback = loading.find(default_kind, world.kinds, "kind");
  const std::map<std::string, SpawnSettings> named = read_spawn_settings(loading);
  SpawnSettings plain = default_spawn_settings(world.calendar);
  std::int64_t monsters = 0;
  for (const MapSource& map : maps) {
    for (const SpawnSource& source : map.spawns) {
      const auto found = named.find(source.name);
      if (found == named.end()) plain.kinds = {kind_for(loading, source, default_kind, fallback)};
      const SpawnSettings& settings = found == named.end() ? plain : found->second;
      if (!settings.sound || !settings.kinds.back()) continue;
      add_spawn(loading, map, source, settings);
      const std::int64_t before = monsters;
      monsters += count_of(source, settings);
      if (before <= max_monsters && monsters > max_monsters) {
        loading.diagnostics.error(
            source.origin, fmt::format("a world may have {} monsters at most", max_monsters));
      }
    }
  }
  set_caps(world, named);
  // What is missing may have been lost to an error.
  if (loading.diagnostics.error_count() > 0) return;
  for (const auto& [name, settings] : named) review(world, name, settings);
}

}  // namespace yonder::formats
