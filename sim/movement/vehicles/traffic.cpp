#include "sim/movement/vehicles/traffic.h"

#include <algorithm>

#include "sim/movement/vehicles/laps.h"

namespace yonder::movement {
namespace {

// It pulls out this long before it would have to slow, and pulls in only where it can stay longer.
constexpr float pull_out_early_s = 1;
constexpr float pull_in_for_s = 3;

float both_radii_m(const RoadUser& one, const RoadUser& other) {
  return one.vehicle->radius_m + other.vehicle->radius_m;
}

// Whether `other` is, or is about to be, in the way of one that sweeps from one offset to another.
bool is_in_the_way(const RoadUser& self, float from_m, float to_m, const RoadUser& other) {
  const float apart_m =
      std::max(std::min(from_m, to_m) - std::max(other.aside_m, other.bound_for_m),
               std::min(other.aside_m, other.bound_for_m) - std::max(from_m, to_m));
  return apart_m < both_radii_m(self, other);
}

// What it has left to stop in, if the leader brakes as hard as either of them can.
float room_behind_m(const RoadUser& follower, const RoadUser& leader) {
  const float brakes_m_per_s2 =
      std::max(leader.vehicle->brakes_m_per_s2() + leader.vehicle->drag_m_per_s2(leader.m_per_s),
               follower.vehicle->brakes_m_per_s2());
  return leader.ahead_m - follower.ahead_m - 1.25F * both_radii_m(follower, leader) +
         leader.m_per_s * leader.m_per_s / (2 * brakes_m_per_s2);
}

float room_to_pull_out_m(const VehicleDef& vehicle, float radii_m) {
  return radii_m / lane_change_slope + vehicle.turn_radius_m / 2;
}

// Behind a slow one it holds back further, or it could never steer round it.
float held_back_m(const CourseDef& course, const RoadUser& self, const RoadUser& leader) {
  if (course.lanes == 1 || !is_in_the_way(self, self.bound_for_m, self.bound_for_m, leader))
    return 0;
  const float slowness = std::max(1 - 4 * leader.m_per_s / self.vehicle->top_m_per_s, 0.0F);
  return slowness * room_to_pull_out_m(*self.vehicle, both_radii_m(self, leader));
}

float m_per_s_in_lane(const CourseDef& course, RoadUser self, std::int32_t lane, float early_s,
                      float wanted_m_per_s, std::span<const RoadUser> others) {
  self.bound_for_m = course.aside_m(lane);
  Wanted wanted{.m_per_s = wanted_m_per_s};
  for (const RoadUser& other : others) {
    if (other.ahead_m <= 0 || !is_in_the_way(self, self.bound_for_m, self.bound_for_m, other))
      continue;
    // Only what it gains on the other counts, so that it never tries to pass one as fast as itself.
    const float gained_m = std::max(wanted_m_per_s - other.m_per_s, 0.0F) * early_s;
    Wanted behind = wanted;
    leave_room(*self.vehicle, 0,
               room_behind_m(self, other) - held_back_m(course, self, other) - gained_m,
               self.vehicle->headway_s, behind);
    if (behind.m_per_s < wanted.m_per_s) wanted.m_per_s = std::min(wanted.m_per_s, other.m_per_s);
  }
  return wanted.m_per_s;
}

// Whether it can move over without making anybody, itself included, do more than ease off.
bool may_enter_lane(const RoadUser& self, float aside_m, std::span<const RoadUser> others) {
  return std::ranges::none_of(others, [&](const RoadUser& other) {
    if (!is_in_the_way(self, aside_m, aside_m, other)) return false;
    const RoadUser& follower = other.ahead_m > 0 ? self : other;
    const RoadUser& leader = other.ahead_m > 0 ? other : self;
    if (std::abs(other.ahead_m) < 1.5F * both_radii_m(self, other)) return true;
    const VehicleDef& vehicle = *follower.vehicle;
    return follower.m_per_s > m_per_s_to_stop_in(room_behind_m(follower, leader),
                                                 easy_brakes_m_per_s2(vehicle),
                                                 delay_s(vehicle) + vehicle.headway_s / 2);
  });
}

}  // namespace

float horizon_m(const VehicleDef& vehicle) {
  const float m_per_s = vehicle.top_m_per_s;
  return m_per_s * (delay_s(vehicle) + vehicle.headway_s + pull_in_for_s) +
         m_per_s * m_per_s / (2 * easy_brakes_m_per_s2(vehicle)) + 3 * vehicle.radius_m +
         room_to_pull_out_m(vehicle, 2 * vehicle.radius_m);
}

std::int32_t choose_lane(const CourseDef& course, const RoadUser& self, std::int32_t lane,
                         float wanted_m_per_s, std::span<const RoadUser> others) {
  const bool is_changing =
      std::abs(self.aside_m - course.aside_m(lane)) > course.lane_width_m() / 3;
  if (is_changing) return lane;
  const auto m_per_s_in = [&](std::int32_t which, float early_s) {
    return m_per_s_in_lane(course, self, which, early_s, wanted_m_per_s, others);
  };
  const float here_m_per_s = m_per_s_in(lane, pull_out_early_s);
  if (lane > 0 && m_per_s_in(lane - 1, pull_in_for_s) >= here_m_per_s &&
      may_enter_lane(self, course.aside_m(lane - 1), others))
    return lane - 1;
  if (lane + 1 < course.lanes &&
      m_per_s_in(lane + 1, pull_out_early_s) > here_m_per_s + wanted_m_per_s / 6 &&
      may_enter_lane(self, course.aside_m(lane + 1), others))
    return lane + 1;
  return lane;
}

void keep_distance(const CourseDef& course, const RoadUser& self, std::span<const RoadUser> others,
                   Wanted& wanted) {
  const VehicleDef& vehicle = *self.vehicle;
  for (const RoadUser& other : others) {
    if (other.ahead_m <= 0 || !is_in_the_way(self, self.aside_m, self.bound_for_m, other)) continue;
    const float room_m = room_behind_m(self, other);
    leave_room(vehicle, self.m_per_s, room_m, 0, wanted);
    if (is_in_the_way(self, self.bound_for_m, self.bound_for_m, other))
      leave_room(vehicle, 0, room_m - held_back_m(course, self, other), vehicle.headway_s, wanted);
  }
}

}  // namespace yonder::movement
