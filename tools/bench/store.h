// What a sector's commit costs for each row, against writing the same rows with no safeguard.
#pragma once

#include <string>

#include "tools/bench/measure.h"

namespace yonder::bench {

struct StorePlan {
  std::string database_url;  // of one that holds no world; empty for a private PostgreSQL
  bool synced = true;        // whether a private one waits for the disk
  int commits = 200;         // in a round
  int rows = 100;            // in a commit
};

Report measure_store(int rounds, const StorePlan& plan);

}  // namespace yonder::bench
