// Where sectors should be. It is a function of one survey, so all shards come to the same plan, and
// each carries out its own part of it. Nothing here bears on safety: a plan made from a stale
// survey costs a move at worst.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "persistence/registry.h"

namespace yonder {

// A shard that has not beaten for so long is given nothing.
constexpr std::chrono::milliseconds longest_fit_silence = lease_duration / 2;
// Two shards are in balance unless they differ by this much, and by a fifth of the busier's cost.
constexpr std::int32_t least_gap_millicores = 100;
// A sector that costs less, and has no players, is idle.
constexpr std::int32_t idle_millicores = 10;
constexpr std::size_t max_moves_in_plan = 64;

struct Move {
  std::string sector;
  ShardId from = 0;
  ShardId to = 0;
  bool operator==(const Move&) const = default;
};

// The survey must outlive it.
class Placement {
 public:
  explicit Placement(const ClusterSurvey& survey);

  // Each is null when there is none. Of shards with one name, the last to join counts.
  const ShardEntry* shard(ShardId id) const;
  const ShardEntry* shard_named(std::string_view name) const;
  // As its owner last reported it, or else an earlier owner.
  const SectorLoad& load_of(const Ownership& sector) const;

  // Why the shard should not be given the sector, to follow "it is"; nothing when it may.
  std::optional<std::string_view> objection(const ShardEntry& shard, const Ownership& sector) const;
  // The shard that it is pinned to, if that may have it; otherwise zero.
  ShardId pin_of(const Ownership& sector) const;

  // Finds a new owner, other than `leaving`, and counts the sector as theirs. Zero when none is
  // fit.
  ShardId rehome(const Ownership& sector, ShardId leaving = 0);
  // Moves that even out cost, and then moves of idle sectors that even out numbers. Each lowers the
  // sum of the squares of what it evens out, so steady costs lead to a rest. None takes a sector
  // that is pinned, settling, under an order or has a fighting player.
  std::vector<Move> rebalance();

 private:
  struct Burden {
    std::int64_t millicores = 0;
    std::int64_t sectors = 0;
    auto operator<=>(const Burden&) const = default;
  };
  struct Choice {
    const Ownership* sector = nullptr;
    ShardId to = 0;
    std::int64_t gain = 0;
  };

  void book(const Ownership& sector, ShardId to);
  std::vector<const Ownership*> movable() const;
  std::int64_t gain_in_cost(const Ownership& sector, ShardId to) const;
  std::int64_t gain_in_numbers(const Ownership& sector, ShardId to) const;
  Choice best_move(const std::vector<const Ownership*>& sectors, const auto& gain_of) const;

  const ClusterSurvey& survey_;
  std::map<std::string_view, const SectorLoad*> loads_;
  std::map<ShardId, Burden> burdens_;
  Generation newest_fit_ = 0;
};

}  // namespace yonder
