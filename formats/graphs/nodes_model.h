// Tells Groot2 which nodes a designer can use.
#pragma once

#include <string>

#include "sim/graph/vocabulary.h"

namespace yonder::formats {

// An XML file with a TreeNodesModel of the leaves, and of the built-in nodes that BehaviorTree.CPP
// has no word for.
std::string write_nodes_model(const graph::Vocabulary& vocabulary);

}  // namespace yonder::formats
