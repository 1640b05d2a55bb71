// What follows from the roles that a person has. All of it derives from their record and content.
#pragma once

#include <cstdint>

#include "sim/state/records.h"
#include "sim/state/world.h"

namespace yonder::society {

// Whether they have taken the role up. Someone who is still on the way to a post has not.
bool holds(const PersonRecord& person, RoleRef role);
// The first post that they are on the way to, or null.
const Appointment* awaited_at(const PersonRecord& person);
// Where they must go, before anything that a schedule says, to take over a post. Usually none.
PlaceRef summons_of(const World& world, const PersonRecord& person);

// In the place, or no further than this from its bounds.
bool is_by(const PlaceDef& place, Location location, float range_m);

// `day` counts from zero. True on every day for a role without shifts.
bool on_shift(const World& world, const Appointment& appointment, std::int64_t day);

// Of that role, or else of their first role that has one and is no secret. May be none.
PlaceRef workplace_of(const World& world, const PersonRecord& person, RoleRef role = {});

// The founder whose home, bed, chest, kin and memberships they have: themselves, or the one whose
// dwelling they took over. Null for wanderers and lodgers.
const PersonDef* berth_of(const World& world, const PersonRecord& person);
// An index among the beds of their home, and past the owned ones for someone with no berth. It may
// be past the last that the home has.
std::int32_t bed_of(const World& world, const PersonRecord& person);

// By their own name, a role or their kind: nothing but an operator kills them.
bool is_protected(const World& world, const PersonRecord& person);

}  // namespace yonder::society
