#include "formats/space/space_places.h"

#include <algorithm>
#include <limits>
#include <map>
#include <string>

#include "formats/spot_layout.h"

namespace yonder::formats {
namespace {

constexpr std::size_t spots_of_a_place = 32;
constexpr std::size_t fringe_berths = 16;
// Of the radius.
constexpr float plain_within = 0.75F;
constexpr float fringe_at = 0.95F;

// Points of a lattice in a ball of radius 1, with the middle first.
std::vector<Vec3> spread_in_ball(std::size_t count) {
  int steps = 3;
  while (static_cast<std::size_t>(steps) * steps * steps < count) ++steps;
  std::vector<Vec3> lattice;
  for (int x = -steps; x <= steps; ++x)
    for (int y = -steps; y <= steps; ++y)
      for (int z = -steps; z <= steps; ++z)
        if (x * x + y * y + z * z <= steps * steps)
          lattice.push_back(Vec3(x, y, z) / static_cast<float>(steps));
  return spread_over(lattice, Vec3{}, count);
}

std::vector<Vec3> plain_spots(const PlaceDef& place, std::size_t count) {
  std::vector<Vec3> points = spread_in_ball(count);
  for (Vec3& point : points)
    point = place.region.centre() + point * (place.radius_m * plain_within);
  return points;
}

std::vector<Vec3> fringe_of(const PlaceDef& place) {
  std::vector<Vec3> points = spread_in_ball(fringe_berths + 1);
  points.erase(points.begin());
  for (Vec3& point : points)
    point = place.region.centre() + glm::normalize(point) * (place.radius_m * fringe_at);
  return points;
}

}  // namespace

PlaceDef place_in_space(const ObjectSource& source, MapRef map) {
  PlaceDef place{.name = source.name,
                 .map = map,
                 .region = source.region,
                 .radius_m = (source.region.max.x - source.region.min.x) / 2};
  place.spots = plain_spots(place, spots_of_a_place);
  return place;
}

PlaceSpots spots_in_space(const MapSource& map, const PlaceDef& place, Schedules& schedules) {
  constexpr std::size_t most_typed = std::numeric_limits<SpotNumber>::max() / 2;
  std::map<std::string, std::vector<Vec3>> by_type;
  std::size_t typed = 0;
  for (const ObjectSource& spot : map.spots)
    if (place.covers(spot.region.min) && ++typed <= most_typed)
      by_type[spot.name].push_back(spot.region.min);

  PlaceSpots spots;
  spots.plain = append_spots(spots, plain_spots(place, schedules.rules.spots));
  for (const auto& [type, points] : by_type) {
    schedules.spot_types.add({type});
    spots.typed.emplace_back(schedules.spot_types.find(type), append_spots(spots, points));
  }
  spots.fringe = append_spots(spots, fringe_of(place));
  return spots;
}

}  // namespace yonder::formats
