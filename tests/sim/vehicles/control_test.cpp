#include "sim/movement/vehicles/control.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>

#include "sim/core/angles.h"
#include "sim/core/random.h"
#include "sim/core/time.h"
#include "sim/movement/vehicles/course.h"
#include "sim/movement/vehicles/laps.h"

namespace yonder::movement {
namespace {

constexpr Vec3 north{0, 0, 1};

VehicleDef plain_cart() {
  VehicleDef cart{.mass_kg = 1000,
                  .thrust_n = 1000,
                  .brakes_n = 2000,
                  .turn_radius_m = 3,
                  .grip_m_per_s2 = 3,
                  .top_m_per_s = 10};
  cart.gains = default_gains(cart);
  return cart;
}

std::shared_ptr<const CourseDef> circle_of(float radius_m, float slow_m_per_s = INFINITY) {
  std::vector<CourseCorner> corners(24);
  for (int nth = 0; nth < 24; ++nth)
    corners[nth] = {turned(north * radius_m, nth * 15), nth < 2 ? slow_m_per_s : INFINITY};
  CourseDef course{.width_m = 2};
  lay_course(corners, 0.5F, course);
  return std::make_shared<const CourseDef>(course);
}

TEST(VehicleControl, NoGainsAndNoOrdersTakeItPastItsLimits) {
  for (std::uint64_t seed = 1; seed <= 30; ++seed) {
    Random random{seed};
    VehicleDef cart = plain_cart();
    cart.response_s = random.between(0.0F, 1.0F);
    for (PidGains* gains : {&cart.gains.speed, &cart.gains.steering})
      *gains = {random.between(0.1F, 200.0F), random.between(0.0F, 200.0F),
                random.between(0.0F, 5.0F)};
    Driving driving = under_way(cart, north, 0);
    Wanted wanted;
    for (int tick = 0; tick < 600; ++tick) {
      if (tick % 60 == 0)
        wanted = {turned(north, random.between(0.0F, 360.0F)), random.between(0.0F, 30.0F)};
      const Driving before = driving;
      pursue(cart, wanted, cart.top_m_per_s, driving);
      const float m_per_s2 = (driving.m_per_s - before.m_per_s) / tick_seconds;
      const float rad_per_s = glm::distance(driving.heading, before.heading) / tick_seconds - 1e-4F;
      ASSERT_LE(m_per_s2, 1.001F) << seed;
      ASSERT_GE(m_per_s2, -2.301F) << seed;
      ASSERT_LE(driving.m_per_s, 10) << seed;
      ASSERT_LE(rad_per_s, 1) << seed;
      ASSERT_LE(rad_per_s * driving.m_per_s, 3) << seed;
      ASSERT_LE(rad_per_s * 3, driving.m_per_s) << seed;
    }
  }
}

TEST(VehicleControl, TwiceTheMassGainsSpeedHalfAsFast) {
  const auto m_per_s_after_3_s = [](float mass_kg) {
    VehicleDef cart = plain_cart();
    cart.mass_kg = mass_kg;
    Driving driving = under_way(cart, north, 0);
    for (int tick = 0; tick < 60; ++tick) pursue(cart, {north, 10}, 10, driving);
    return driving.m_per_s;
  };
  EXPECT_NEAR(m_per_s_after_3_s(2000) / m_per_s_after_3_s(1000), 0.5, 0.03);
}

TEST(VehicleControl, ALongPullAtFullThrottleDoesNotWindTheIntegralUp) {
  VehicleDef cart = plain_cart();
  cart.gains.speed = {2, 2, 0};
  Driving driving = under_way(cart, north, 0);
  float fastest_m_per_s = 0;
  for (int tick = 0; tick < 800; ++tick) {
    pursue(cart, {north, 6}, 10, driving);
    fastest_m_per_s = std::max(fastest_m_per_s, driving.m_per_s);
    ASSERT_TRUE(driving.m_per_s > 5 || driving.speed_loop.sum < 0.2F) << tick;
  }
  EXPECT_LT(fastest_m_per_s, 6.5F);
  // Against the drag, only the integral can hold it there.
  EXPECT_NEAR(driving.m_per_s, 6, 0.01);
}

TEST(VehicleControl, TheFilterSoftensASuddenTarget) {
  const auto first_controls = [](float smoothing_s) {
    VehicleDef cart = plain_cart();
    cart.smoothing_s = smoothing_s;
    cart.gains.speed = cart.gains.steering = {1, 0, 0};
    Driving driving = under_way(cart, north, 5);
    const float steady = driving.throttle;
    pursue(cart, {turned(north, 10), 5.5F}, 10, driving);
    return std::pair(driving.throttle - steady, glm::length(driving.steering));
  };
  EXPECT_NEAR(first_controls(0.45F).first / first_controls(0).first, 0.1, 0.01);
  EXPECT_NEAR(first_controls(0.45F).second / first_controls(0).second, 0.1, 0.01);
}

TEST(VehicleControl, ItTurnsRightAboutFromAnyHeading) {
  const VehicleDef ship = plain_cart();
  for (const Vec3 heading : {north, Vec3{0, 1, 0}, Vec3{0.6F, -0.8F, 0}}) {
    Driving driving = under_way(ship, heading, 5);
    for (int tick = 0; tick < 400; ++tick) pursue(ship, {-heading, 5}, 10, driving);
    EXPECT_LT(glm::distance(driving.heading, -heading), 0.02F);
  }
}

TEST(Courses, TheSplineThroughPointsOfACircleIsThatCircle) {
  const auto course = circle_of(50);
  EXPECT_NEAR(course->length_m(), 100 * std::numbers::pi, 0.2);
  for (const CoursePoint& point : course->points) {
    ASSERT_NEAR(glm::length(point.at), 50, 0.02);
    ASSERT_NEAR(glm::length(point.bend), 0.02, 0.002);
  }
}

TEST(Courses, ALapIsAsSlowAsTheTightestLimit) {
  const auto m_per_s_with = [](float grip_m_per_s2, float turn_rad_per_s, float cruise_m_per_s) {
    VehicleDef cart = plain_cart();
    cart.grip_m_per_s2 = grip_m_per_s2;
    cart.turn_rad_per_s = turn_rad_per_s;
    const auto course = circle_of(50);
    return course->length_m() / plan_lap(course, {&cart, 1}, cruise_m_per_s).lap_s();
  };
  EXPECT_NEAR(m_per_s_with(9, 1, 8), 8, 0.01);
  EXPECT_NEAR(m_per_s_with(0.5F, 1, 8), 0.75 * 5, 0.1);
  EXPECT_NEAR(m_per_s_with(9, 0.08F, 8), 0.75 * 4, 0.1);
}

TEST(Courses, ThePlanBrakesBeforeASlowStretchAndGathersSpeedAfterIt) {
  const VehicleDef cart = plain_cart();
  const LapPlan plan = plan_lap(circle_of(100, 2), {&cart, 1}, 9);
  EXPECT_FLOAT_EQ(planned_m_per_s(plan, 25), 2);
  EXPECT_FLOAT_EQ(planned_m_per_s(plan, 300), 9);
  EXPECT_NEAR(planned_m_per_s(plan, -10), std::sqrt(4 + 2 * 1.2 * 10), 0.1);
  for (std::size_t nth = 1; nth < plan.m_per_s.size(); ++nth) {
    const float gained = plan.m_per_s[nth] - plan.m_per_s[nth - 1];
    ASSERT_LT(gained / (plan.seconds[nth] - plan.seconds[nth - 1]), cart.thrust_m_per_s2());
  }
}

}  // namespace
}  // namespace yonder::movement
