#include "formats/levels/level_places.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <map>
#include <utility>

#include "formats/levels/level_values.h"
#include "formats/spot_layout.h"
#include "sim/core/angles.h"
#include "sim/space/roads.h"

namespace yonder::formats {
namespace {

constexpr float stride_m = 1;
constexpr std::size_t spots_of_a_level_place = 32;
constexpr int most_samples_a_side = 40;
constexpr int most_sampled_heights = 16;
constexpr float sampled_height_m = 2;
constexpr int level_fringe_spots = 16;
constexpr float level_fringe_m = 1.5F;

// Points of dry floor in the place and outside portals, a stride or more apart.
std::vector<Vec3> sample_floors(const MapSource& level, Space& space, const PlaceDef& place) {
  const Vec3 size = place.region.max - place.region.min;
  const glm::ivec3 counts =
      glm::clamp(glm::ivec3(size / Vec3{stride_m, sampled_height_m, stride_m}), glm::ivec3(1),
                 glm::ivec3(most_samples_a_side, most_sampled_heights, most_samples_a_side));
  std::vector<Vec3> found;
  const auto consider = [&](Vec3 sample, float within_m) {
    const std::optional<Vec3> point = space.nearest_open(sample, within_m, dry_land);
    if (!point || !place.covers(*point)) return;
    const auto holds = [&](const PortalSource& it) {
      return it.region.nearest_to(*point) == *point;
    };
    const auto crowds = [&](Vec3 other) { return within(other, *point, 0.9F * stride_m); };
    if (std::ranges::none_of(level.portals, holds) && std::ranges::none_of(found, crowds))
      found.push_back(*point);
  };
  consider(base_of(place.region), stride_m);
  for (int y = 0; y < counts.y; ++y)
    for (int z = 0; z < counts.z; ++z)
      for (int x = 0; x < counts.x; ++x)
        consider(place.region.min + size * (Vec3(x, y, z) + 0.5F) / Vec3(counts), stride_m / 4);
  return found;
}

bool are_joined(Space& space, Vec3 one, Vec3 other) {
  return space.find_path(one, other, dry_land).status == PathStatus::complete &&
         space.find_path(other, one, dry_land).status == PathStatus::complete;
}

// A table's top and the inside of a pillar are floors too, on which nobody should be put.
std::vector<Vec3> largest_island(Space& space, const std::vector<Vec3>& points) {
  std::vector<std::vector<Vec3>> islands(1);
  for (const Vec3 point : points) {
    const auto own = std::ranges::find_if(islands, [&](const std::vector<Vec3>& island) {
      return island.empty() || are_joined(space, island.front(), point);
    });
    (own == islands.end() ? islands.emplace_back() : *own).push_back(point);
  }
  return std::ranges::max(islands, {}, [](const std::vector<Vec3>& it) { return it.size(); });
}

std::vector<Vec3> fringe_on_level(Space& space, const PlaceDef& place) {
  const Vec3 middle = place.spots.front();
  std::vector<Vec3> fringe;
  for (int nth = 0; nth < level_fringe_spots; ++nth) {
    const Vec3 way = turned({0, 0, 1}, 360.0 * nth / level_fringe_spots);
    const Vec3 edge =
        place.region.nearest_to(middle + way * glm::distance(place.region.min, place.region.max));
    const std::optional<Vec3> point = space.nearest_open(edge + way * level_fringe_m, 0, dry_land);
    if (point && !place.covers(*point) && is_straight_walk(space, middle, *point))
      fringe.push_back(*point);
  }
  return fringe;
}

std::map<std::string, std::vector<Vec3>> typed_spots(const MapSource& level, Space& space,
                                                     const PlaceDef& place,
                                                     Diagnostics& diagnostics) {
  constexpr std::size_t most_typed = std::numeric_limits<SpotNumber>::max() / 2;
  std::map<std::string, std::vector<Vec3>> by_type;
  std::size_t count = 0;
  for (const ObjectSource& spot : level.spots) {
    if (!place.covers(spot.region.min) || ++count > most_typed) continue;
    const std::optional<Vec3> point = space.nearest_open(spot.region.min, stride_m, dry_land);
    if (point && are_joined(space, place.spots.front(), *point)) {
      by_type[spot.name].push_back(*point);
    } else {
      diagnostics.error(
          spot.origin,
          "this spot must be on dry floor that is joined to the rest of " + quote(place.name));
    }
  }
  return by_type;
}

}  // namespace

std::optional<Foothold> level_foothold(const Terrain& level, Vec3 point, AreaMask areas) {
  const std::optional<Vec3> open = level.make_space()->nearest_open(point, INFINITY, areas);
  if (!open) return std::nullopt;
  return Foothold{*open, within(*open, point, stride_m)};
}

PlaceDef place_on_level(const MapSource& level, const ObjectSource& source, MapRef map,
                        Diagnostics& diagnostics) {
  PlaceDef place{.name = source.name, .map = map, .region = source.region, .has_height = true};
  const std::unique_ptr<Space> space = level.level->make_space();
  const Vec3 middle = base_of(place.region);
  const std::vector<Vec3> floor =
      spread_over(sample_floors(level, *space, place), middle, 2 * spots_of_a_level_place);
  place.spots = spread_over(largest_island(*space, floor), middle, spots_of_a_level_place);
  if (place.spots.empty()) {
    diagnostics.error(source.origin,
                      fmt::format("the place {} holds no dry floor outside its portals; 'at' is "
                                  "the middle of its floor, with y up",
                                  quote(place.name)));
  }
  return place;
}

PlaceSpots spots_on_level(const MapSource& level, const PlaceDef& place, Schedules& schedules,
                          Diagnostics& diagnostics) {
  PlaceSpots spots;
  if (place.spots.empty()) return spots;
  const std::unique_ptr<Space> space = level.level->make_space();
  const Vec3 middle = place.spots.front();
  std::vector<Vec3> plain = spread_over(place.spots, middle, schedules.rules.spots);
  if (std::cmp_greater(schedules.rules.spots, spots_of_a_level_place)) {
    plain = spread_over(sample_floors(level, *space, place), middle, schedules.rules.spots);
    std::erase_if(plain, [&](Vec3 it) { return !are_joined(*space, middle, it); });
  }
  spots.plain = append_spots(spots, plain);
  for (const auto& [type, points] : typed_spots(level, *space, place, diagnostics)) {
    schedules.spot_types.add({type});
    spots.typed.emplace_back(schedules.spot_types.find(type), append_spots(spots, points));
  }
  spots.fringe = append_spots(spots, fringe_on_level(*space, place));
  return spots;
}

}  // namespace yonder::formats
