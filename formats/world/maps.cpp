// Maps and sectors.
#include <fmt/core.h>

#include <algorithm>

#include "formats/cells.h"
#include "formats/levels/level_source.h"
#include "formats/side_by_side.h"
#include "formats/space/space_source.h"
#include "formats/world/parts.h"
#include "formats/yaml_maps.h"
#include "sim/space/tile_terrain.h"

namespace yonder::formats {
namespace {

struct Scale {
  float tile_m = 1;
  float cell_m = MapDef{}.cell_m;
  float view_m = MapDef{}.view_m;
};

Scale read_scale(Fields& fields, Scale scale) {
  read_cells(fields, scale.cell_m, scale.view_m);
  scale.tile_m = fields.optional("tile").number(0.1, 100).value_or(scale.tile_m);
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
  side_by_side(loading.world.atlas.maps.size(), [&](std::uint32_t at) {
    MapDef& map = loading.world.atlas.maps[{at}];
    if (map.open_space) {
      read_space_map(sources[at], map, loading.folder, reports[at]);
    } else if (map.has_floors) {
      read_level(sources[at], map, loading.folder, reports[at]);
    } else {
      map.cell_m = scales[at].cell_m;
      map.view_m = scales[at].view_m;
      read_map(sources[at], loading.folder, names, scales[at].tile_m, reports[at]);
      bake(sources[at], map, reports[at]);
    }
  });
  for (const Diagnostics& report : reports) loading.diagnostics.append(report);
}

struct MapSettings {
  std::string folder;
  Origin folder_origin;
  MapNames names;
  Scale scale;
  Value overrides;
  bool names_folder = false;
};

MapSettings read_settings(Value section) {
  Fields fields(section);
  const Value folder = fields.optional("folder");
  return {folder.text().value_or("maps"),
          folder ? folder.node().origin : Origin{"world.yaml"},
          read_map_names(fields.optional("names")),
          read_scale(fields, {}),
          fields.optional("overrides"),
          static_cast<bool>(folder)};
}

// By map.
std::vector<Scale> read_scales(Loading& loading, const MapSettings& settings) {
  const Catalog<MapDef>& maps = loading.world.atlas.maps;
  std::vector<Scale> scales(maps.size(), settings.scale);
  for (const Value entry : settings.overrides.entries()) {
    Fields fields(entry);
    const Scale scale = read_scale(fields, settings.scale);
    const MapRef map = loading.find_key(entry, maps, "map");
    if (map && maps[map].open_space)
      entry.error("a map of open space has its 'cell' and 'view' in its own file");
    else if (map && maps[map].has_floors)
      entry.error("a level has its 'cell' and 'view' in its own file");
    else if (map)
      scales[map.index] = scale;
  }
  return scales;
}

// Those drawn in Tiled, then those of open space, and then levels. One sort is enough.
std::vector<MapSource> add_maps(Loading& loading, const MapSettings& settings) {
  Catalog<MapDef>& maps = loading.world.atlas.maps;
  std::vector<MapSource> in_yaml =
      list_yaml_maps(loading.folder, space_folder, loading.diagnostics);
  std::ranges::move(list_yaml_maps(loading.folder, levels_folder, loading.diagnostics),
                    std::back_inserter(in_yaml));
  std::vector<MapSource> sources;
  std::error_code ignored;
  if (in_yaml.empty() || settings.names_folder ||
      std::filesystem::exists(loading.folder / settings.folder, ignored))
    sources =
        list_maps(loading.folder, settings.folder, settings.folder_origin, loading.diagnostics);
  for (const MapSource& source : sources) maps.add({.name = source.name});
  for (MapSource& source : in_yaml) {
    if (maps.size() >= max_maps) {
      loading.diagnostics.error({source.file},
                                fmt::format("a world has {} maps at most", max_maps));
      break;
    }
    const bool is_level = source.file.starts_with(levels_folder);
    if (maps.add({.name = source.name, .open_space = !is_level, .has_floors = is_level}))
      sources.push_back(std::move(source));
    else
      loading.diagnostics.error({source.file}, "another file gives a map the same name");
  }
  return sources;
}

void read_sector(Loading& loading, Value entry) {
  Atlas& atlas = loading.world.atlas;
  const std::size_t errors = loading.diagnostics.error_count();
  const SectorRef sector =
      atlas.sectors.add({entry.node().key, loading.find_all(entry, atlas.maps, "map")});
  for (const MapRef ref : atlas.sectors[sector].maps) {
    MapDef& map = atlas.maps[ref];
    if (map.sector) {
      entry.error(fmt::format("the map {} is in the sector {} already", quote(map.name),
                              quote(atlas.sectors[map.sector].name)));
    }
    map.sector = sector;
  }
  if (loading.diagnostics.error_count() > errors)
    loading.incomplete.insert("sector");
  else if (entry.items().empty())
    entry.error("a sector needs a map");
}

}  // namespace

std::vector<MapSource> load_maps(Loading& loading, Value section) {
  Diagnostics& diagnostics = loading.diagnostics;
  const std::size_t errors = diagnostics.error_count();
  const MapSettings settings = read_settings(section);
  std::vector<MapSource> sources;
  // With a wrong folder or wrong names, every map would seem wrong too.
  if (diagnostics.error_count() == errors && !loading.incomplete.contains("map"))
    sources = add_maps(loading, settings);
  if (sources.empty() || diagnostics.error_count() > errors)
    loading.incomplete.insert({"map", "sector", "place"});
  read_and_bake(loading, sources, settings.names, read_scales(loading, settings));
  aim_portals(sources);
  if (!std::ranges::all_of(sources, &MapSource::has_all_places)) loading.incomplete.insert("place");
  return sources;
}

void load_sectors(Loading& loading, Value section) {
  Atlas& atlas = loading.world.atlas;
  if (section.is(Shape::list) || section.is(Shape::scalar)) loading.incomplete.insert("sector");
  for (const Value entry : section.entries()) read_sector(loading, entry);
  for (const MapRef ref : atlas.maps.refs()) {
    MapDef& map = atlas.maps[ref];
    if (!map.sector) map.sector = atlas.sectors.add({map.name, {ref}});
    if (!map.sector && loading.worth_reporting("sector"))
      section.error("no sector lists the map " + quote(map.name) + ", yet one has taken its name");
  }
}

}  // namespace yonder::formats
