// Lines load early, since scripts name them. Their conditions name nearly everything else.
#pragma once

#include <cstddef>
#include <vector>

#include "formats/world/loading.h"

namespace yonder::formats {

struct LineLink {
  LineRef line;
  std::size_t variant = 0;
  Value when;
};

// With the world's languages.
std::vector<LineLink> load_lines(Loading& loading, Value languages);
// After the graphs, kinds and roles.
void link_lines(Loading& loading, const std::vector<LineLink>& links);

}  // namespace yonder::formats
