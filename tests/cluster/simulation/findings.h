// What a run found wrong, and how much it tried.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace yonder::cluster {

// A set of seeds in which any of these stays at zero has proved too little.
constexpr auto counter_names = std::to_array<std::string_view>({
    // What was done to the cluster.
    "shard crashes",
    "gateway crashes",
    "crashes within a commit",
    "shard freezes",
    "gateway freezes",
    "freezes within a commit",
    "shard stops",
    "gateway stops",
    "overloads",
    "database outages",
    "database partitions",
    "slow spells",
    "lost requests",
    "lost replies",
    "late calls",
    "lost hints",
    "link partitions",
    "broken links",
    "dropped streams",
    "second logins",
    "ordered moves",
    "pins",
    "drains",
    "kills",
    "changes of content",
    "reloads",
    // What came of it.
    "commits",
    "repeated commits",
    "fenced commits",
    "takeovers",
    "handovers",
    "processes reloaded",
    "new welcomes",
    "logins",
    "streams taken over",
    "receipts",
    "repeated receipts",
    "commands sent again",
    "refusals as repeated",
    "purchases",
    "corpses looted",
    "trades",
    "gates passed",
    "refusals at a full gate",
    "updates in a queue",
    "slowed updates",
    "paused updates",
    "deaths",
    "successions",
});

// One of those names. Any other does not compile.
struct Counter {
  consteval Counter(const char* name)
      : index(std::ranges::find(counter_names, name) - counter_names.begin()) {
    if (index == counter_names.size()) throw std::invalid_argument("no such counter");
  }
  std::size_t index;
};

using Counts = std::array<std::int64_t, counter_names.size()>;

struct Findings {
  static constexpr std::size_t max_violations = 20;

  void count(Counter counter, std::int64_t times = 1) { counts[counter.index] += times; }
  void violation(std::string what);

  Counts counts{};
  std::vector<std::string> violations;
};

}  // namespace yonder::cluster
