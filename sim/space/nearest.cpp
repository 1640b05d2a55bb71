#include "sim/space/nearest.h"

#include <limits>
#include <set>
#include <utility>
#include <vector>

namespace yonder {

Location nearest_of(const Atlas& atlas, Location from, std::span<const Location> goals) {
  require(!goals.empty(), "there is somewhere to choose");
  Location nearest = goals.front();
  float nearest_m = std::numeric_limits<float>::max();
  std::set<std::pair<float, PortalRef>> frontier;
  const auto look_around = [&](Location here, float so_far_m) {
    for (const Location& goal : goals) {
      const float total_m = so_far_m + glm::distance(here.position, goal.position);
      if (goal.map != here.map || total_m >= nearest_m) continue;
      nearest = goal;
      nearest_m = total_m;
    }
    for (const PortalRef portal : atlas.maps[here.map].portals)
      frontier.emplace(so_far_m + glm::distance(here.position, atlas.portals[portal].entry),
                       portal);
  };

  look_around(from, 0);
  std::vector<bool> passed(atlas.portals.size());
  while (!frontier.empty() && frontier.begin()->first < nearest_m) {
    const auto [so_far_m, portal] = frontier.extract(frontier.begin()).value();
    if (passed[portal.index]) continue;
    passed[portal.index] = true;
    look_around(atlas.portals[portal].arrival, so_far_m);
  }
  return nearest;
}

PlaceRef place_at(const Atlas& atlas, Location location) {
  const auto area = [&](PlaceRef place) {
    const Vec3 size = atlas.places[place].region.max - atlas.places[place].region.min;
    return size.x * size.z;
  };
  PlaceRef smallest;
  for (const PlaceRef place : atlas.maps[location.map].places) {
    if (!atlas.places[place].covers(location.position)) continue;
    if (!smallest || area(place) < area(smallest)) smallest = place;
  }
  return smallest;
}

}  // namespace yonder
