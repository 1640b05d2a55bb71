// The speeds at which a course is lapped: the designer's targets, lowered for bends, and joined by
// what thrust and brakes can do. And how a vehicle steers to stay in its lane meanwhile.
#pragma once

#include <memory>
#include <span>

#include "sim/movement/vehicles/control.h"

namespace yonder::movement {

// The steepest that a vehicle crosses from lane to lane.
constexpr float lane_change_slope = 0.3F;

// For the first lane, and within the limits of each of the vehicles.
LapPlan plan_lap(std::shared_ptr<const CourseDef> course, std::span<const VehicleDef> vehicles,
                 float cruise_m_per_s);

float planned_m_per_s(const LapPlan& plan, float along_m);
float planned_seconds(const LapPlan& plan, float along_m);
float planned_along_m(const LapPlan& plan, float seconds);
Vec3 point_in_lane(const CourseDef& course, float along_m, std::int32_t lane);

// One that is where the plan has it, that far into a lap.
Driving on_plan(const LapPlan& plan, const VehicleDef& vehicle, float seconds, std::int32_t lane);

// For one tick of the plan, in its lane. `driving.along_m` must be up to date.
Wanted keep_to_lane(const LapPlan& plan, const VehicleDef& vehicle, Vec3 position,
                    Driving& driving);
// What to multiply the planned speed by, to get back to the timetable.
float haste_of(const LapPlan& plan, const Driving& driving);

}  // namespace yonder::movement
