#include "sim/verbs/patrolling.h"

namespace yonder::verbs {

// PLACEHOLDER
void add_patrolling(graph::Vocabulary&) {}

}  // namespace yonder::verbs
