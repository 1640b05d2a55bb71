#include "formats/world/walks.h"

#include <fmt/core.h>

namespace yonder::formats {

namespace {

Location middle_of(const PlaceDef& place) {
  return {place.map, place.spots.front()};
}

}  // namespace

std::optional<Leg> Walks::next_leg(Location start, PlaceRef to) {
  const Atlas& atlas = loading_.world.atlas;
  std::unique_ptr<Space>& space = spaces_[start.map];
  if (!space) space = atlas.maps[start.map].terrain->make_space();
  return loading_.world.routes.next_leg(atlas, *space, start, to, atlas.places[to].spots.front());
}

bool Walks::has_way(PlaceRef from, PlaceRef to) {
  const auto [known, is_new] = known_.try_emplace({from, to});
  if (is_new)
    known->second = next_leg(middle_of(loading_.world.atlas.places[from]), to).has_value();
  return known->second;
}

float Walks::metres(PlaceRef from, PlaceRef to) {
  const auto [known, is_new] = metres_.try_emplace({from, to});
  if (!is_new) return known->second;
  const Atlas& atlas = loading_.world.atlas;
  Location here = middle_of(atlas.places[from]);
  for (std::size_t legs = 0; legs <= atlas.portals.size(); ++legs) {
    const std::optional<Leg> leg = next_leg(here, to);
    if (leg) known->second += leg->path.length_m();
    if (!leg || !leg->portal) break;
    here = atlas.portals[leg->portal].arrival;
  }
  return known->second;
}

void Walks::check(PlaceRef from, PlaceRef to, Value blamed) {
  if (!from || !to || loading_.incomplete.contains("route") || has_way(from, to)) return;
  const Catalog<PlaceDef>& places = loading_.world.atlas.places;
  const bool is_flown = loading_.world.atlas.maps[places[from].map].open_space;
  blamed.error(fmt::format("there is no way {}from {} to {}", is_flown ? "" : "over dry land ",
                           quote(places[from].name), quote(places[to].name)));
}

void Walks::check_round(std::span<const Stop> stops) {
  for (std::size_t at = 0; at < stops.size(); ++at) {
    const Stop& next = stops[(at + 1) % stops.size()];
    check(stops[at].place, next.place, next.named);
  }
}

}  // namespace yonder::formats
