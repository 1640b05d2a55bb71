#include "tests/cluster/simulation/findings.h"

#include <spdlog/spdlog.h>

namespace yonder::cluster {

void Findings::violation(std::string what) {
  spdlog::critical("VIOLATION: {}", what);
  if (violations.size() < max_violations && std::ranges::count(violations, what) == 0)
    violations.push_back(std::move(what));
}

}  // namespace yonder::cluster
