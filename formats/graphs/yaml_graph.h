// Reads the shape of a graph from YAML. What its words mean is for the compiler to check.
#pragma once

#include "formats/diagnostics.h"
#include "formats/node.h"
#include "sim/graph/source.h"

namespace yonder::formats {

// The graph has no name yet.
graph::GraphSource read_yaml_graph(const Node& tree, Diagnostics& diagnostics);

}  // namespace yonder::formats
