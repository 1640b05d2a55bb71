// The gauges of a shard's sectors. All are summed, and only the busiest few are also given by name,
// so a scrape is no larger for a thousand sectors than for twenty.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/metrics/sheet.h"
#include "server/runtime/runtime.h"
#include "sim/inspect/census.h"
#include "sim/state/tempo.h"

namespace yonder::metrics {

constexpr std::size_t max_named_sectors = 20;

constexpr std::array<std::string_view, 4> counted_records{"player", "person", "monster",
                                                          "container"};

struct SectorReading {
  std::string name;
  bool loaded = false;
  bool awake = false;
  bool paused = false;
  bool held = false;
  Tempo tempo;
  Census census;

  std::int64_t cells = 0;
  std::int64_t near_cells = 0;
  std::size_t bodies = 0;
  std::size_t far_records = 0;
  std::array<std::size_t, counted_records.size()> records{};

  Instant::duration ticked{};      // in all its ticks here
  Instant::duration usual_tick{};  // a moving average
  std::optional<Instant> committing_since;
};

void write_sectors(Sheet& sheet, std::vector<SectorReading> sectors, Instant now);

}  // namespace yonder::metrics
