#include "server/placement/placement.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <random>

namespace yonder::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// Shards are numbered from 1, and sectors are named in the order in which they are added.
struct Cluster {
  explicit Cluster(int shards) {
    for (ShardId id = 1; id <= shards; ++id)
      survey.shards.push_back({.pulse = {id}, .identity = {fmt::format("shard{}", id)}});
  }

  Ownership& add(ShardId owner, SectorLoad load = {}) {
    load.sector = fmt::format("s{:03}", survey.sectors.size());
    if (owner != 0) shard(owner).report.loads.push_back(load);
    return survey.sectors.emplace_back(Ownership{.sector = load.sector, .owner = owner});
  }
  ShardEntry& shard(ShardId id) { return survey.shards.at(id - 1); }
  std::vector<Move> plan() const { return Placement(survey).rebalance(); }

  void carry_out(const Move& move) {
    std::ranges::find(survey.sectors, move.sector, &Ownership::sector)->owner = move.to;
    std::vector<SectorLoad>& loads = shard(move.from).report.loads;
    const auto load = std::ranges::find(loads, move.sector, &SectorLoad::sector);
    shard(move.to).report.loads.push_back(*load);
    loads.erase(load);
  }
  // Says how many moves it took.
  std::size_t settle() {
    std::size_t count = 0;
    for (std::vector<Move> moves = plan(); !moves.empty() && count < 1000; moves = plan()) {
      for (const Move& move : moves) carry_out(move);
      count += moves.size();
    }
    return count;
  }

  ClusterSurvey survey;
};

SectorLoad costing(std::int32_t millicores) {
  return {.millicores = millicores, .players = 1};
}

TEST(Placement, CostCountsBeforeNumbers) {
  Cluster cluster(2);
  cluster.add(1, costing(400));
  cluster.add(1, costing(300));
  cluster.add(2, costing(20));
  cluster.add(2, costing(20));
  EXPECT_THAT(cluster.plan(), ElementsAre(Move{"s001", 1, 2}));
}

TEST(Placement, IdleSectorsSpreadByNumber) {
  Cluster cluster(3);
  for (int count = 0; count < 100; ++count) cluster.add(1);
  EXPECT_EQ(cluster.settle(), 66);
}

TEST(Placement, PlayersAreNotMovedForATrifle) {
  Cluster cluster(2);
  for (int count = 0; count < 4; ++count) cluster.add(1, costing(20));
  EXPECT_THAT(cluster.plan(), IsEmpty());
}

TEST(Placement, ALoneHeavySectorStaysAndHoldsUpNoOtherShard) {
  Cluster cluster(3);
  cluster.add(1, costing(900));
  cluster.add(2, costing(200));
  cluster.add(2, costing(200));
  EXPECT_THAT(cluster.plan(), ElementsAre(Move{"s001", 2, 3}));
}

TEST(Placement, BalanceLeavesFightsPinsOrdersAndNewcomersAlone) {
  Cluster cluster(2);
  cluster.add(1, {.millicores = 200, .players = 1, .fighting = true});
  cluster.add(1, {.millicores = 200, .settling = true});
  cluster.add(1, costing(200)).pinned_to = "shard1";
  cluster.add(1, costing(200)).move = MoveOrder{"shard2"};
  EXPECT_THAT(cluster.plan(), IsEmpty());
  cluster.add(1, costing(200));
  EXPECT_THAT(cluster.plan(), ElementsAre(Move{"s004", 1, 2}));
}

TEST(Placement, NothingGoesToAShardThatIsSilentStoppingOrDraining) {
  Cluster cluster(4);
  cluster.shard(2).silence = longest_fit_silence;
  cluster.shard(3).report.stopping = true;
  cluster.shard(4).drain = FightWait{};
  for (int count = 0; count < 4; ++count) cluster.add(1);
  EXPECT_THAT(cluster.plan(), IsEmpty());
  EXPECT_EQ(Placement(cluster.survey).rehome(cluster.survey.sectors[0], 1), 0);
}

TEST(Placement, ASectorGoesBackAGenerationOnlyForWantOfAnyOtherShard) {
  Cluster cluster(3);
  cluster.shard(1).generation = cluster.shard(3).generation = 2;
  cluster.add(3, costing(500));
  Ownership& sector = cluster.add(1, costing(100));
  sector.generation = 2;
  cluster.shard(1).report.stopping = true;
  EXPECT_EQ(Placement(cluster.survey).rehome(sector, 1), 3);
  cluster.shard(3).report.stopping = true;
  EXPECT_EQ(Placement(cluster.survey).rehome(sector, 1), 2);
}

TEST(Placement, TheSectorsOfADeadShardAreSharedOutAndPinsHold) {
  Cluster cluster(3);
  cluster.shard(1).silence = lease_duration;
  for (const std::int32_t cost : {500, 300, 200}) cluster.add(1, costing(cost));
  cluster.add(1, costing(100)).pinned_to = "shard3";
  Placement placement(cluster.survey);
  std::vector<ShardId> heirs;
  heirs.reserve(cluster.survey.sectors.size());
  for (const Ownership& sector : cluster.survey.sectors) heirs.push_back(placement.rehome(sector));
  EXPECT_THAT(heirs, ElementsAre(2, 3, 3, 3));
}

TEST(Placement, AnHeirBearsASectorsCostBeforeItHasMeasuredIt) {
  Cluster cluster(2);
  cluster.add(1, costing(300));
  cluster.add(1, costing(300)).owner = 2;
  cluster.add(1, costing(100));
  EXPECT_THAT(cluster.plan(), IsEmpty());
}

// Even with no settling time.
TEST(Placement, AnyClusterComesToRestAndNoiseDoesNotMakeItFlap) {
  for (std::uint32_t seed = 1; seed <= 100; ++seed) {
    std::mt19937 random(seed);
    const int shards = 2 + static_cast<int>(random() % 4);
    Cluster cluster(shards);
    const std::size_t sectors = 3 + random() % 20;
    for (std::size_t count = 0; count < sectors; ++count) {
      const auto cost = static_cast<std::int32_t>(20 + random() % 600);
      cluster.add(1 + static_cast<ShardId>(random() % 2),
                  random() % 3 == 0 ? SectorLoad{} : costing(cost));
    }
    ASSERT_LE(cluster.settle(), 2 * sectors) << "seed " << seed;

    std::size_t late_moves = 0;
    for (int round = 0; round < 40; ++round) {
      Cluster noisy = cluster;
      for (ShardEntry& shard : noisy.survey.shards)
        for (SectorLoad& load : shard.report.loads)
          load.millicores = load.millicores * static_cast<std::int32_t>(95 + random() % 11) / 100;
      for (const Move& move : noisy.plan()) {
        cluster.carry_out(move);
        ++late_moves;
      }
    }
    ASSERT_LE(late_moves, sectors) << "seed " << seed;
  }
}

}  // namespace
}  // namespace yonder::test
