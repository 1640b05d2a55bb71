// Bots that fight, trade and cross gates on a real `yonder serve` with its PostgreSQL, and how long
// their commands take to be answered.
#pragma once

#include <chrono>
#include <string>

#include "tools/bench/measure.h"

namespace yonder::bench::serving {

constexpr double longest_answer_ms = 200;  // at the 99th percentile

struct PlayPlan {
  std::string program;  // the path of `yonder`, which is the server
  int bots = 2000;
  int bots_per_sector = 250;  // each sector has as many monsters too
  int bots_per_connection = 250;
  int side_m = 320;  // of a sector's map
  std::chrono::seconds length{60};
  bool split = false;                  // into a shard and a gateway, with a link between them
  bool every_turn = true;              // see SwarmPlan
  bool ends_once_all_is_done = false;  // at the first kill, trade and crossing
};

// `ours` is the 99th percentile of the answers' times, and `baseline` what that may be.
Report measure_play(const PlayPlan& plan);

}  // namespace yonder::bench::serving
