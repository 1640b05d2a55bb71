#include "formats/import/import_tiled.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <ranges>
#include <set>
#include <string_view>

#include "formats/import/choose_start.h"
#include "formats/load_world.h"
#include "formats/table.h"
#include "formats/yaml.h"
#include "generated/starter_graph.h"

namespace yonder::formats {
namespace {

namespace fs = std::filesystem;
using Files = std::vector<std::pair<std::string, std::string>>;  // names and texts

constexpr std::string_view starter_factions =
    R"(# Members attack their enemies on sight. Anyone fights back.
players:
monsters:
  enemies: [players]
)";

constexpr std::string_view starter_skills =
    R"(# A skill deals its power times the damage of the kind that uses it.
strike: {range: 2, cooldown: 1s, spread: 15%}
bolt: {range: 15, cast_time: 1.5s, cooldown: 3s, power: 2, spread: 15%}
)";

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

fs::path resolved(const fs::path& path) {
  const fs::path full = fs::weakly_canonical(fs::absolute(path));
  return full.has_filename() ? full : full.parent_path();
}

// Maps inside the world, or named by a relative path, move with it; any others stay where they are.
std::string path_from(const fs::path& world_folder, const fs::path& maps_folder) {
  const fs::path relative = resolved(maps_folder).lexically_relative(resolved(world_folder));
  return *relative.begin() == ".." && maps_folder.is_absolute() ? resolved(maps_folder) : relative;
}

Files starter_files(const std::vector<MapSource>& maps, const MapNames& names, const Start& start,
                    const fs::path& maps_folder, const fs::path& world_folder) {
  std::set<std::string> monsters;
  for (const MapSource& map : maps)
    for (const SpawnSource& spawn : map.spawns) monsters.insert(spawn.name);
  const std::string player = unused_name("player", monsters);
  const std::string default_kind = unused_name("default", monsters);
  std::string table = fmt::format("{}{}{}", kind_columns, default_kind, starter_stats);
  for (const std::string& name : monsters) table += to_cell(name).append(starter_stats);

  const std::string name = resolved(world_folder).filename();
  const std::string settings = fmt::format(
      starter_world, fmt::arg("format", content_format),
      fmt::arg("name", to_yaml_scalar(is_name(name) ? name : "world")),
      fmt::arg("folder", to_yaml_scalar(path_from(world_folder, maps_folder))),
      fmt::arg("names", to_yaml(names, "    ")), fmt::arg("default_kind", default_kind),
      fmt::arg("player", player), fmt::arg("start", to_yaml_scalar(maps[start.map].name)),
      fmt::arg("x", start.tile.column), fmt::arg("z", start.tile.row));
  // Until world.yaml is there the folder is no world, so it comes last.
  return {{"factions.yaml", std::string(starter_factions)},
          {"skills.yaml", std::string(starter_skills)},
          {"kinds.yaml", fmt::format(starter_kinds, player)},
          {"kinds.csv", table},
          {"graphs/monster.yaml", std::string(starter_graph)},
          {"world.yaml", settings}};
}

bool write_file(const fs::path& file, const std::string& text, Diagnostics& diagnostics) {
  std::error_code error;
  if (fs::create_directories(file.parent_path(), error); !error) {
    std::ofstream stream(file, std::ios::binary);
    if (stream << text << std::flush) return true;
    error.assign(errno, std::generic_category());
  }
  diagnostics.error({file.string()}, "cannot write the file: " + error.message());
  return false;
}

// All of them or none.
bool write_new_files(const fs::path& folder, const Files& files, Diagnostics& diagnostics) {
  std::error_code ignored;
  const auto last_first = std::views::reverse(files);
  const auto taken = std::ranges::find_if(last_first, [&](const auto& file) {
    return fs::exists(fs::symlink_status(folder / file.first, ignored));
  });
  if (taken != last_first.end()) {
    diagnostics.error({(folder / taken->first).string()},
                      "this file exists, and an import overwrites nothing; choose another folder");
    return false;
  }
  for (const auto& [name, text] : files) {
    if (write_file(folder / name, text, diagnostics)) continue;
    for (const auto& written : files) fs::remove(folder / written.first, ignored);
    return false;
  }
  return true;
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
      world_folder, starter_files(maps, names, *start, maps_folder, world_folder), diagnostics);
}

}  // namespace yonder::formats
