#include "sim/verbs/sites.h"

namespace yonder::verbs {
namespace {

constexpr float leeway_m = 3;
constexpr int max_tries = 16;

}  // namespace

MapRef map_of(const Atlas& atlas, const Site& site) {
  const PlaceRef place = atlas.places.find(site.place);
  return place ? atlas.places[place].map : atlas.maps.find(site.map);
}

Box box_of(const Atlas& atlas, const Site& site) {
  const PlaceRef place = atlas.places.find(site.place);
  const Box box = place ? atlas.places[place].region
                        : Box{site.position - site.radius_m, site.position + site.radius_m};
  const Box bounds = atlas.maps[map_of(atlas, site)].terrain->bounds();
  return {bounds.nearest_to(box.min), bounds.nearest_to(box.max)};
}

std::optional<Vec3> ground_in(SectorState& state, const Site& site, KindRef kind, Random& dice) {
  const Atlas& atlas = state.now.world.atlas;
  const MapRef map = map_of(atlas, site);
  const AreaMask areas = state.now.world.kinds[kind].areas;
  const PlaceRef place = atlas.places.find(site.place);
  const Box box = box_of(atlas, site);
  const bool has_height = atlas.maps[map].open_space || atlas.maps[map].has_floors;
  Vec3 centre = place ? atlas.places[place].spots.front() : site.position;
  if (!has_height) centre.y = 0;
  Space& space = state.spaces[map];
  for (int tries = 0; tries < max_tries; ++tries) {
    const Vec3 point{dice.between(box.min.x, box.max.x),
                     has_height ? dice.between(box.min.y, box.max.y) : 0,
                     dice.between(box.min.z, box.max.z)};
    const auto open = space.nearest_open(point, Space::tolerance_m, areas);
    // In sight, so that nobody is shut in a pocket of the ground.
    if (open &&
        (place ? atlas.places[place].covers(*open) : within(*open, centre, site.radius_m)) &&
        space.in_sight(centre, *open))
      return open;
  }
  return space.nearest_open(centre, atlas.scaled(map, leeway_m), areas);
}

}  // namespace yonder::verbs
