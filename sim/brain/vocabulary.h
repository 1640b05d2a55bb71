#pragma once

#include "sim/graph/vocabulary.h"

namespace yonder::brain {

// Every fact and leaf that content can use. The loader adds the sets of names that
// come from content, such as "skill" and "selector".
graph::Vocabulary make_vocabulary();

// For a program that has facts and leaves of its own. Call it before any other thread starts.
void extend_vocabulary(void (*extend)(graph::Vocabulary&));

}  // namespace yonder::brain
