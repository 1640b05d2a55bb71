// Giving sectors away: because the shard stops, an operator says so, or the plan does.

#include <spdlog/spdlog.h>

#include "server/shard/steward.h"

namespace yonder {

// Each call to the registry is safe to repeat, so nothing is forgotten before it has answered.
void Steward::close_ended() {
  for (const std::shared_ptr<SectorHost>& host : holdings_.all()) {
    if (!host->has_ended()) continue;
    const Lease& lease = host->lease();
    if (std::optional<Legacy> legacy = host->take_legacy()) {
      legacies_[lease.sector] = std::move(*legacy);
    } else if (host->phase() == SectorHost::Phase::stopped) {
      const std::optional<Parting>& parting = tenures_.at(lease.sector).parting;
      const ShardId heir = parting ? parting->wish.heir : membership_.shard;
      // With no heir, leaving releases them all in one statement.
      if (heir != 0) registry_.hand_over(lease, heir);
      count(LeaseChange::released);
      if (heir != 0 && parting)
        spdlog::info("sector {}: handed over, {}", lease.sector, parting->wish.reason);
    } else if (const std::string breakage = host->gauges().breakage; !breakage.empty()) {
      registry_.blame(lease, breakage);
      Breakdowns& breakdowns = breakdowns_[lease.sector];
      const bool lately = runtime_.now() - breakdowns.last < strikes_last;
      breakdowns = {lately ? breakdowns.count + 1 : 1, runtime_.now()};
      count(LeaseChange::broken);
    } else {
      count(LeaseChange::fenced);
    }
    if (stop_wait_ && host->phase() == SectorHost::Phase::lost) lost_any_ = true;
    holdings_.remove(lease.sector);
    tenures_.erase(lease.sector);
  }
}

void Steward::give_away(const ClusterSurvey& survey, Placement& placement) {
  std::map<std::string, Wish> wishes;
  for (const Ownership& sector : survey.sectors) {
    if (sector.owner != membership_.shard || !tenures_.contains(sector.sector)) continue;
    if (const auto wish = wish_for(sector, placement)) wishes.emplace(sector.sector, *wish);
  }
  add_wishes_for_balance(placement, wishes);
  for (const std::shared_ptr<SectorHost>& host : holdings_.all()) {
    const auto wish = wishes.find(host->lease().sector);
    part_with(*host, wish == wishes.end() ? std::nullopt : std::optional(wish->second));
  }
}

std::optional<Steward::Wish> Steward::wish_for(const Ownership& sector, Placement& placement) {
  const ShardId us = membership_.shard;
  if (stop_wait_) {
    const ShardId heir = placement.rehome(sector, us);
    return Wish{heir, heir != 0 ? *stop_wait_ : FightWait{}, "since this shard is stopping"};
  }
  if (const auto ordered = follow_order(sector, placement)) return ordered;

  const ShardEntry& self = *placement.shard(us);
  if (self.drain) {
    const ShardId heir = placement.rehome(sector, us);
    if (heir != 0) return Wish{heir, self.drain, "since this shard is draining"};
  }
  if (const ShardId pinned = placement.pin_of(sector); pinned != 0 && pinned != us)
    return Wish{pinned, {}, "to the shard that it is pinned to"};
  if (sector.generation <= generation_) return std::nullopt;
  if (placement.objection(self, sector)) {
    const ShardId heir = placement.rehome(sector, us);
    if (heir != 0) return Wish{heir, {}, "to a shard of a newer generation"};
  }
  if (tenures_.at(sector.sector).mending == Mending::forbidden &&
      mending_of(sector) == Mending::allowed)
    return Wish{us, {}, "to be loaded again after a rollback"};
  return std::nullopt;
}

std::optional<Steward::Wish> Steward::follow_order(const Ownership& sector,
                                                   const Placement& placement) {
  if (!sector.move) return std::nullopt;
  const ShardEntry* heir = placement.shard_named(sector.move->to_shard);
  const auto objection = heir ? placement.objection(*heir, sector) : "gone";
  if (!objection && heir->pulse.shard != membership_.shard)
    return Wish{heir->pulse.shard, sector.move->wait, "as an operator ordered"};
  if (objection)
    spdlog::warn("sector {}: not moved to the shard {}, which is {}", sector.sector,
                 sector.move->to_shard, *objection);
  registry_.order_move(sector.sector, std::nullopt);
  return std::nullopt;
}

void Steward::add_wishes_for_balance(Placement& placement, std::map<std::string, Wish>& wishes) {
  std::vector<Move> moves = placement.rebalance();
  std::erase_if(moves, [this](const Move& move) { return move.from != membership_.shard; });
  if (moves.empty()) {
    unbalanced_since_.reset();
    return;
  }
  if (!unbalanced_since_) unbalanced_since_ = runtime_.now();
  if (runtime_.now() - *unbalanced_since_ < context_.patience.imbalance) return;
  for (const Move& move : moves) wishes.emplace(move.sector, Wish{move.to, {}, "for balance"});
}

void Steward::part_with(SectorHost& host, const std::optional<Wish>& wish) {
  std::optional<Parting>& parting = tenures_.at(host.lease().sector).parting;
  if (!wish) {
    if (std::exchange(parting, std::nullopt)) host.stop_by(std::nullopt);
    return;
  }
  Instant deadline = wish->wait ? runtime_.now() + *wish->wait : Instant::max();
  // The wait counts from when the wish was first seen.
  if (parting && wish->wait) deadline = std::min(deadline, parting->deadline);
  if (parting && wish->wait > parting->wish.wait && !stop_wait_)
    deadline = runtime_.now() + *wish->wait;
  if (!parting || parting->deadline != deadline) host.stop_by(deadline);
  parting = {*wish, deadline};
}

}  // namespace yonder
