#include "sim/space/route_graph.h"

#include <algorithm>
#include <functional>
#include <limits>
#include <queue>
#include <utility>

namespace yonder {
namespace {

constexpr float no_way = std::numeric_limits<float>::infinity();
// Passing a portal is never free, so every leg brings a traveller strictly nearer.
constexpr float passage_m = 1;

using Spaces = std::vector<std::unique_ptr<Space>>;
using Reached = std::pair<float, PortalRef>;  // metres, and the portal that they belong to
// By portal: the portals from whose arrival one can walk to it.
using Approaches = std::vector<std::vector<Reached>>;

float walk_m(const Spaces& spaces, Location from, Vec3 to) {
  const Path path = spaces[from.map.index]->find_path(from.position, to, dry_land);
  return path.status == PathStatus::complete ? path.length_m() : no_way;
}

Approaches find_approaches(const Atlas& atlas, const Spaces& spaces) {
  Approaches approaches(atlas.portals.size());
  for (const PortalRef earlier : atlas.portals.refs()) {
    const Location arrival = atlas.portals[earlier].arrival;
    for (const PortalRef later : atlas.maps[arrival.map].portals) {
      const float metres = walk_m(spaces, arrival, atlas.portals[later].entry);
      if (metres != no_way) approaches[later.index].emplace_back(metres + passage_m, earlier);
    }
  }
  return approaches;
}

// Dijkstra's search, backward from the place.
std::vector<float> measure_beyond(const Atlas& atlas, const Spaces& spaces,
                                  const Approaches& approaches, const PlaceDef& place) {
  std::vector<float> beyond_m(atlas.portals.size(), no_way);
  std::vector<bool> is_last(atlas.portals.size());
  std::priority_queue<Reached, std::vector<Reached>, std::greater<>> frontier;
  for (const PortalRef portal : atlas.portals.refs()) {
    const Location arrival = atlas.portals[portal].arrival;
    if (arrival.map != place.map) continue;
    const float metres = walk_m(spaces, arrival, place.spots.front());
    if (metres == no_way) continue;
    beyond_m[portal.index] = metres;
    is_last[portal.index] = true;
    frontier.emplace(metres, portal);
  }
  while (!frontier.empty()) {
    const auto [so_far_m, portal] = frontier.top();
    frontier.pop();
    if (so_far_m > beyond_m[portal.index]) continue;
    for (const auto& [metres, earlier] : approaches[portal.index]) {
      if (is_last[earlier.index] || so_far_m + metres >= beyond_m[earlier.index]) continue;
      beyond_m[earlier.index] = so_far_m + metres;
      frontier.emplace(so_far_m + metres, earlier);
    }
  }
  return beyond_m;
}

}  // namespace

RouteGraph::RouteGraph(const Atlas& atlas, const std::vector<std::vector<DrawnRoad>>& roads,
                       float off_road_cost)
    : roads_(atlas.maps.size()) {
  if (atlas.places.size() == 0) return;
  Spaces spaces;
  for (const MapDef& map : atlas.maps) spaces.push_back(map.terrain->make_space());
  for (std::size_t map = 0; map < roads.size(); ++map)
    roads_[map] = Roads(*spaces[map], roads[map], off_road_cost);
  const Approaches approaches = find_approaches(atlas, spaces);
  for (const PlaceDef& place : atlas.places)
    beyond_m_.push_back(measure_beyond(atlas, spaces, approaches, place));
}

std::optional<Leg> RouteGraph::next_leg(const Atlas& atlas, Space& space, Location from,
                                        PlaceRef goal, Vec3 spot) const {
  require(goal.index < beyond_m_.size(), "the route graph was built from this atlas");
  const Roads& roads = roads_[from.map.index];
  std::int32_t steps = 0;
  if (from.map == atlas.places[goal].map) {
    Path path = roads.find_path(space, from.position, spot);
    if (path.status == PathStatus::complete) return Leg{std::move(path)};
    // The graph knows no barriers, and would lead out of the map and back for ever.
    if (path.barred) return std::nullopt;
    steps = path.steps;
  }

  // No walk is shorter than a straight line, which spares the search for most portals.
  const std::vector<float>& beyond_m = beyond_m_[goal.index];
  std::vector<Reached> at_best;
  for (const PortalRef portal : atlas.maps[from.map].portals) {
    const float straight_m = glm::distance(from.position, atlas.portals[portal].entry);
    if (const float metres = straight_m + beyond_m[portal.index]; metres < no_way)
      at_best.emplace_back(metres, portal);
  }
  std::ranges::sort(at_best);

  // Roads are left out of the choice, as they are of `beyond_m`. Otherwise a winding one would make
  // it seem shorter to step through the nearest portal and back, for ever.
  std::optional<Leg> best;
  float best_m = no_way;
  // A way that is longer beyond its portal may lead back to the barred one.
  float barred_m = no_way;
  for (const auto& [least_m, portal] : at_best) {
    if (least_m >= best_m) break;
    Path path = space.find_path(from.position, atlas.portals[portal].entry, dry_land);
    steps += path.steps;
    if (path.barred) barred_m = std::min(barred_m, beyond_m[portal.index]);
    const float metres = path.length_m() + beyond_m[portal.index];
    if (path.status != PathStatus::complete || metres >= best_m) continue;
    best_m = metres;
    best = Leg{std::move(path), portal};
  }
  if (!best || beyond_m[best->portal.index] > barred_m) return std::nullopt;
  best->path = roads.find_path(space, from.position, atlas.portals[best->portal].entry);
  best->path.steps += steps;
  return best;
}

}  // namespace yonder
