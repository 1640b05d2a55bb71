#include "formats/world/walks.h"

#include <fmt/core.h>

namespace yonder::formats {

bool Walks::has_way(PlaceRef from, PlaceRef to) {
  const auto [known, is_new] = known_.try_emplace({from, to});
  if (!is_new) return known->second;
  const Atlas& atlas = loading_.world.atlas;
  const Location start{atlas.places[from].map, atlas.places[from].spots.front()};
  std::unique_ptr<Space>& space = spaces_[start.map];
  if (!space) space = atlas.maps[start.map].terrain->make_space();
  const Vec3 spot = atlas.places[to].spots.front();
  known->second = loading_.world.routes.next_leg(atlas, *space, start, to, spot).has_value();
  return known->second;
}

void Walks::check(PlaceRef from, PlaceRef to, Value blamed) {
  if (!from || !to || loading_.incomplete.contains("route") || has_way(from, to)) return;
  const Catalog<PlaceDef>& places = loading_.world.atlas.places;
  blamed.error(fmt::format("there is no way over dry land from {} to {}", quote(places[from].name),
                           quote(places[to].name)));
}

void Walks::check_round(std::span<const Stop> stops) {
  for (std::size_t at = 0; at < stops.size(); ++at) {
    const Stop& next = stops[(at + 1) % stops.size()];
    check(stops[at].place, next.place, next.named);
  }
}

}  // namespace yonder::formats
