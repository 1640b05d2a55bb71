// Where a member of a patrol belongs is a function of the calendar. Far, that is where it is, and
// nothing is written. Near, its body hurries to keep to it. So no member depends on another, and a
// patrol is on time whoever has watched it, fought it or died in it.
#pragma once

#include <vector>

#include "sim/state/cell_key.h"
#include "sim/state/records.h"
#include "sim/state/world.h"

namespace yonder::far {

struct Station {
  Vec3 point{};
  GameTime due;
};

GameSpan time_into_round(const World& world, const MonsterRecord& member, GameTime time);
// The latest at which the member is due by `time`.
Station last_station(const World& world, const MonsterRecord& member, GameTime time);
Station next_station(const World& world, const MonsterRecord& member, GameTime time);

std::vector<CellKey> cells_of_round(const World& world, const MonsterRecord& member);

}  // namespace yonder::far
