// Taking the sectors that were handed to this shard, released, or left by a shard that stalled.

#include <spdlog/spdlog.h>

#include <algorithm>

#include "server/shard/steward.h"

namespace yonder {
namespace {

using namespace std::chrono_literals;

// After so long, a sector that the plan gave to another is anybody's.
constexpr auto orphan_patience = 1s;
// Much longer without a survey, and the watch on other shards would have to begin again.
constexpr auto longest_taking = 250ms;

}  // namespace

// The giver did not know yet that this shard is stopping, which may take a while.
void Steward::pass_on(const ClusterSurvey& survey, Placement& placement) {
  for (const Ownership& sector : survey.sectors) {
    if (sector.owner != membership_.shard || tenures_.contains(sector.sector)) continue;
    if (const ShardId heir = placement.rehome(sector, membership_.shard); heir != 0)
      registry_.hand_over({sector.sector, sector.epoch}, heir);
  }
}

void Steward::take_in(const ClusterSurvey& survey, Placement& placement) {
  // One that cannot beat would only lose them again.
  const ShardEntry* self = placement.shard(membership_.shard);
  if (!self || self->silence >= longest_fit_silence) return;

  const Instant now = runtime_.now();
  std::vector<const Ownership*> unrun;
  std::map<std::string, Instant> orphaned_since;
  for (const Ownership& sector : survey.sectors) {
    if (tenures_.contains(sector.sector) || !sector.quarantine.empty()) continue;
    if (sector.owner != 0 && sector.owner != membership_.shard && !watch_.stalled(sector.owner))
      continue;
    unrun.push_back(&sector);
    orphaned_since[sector.sector] = orphaned_since_.try_emplace(sector.sector, now).first->second;
  }
  orphaned_since_ = std::move(orphaned_since);

  // The costliest first: that is where players wait, and it packs the best.
  std::ranges::sort(unrun, {}, [&](const Ownership* sector) {
    return std::pair(-placement.load_of(*sector).millicores, std::string_view(sector->sector));
  });
  for (const Ownership* sector : unrun) {
    if (runtime_.now() - now > longest_taking) {
      look_soon();
      return;
    }
    if (is_ours_to_take(*sector, placement)) take(*sector, placement);
  }
}

bool Steward::is_ours_to_take(const Ownership& sector, Placement& placement) {
  if (sector.owner == membership_.shard) {
    if (!may_run(sector)) registry_.hand_over({sector.sector, sector.epoch}, 0);
    return may_run(sector) && !is_resting(sector.sector);
  }
  const ShardId planned = placement.rehome(sector);
  return may_run(sector) && (planned == membership_.shard || planned == 0 ||
                             runtime_.now() - orphaned_since_.at(sector.sector) >= orphan_patience);
}

// A sector that content has dropped is run, so that it hands its records over. One that only newer
// content has must not be mistaken for that.
bool Steward::may_run(const Ownership& sector) const {
  return context_.world.get()->atlas.sectors.find(sector.sector) ||
         mending_of(sector) == Mending::allowed;
}

// One that keeps breaking is tried again after 1, 2, 4 and 8 seconds.
bool Steward::is_resting(const std::string& sector) const {
  const auto found = breakdowns_.find(sector);
  if (found == breakdowns_.end()) return false;
  const int doublings = std::min(found->second.count, strikes_to_quarantine - 1) - 1;
  return runtime_.now() < found->second.last + 1s * (1 << doublings);
}

Mending Steward::mending_of(const Ownership& sector) const {
  const bool behind = sector.generation > generation_ &&
                      runtime_.now() - newer_seen_at_ < context_.patience.rollback;
  return behind ? Mending::forbidden : Mending::allowed;
}

void Steward::take(const Ownership& sector, const Placement& placement) {
  const ShardEntry* owner = placement.shard(sector.owner);
  const std::optional<Lease> lease = registry_.take(
      membership_.shard, sector.sector, owner ? std::optional(owner->pulse) : std::nullopt);
  if (!lease) return;
  const bool handed = sector.owner == membership_.shard;
  if (!legacies_.contains(sector.sector))
    count(owner && !handed ? LeaseChange::seized : LeaseChange::taken);
  if (owner && !handed)
    spdlog::warn("sector {}: taken from the shard {}, which has stalled", sector.sector,
                 owner->identity.name);
  else
    spdlog::debug("sector {}: taken at epoch {}", sector.sector, lease->epoch);

  const Mending mending = mending_of(sector);
  tenures_[sector.sector] = {.mending = mending};
  const bool moved_here = handed && !legacies_.contains(sector.sector);
  const auto host = std::make_shared<SectorHost>(context_, *lease, mending, legacy_for(*lease));
  const Instant now = runtime_.now();
  holdings_.add(host, placement.load_of(sector).millicores, now,
                moved_here ? now + context_.patience.settling : now);
  host->start();
}

}  // namespace yonder
