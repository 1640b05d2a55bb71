// A scenario's record counts its turns and refusals for as long as the world lasts, wherever its
// sector has run. A process's metrics count only what was added to those while it ran them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <string_view>

#include "server/metrics/sheet.h"

namespace yonder {
struct ScenarioRecord;
struct World;
}  // namespace yonder

namespace yonder::metrics {

constexpr std::size_t max_named_scenarios = 64;

// As records name them. All after the first two are limits.
constexpr std::array<std::string_view, 10> scenario_outcomes{
    "turn",    "error",   "rate",  "cooldown", "concurrent",
    "claimed", "chatter", "queue", "chain",    "crowd"};
using Outcomes = std::array<std::int64_t, scenario_outcomes.size()>;

Outcomes outcomes_in(const ScenarioRecord& record);

// Any thread may call.
class ScenarioCounts {
 public:
  // Forgets the names that this content lacks, and takes on as many of its own as there is room
  // for. They start at zero, or Prometheus would not see their first count as a rise.
  void name_those_of(const World& world);
  void add(std::string_view scenario, const Outcomes& before, const Outcomes& after);

  void write(Sheet& sheet) const;

 private:
  mutable std::mutex mutex_;
  std::map<std::string, Outcomes, std::less<>> named_;
  Outcomes others_{};
};

}  // namespace yonder::metrics
