#include "server/metrics/sector_readings.h"

#include <algorithm>
#include <chrono>
#include <functional>
#include <span>
#include <tuple>

namespace yonder::metrics {
namespace {

using Sectors = std::span<const SectorReading>;

// Costs within one such step rank as equal, so that noise does not keep changing who is named.
constexpr std::chrono::milliseconds cost_step{1};

std::string_view state_of(const SectorReading& sector) {
  if (!sector.loaded) return "loading";
  if (sector.paused) return "paused";
  if (sector.held) return "held";
  return sector.awake ? "awake" : "asleep";
}

double sum(Sectors sectors, const auto& number_of) {
  double total = 0;
  for (const SectorReading& sector : sectors)
    total += static_cast<double>(std::invoke(number_of, sector));
  return total;
}

void write_conditions(Sheet& sheet, Sectors sectors, Instant now) {
  sheet.gauge("yonder_sectors", "The sectors whose leases this shard holds.");
  for (const char* state : {"loading", "asleep", "awake", "paused", "held"})
    sheet.add(std::ranges::count(sectors, std::string_view(state), state_of), {{"state", state}});
  sheet.gauge("yonder_thrifty_sectors", "Sectors whose idle bodies think less often.")
      .add(sum(sectors, [](const SectorReading& sector) { return sector.tempo.thrifty; }));

  std::int32_t lowest_percent = 100;
  Instant oldest_commit = now;
  for (const SectorReading& sector : sectors) {
    lowest_percent = std::min(lowest_percent, sector.tempo.percent);
    oldest_commit = std::min(oldest_commit, sector.committing_since.value_or(now));
  }
  sheet.gauge("yonder_lowest_tempo_ratio", "The slowest sector's share of the full tick rate.")
      .add(lowest_percent / 100.0);
  sheet.gauge("yonder_commit_wait_seconds", "The age of the oldest commit that is under way.")
      .add(in_seconds(now - oldest_commit));
}

void write_counts(Sheet& sheet, Sectors sectors) {
  const double near_cells = sum(sectors, &SectorReading::near_cells);
  sheet.gauge("yonder_cells", "Cells of the sectors here.")
      .add(near_cells, {{"state", "near"}})
      .add(std::max(0.0, sum(sectors, &SectorReading::cells) - near_cells), {{"state", "far"}});
  sheet.gauge("yonder_bodies", "Players, people and monsters in near cells.")
      .add(sum(sectors, &SectorReading::bodies));
  sheet.gauge("yonder_far_records", "Players, people and monsters that have no body.")
      .add(sum(sectors, &SectorReading::far_records));
  sheet.gauge("yonder_records", "Records of the sectors here, near or far.");
  for (std::size_t type = 0; type < counted_records.size(); ++type) {
    sheet.add(sum(sectors, [&](const SectorReading& sector) { return sector.records[type]; }),
              {{"type", std::string(counted_records[type])}});
  }
  sheet.gauge("yonder_players", "Players in the sectors here, or waiting for a seat in one.")
      .add(sum(sectors, [](const SectorReading& sector) { return sector.census.players; }),
           {{"state", "online"}})
      .add(sum(sectors, [](const SectorReading& sector) { return sector.census.queued; }),
           {{"state", "queued"}});
}

void keep_the_busiest(std::vector<SectorReading>& sectors) {
  std::erase_if(sectors, [](const SectorReading& sector) { return !can_be_a_label(sector.name); });
  std::ranges::sort(sectors, {}, [](const SectorReading& sector) {
    return std::tuple(sector.tempo.percent, sector.awake ? -(sector.usual_tick / cost_step) : 1,
                      sector.census.players == 0, std::string_view(sector.name));
  });
  sectors.resize(std::min(sectors.size(), max_named_sectors));
}

void write_by_name(Sheet& sheet, Sectors sectors) {
  const auto add_each = [&](const auto& number_of) {
    for (const SectorReading& sector : sectors)
      sheet.add(number_of(sector), {{"sector", sector.name}});
  };
  sheet.counter("yonder_sector_tick_seconds_total", "Time in the ticks of a busy sector.");
  add_each([](const SectorReading& sector) { return in_seconds(sector.ticked); });
  sheet.gauge("yonder_sector_tempo_ratio", "A busy sector's share of the full tick rate.");
  add_each([](const SectorReading& sector) { return sector.tempo.percent / 100.0; });
  sheet.gauge("yonder_sector_players", "Players online in a busy sector.");
  add_each([](const SectorReading& sector) { return sector.census.players; });
  sheet.gauge("yonder_sector_bodies", "Bodies in a busy sector.");
  add_each([](const SectorReading& sector) { return sector.bodies; });
}

}  // namespace

void write_sectors(Sheet& sheet, std::vector<SectorReading> sectors, Instant now) {
  write_conditions(sheet, sectors, now);
  write_counts(sheet, sectors);
  keep_the_busiest(sectors);
  write_by_name(sheet, sectors);
}

}  // namespace yonder::metrics
