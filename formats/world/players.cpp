#include "formats/world/parts.h"

namespace yonder::formats {

constexpr double default_player_respawn_s = 5;

void load_players(Loading& loading, const std::vector<MapSource>& maps, Value players) {
  World& world = loading.world;
  Fields fields(players);
  world.players.kind = loading.find(fields.required("kind"), world.kinds, "kind");
  world.players.respawn_after = loading.span_of(fields.optional("respawn_after"),
                                                world.calendar.span_of(default_player_respawn_s));
  const Value written = fields.required("start");
  const std::optional<Location> start = read_location(loading, maps, written);
  if (!start || !world.players.kind) return;
  world.players.start = *start;
  const TileGrid& grid = *maps[start->map.index].grid;
  if (!grid.is_open(grid.tile_at(start->position), world.kinds[world.players.kind].areas))
    written.error("players start in an area that their kind may not enter");
}

// PLACEHOLDER
void load_commands(Loading&) {}

}  // namespace yonder::formats
