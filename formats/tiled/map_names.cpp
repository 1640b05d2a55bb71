#include "formats/tiled/map_names.h"

#include <absl/strings/match.h>
#include <fmt/format.h>

#include <array>

#include "formats/yaml.h"

namespace yonder::formats {
namespace {

constexpr std::int64_t max_tile_id = 0x0FFFFFFF;

struct Entry {
  std::string_view section;
  std::string_view key;
  std::string MapNames::* name;
};

constexpr std::array<std::string_view, 8> sections{"collision", "spawn", "portal", "place",
                                                   "spot",      "route", "road",   "area"};
constexpr std::array entries{
    Entry{"collision", "layer", &MapNames::collision_layer},
    Entry{"collision", "type", &MapNames::collision_type},
    Entry{"collision", "property", &MapNames::collision_property},
    Entry{"spawn", "type", &MapNames::spawn_type},
    Entry{"spawn", "count", &MapNames::spawn_count},
    Entry{"spawn", "respawn", &MapNames::spawn_respawn},
    Entry{"spawn", "respawn_ms", &MapNames::spawn_respawn_ms},
    Entry{"portal", "type", &MapNames::portal_type},
    Entry{"portal", "to_map", &MapNames::portal_to_map},
    Entry{"portal", "to_x", &MapNames::portal_to_x},
    Entry{"portal", "to_z", &MapNames::portal_to_z},
    Entry{"place", "type", &MapNames::place_type},
    Entry{"spot", "type", &MapNames::spot_type},
    Entry{"road", "type", &MapNames::road_type},
    Entry{"route", "type", &MapNames::route_type},
    Entry{"area", "type", &MapNames::area_type},
    Entry{"area", "kind", &MapNames::area_kind},
};

}  // namespace

MapNames read_map_names(Value value) {
  MapNames names;
  Fields all(value);
  for (const std::string_view section : sections) {
    Fields fields(all.optional(section));
    for (const Entry& entry : entries)
      if (entry.section == section)
        names.*entry.name = fields.optional(entry.key).name().value_or(names.*entry.name);
    if (section != "collision") continue;
    for (const Value tile : fields.optional("open_tiles").items())
      names.open_tiles.push_back(tile.integer(0, max_tile_id).value_or(0));
  }
  return names;
}

std::string to_yaml(const MapNames& names, std::string_view indent) {
  std::string text;
  for (const std::string_view section : sections) {
    std::vector<std::string> pairs;
    for (const Entry& entry : entries)
      if (entry.section == section)
        pairs.push_back(fmt::format("{}: {}", entry.key, to_yaml_scalar(names.*entry.name)));
    if (section == "collision")
      pairs.push_back(fmt::format("open_tiles: [{}]", fmt::join(names.open_tiles, ", ")));
    text += fmt::format("{}{}: {{{}}}\n", indent, section, fmt::join(pairs, ", "));
  }
  return text;
}

bool same_name(std::string_view a, std::string_view b) {
  return absl::EqualsIgnoreCase({a.data(), a.size()}, {b.data(), b.size()});
}

}  // namespace yonder::formats
