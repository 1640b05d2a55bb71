// What a squad's graph can have it do, and what any graph can ask of a squad.
#pragma once

#include <array>
#include <string_view>

#include "sim/graph/vocabulary.h"

namespace yonder::verbs {

// Those of a squad's graph, which may use no others. In a body's graph they fail.
constexpr std::array<std::string_view, 3> squad_leaves{"give_roles", "give_targets", "give_order"};

void add_squad_verbs(graph::Vocabulary& vocabulary);

}  // namespace yonder::verbs
