#include "sim/far/ways.h"

#include <algorithm>
#include <bit>

namespace yonder::far {
namespace {

// Beyond this and two for each person, those that nobody is on are dropped.
constexpr std::size_t legs_always_kept = 4096;
// A place's first spots are its middle and its extremes, and stand for the rest.
constexpr std::size_t sampled_spots = 8;
constexpr float doorway_step_m = 0.25F;

std::uint64_t key_of(Vec3 point) {
  return hash_of(std::bit_cast<std::uint32_t>(point.x), std::bit_cast<std::uint32_t>(point.y),
                 std::bit_cast<std::uint32_t>(point.z));
}

// Any spot within the place, if this is one, and otherwise just this point.
struct Terminus {
  const PlaceSpots* spots = nullptr;
  const Vec3& point;

  std::uint64_t key(PlaceRef place) const { return spots ? place.index : key_of(point); }
  LegEnd end() const { return {spots, spots ? spots->points.front() : point}; }
};

const PlaceSpots* spots_around(const World& world, PlaceRef place, SpotNumber spot) {
  const PlaceSpots* spots = place ? &world.schedules.spots[place.index] : nullptr;
  return spots && spot < spots->fringe.first ? spots : nullptr;
}

std::span<const Vec3> points_of(const LegEnd& end) {
  return end.spots ? std::span(end.spots->points).first(end.spots->fringe.first)
                   : std::span(&end.point, 1);
}

std::span<const Vec3> samples_of(const LegEnd& end) {
  const std::span<const Vec3> points = points_of(end);
  return points.first(std::min(points.size(), sampled_spots));
}

bool all_reach(SectorState& state, MapRef map, const LegEnd& end, Vec3 point) {
  if (!end.spots) return true;
  state.spaces.charge({.steps = end.spots->fringe.first});
  return std::ranges::all_of(
      points_of(end), [&](Vec3 spot) { return is_straight_walk(state.spaces[map], spot, point); });
}

// `points` start at the end's own. Where its spots cannot all make straight for the next, as in a
// room, they are led to the doorway first. Says whether that is enough.
bool lead_out(SectorState& state, PlaceRef place, const LegEnd& end, std::vector<Vec3>& points) {
  if (!end.spots) return true;
  const PlaceDef& drawn = state.now.world.atlas.places[place];
  if (all_reach(state, drawn.map, end, points[1])) return true;
  const Path stretch{.points = {points[0], points[1]}};
  float inside_m = 0;
  while (inside_m < stretch.length_m() && drawn.covers(stretch.point_at(inside_m + doorway_step_m)))
    inside_m += doorway_step_m;
  points.insert(points.begin() + 1, stretch.point_at(inside_m));
  return all_reach(state, drawn.map, end, points[1]);
}

// Makes the path between the two ends' own points serve for all their spots.
bool widen(SectorState& state, const SharedLeg& leg, PlaceRef from, PlaceRef to,
           std::vector<Vec3>& points) {
  if (!lead_out(state, from, leg.from, points)) return false;
  std::ranges::reverse(points);
  const bool fits = lead_out(state, to, leg.to, points);
  std::ranges::reverse(points);
  if (!fits || points.size() > 2 || !leg.to.spots) return fits;
  for (const Vec3 start : samples_of(leg.from)) {
    for (const Vec3 goal : samples_of(leg.to))
      if (!is_straight_walk(state.spaces[leg.map], start, goal)) return false;
  }
  return true;
}

bool is_an_arrival(const Atlas& atlas, Location location) {
  return std::ranges::find(atlas.portals, location, &PortalDef::arrival) != atlas.portals.end();
}

SharedLeg search(SectorState& state, const Origin& origin, PlaceRef goal, SharedLeg leg) {
  const World& world = state.now.world;
  leg.lasting = origin.place || is_an_arrival(world.atlas, origin.location);
  std::optional<Leg> found = world.routes.next_leg(world.atlas, state.spaces[leg.map],
                                                   {leg.map, leg.from.point}, goal, leg.to.point);
  if (!found) {
    leg.to = leg.from;
    leg.fit = leg.from.spots ? SharedLeg::Fit::too_tight : SharedLeg::Fit::no_way;
    return leg;
  }
  state.spaces.charge(found->path);
  std::vector<Vec3>& points = found->path.points;
  if (points.size() == 1) points.push_back(points.front());
  leg.portal = found->portal;
  if (leg.portal) leg.to = {nullptr, points.back()};
  if (!widen(state, leg, origin.place, goal, points)) leg.fit = SharedLeg::Fit::too_tight;
  leg.corners.assign(points.begin() + 1, points.end() - 1);
  leg.corners_m = Path{.points = leg.corners}.length_m();
  return leg;
}

LegRef add(SectorState& state, SharedLeg leg) {
  Legs& legs = state.itineraries.legs;
  if (legs.size() >= legs_always_kept + 2 * state.itineraries.size()) legs.sweep();
  return legs.add(std::move(leg));
}

LegRef find_or_search(SectorState& state, const Origin& origin, PlaceRef goal, const Terminus& from,
                      const Terminus& to) {
  const MapRef map = origin.location.map;
  const std::uint64_t key =
      hash_of(std::uint64_t{map.index} << 32 | goal.index, from.key(origin.place), to.key(goal)) ^
      state.spaces.closure_of(map);
  const Legs& legs = state.itineraries.legs;
  if (const LegRef known = legs.find(key, origin.leg ? legs[origin.leg].sequel : LegRef{}))
    return known;
  return add(state, search(state, origin, goal,
                           {.key = key, .from = from.end(), .to = to.end(), .map = map}));
}

}  // namespace

Origin origin_at(const World& world, PlaceRef place, SpotNumber spot) {
  return {world.schedules.spots[place.index].at(spot), place, spot};
}

LegRef leg_toward(SectorState& state, const Origin& origin, PlaceRef goal, SpotNumber spot) {
  const World& world = state.now.world;
  const Vec3& here = origin.location.position;
  const Vec3& there = world.schedules.spots[goal.index].points[spot];
  const LegRef shared =
      find_or_search(state, origin, goal, {spots_around(world, origin.place, origin.spot), here},
                     {spots_around(world, goal, spot), there});
  Legs& legs = state.itineraries.legs;
  if (legs[shared].fit != SharedLeg::Fit::too_tight) return shared;
  if (!legs[shared].lasting) legs.remove(shared);
  return find_or_search(state, origin, goal, {nullptr, here}, {nullptr, there});
}

LegRef leg_at(SectorState& state, Location location) {
  const std::uint64_t key = hash_of(location.map.index, key_of(location.position));
  if (const LegRef known = state.itineraries.legs.find(key)) return known;
  const LegEnd end{nullptr, location.position};
  return add(state, {.key = key, .from = end, .to = end, .map = location.map});
}

}  // namespace yonder::far
