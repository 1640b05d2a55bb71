// Going to where a point query, a formation or a ward says.
#pragma once

#include "sim/graph/vocabulary.h"

namespace yonder::verbs {

void add_positioning(graph::Vocabulary& vocabulary);

}  // namespace yonder::verbs
