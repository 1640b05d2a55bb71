// What ties levels to the rest of a world: the flags of their barriers, the sizes of kinds, and
// where on them things stand.
#include "formats/world/levels.h"

#include <fmt/core.h>

#include "formats/levels/level_places.h"
#include "formats/levels/level_values.h"
#include "formats/world/parts.h"
#include "formats/yaml_maps.h"

namespace yonder::formats {
namespace {

void link_barrier(Loading& loading, const BarrierSource& source, MapDef& map) {
  const Catalog<graph::Variable>& flags = loading.world.commons().flags;
  const Ref<graph::Variable> flag = flags.find(source.flag);
  if (flag && flags[flag].type.type == graph::Type::boolean) {
    map.barriers.push_back({source.name, flags[flag].slot, source.closed_when});
  } else if (flag) {
    loading.diagnostics.error(
        source.origin,
        fmt::format("the flag {} must be true or false, to work a barrier", quote(source.flag)));
  } else if (loading.worth_reporting("graph")) {
    loading.diagnostics.error(source.origin, unknown_name("flag", source.flag, flags.names()) +
                                                 " (a graph declares one under 'flags')");
  }
}

std::string nearest_floor(const std::optional<Foothold>& foothold) {
  if (!foothold) return "";
  return "; the nearest is " + spell_point(glm::round(foothold->point * 100.0F) / 100.0F);
}

void check_fit(Loading& loading, const MapSource& level, const KindDef& kind,
               const Origin& blamed) {
  if (level.largest.holds(AgentSize{kind.radius_m, kind.height_m}.given_to({}))) return;
  loading.diagnostics.error(
      blamed, fmt::format("the kind {} is too large for this level; add {{radius: {:g}, height: "
                          "{:g}}} to its 'sizes'",
                          quote(kind.name), kind.radius_m, kind.height_m));
}

}  // namespace

void link_levels(Loading& loading, const std::vector<MapSource>& maps) {
  World& world = loading.world;
  for (const KindRef ref : world.kinds.refs()) {
    KindDef& kind = world.kinds[ref];
    kind.areas = AgentSize{kind.radius_m, kind.height_m}.given_to(kind.areas);
  }
  for (const MapRef map : world.atlas.maps.refs()) {
    const MapSource& source = maps[map.index];
    if (!source.level) continue;
    for (const BarrierSource& barrier : source.barriers)
      link_barrier(loading, barrier, world.atlas.maps[map]);
    for (const KindRef kind : world.players.kinds)
      check_fit(loading, source, world.kinds[kind], {source.file});
  }
}

bool find_floor(Loading& loading, const MapSource& level, const SpawnSource& source,
                std::span<const KindRef> kinds, AreaMask areas, SpawnDef& spawn) {
  for (const KindRef kind : kinds)
    check_fit(loading, level, loading.world.kinds[kind], source.origin);
  const Vec3 at = base_of(source.region);
  const std::optional<Foothold> foothold = level_foothold(*level.level, at, areas);
  if (!foothold || !foothold->inside) {
    loading.diagnostics.error(
        source.origin,
        fmt::format("{} is not on floor where the kind {} fits and may go{}", spell_point(at),
                    quote(loading.world.kinds[spawn.kind].name), nearest_floor(foothold)));
    return false;
  }
  spawn.fallback = foothold->point;
  spawn.region = source.region;
  return true;
}

std::optional<Location> read_level_location(Value written, Fields& fields, MapRef map,
                                            const MapSource& level) {
  const auto read = [&](const char* axis) {
    return fields.required(axis).number(-max_distance_m, max_distance_m);
  };
  const std::optional<float> x = read("x");
  const std::optional<float> y = read("y");
  const std::optional<float> z = read("z");
  if (!x || !y || !z || !level.level) return std::nullopt;
  const std::optional<Foothold> foothold = level_foothold(*level.level, {*x, *y, *z}, dry_land);
  if (foothold && foothold->inside) return Location{map, foothold->point};
  written.error(
      fmt::format("{} is not on dry floor{}", spell_point({*x, *y, *z}), nearest_floor(foothold)));
  return std::nullopt;
}

}  // namespace yonder::formats
