// How long a real server takes to start on a large stored world, against one a tenth of its size.
#pragma once

#include <filesystem>
#include <string>

#include "tools/bench/measure.h"
#include "tools/bench/realm.h"

namespace yonder::bench {

struct StartPlan {
  std::filesystem::path program;  // `yonder`
  RealmPlan ours;
  RealmPlan baseline;
  std::string database_url;  // for `ours`, and holding no world; empty for a private PostgreSQL
};

// Each world is founded once, and each round is a restart.
Report measure_start(int rounds, const StartPlan& plan);

}  // namespace yonder::bench
