// What the body of a vehicle has that others lack: momentum, controls, and a place on a course.
#pragma once

#include <cstdint>

#include "sim/core/geometry.h"

namespace yonder {

// What a PID controller remembers between ticks.
template <class T>
struct PidState {
  T target{};  // after the low-pass filter
  T sum{};     // the integral term
  T error{};

  static void fields(auto& self, auto& field) {
    field("target", self.target);
    field("sum", self.sum);
    field("error", self.error);
  }
};

// A turn is a vector at right angles to the heading, so that one rule serves carts and ships.
struct Driving {
  Vec3 heading{};  // zero until its first tick
  Vec3 wish{};     // the way that it was last asked to face
  float m_per_s = 0;
  float push_m_per_s2 = 0;  // what the throttle has come to so far
  Vec3 turn_rad_per_s{};    // likewise for the steering
  float throttle = 0;       // from -1, full brakes, to 1
  Vec3 steering{};          // up to 1 long
  PidState<float> speed_loop;
  PidState<Vec3> steering_loop;
  bool shunting = false;  // it stops, and turns on the spot
  std::int32_t blocked_ticks = 0;

  bool on_course = false;
  std::int32_t lane = 0;  // that it is in, or is changing to
  float along_m = 0;      // the course's middle line
  float aside_m = 0;      // how far right of that it means to be by now
  float due_s = 0;        // how far into a lap its timetable is

  static void fields(auto& self, auto& field) {
    field("heading", self.heading);
    field("wish", self.wish);
    field("m_per_s", self.m_per_s);
    field("push_m_per_s2", self.push_m_per_s2);
    field("turn_rad_per_s", self.turn_rad_per_s);
    field("throttle", self.throttle);
    field("steering", self.steering);
    field("speed_loop", self.speed_loop);
    field("steering_loop", self.steering_loop);
    field("shunting", self.shunting);
    field("blocked_ticks", self.blocked_ticks);
    field("on_course", self.on_course);
    field("lane", self.lane);
    field("along_m", self.along_m);
    field("aside_m", self.aside_m);
    field("due_s", self.due_s);
  }
};

}  // namespace yonder
