// BehaviorTree.CPP's scripts, as far as they are assignments of our expressions.
#pragma once

#include <string_view>

#include "formats/diagnostics.h"
#include "sim/graph/source.h"

namespace yonder::formats {

// "a := 1; b += a" becomes a sequence of `set` nodes.
graph::NodeSource read_script(std::string_view code, const graph::Where& where,
                              Diagnostics& diagnostics);

}  // namespace yonder::formats
