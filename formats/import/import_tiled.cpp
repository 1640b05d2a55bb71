#include "formats/import/import_tiled.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <string_view>

#include "formats/import/choose_start.h"
#include "formats/import/starter.h"
#include "formats/load_world.h"
#include "formats/table.h"
#include "formats/yaml.h"

namespace yonder::formats {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view starter_kinds =
    R"(# The monsters' kinds are in kinds.csv, whose columns are these keys.
{}:
  faction: players
  health: 200
  damage: 12
  healing: 3%
  run_speed: 5
  skills: [strike, bolt]
)";

constexpr std::string_view kind_columns =
    "name,faction,health,damage,walk_speed,run_speed,sight,leash,areas,graph,skills\n";
constexpr std::string_view starter_stats = ",monsters,36,2,1.2,3.5,6,20,ground,monster,strike\n";

constexpr std::string_view starter_world = R"(format: {format}
name: {name}
seed: 1

calendar:
  day: 48min
  start: "08:00"

# Each map is a sector of its own until `sectors` groups it with others.
maps:
  folder: {folder}
  tile: 1 # metres
  names:
{names}
# For spawns whose names have no row in kinds.csv.
default_kind: {default_kind}

players:
  kind: {player}
  start: {{map: {start}, x: {x}, z: {z}}} # a tile
  respawn_after: 5s
)";

std::string unused_name(std::string name, const std::set<std::string>& taken) {
  while (taken.contains(name)) name += '_';
  return name;
}

// Maps inside the world, or named by a relative path, move with it; any others stay where they are.
std::string path_from(const fs::path& world_folder, const fs::path& maps_folder) {
  const fs::path relative = resolved(maps_folder).lexically_relative(resolved(world_folder));
  return *relative.begin() == ".." && maps_folder.is_absolute() ? resolved(maps_folder) : relative;
}

NewFiles files_for_import(const std::vector<MapSource>& maps, const MapNames& names,
                          const Start& start, const fs::path& maps_folder,
                          const fs::path& world_folder) {
  std::set<std::string> monsters;
  for (const MapSource& map : maps)
    for (const SpawnSource& spawn : map.spawns) monsters.insert(spawn.name);
  const std::string player = unused_name("player", monsters);
  const std::string default_kind = unused_name("default", monsters);
  std::string table = fmt::format("{}{}{}", kind_columns, default_kind, starter_stats);
  for (const std::string& name : monsters) table += to_cell(name).append(starter_stats);

  const std::string settings = fmt::format(
      starter_world, fmt::arg("format", content_format),
      fmt::arg("name", name_for_world_in(world_folder)),
      fmt::arg("folder", to_yaml_scalar(path_from(world_folder, maps_folder))),
      fmt::arg("names", to_yaml(names, "    ")), fmt::arg("default_kind", default_kind),
      fmt::arg("player", player), fmt::arg("start", to_yaml_scalar(maps[start.map].name)),
      fmt::arg("x", start.tile.column), fmt::arg("z", start.tile.row));
  // Until world.yaml is there the folder is no world, so it comes last.
  return {{"factions.yaml", starter_file("factions.yaml")},
          {"skills.yaml", starter_file("skills.yaml")},
          {"kinds.yaml", fmt::format(starter_kinds, player)},
          {"kinds.csv", table},
          {"graphs/monster.yaml", starter_file("graphs/monster.yaml")},
          {"world.yaml", settings}};
}

}  // namespace

bool import_tiled(const fs::path& maps_folder, const fs::path& names_file,
                  const fs::path& world_folder, Diagnostics& diagnostics) {
  const std::size_t errors = diagnostics.error_count();
  const std::optional<Node> tree =
      names_file.empty() ? std::nullopt : load_yaml("", names_file, diagnostics);
  const MapNames names = read_map_names(tree ? Value(*tree, diagnostics) : Value());
  if (diagnostics.error_count() > errors) return false;

  std::vector<MapSource> maps = list_maps("", maps_folder, {maps_folder}, diagnostics);
  for (MapSource& map : maps) read_map(map, "", names, 1, diagnostics);
  if (diagnostics.error_count() > errors) return false;

  aim_portals(maps);
  const std::optional<Start> start = choose_start(maps);
  if (!start) {
    diagnostics.error({maps_folder},
                      "no map has open ground to start on; if the collision layer "
                      "marks open tiles too, list them as 'open_tiles'");
    return false;
  }
  return write_new_files(
      world_folder, files_for_import(maps, names, *start, maps_folder, world_folder), diagnostics);
}

}  // namespace yonder::formats
