#include "server/admin/acts/sites.h"

#include <fmt/core.h>

#include "server/admin/checks.h"

namespace yonder::admin {
namespace {

constexpr double max_radius_m = 1e6;

}  // namespace

Site read_site(const World& world, const std::string& place, const std::string& map,
               const v1::Vec3* position, float radius_m) {
  const Atlas& atlas = world.atlas;
  if (!place.empty() && map.empty() && !position && radius_m == 0) {
    check_name("place", place, atlas.places.names());
    return {.place = place};
  }
  if (!place.empty() || map.empty() || !position)
    throw invalid("give either a place, or a map and a position; only a position takes a radius");
  const MapDef& definition = atlas.maps[required_ref("map", map, atlas.maps)];
  check_range("radius", radius_m, 0, max_radius_m);
  const bool has_height = definition.open_space || definition.has_floors;
  const Vec3 point{position->x(), has_height ? position->y() : 0, position->z()};
  const Box bounds = definition.terrain->bounds();
  if (!is_finite(point) || !bounds.covers(point) ||
      (definition.open_space && bounds.nearest_to(point) != point)) {
    throw invalid(fmt::format("the position is off the map, which runs from {},{},{} to {},{},{}",
                              bounds.min.x, bounds.min.y, bounds.min.z, bounds.max.x, bounds.max.y,
                              bounds.max.z));
  }
  return {.map = map, .position = point, .radius_m = radius_m};
}

SectorRef sector_of(const World& world, const Site& site) {
  const PlaceRef place = world.atlas.places.find(site.place);
  return place ? world.sector_of(place) : world.atlas.sector_of(world.atlas.maps.find(site.map));
}

}  // namespace yonder::admin
