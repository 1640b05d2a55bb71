#pragma once

#include "sim/graph/vocabulary.h"

namespace yonder::brain {

// Every fact and leaf that content can use. Parameters of Type::name draw on the sets "skill" (the
// world's skills) and "pace" (walk, run).
graph::Vocabulary make_vocabulary();

}  // namespace yonder::brain
