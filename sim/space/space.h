// The one interface through which the rules ask about a map: paths, movement, sight and the kind of
// ground. What lies behind it (a navmesh over tiles, level geometry, open space) is no concern of
// theirs.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "sim/core/geometry.h"

namespace yonder {

// Nobody can enter `low`, such as a fence, but everybody sees over it. A `road` is ground that
// costs less, so a mask has one bit for both.
enum class AreaKind : std::uint8_t { blocked, ground, water, safe, low, road };

// The kinds of area that a mover may enter, and the room that it needs, which only levels heed.
struct AreaMask {
  std::uint16_t bits = 0;
  std::uint16_t radius_cm = 0;
  std::uint16_t height_cm = 0;

  bool operator==(const AreaMask&) const = default;
  constexpr AreaMask with(AreaKind kind) const {
    const auto bit = static_cast<unsigned>(kind == AreaKind::road ? AreaKind::ground : kind);
    return {static_cast<std::uint16_t>(bits | 1U << bit), radius_cm, height_cm};
  }
  constexpr bool allows(AreaKind kind) const { return with(kind).bits == bits; }
};
constexpr AreaMask dry_land = AreaMask{}.with(AreaKind::ground).with(AreaKind::safe);

enum class PathStatus : std::uint8_t {
  complete,
  partial,  // the goal is blocked or cut off; the points lead as close to it as they can
  none,     // the start is not on ground that the mover may use
};

struct Path {
  PathStatus status = PathStatus::none;
  std::vector<Vec3> points;  // the start, each corner, and the end
  std::int32_t steps = 0;    // what the search cost, to charge against a tick's budget
  std::int32_t rough = 0;    // this many of the last points are only waypoints; see `begin_path`
  bool barred = false;       // it is partial only because a barrier is closed

  float length_m() const;
  // Clamped to the path's ends. The path must have a point.
  Vec3 point_at(float distance_m) const;
};

// A wall, a shore or a drop, as a body near it meets it.
struct NearWall {
  Vec3 away{};       // level, and of length 1
  float room_m = 0;  // how far the body may still go straight at it
};

// Holds scratch memory for searches, so it belongs to one thread at a time.
class Space {
 public:
  // A point this close to open ground counts as on it.
  static constexpr float tolerance_m = 0.5F;

  virtual ~Space() = default;

  virtual Path find_path(Vec3 from, Vec3 to, AreaMask areas) = 0;
  // Where a short step toward `to` ends, sliding along whatever is in the way.
  virtual Vec3 move(Vec3 from, Vec3 to, AreaMask areas) = 0;
  virtual bool in_sight(Vec3 from, Vec3 to) = 0;
  virtual AreaKind area_at(Vec3 point) = 0;
  virtual std::optional<Vec3> nearest_open(Vec3 point, float within_m, AreaMask areas) = 0;

  // For avoidance. By default these two try steps with `move`, which suits ground whose edges
  // already allow for a body's radius.
  virtual void add_walls(Vec3 point, float radius_m, float within_m, AreaMask areas,
                         std::vector<NearWall>& walls);
  virtual bool is_straight_walk(Vec3 from, Vec3 to, AreaMask areas);

  // The rest matter only on levels.

  // As `find_path`, with the same status, but a long way may end in waypoints. The way to each from
  // the point before it is still to be found, and there is one until a barrier closes.
  virtual Path begin_path(Vec3 from, Vec3 to, AreaMask areas) { return find_path(from, to, areas); }
  // Whether the way to a path's next corner is a link, which `move` cannot follow.
  virtual bool is_on_link(Vec3 /*from*/, Vec3 /*corner*/, AreaMask) { return false; }
  // By barrier. All are open at first.
  virtual void set_closed(const std::vector<bool>&) {}
  // Whether the straight line meets a closed barrier.
  virtual bool is_barred(Vec3 /*from*/, Vec3 /*to*/) { return false; }
};

struct Survey;

// A map's ground: immutable, and shared by every thread.
class Terrain {
 public:
  virtual ~Terrain() = default;

  virtual Box bounds() const = 0;
  virtual Survey survey() const = 0;
  // The terrain must outlive the space.
  virtual std::unique_ptr<Space> make_space() const = 0;
};

}  // namespace yonder
