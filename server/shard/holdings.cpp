#include "server/shard/holdings.h"

#include <cmath>

namespace yonder {
namespace {

using Seconds = std::chrono::duration<double>;

// A cost is a moving average, which forgets with this time constant.
constexpr Seconds cost_memory{5};

}  // namespace

void Holdings::add(std::shared_ptr<SectorHost> host, std::int32_t millicores, Instant now,
                   Instant settled_at) {
  const std::scoped_lock lock(mutex_);
  Holding& holding = holdings_[host->lease().sector];
  holding = {std::move(host), static_cast<double>(millicores), settled_at, now};
}

void Holdings::remove(const std::string& sector) {
  const std::scoped_lock lock(mutex_);
  holdings_.erase(sector);
}

std::shared_ptr<SectorHost> Holdings::find(const std::string& sector) const {
  const std::scoped_lock lock(mutex_);
  const auto found = holdings_.find(sector);
  return found == holdings_.end() ? nullptr : found->second.host;
}

std::vector<std::shared_ptr<SectorHost>> Holdings::all() const {
  const std::scoped_lock lock(mutex_);
  std::vector<std::shared_ptr<SectorHost>> hosts;
  hosts.reserve(holdings_.size());
  for (const auto& [sector, holding] : holdings_) hosts.push_back(holding.host);
  return hosts;
}

Holdings::Measures Holdings::measure(Instant now) {
  const std::scoped_lock lock(mutex_);
  Measures measures;
  for (auto& [sector, holding] : holdings_) {
    holding.measure(now);
    const SectorHost::Gauges& gauges = holding.gauges;
    const Census& census = gauges.census;
    SectorLoad load{.sector = sector,
                    .millicores = static_cast<std::int32_t>(holding.millicores),
                    .players = census.players,
                    .queued = census.queued,
                    .full = census.full,
                    .fighting = census.player_is_fighting,
                    .settling = now < holding.settled_at || gauges.held || gauges.recorded,
                    .held = gauges.held,
                    .recorded = gauges.recorded,
                    .tempo = gauges.tempo};
    const bool loading = holding.host->phase() == SectorHost::Phase::loading;
    if (!loading && load != SectorLoad{sector}) measures.loads.push_back(std::move(load));
    if (holding.measures_in_a_tick >= max_measures_in_a_tick && !holding.host->has_ended())
      measures.stuck = holding.host->lease();
  }
  return measures;
}

void Holdings::Holding::measure(Instant now) {
  if (now <= measured_at) return;
  const Seconds elapsed = now - std::exchange(measured_at, now);
  const SectorHost::Gauges before = std::exchange(gauges, host->gauges());
  const double latest = 1000 * (gauges.computed - before.computed) / elapsed;
  millicores = std::lerp(latest, millicores, std::exp(-elapsed / cost_memory));
  const bool same_tick = gauges.in_a_tick && gauges.ticks == before.ticks;
  measures_in_a_tick = same_tick ? measures_in_a_tick + 1 : 0;
}

}  // namespace yonder
