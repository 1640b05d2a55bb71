#include "formats/world/rounds.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "formats/world/courses.h"
#include "formats/world/parts.h"

namespace yonder::formats {
namespace {

constexpr double seconds_between_stations = 0.5;
constexpr double longest_walk_s = 2 * 3600;
constexpr std::int32_t max_in_formation = 32;
constexpr float shortest_round_m = 2;
constexpr float snap_m = 2;  // for a corner that is drawn a little into a wall

// The middle of the way, and how far along it each station lies.
struct Track {
  Path loop;
  std::vector<float> stations_m;
};

std::vector<Vec3> corners_of_route(Loading& loading, const MapSource& map, Value name) {
  const RouteSource* route = find_route(loading, map, name.node().text, name);
  if (!route) return {};
  std::vector<Vec3> corners = route->corners;
  if (!route->closed)
    corners.insert(corners.end(), route->corners.rbegin() + 1, route->corners.rend() - 1);
  return corners;
}

std::vector<Vec3> corners_of_places(const Atlas& atlas, MapRef map, const PatrolSettings& patrol) {
  std::vector<Vec3> corners;
  corners.reserve(patrol.places.size());
  for (const PlaceRef ref : patrol.places) {
    const PlaceDef& place = atlas.places[ref];
    if (place.map != map) {
      patrol.along.error(fmt::format("a patrol keeps to its spawn's map, {}, and {} is not on it",
                                     quote(atlas.maps[map].name), quote(place.name)));
    }
    if (place.map != map || place.spots.empty()) return {};
    corners.push_back(place.spots.front());
  }
  return corners;
}

// From each corner to the next, and from the last to the first. Empty when one is barred.
std::vector<Path> find_legs(Space& space, std::vector<Vec3> corners, AreaMask areas, Value blamed) {
  for (Vec3& corner : corners) corner = space.nearest_open(corner, snap_m, areas).value_or(corner);
  std::vector<Path> legs;
  legs.reserve(corners.size());
  for (std::size_t at = 0; at < corners.size(); ++at) {
    const Vec3 from = corners[at];
    const Vec3 to = corners[(at + 1) % corners.size()];
    legs.push_back(space.find_path(from, to, areas));
    if (legs.back().status == PathStatus::complete) continue;
    blamed.error(fmt::format("this patrol's kinds have no way from {:g},{:g} to {:g},{:g}", from.x,
                             from.z, to.x, to.z));
    return {};
  }
  return legs;
}

Track lay_track(const Calendar& calendar, const std::vector<Path>& legs, float m_per_s,
                GameSpan pause, Round& round) {
  Track track;
  float behind_m = 0;
  for (const Path& leg : legs) {
    const float length_m = leg.length_m();
    const double seconds = static_cast<double>(length_m) / m_per_s;
    const int stations =
        std::max(1, static_cast<int>(std::ceil(seconds / seconds_between_stations)));
    for (int station = 0; station < stations; ++station) {
      track.stations_m.push_back(behind_m + length_m * static_cast<float>(station) /
                                                static_cast<float>(stations));
      round.times.push_back(round.period);
      if (station == 0) round.period.ms += pause.ms;
      round.period.ms += std::max<std::int64_t>(1, calendar.span_of(seconds / stations).ms);
    }
    behind_m += length_m;
    track.loop.points.insert(track.loop.points.end(), leg.points.begin(), leg.points.end());
  }
  return track;
}

// A follower keeps to the leader's own way round corners, and closes in where that is narrow.
std::vector<Vec3> lane_for(std::int32_t slot, const PatrolSettings& patrol, const Track& track,
                           Space& space, AreaMask areas, float scale) {
  const FormationPlace place = place_in(patrol.formation, slot);
  const float behind_m = place.behind * patrol.spacing_m;
  const float aside_m = place.aside * patrol.spacing_m;
  const float length_m = track.loop.length_m();
  const auto point_at = [&](float at_m) {
    return track.loop.point_at(at_m - length_m * std::floor(at_m / length_m));
  };
  std::vector<Vec3> lane;
  lane.reserve(track.stations_m.size());
  for (const float station_m : track.stations_m) {
    const float at_m = station_m - behind_m;
    // Shorter at a sharp turn, so that the wings swing in and not across.
    const Vec3 ahead = (point_at(at_m + scale) - point_at(at_m - scale)) / (2 * scale);
    const Vec3 middle = point_at(at_m);
    lane.push_back(space.move(middle, middle + Vec3{-ahead.z, 0, ahead.x} * aside_m, areas));
  }
  return lane;
}

// The slowest walk among the kinds, unless content says. None when some kind could not keep up.
std::optional<float> pace_of(const World& world, const PatrolSettings& patrol,
                             std::span<const KindRef> kinds) {
  float slowest_m_per_s = INFINITY;
  for (const KindRef ref : kinds) {
    const KindDef& kind = world.kinds[ref];
    slowest_m_per_s = std::min(slowest_m_per_s, kind.walk_m_per_s);
    if (patrol.m_per_s.value_or(0) <= kind.run_m_per_s) continue;
    patrol.along.error("this patrol's 'speed' is above the 'run_speed' of " + quote(kind.name));
    return std::nullopt;
  }
  return patrol.m_per_s.value_or(slowest_m_per_s);
}

bool is_within_limits(const std::vector<Path>& legs, float m_per_s, const SpawnDef& spawn,
                      const PatrolSettings& patrol) {
  float length_m = 0;
  for (const Path& leg : legs) length_m += leg.length_m();
  if (length_m < shortest_round_m || length_m / m_per_s > longest_walk_s) {
    patrol.along.error(
        fmt::format("a round is at least {} m long, and takes {} h of walking at most; this one is "
                    "{:.0f} m",
                    shortest_round_m, longest_walk_s / 3600, length_m));
    return false;
  }
  if (patrol.formation == Formation::spread || spawn.count <= max_in_formation) return true;
  patrol.along.error(fmt::format("a formation holds {} at most, and the spawn {} has {}",
                                 max_in_formation, quote(spawn.name), spawn.count));
  return false;
}

}  // namespace

std::optional<Round> plan_round(Loading& loading, const MapSource& map, const SpawnDef& spawn,
                                const PatrolSettings& patrol, std::span<const KindRef> kinds,
                                AreaMask areas) {
  const World& world = loading.world;
  if (!world.atlas.maps[spawn.map].terrain) return std::nullopt;
  if (std::ranges::any_of(kinds,
                          [&](KindRef kind) { return world.kinds[kind].vehicle != nullptr; })) {
    const std::optional<float> cruise = pace_of(world, patrol, kinds);
    return cruise ? plan_laps(loading, spawn, patrol, kinds, areas, *cruise) : std::nullopt;
  }
  const std::unique_ptr<Space> space = world.atlas.maps[spawn.map].terrain->make_space();
  const std::vector<Path> legs =
      find_legs(*space,
                patrol.places.empty() ? corners_of_route(loading, map, patrol.along)
                                      : corners_of_places(world.atlas, spawn.map, patrol),
                areas, patrol.along);
  const std::optional<float> m_per_s = pace_of(world, patrol, kinds);
  if (legs.empty() || !m_per_s || !is_within_limits(legs, *m_per_s, spawn, patrol))
    return std::nullopt;

  Round round;
  const Track track = lay_track(world.calendar, legs, *m_per_s, patrol.pause, round);
  const std::int32_t members = std::max(spawn.count, 1);
  const bool spread = patrol.formation == Formation::spread;
  if (spread) round.headway.ms = round.period.ms / members;
  round.lanes.resize(spread ? 1 : members);
  for (std::int32_t slot = 0; slot < std::ssize(round.lanes); ++slot)
    round.lanes[slot] =
        lane_for(slot, patrol, track, *space, areas, world.atlas.maps[spawn.map].scale);
  return round;
}

}  // namespace yonder::formats
