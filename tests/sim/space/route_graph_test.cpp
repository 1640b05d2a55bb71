#include "sim/space/route_graph.h"

#include <gtest/gtest.h>

#include "sim/core/random.h"
#include "sim/space/tile_terrain.h"
#include "tests/sim/space/drawn_grid.h"

namespace yonder::test {
namespace {

struct Land {
  MapRef map(const std::vector<std::string>& rows) {
    return atlas.maps.add(
        {.name = std::to_string(atlas.maps.size()), .terrain = bake_terrain(drawn_grid(rows))});
  }
  PortalRef portal(Location entry, Location arrival) {
    const PortalRef ref = atlas.portals.add({.name = std::to_string(atlas.portals.size()),
                                             .map = entry.map,
                                             .entry = entry.position,
                                             .arrival = arrival});
    atlas.maps[entry.map].portals.push_back(ref);
    return ref;
  }
  // The portals passed on the way, or nothing when there is no way.
  std::optional<std::vector<PortalRef>> journey(Location from, Location to) {
    const PlaceRef goal = atlas.places.add(
        {.name = std::to_string(atlas.places.size()), .map = to.map, .spots = {to.position}});
    const RouteGraph routes(atlas);
    std::vector<PortalRef> passed;
    while (passed.size() <= atlas.portals.size()) {
      const auto space = atlas.maps[from.map].terrain->make_space();
      const std::optional<Leg> leg = routes.next_leg(atlas, *space, from, goal, to.position);
      if (!leg) return std::nullopt;
      if (!leg->portal) return passed;
      passed.push_back(leg->portal);
      from = atlas.portals[leg->portal].arrival;
    }
    ADD_FAILURE() << "the journey goes round in circles";
    return std::nullopt;
  }

  Atlas atlas;
};

TEST(RouteGraph, TakesTheFartherDoorWhenTheWholeWalkIsShorter) {
  Land land;
  const MapRef yard = land.map({"....."});
  const MapRef hall = land.map({"...................."});
  land.portal({yard, at(1, 0)}, {hall, at(0, 0)});
  const PortalRef farther = land.portal({yard, at(4, 0)}, {hall, at(18, 0)});
  EXPECT_EQ(land.journey({yard, at(0, 0)}, {hall, at(19, 0)}), std::vector{farther});
}

TEST(RouteGraph, LeavesAMapToGetRoundItsWall) {
  Land land;
  const MapRef yard = land.map({"..#.."});
  const MapRef tunnel = land.map({"..."});
  const PortalRef down = land.portal({yard, at(1, 0)}, {tunnel, at(0, 0)});
  const PortalRef up = land.portal({tunnel, at(2, 0)}, {yard, at(3, 0)});
  EXPECT_EQ(land.journey({yard, at(0, 0)}, {yard, at(4, 0)}), (std::vector{down, up}));
  EXPECT_EQ(land.journey({yard, at(4, 0)}, {yard, at(0, 0)}), std::nullopt);
}

TEST(RouteGraph, ArrivesExactlyWhenPortalsJoinTheMaps) {
  constexpr std::uint32_t maps = 5;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    Random random{seed};
    Land land;
    for (std::uint32_t count = 0; count < maps; ++count) land.map({"...."});
    const auto anywhere = [&] {
      return Location{{static_cast<std::uint32_t>(random.below(maps))},
                      at(static_cast<int>(random.below(4)), 0)};
    };
    for (int count = 0; count < 7; ++count) land.portal(anywhere(), anywhere());
    const Location from = anywhere();
    const Location to = anywhere();
    std::vector<bool> reached(maps);
    reached[from.map.index] = true;
    for (std::uint32_t round = 0; round < maps; ++round)
      for (const PortalDef& portal : land.atlas.portals)
        if (reached[portal.map.index]) reached[portal.arrival.map.index] = true;
    EXPECT_EQ(land.journey(from, to).has_value(), reached[to.map.index]) << seed;
  }
}

}  // namespace
}  // namespace yonder::test
