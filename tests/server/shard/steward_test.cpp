// Which shard runs each sector: moves, drains, stops, failures and generations.

#include <gmock/gmock.h>

#include "tests/server/shard/stewards.h"

namespace yonder::test {
namespace {

using namespace std::chrono_literals;
using testing::Contains;
using testing::HasSubstr;

TEST_F(Stewards, IdleSectorsSpreadAndThenRestAtAFewStatementsASecond) {
  const Sketch sketch = with_more_sectors(97);
  Node& first = serve(sketch);
  const Node& second = start(sketch, "b");
  const Node& third = start(sketch, "c");
  until([&] { return second.sectors_run() == 33 && third.sectors_run() == 33; });
  runtime.advance(2s);
  const std::int64_t settled = epochs();
  const int calls = first.store.calls;
  runtime.advance(100s);
  EXPECT_EQ(epochs(), settled);
  EXPECT_LE(first.store.calls - calls, 5 * 100 + 4);
}

TEST_F(Stewards, BusySectorsSpreadByWhatTheirTicksCost) {
  Node& first = serve(Sketch{});
  join(first);
  log_bob_in_beyond(first);
  first.of["near"].tick_cost = first.of["beyond"].tick_cost = 1ms;
  const Node& second = start(Sketch{}, "b");
  play(first, 4s);
  EXPECT_EQ(second.sectors_run(), 0);

  first.of["near"].tick_cost = first.of["beyond"].tick_cost = 15ms;
  until([&] { return second.sectors_run() == 1; }, 6s);
  EXPECT_EQ(first.sectors_run(), 1);
}

TEST_F(Stewards, AnAutomaticMoveWaitsForAFightHoweverLong) {
  auto [first, second] = two_and_a_fight();
  memory->pin("near", "b");
  fight(first, 40s);
  EXPECT_TRUE(first.runs("near"));
  send(first, command::Logout{});
  until([&node = second] { return node.runs("near"); }, 30s);
}

TEST_F(Stewards, AnOrderedMoveWaitsItsTimeForAFightAndKeepsThePlayersPlace) {
  auto [first, second] = two_and_a_fight();
  memory->order_move("near", MoveOrder{"b", 5s});
  fight(first, 4s);
  send(first, command::Steer{{0, 0, 1}});
  EXPECT_TRUE(first.runs("near"));
  until([&node = second] { return node.runs("near"); }, 1700ms);
  EXPECT_EQ(first.of["near"].condition, SectorCondition::moving);
  EXPECT_EQ(second.status.location, first.status.location);
  EXPECT_EQ(second.login, first.login);
  EXPECT_FALSE(row("near").move);
}

TEST_F(Stewards, AnOrderThatIsTakenBackMovesNothing) {
  auto [first, second] = two_and_a_fight();
  memory->order_move("near", MoveOrder{"b", 5s});
  fight(first, 2s);
  memory->order_move("near", std::nullopt);
  fight(first, 6s);
  EXPECT_EQ(row("near").epoch, 1);
}

TEST_F(Stewards, AnOrderForAShardThatIsNotThereIsDropped) {
  serve(Sketch{});
  memory->order_move("near", MoveOrder{"nobody"});
  until([&] { return !row("near").move; }, 1s);
  EXPECT_EQ(row("near").epoch, 1);
}

TEST_F(Stewards, ADrainedShardGivesAllAwayAndTakesSectorsOnlyWhenNobodyElseCan) {
  auto [first, second] = two_and_a_fight();
  memory->drain("a", 3s);
  fight(first, 2s);
  EXPECT_TRUE(first.runs("near") && second.runs("beyond"));
  runtime.advance(90s);
  EXPECT_TRUE(second.runs_everything());
  second.store.away = true;
  until([&node = first] { return node.runs_everything(); }, 4s);
}

TEST_F(Stewards, AStoppingShardHandsOverAfterTheFightsOrItsWait) {
  auto [first, second] = two_and_a_fight();
  runtime.advance(1s);
  first.shard.stop(5s);
  EXPECT_FALSE(first.shard.ready());
  fight(first, 4s);
  EXPECT_TRUE(first.runs("near") && second.runs("beyond"));
  until([&node = first] { return node.shard.stopped(); }, 1200ms);
  EXPECT_TRUE(first.shard.lost_nothing());
  until([&node = second] { return node.runs_everything(); }, 100ms);
  EXPECT_EQ(memory->shards().size(), 1);
}

TEST_F(Stewards, ShardsThatStopTogetherWaitForNoFight) {
  auto [first, second] = two_and_a_fight();
  runtime.advance(1s);
  first.shard.stop(20s);
  second.shard.stop(20s);
  runtime.advance(1s);
  EXPECT_TRUE(first.shard.lost_nothing() && second.shard.lost_nothing());
}

TEST_F(Stewards, TheSectorsOfADeadShardAreSharedOutWithinFourSeconds) {
  const Sketch sketch = with_more_sectors(4);
  Node& first = serve(sketch);
  const Node& second = start(sketch, "b");
  const Node& third = start(sketch, "c");
  runtime.advance(1s);
  first.store.away = true;
  until([&] { return second.sectors_run() == 3 && third.sectors_run() == 3; }, 4s);
}

TEST_F(Stewards, AnOutageOfTheDatabaseCostsNobodyALease) {
  Node& first = serve(Sketch{});
  Node& second = start(Sketch{}, "b");
  until([&] { return second.sectors_run() == 1; });
  const std::int64_t before = epochs();
  first.store.away = second.store.away = true;
  runtime.advance(3 * lease_duration);
  second.store.away = false;
  runtime.advance(lease_duration / 2);
  first.store.away = false;
  runtime.advance(2 * lease_duration);
  EXPECT_EQ(epochs(), before);
}

TEST_F(Stewards, AGateBetweenShardsTakesTwoTicks) {
  auto [first, second] = two_and_ada_at_the_gate(Sketch{});
  cross(first);
  runtime.advance(100ms);
  EXPECT_TRUE(second.sector);
}

TEST_F(Stewards, MailComesWithNoHintAtAll) {
  bell.broken = true;
  auto [first, second] = two_and_ada_at_the_gate(Sketch{});
  cross(first);
  runtime.advance(1100ms);
  EXPECT_TRUE(second.sector);
}

TEST_F(Stewards, AGateToASectorThatIsFullOnAnotherShardSaysSo) {
  Sketch sketch;
  std::string& settings = sketch.files["world.yaml"];
  settings.insert(settings.find("players: {") + 10, "caps: {beyond: 1}, ");
  auto [first, second] = two_and_ada_at_the_gate(sketch);
  log_bob_in_beyond(second);
  cross(first);
  runtime.advance(100ms);
  EXPECT_THAT(first.refusals, Contains(Refusal::sector_full));
}

TEST_F(Stewards, ASectorThatKeepsBreakingIsQuarantinedUntilThatIsLifted) {
  Node& node = serve(Sketch{});
  node.store.before_commit = [](const Commit& commit) {
    if (commit.lease.sector == "near") throw StoreRefused("a bad row");
  };
  log_in(node, new_player(*node.world, "Ada"));
  runtime.advance(60s);
  EXPECT_THAT(row("near").quarantine, HasSubstr("a bad row"));
  EXPECT_EQ(node.of["near"].epoch, strikes_to_quarantine);
  EXPECT_TRUE(node.runs("beyond") && node.shard.ready());

  node.store.before_commit = {};
  memory->lift_quarantine("near");
  until([&] { return node.login == 1; }, 1s);
}

TEST_F(Stewards, OlderContentNeitherRunsANewSectorNorMendsANewKindUntilARollback) {
  Node& old = serve(Sketch{});
  Sketch grown = with_more_sectors(1).append("kinds.yaml", "paladin: {health: 100}");
  Node& young = start(grown, "b");
  memory->order_move("near", MoveOrder{"b"});
  until([&] { return young.runs("near") && young.runs("more0"); });
  PlayerRecord paladin = new_player(*young.world, "Ada");
  paladin.kind = young.world->kinds.find("paladin");
  log_in(young, paladin);
  runtime.advance(1s);

  stop(young);
  runtime.advance(4min);
  EXPECT_TRUE(old.runs_everything());
  EXPECT_EQ(row("more0").owner, 0);
  EXPECT_THAT(memory->tables().records.at(ada).json, HasSubstr("paladin"));

  runtime.advance(2min);
  EXPECT_EQ(row("more0").owner, old.shard.membership().shard);
  join(old);
}

TEST_F(Stewards, ASectorReturnsToTheNewerGenerationThatItHasRunOn) {
  const Sketch newer = Sketch().append("kinds.yaml", "paladin: {health: 100}");
  const Node& old = serve(Sketch{});
  Node& young = start(newer, "b");
  memory->order_move("near", MoveOrder{"b"});
  until([&] { return young.runs("near"); });
  stop(young);
  until([&] { return old.runs("near"); });
  const Node& restarted = start(newer, "b");
  until([&] { return restarted.runs("near"); }, 1s);
}

TEST_F(Stewards, AStoppingShardPassesOnWhatItIsHanded) {
  auto [first, second] = two_and_a_fight();
  memory->pin("beyond", "b");
  runtime.advance(1s);
  first.shard.stop(20s);
  fight(first, 1s);
  memory->hand_over({"beyond", row("beyond").epoch}, first.shard.membership().shard);
  const std::int64_t handed = row("beyond").epoch;
  fight(first, 2s);
  EXPECT_TRUE(second.runs("beyond"));
  EXPECT_GT(second.of["beyond"].epoch, handed);
}

TEST_F(Stewards, TheValesRecordsLeaveASectorThatIsRenamed) {
  const std::filesystem::path vale = source_dir() / "worlds/vale";
  Sketch sketch;
  sketch.files.clear();
  for (const auto& entry : std::filesystem::recursive_directory_iterator(vale))
    if (entry.is_regular_file())
      sketch.files[entry.path().lexically_relative(vale)] = read_file(entry.path());
  const auto records_in = [&](const std::string& sector) {
    return std::ranges::count_if(memory->tables().records, [&](const auto& record) {
      return record.first.type() == RecordType::monster && record.second.sector == sector;
    });
  };
  stop(serve(sketch));
  const std::ptrdiff_t monsters = records_in("crag");
  ASSERT_GT(monsters, 0);

  std::string& settings = sketch.files["world.yaml"];
  for (const char* old_name : {"crag: [", "crag: 40"})
    settings.replace(settings.find(old_name), 4, "peak");
  serve(sketch);
  until([&] { return records_in("peak") == monsters; });
}

}  // namespace
}  // namespace yonder::test
