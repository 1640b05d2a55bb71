#include "server/placement/placement.h"

#include <algorithm>
#include <ranges>

namespace yonder {
namespace {

std::optional<std::string_view> unfitness_of(const ShardEntry& shard) {
  if (shard.silence >= longest_fit_silence) return "silent";
  if (shard.report.stopping) return "stopping";
  if (shard.drain) return "draining";
  return std::nullopt;
}

bool is_idle(const SectorLoad& load) {
  return load.millicores < idle_millicores && load.players == 0 && load.queued == 0;
}

}  // namespace

Placement::Placement(const ClusterSurvey& survey) : survey_(survey) {
  for (const ShardEntry& entry : survey.shards) {
    burdens_[entry.pulse.shard] = {};
    if (!unfitness_of(entry)) newest_fit_ = std::max(newest_fit_, entry.generation);
    for (const SectorLoad& load : entry.report.loads) {
      const auto sector =
          std::ranges::lower_bound(survey.sectors, load.sector, {}, &Ownership::sector);
      const bool owns = sector != survey.sectors.end() && sector->owner == entry.pulse.shard;
      // An heir has nothing to report until its next beat.
      if (owns)
        loads_[load.sector] = &load;
      else if (entry.silence < longest_fit_silence)
        loads_.emplace(load.sector, &load);
    }
  }
  for (const Ownership& sector : survey.sectors) {
    Burden& burden = burdens_[sector.owner];
    burden.millicores += load_of(sector).millicores;
    ++burden.sectors;
  }
}

const ShardEntry* Placement::shard(ShardId id) const {
  const auto found = std::ranges::find(survey_.shards, id,
                                       [](const ShardEntry& entry) { return entry.pulse.shard; });
  return found == survey_.shards.end() ? nullptr : &*found;
}

const ShardEntry* Placement::shard_named(std::string_view name) const {
  for (const ShardEntry& entry : std::views::reverse(survey_.shards))
    if (entry.identity.name == name) return &entry;
  return nullptr;
}

const SectorLoad& Placement::load_of(const Ownership& sector) const {
  static const SectorLoad nothing;
  const auto found = loads_.find(sector.sector);
  return found == loads_.end() ? nothing : *found->second;
}

std::optional<std::string_view> Placement::objection(const ShardEntry& shard,
                                                     const Ownership& sector) const {
  if (const auto unfitness = unfitness_of(shard)) return unfitness;
  // Records may name what older content lacks, so a sector goes back only for want of any other.
  if (shard.generation < std::min(sector.generation, newest_fit_))
    return "of an older generation than the sector";
  return std::nullopt;
}

ShardId Placement::pin_of(const Ownership& sector) const {
  const ShardEntry* pinned = sector.pinned_to.empty() ? nullptr : shard_named(sector.pinned_to);
  return pinned && !objection(*pinned, sector) ? pinned->pulse.shard : 0;
}

ShardId Placement::rehome(const Ownership& sector, ShardId leaving) {
  const bool idle = is_idle(load_of(sector));
  const auto rank = [&](ShardId id) {
    const Burden& burden = burdens_.at(id);
    return std::pair(idle ? burden.sectors : burden.millicores, burden);
  };
  ShardId best = pin_of(sector);
  if (best == 0 || best == leaving) {
    best = 0;
    for (const ShardEntry& entry : survey_.shards) {
      const ShardId id = entry.pulse.shard;
      if (id != leaving && !objection(entry, sector) && (best == 0 || rank(id) < rank(best)))
        best = id;
    }
  }
  if (best != 0) book(sector, best);
  return best;
}

Placement::Choice Placement::best_move(const std::vector<const Ownership*>& sectors,
                                       const auto& gain_of) const {
  Choice best;
  for (const Ownership* sector : sectors) {
    for (const ShardEntry& entry : survey_.shards) {
      if (objection(entry, *sector)) continue;
      const std::int64_t gain = gain_of(*sector, entry.pulse.shard);
      if (gain > best.gain) best = {sector, entry.pulse.shard, gain};
    }
  }
  return best;
}

std::vector<Move> Placement::rebalance() {
  std::vector<Move> moves;
  std::vector<const Ownership*> idle;
  std::vector<const Ownership*> busy;
  for (const Ownership* sector : movable())
    (is_idle(load_of(*sector)) ? idle : busy).push_back(sector);

  const auto plan = [&](std::vector<const Ownership*>& sectors, const auto& gain_of) {
    while (moves.size() < max_moves_in_plan) {
      const Choice choice = best_move(sectors, gain_of);
      if (!choice.sector) return;
      moves.push_back({choice.sector->sector, choice.sector->owner, choice.to});
      book(*choice.sector, choice.to);
      std::erase(sectors, choice.sector);
    }
  };
  plan(busy, [this](const Ownership& sector, ShardId to) { return gain_in_cost(sector, to); });
  plan(idle, [this](const Ownership& sector, ShardId to) { return gain_in_numbers(sector, to); });
  return moves;
}

void Placement::book(const Ownership& sector, ShardId to) {
  const std::int32_t cost = load_of(sector).millicores;
  Burden& giver = burdens_.at(sector.owner);
  giver = {giver.millicores - cost, giver.sectors - 1};
  Burden& taker = burdens_.at(to);
  taker = {taker.millicores + cost, taker.sectors + 1};
}

std::vector<const Ownership*> Placement::movable() const {
  std::vector<const Ownership*> sectors;
  for (const Ownership& sector : survey_.sectors) {
    const ShardEntry* owner = shard(sector.owner);
    const SectorLoad& load = load_of(sector);
    if (owner && !objection(*owner, sector) && sector.pinned_to.empty() && !sector.move &&
        !load.fighting && !load.settling)
      sectors.push_back(&sector);
  }
  return sectors;
}

std::int64_t Placement::gain_in_cost(const Ownership& sector, ShardId to) const {
  const std::int64_t busier = burdens_.at(sector.owner).millicores;
  const std::int64_t gap = busier - burdens_.at(to).millicores;
  const std::int64_t cost = load_of(sector).millicores;
  // A move that all but swaps the two shards' places would be undone by a little noise.
  const bool worthwhile = gap >= least_gap_millicores && 5 * gap >= busier && 4 * cost <= 3 * gap;
  return worthwhile ? cost * (gap - cost) : 0;
}

std::int64_t Placement::gain_in_numbers(const Ownership& sector, ShardId to) const {
  return burdens_.at(sector.owner).sectors - burdens_.at(to).sectors - 1;
}

}  // namespace yonder
