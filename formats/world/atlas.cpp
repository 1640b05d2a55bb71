// Maps, sectors, places and portals.
#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>

#include "formats/tiled/ground.h"
#include "formats/world/parts.h"
#include "sim/space/tile_terrain.h"

namespace yonder::formats {
namespace {

constexpr std::size_t max_spots = 32;
// Bounds the cells that one player keeps near.
constexpr float max_cells_in_view = 8;

struct Scale {
  float tile_m = 1;
  float cell_m = MapDef{}.cell_m;
  float view_m = MapDef{}.view_m;
};

Scale read_scale(Fields& fields, const Scale& fallback) {
  const Value cell = fields.optional("cell");
  const Value view = fields.optional("view");
  const Scale scale{fields.optional("tile").number(0.1, 100).value_or(fallback.tile_m),
                    cell.number(4, 100'000).value_or(fallback.cell_m),
                    view.number(1, 100'000).value_or(fallback.view_m)};
  if (scale.view_m > scale.cell_m * max_cells_in_view) {
    (view ? view : cell)
        .error(fmt::format("a view of {} m spans more than {} cells of {} m", scale.view_m,
                           max_cells_in_view, scale.cell_m));
  }
  return scale;
}

void bake(const MapSource& source, MapDef& map, Diagnostics& diagnostics) {
  try {
    if (source.grid) map.terrain = bake_terrain(*source.grid);
  } catch (const std::runtime_error& error) {
    diagnostics.error({source.file}, fmt::format("cannot bake the map: {}", error.what()));
  }
}

// Reading and baking are most of a load, and no map needs another for them.
void read_and_bake(Loading& loading, std::vector<MapSource>& sources, const MapNames& names,
                   const std::vector<Scale>& scales) {
  std::vector<Diagnostics> reports(sources.size());
  std::atomic<std::uint32_t> next = 0;
  const auto work = [&] {
    for (std::uint32_t at = next++; at < sources.size(); at = next++) {
      MapDef& map = loading.world.atlas.maps[{at}];
      map.cell_m = scales[at].cell_m;
      map.view_m = scales[at].view_m;
      read_map(sources[at], loading.folder, names, scales[at].tile_m, reports[at]);
      bake(sources[at], map, reports[at]);
    }
  };
  std::vector<std::future<void>> workers(
      std::min<std::size_t>(std::max(std::thread::hardware_concurrency(), 1U), sources.size()));
  for (std::future<void>& worker : workers) worker = std::async(std::launch::async, work);
  for (std::future<void>& worker : workers) worker.get();
  for (const Diagnostics& report : reports) loading.diagnostics.append(report);
}

std::vector<MapSource> load_maps(Loading& loading, Value settings) {
  Catalog<MapDef>& maps = loading.world.atlas.maps;
  Diagnostics& diagnostics = loading.diagnostics;
  Fields fields(settings);
  const Scale usual = read_scale(fields, {});
  const Value overrides = fields.optional("overrides");

  // With a wrong folder or wrong names, every map would seem wrong too.
  const std::size_t errors = diagnostics.error_count();
  const Value folder = fields.optional("folder");
  const std::string path = folder.text().value_or("maps");
  const MapNames names = read_map_names(fields.optional("names"));
  std::vector<MapSource> sources;
  if (diagnostics.error_count() == errors && !loading.incomplete.contains("map")) {
    const Origin named_at = folder ? folder.node().origin : Origin{"world.yaml"};
    sources = list_maps(loading.folder, path, named_at, diagnostics);
  }
  if (sources.empty() || diagnostics.error_count() > errors)
    loading.incomplete.insert({"map", "sector", "place"});
  for (const MapSource& source : sources) maps.add({.name = source.name});

  std::vector<Scale> scales(sources.size(), usual);
  for (const Value entry : overrides.entries()) {
    Fields own(entry);
    const Scale scale = read_scale(own, usual);
    const Node name{
        .shape = Shape::scalar, .origin = entry.node().origin, .text = entry.node().key};
    if (const MapRef map = loading.find({name, diagnostics}, maps, "map"))
      scales[map.index] = scale;
  }
  read_and_bake(loading, sources, names, scales);
  if (!std::ranges::all_of(sources, &MapSource::whole)) loading.incomplete.insert("place");
  return sources;
}

void load_sectors(Loading& loading, Value settings) {
  Atlas& atlas = loading.world.atlas;
  const std::vector<Value> listed = settings.entries();
  if (settings && listed.empty() && !settings.is(Shape::nothing) && !settings.is(Shape::mapping))
    loading.incomplete.insert("sector");
  for (const Value entry : listed) {
    const SectorRef sector = atlas.sectors.add({.name = entry.node().key});
    if (!entry.is(Shape::mapping) && entry.items().empty()) entry.error("a sector needs a map");
    for (const MapRef map : loading.find_all(entry, atlas.maps, "map")) {
      if (const SectorRef other = atlas.maps[map].sector) {
        entry.error(fmt::format("the map {} is in the sector {} already",
                                quote(atlas.maps[map].name), quote(atlas.sectors[other].name)));
      }
      atlas.maps[map].sector = sector;
      atlas.sectors[sector].maps.push_back(map);
    }
  }
  for (const MapRef ref : atlas.maps.refs()) {
    MapDef& map = atlas.maps[ref];
    if (map.sector) continue;
    map.sector = atlas.sectors.add({map.name, {ref}});
    if (map.sector) continue;
    map.sector = atlas.sectors.find(map.name);
    const Value entry = listed[map.sector.index];
    if (!entry.is(Shape::mapping) && entry.items().size() == atlas.sectors[map.sector].maps.size())
      entry.error("the map " + quote(map.name) +
                  " is in no sector, and this one has taken its name");
  }
}

// Where the portal can be entered, and where it leads. Nothing when it is left out.
std::optional<PortalDef> link_portal(Loading& loading, const std::vector<MapSource>& sources,
                                     MapRef map, const PortalSource& portal) {
  const Catalog<MapDef>& maps = loading.world.atlas.maps;
  const auto warn = [&](std::string text) {
    loading.diagnostics.warning(portal.origin, std::move(text));
  };
  const MapRef to_map = maps.find(portal.to_map);
  if (!to_map) {
    warn("this portal is left out: " + unknown_name("map", portal.to_map, maps.names()));
    return std::nullopt;
  }
  const std::optional<TileGrid>& beyond = sources[to_map.index].grid;
  if (!beyond) return std::nullopt;
  const Vec3 aim = beyond->centre_of(portal.to);
  const std::optional<Foothold> arrival = find_foothold(*beyond, {aim, aim}, dry_land);
  const std::optional<Foothold> entry =
      find_foothold(*sources[map.index].grid, portal.region, dry_land);
  if (!entry || !arrival) {
    warn("this portal is left out, as one of its maps has no dry land");
    return std::nullopt;
  }
  if (!entry->inside) warn("this portal covers no dry land, so it is entered from the nearest");
  if (!arrival->inside) {
    const Tile tile = beyond->tile_at(arrival->point);
    warn(fmt::format("tile {},{} of {} is not dry land, so this portal leads to {},{}",
                     portal.to.column, portal.to.row, quote(portal.to_map), tile.column, tile.row));
  }
  // Whoever stands at the entry must be in the portal, however it was drawn.
  const Box region{glm::min(portal.region.min, entry->point),
                   glm::max(portal.region.max, entry->point)};
  return PortalDef{portal.key, portal.name, map, region, entry->point, {to_map, arrival->point}};
}

void load_places(Loading& loading, const MapSource& source, MapRef map) {
  if (source.places.empty()) return;
  Atlas& atlas = loading.world.atlas;
  const TileGrid& grid = *source.grid;
  const std::vector<std::int32_t> islands = number_islands(grid);
  for (const ObjectSource& place : source.places) {
    std::vector<Tile> tiles = open_tiles_in(grid, place.region, dry_land);
    std::erase_if(tiles, [&](Tile tile) {
      return std::ranges::any_of(source.portals, [&](const PortalSource& portal) {
        return portal.region.covers(grid.centre_of(tile));
      });
    });
    if (tiles.empty()) {
      loading.diagnostics.error(
          place.origin,
          "the place " + quote(place.name) + " has no dry land to stand on, outside its portals");
    }
    const PlaceRef ref = atlas.places.add(
        {place.name, map, place.region,
         choose_spots(grid, islands, std::move(tiles), place.region.centre(), max_spots)});
    if (ref) {
      atlas.maps[map].places.push_back(ref);
    } else {
      const MapRef other = atlas.places[atlas.places.find(place.name)].map;
      loading.diagnostics.error(
          place.origin, fmt::format("there is a place {} on the map {} already", quote(place.name),
                                    quote(atlas.maps[other].name)));
    }
  }
}

}  // namespace

std::vector<MapSource> load_atlas(Loading& loading, Value maps, Value sectors) {
  Atlas& atlas = loading.world.atlas;
  std::vector<MapSource> sources = load_maps(loading, maps);
  load_sectors(loading, sectors);
  for (const MapRef map : atlas.maps.refs()) {
    load_places(loading, sources[map.index], map);
    for (const PortalSource& source : sources[map.index].portals)
      if (std::optional<PortalDef> portal = link_portal(loading, sources, map, source))
        atlas.maps[map].portals.push_back(atlas.portals.add(std::move(*portal)));
  }
  const bool sound =
      !loading.incomplete.contains("place") &&
      std::ranges::all_of(atlas.maps, [](const MapDef& map) { return map.terrain != nullptr; }) &&
      std::ranges::none_of(atlas.places, [](const PlaceDef& place) { return place.spots.empty(); });
  if (sound)
    loading.world.routes = RouteGraph(atlas);
  else
    loading.incomplete.insert("route");
  return sources;
}

}  // namespace yonder::formats
