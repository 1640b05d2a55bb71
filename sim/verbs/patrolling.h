#pragma once

#include <optional>

#include "sim/graph/vocabulary.h"
#include "sim/state/body.h"
#include "sim/state/world.h"

namespace yonder::verbs {

// What keeps a member of a patrol to its timetable. None when it should go on as it is.
std::optional<Intent> next_on_round(const World& world, const MonsterRecord& member,
                                    const Body& body, GameTime time);

void add_patrolling(graph::Vocabulary& vocabulary);

}  // namespace yonder::verbs
