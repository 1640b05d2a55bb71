// What content says, which needs no running sector.
#include <algorithm>
#include <array>

#include "server/admin/inspect/answers.h"
#include "server/admin/inspect/wire.h"
#include "server/admin/live/live_sectors.h"
#include "sim/space/survey.h"

namespace yonder::admin::inspection {
namespace {

constexpr std::size_t max_spots_shown = 64;

v1::Area area_of(AreaKind kind) {
  static_assert(static_cast<int>(AreaKind::low) == v1::AREA_LOW);
  return static_cast<v1::Area>(kind);
}

void add_all(google::protobuf::RepeatedPtrField<std::string>& out,
             const std::vector<std::string>& names) {
  out.Add(names.begin(), names.end());
}

void describe(v1::MapSummary& out, const Atlas& atlas, const MapDef& map) {
  out.set_name(map.name);
  out.set_sector(atlas.sectors[map.sector].name);
  fill(*out.mutable_bounds(), map.terrain->bounds());
  out.set_open_space(map.open_space);
  out.set_has_floors(map.has_floors);
  out.set_cell_m(map.cell_m);
  out.set_view_m(map.view_m);
  for (const PlaceRef place : map.places) out.add_places(atlas.places[place].name);
}

void describe(v1::KindSummary& out, const World& world, const KindDef& kind) {
  constexpr std::array dispositions{"aggressive", "passive", "timid"};
  out.set_name(kind.name);
  out.set_faction(world.factions[kind.faction].name);
  if (kind.graph) out.set_graph(world.graphs[kind.graph].name);
  out.set_level(kind.prowess.level);
  out.set_disposition(dispositions.at(static_cast<std::size_t>(kind.temper.disposition)));
}

void describe(v1::MapGround& out, const TileGrid& grid) {
  out.set_columns(grid.columns);
  out.set_rows(grid.rows);
  out.set_tile_m(grid.tile_m);
  for (auto run = grid.tiles.begin(); run != grid.tiles.end();) {
    const auto end =
        std::ranges::find_if(run, grid.tiles.end(), [&](AreaKind kind) { return kind != *run; });
    out.add_run_areas(area_of(*run));
    out.add_run_lengths(static_cast<std::uint32_t>(end - run));
    run = end;
  }
}

void describe(v1::MapPolygon& out, const NavmeshPolygon& polygon) {
  for (const Vec3 corner : polygon.corners) {
    out.add_corners(corner.x);
    out.add_corners(corner.z);
    out.add_heights(corner.y);
  }
  for (const AreaKind kind : {AreaKind::ground, AreaKind::water, AreaKind::safe})
    if (polygon.areas.allows(kind)) out.add_areas(area_of(kind));
}

void describe(v1::MapPlace& out, const PlaceDef& place) {
  out.set_name(place.name);
  fill(*out.mutable_region(), place.region);
  for (const Vec3 corner : place.outline) fill(*out.add_outline(), corner);
  out.set_radius_m(place.radius_m);
  for (std::size_t at = 0; at < std::min(place.spots.size(), max_spots_shown); ++at)
    fill(*out.add_spots(), place.spots[at]);
}

void describe(v1::MapPortal& out, const Atlas& atlas, const PortalDef& portal) {
  out.set_name(portal.name);
  out.set_label(portal.label);
  fill(*out.mutable_region(), portal.region);
  fill(*out.mutable_entry(), portal.entry);
  out.set_to_map(atlas.maps[portal.arrival.map].name);
  fill(*out.mutable_arrival(), portal.arrival.position);
  out.set_gate(atlas.is_gate(portal));
}

void describe(v1::MapSpawn& out, const World& world, const SpawnDef& spawn) {
  out.set_name(spawn.name);
  out.set_label(spawn.label);
  out.set_kind(world.kinds[spawn.kind].name);
  fill(*out.mutable_region(), spawn.region);
  out.set_count(spawn.count);
}

void describe_calendar(v1::DescribeWorldResponse& out, const Office& office, const World& world) {
  out.mutable_calendar()->set_rate(world.calendar.rate);
  out.mutable_calendar()->set_day_ms(game_day.ms);
  out.set_ticks_per_second(ticks_per_second);
  add_all(*out.mutable_weekdays(), world.dates.weekdays);
  for (const Month& month : world.dates.months) {
    v1::CalendarMonth& added = *out.add_months();
    added.set_name(month.name);
    added.set_days(month.days);
  }
  const auto clocks = office.sectors.ask_all<link::v1::ClockAnswer>(link::v1::ClockQuestion());
  for (const auto& [sector, clock] : clocks.answers)
    out.set_time_ms(std::max(out.time_ms(), clock.time_ms()));
}

}  // namespace

v1::DescribeWorldResponse describe_world(const Office& office, const v1::DescribeWorldRequest&) {
  const Content content = office.world.content();
  const World& world = *content.world;
  v1::DescribeWorldResponse out;
  out.set_name(world.name);
  out.set_fingerprint(content.fingerprint);
  out.set_dev(office.dev);
  describe_calendar(out, office, world);
  for (const MapDef& map : world.atlas.maps) describe(*out.add_maps(), world.atlas, map);
  for (const KindDef& kind : world.kinds) describe(*out.add_kinds(), world, kind);
  add_all(*out.mutable_sectors(), world.atlas.sectors.names());
  add_all(*out.mutable_graphs(), world.graphs.names());
  add_all(*out.mutable_roles(), world.roles.names());
  add_all(*out.mutable_activities(), world.activities.names());
  add_all(*out.mutable_scenarios(), world.scenarios.names());
  add_all(*out.mutable_items(), world.items.names());
  add_all(*out.mutable_events(), world.events.names());
  add_all(*out.mutable_pools(), world.pools.names());
  add_all(*out.mutable_signals(), world.commons().events.names());
  if (const MapRef start = world.players.start.map) out.set_start_map(world.atlas.maps[start].name);
  return out;
}

v1::DescribeMapResponse describe_map(const Office& office, const v1::DescribeMapRequest& request) {
  const Content content = office.world.content();
  const World& world = *content.world;
  const Atlas& atlas = world.atlas;
  const MapRef ref = required_ref("map", request.map(), atlas.maps);
  const MapDef& map = atlas.maps[ref];
  v1::DescribeMapResponse out;
  describe(*out.mutable_map(), atlas, map);
  out.set_fingerprint(content.fingerprint);
  const Survey survey = map.terrain->survey();
  if (survey.tiles) describe(*out.mutable_ground(), *survey.tiles);
  if (request.with_navmesh() && !map.open_space)
    for (const NavmeshPolygon& polygon : survey.polygons) describe(*out.add_navmesh(), polygon);
  for (const PlaceRef place : map.places) describe(*out.add_places(), atlas.places[place]);
  for (const PortalRef portal : map.portals)
    describe(*out.add_portals(), atlas, atlas.portals[portal]);
  for (const SpawnDef& spawn : world.spawns)
    if (spawn.map == ref) describe(*out.add_spawns(), world, spawn);
  return out;
}

}  // namespace yonder::admin::inspection
