// How people come into the world.
#pragma once

#include <string>
#include <vector>

#include "sim/state/moment.h"
#include "sim/state/records.h"

namespace yonder::society {

// For someone who enters the world now.
GameTime end_of_life(const Moment& now, const PersonRecord& person);

// In good health, at a spot of their home, with a life span drawn from the seed.
PersonRecord make_person(const Moment& now, RecordId id, std::string name, KindRef kind,
                         PlaceRef home);

// Someone who is there from the start is found where the schedule has them, if it is this sector.
void start_on_schedule(const Moment& now, PersonRecord& person);

// The people, posts and pools that content gives this sector.
void found(const Moment& now, std::vector<Record>& records);

}  // namespace yonder::society
