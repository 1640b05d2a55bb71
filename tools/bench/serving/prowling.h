#pragma once

#include "tools/bench/content_folder.h"

namespace yonder::bench::serving {

// The graph `prowler`, which wanders, fights its enemies on sight and goes home, and its `strike`.
void write_prowling(const ContentFolder& folder);

}  // namespace yonder::bench::serving
