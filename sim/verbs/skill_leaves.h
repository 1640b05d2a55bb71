// The facts and leaves of skills and statuses.
#pragma once

#include "sim/graph/vocabulary.h"

namespace yonder::verbs {

void add_skill_facts(graph::Vocabulary& vocabulary);
void add_skill_leaves(graph::Vocabulary& vocabulary);

}  // namespace yonder::verbs
