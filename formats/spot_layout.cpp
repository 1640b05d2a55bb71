#include "formats/spot_layout.h"

#include <algorithm>
#include <cmath>

namespace yonder::formats {

std::vector<Vec3> spread_over(const std::vector<Vec3>& points, Vec3 middle, std::size_t most) {
  if (points.empty()) return {};
  std::vector<Vec3> chosen{
      std::ranges::min(points, {}, [&](Vec3 it) { return glm::distance(it, middle); })};
  std::vector<float> room(points.size(), INFINITY);
  while (chosen.size() < std::min(most, points.size())) {
    for (std::size_t at = 0; at < points.size(); ++at)
      room[at] = std::min(room[at], glm::distance(points[at], chosen.back()));
    chosen.push_back(points[std::ranges::max_element(room) - room.begin()]);
  }
  return chosen;
}

SpotRange append_spots(PlaceSpots& spots, const std::vector<Vec3>& points) {
  const SpotRange range{static_cast<SpotNumber>(spots.points.size()),
                        static_cast<SpotNumber>(points.size())};
  spots.points.insert(spots.points.end(), points.begin(), points.end());
  return range;
}

}  // namespace yonder::formats
