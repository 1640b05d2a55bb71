// Carts and ships, and the courses that they follow.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "sim/space/atlas.h"

namespace yonder {

constexpr float max_gain = 1000;
constexpr float max_look_ahead_s = 10;

// They turn an error into the rate at which it should shrink, so they suit any size of vehicle.
struct PidGains {
  float p = 0;
  float i = 0;
  float d = 0;
  bool operator==(const PidGains&) const = default;
};

struct VehicleGains {
  PidGains speed;
  PidGains steering;
  float look_ahead_s = 0;  // how early it steers for a bend
  bool operator==(const VehicleGains&) const = default;
};

struct VehicleDef {
  float mass_kg = 1;
  float thrust_n = 1;
  float brakes_n = 1;
  float drag = 0.3F;  // the share of the thrust that it takes to hold the top speed
  float turn_rad_per_s = 1;
  float turn_radius_m = 0;   // the tightest circle while it is under way
  float grip_m_per_s2 = 1;   // sideways
  float response_s = 0.3F;   // the time constant of its throttle and its steering
  float smoothing_s = 0.3F;  // that of the low-pass filter on each controller's target
  float headway_s = 1;       // that it keeps behind another
  float top_m_per_s = 1;     // its kind's run
  float radius_m = 1;        // its kind's
  VehicleGains gains;
  bool tuned = false;  // content gives the gains

  float thrust_m_per_s2() const { return thrust_n / mass_kg; }
  float brakes_m_per_s2() const { return brakes_n / mass_kg; }
  float drag_m_per_s2(float m_per_s) const {
    return thrust_m_per_s2() * drag * m_per_s / top_m_per_s;
  }
};

// On a course's middle line.
struct CoursePoint {
  Vec3 at{};
  Vec3 ahead{};       // level, unless the course is flown
  Vec3 right{};       // always level
  Vec3 bend{};        // toward the middle of the curve, and as long as one over its radius
  float m_per_s = 0;  // the designer's target; may be infinite
};

// A closed spline with a width. Its lanes count from the right, and all run one way.
struct CourseDef {
  std::string name;
  MapRef map;
  bool flown = false;
  float width_m = 1;
  std::int32_t lanes = 1;
  float step_m = 1;  // between its points
  std::vector<CoursePoint> points;

  float length_m() const { return step_m * static_cast<float>(points.size()); }
  float lane_width_m() const { return width_m / static_cast<float>(lanes); }
  // How far the middle of a lane lies to the right of the course's.
  float aside_m(std::int32_t lane) const {
    return width_m / 2 - (static_cast<float>(lane) + 0.5F) * lane_width_m();
  }
};

// How some vehicles lap a course when nothing is in their way. Far, they keep to it exactly; near,
// their controllers aim for it.
struct LapPlan {
  std::shared_ptr<const CourseDef> course;
  std::vector<float> m_per_s;  // at each point of the course
  std::vector<float> seconds;  // since the first point, at each and at the lap's end
  float start_s = 0;           // where in the lap a patrol's round begins

  float lap_s() const { return seconds.back(); }
};

}  // namespace yonder
