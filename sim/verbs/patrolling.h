#pragma once

#include "sim/graph/vocabulary.h"

namespace yonder::verbs {

void add_patrolling(graph::Vocabulary& vocabulary);

}  // namespace yonder::verbs
