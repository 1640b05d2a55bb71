// What a studio's maps call the things that Yonder needs, so that existing maps load unchanged.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "formats/value.h"

namespace yonder::formats {

struct MapNames {
  std::string collision_layer = "collision";
  std::string collision_type = "collision";
  std::string collision_property = "collides";
  std::vector<std::int64_t> open_tiles;  // ids within their own tileset that do not block

  std::string spawn_type = "spawn";
  std::string spawn_count = "count";
  std::string spawn_respawn = "respawn";
  std::string spawn_respawn_ms = "respawn_ms";

  std::string portal_type = "portal";
  std::string portal_to_map = "to_map";
  std::string portal_to_x = "to_x";
  std::string portal_to_z = "to_z";

  std::string place_type = "place";

  std::string spot_type = "spot";

  std::string route_type = "route";
  std::string road_type = "road";

  std::string area_type = "area";
  std::string area_kind = "kind";
};

MapNames read_map_names(Value value);
// As read_map_names reads them, with `indent` before each line.
std::string to_yaml(const MapNames& names, std::string_view indent);

// Names in maps match in any letter case.
bool same_name(std::string_view a, std::string_view b);

}  // namespace yonder::formats
