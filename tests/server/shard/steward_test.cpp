// Several shards, on the database in memory, whose clock the test turns too.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "sim/state/sector_state.h"
#include "tests/memory/memory_database.h"
#include "tests/server/shard/rig.h"

namespace yonder::test {
namespace {

using namespace std::chrono_literals;
using testing::Contains;
using testing::HasSubstr;

// A post, which no shot fells, stands in range of the start.
Sketch with_post() {
  return Sketch()
      .append("kinds.yaml", "post: {health: 1000000}")
      .add(spawn("post", {15, 12}, 1, "1h"));
}

Sketch with_more_sectors(int count) {
  Sketch sketch;
  for (int number = 0; number < count; ++number)
    sketch.files[fmt::format("maps/more{}.tmx", number)] = tiled_map(open_ground(4, 4));
  return sketch;
}

class Stewards : public ShardTest {
 protected:
  Database connect() override { return {.store = memory, .registry = memory, .roster = memory}; }

  const Ownership& row(const std::string& sector) const {
    return memory->tables().sectors.at(sector).ownership;
  }
  std::int64_t epochs() const {
    std::int64_t sum = 0;
    for (const auto& [name, sector] : memory->tables().sectors) sum += sector.ownership.epoch;
    return sum;
  }
  SectorLoad load_of(const std::string& sector) const {
    const ClusterSurvey survey = memory->survey();
    return Placement(survey).load_of(row(sector));
  }

  void fight(Node& node, std::chrono::seconds time) {
    const auto post =
        memory->tables().records.lower_bound(RecordId::from_hash(RecordType::monster, 0));
    for (; time > 0s; --time) {
      send(node, command::UseSkill{node.world->skills.find("shoot"), post->first});
      runtime.advance(1s);
    }
  }

  std::string reload(Node& node, const Sketch& sketch) {
    std::optional<std::string> outcome;
    node.adopt(sketch, outcome);
    until([&] { return outcome.has_value(); });
    return outcome.value_or("");
  }

  void visit(const Node& node, const std::function<void(Visit&)>& look) {
    bool has_looked = false;
    node.shard.visit("near", [&](Visit* it) {
      if (it) look(*it);
      has_looked = it != nullptr;
    });
    until([&] { return has_looked; });
  }
  Tick tick_of(const Node& node) {
    Tick tick = 0;
    visit(node, [&](Visit& it) { tick = it.sector().state().now.tick; });
    return tick;
  }
  void hold(const Node& node, std::chrono::seconds time, std::int32_t steps = 0) {
    visit(node, [&](Visit& it) { it.debugging().set_hold(Hold{"test", it.now() + time, steps}); });
  }

  // The first runs everything, and Ada is fighting there.
  std::pair<Node&, Node&> two_and_a_fight() {
    Node& first = serve(with_post());
    join(first);
    fight(first, 1s);
    require(first.status.in_combat, "she is fighting");
    return {first, start(with_post(), "b")};
  }

  static void cross(Node& node) {
    send(node, command::UsePortal{node.world->atlas.portals.find("field#2")});
  }
  // The second runs what lies beyond it.
  std::pair<Node&, Node&> two_and_ada_at_the_gate(const Sketch& sketch) {
    Node& first = serve(sketch);
    Node& second = start(sketch, "b");
    memory->pin("beyond", "b");
    join(first);
    send(first, command::MoveTo{{2.5F, 0, 20.5F}});
    play(first, 3s);
    return {first, second};
  }

  void log_bob_in_beyond(Node& node) {
    PlayerRecord bob = new_player(*node.world, "Bob");
    bob.location = {node.world->atlas.maps.find("beyond"), {10, 0, 10}};
    log_in(node, bob);
    runtime.advance(1100ms);
  }

  std::shared_ptr<MemoryDatabase> memory = std::make_shared<MemoryDatabase>([this] {
    return duration_cast<std::chrono::milliseconds>(runtime.now().time_since_epoch());
  });
};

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

TEST_F(Stewards, AnOverloadedSectorSlowsSaysSoAndKeepsItsLease) {
  Node& first = serve(Sketch{});
  memory->pin("near", "a");
  start(Sketch{}, "b");
  join(first);
  Node::Heard& near = first.of["near"];
  near.tick_cost = 150ms;
  play(first, 5s);
  EXPECT_EQ(near.tempo_percent, 30);
  const int before = near.frames;
  const Instant began = runtime.now();
  play(first, 20s);
  EXPECT_NEAR(near.frames - before,
              std::chrono::duration<double>(runtime.now() - began).count() * 6, 2);
  EXPECT_EQ(load_of("near").tempo, (Tempo{true, 30}));
  EXPECT_NEAR(load_of("near").millicores, 900, 50);
  EXPECT_EQ(row("near").epoch, 1);

  near.tick_cost = {};
  play(first, 14s);
  EXPECT_EQ(load_of("near").tempo, Tempo{});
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

TEST_F(Stewards, ATickThatDoesNotEndIsBlamedWhileTheLeaseHolds) {
  Node& first = serve(Sketch{});
  memory->pin("near", "a");
  start(Sketch{}, "b");
  join(first);
  for (const auto hang : {25s, 35s}) {
    runtime.advance(500ms);  // so that no commit of its own ends inside the tick
    first.of["near"].hang = hang;
    runtime.advance(1s);
    EXPECT_EQ(first.shard.is_stuck(), hang > 30s);
  }
  EXPECT_EQ(memory->tables().sectors.at("near").strikes, 1);
  EXPECT_EQ(row("near").epoch, 1);
}

TEST_F(Stewards, ANearSectorCommitsEachSecondAndABusyOneTenTimesAsOften) {
  Node& node = serve(Sketch{});
  join(node);
  runtime.advance(1s);
  int commits = 0;
  node.store.before_commit = [&](const Commit&) { ++commits; };
  play(node, 10s);
  EXPECT_THAT(std::exchange(commits, 0), testing::AllOf(testing::Ge(10), testing::Le(11)));
  for (std::int64_t id = 1; id <= 200; ++id) {
    node.shard.submit(node.sector, 1, {{ada, node.login, 1, command::Stop{}, id}});
    runtime.advance(50ms);
  }
  EXPECT_NEAR(commits, 100, 1);
}

TEST_F(Stewards, TooManyUncommittedChangesPauseASectorBeforeItsTimeIsUp) {
  bounds.uncommitted_changes = 0;
  Node& node = serve(Sketch{});
  join(node);
  node.store.away = true;
  play(node, 2s);
  node.shard.submit(node.sector, 1, {{ada, node.login, 1, command::Stop{}, 1}});
  until([&] { return node.of["near"].condition == SectorCondition::paused; }, 200ms);
}

TEST_F(Stewards, AFightGoesOnThroughAReload) {
  Node& node = serve(with_post());
  join(node);
  fight(node, 1s);
  const Tick before = tick_of(node);

  EXPECT_EQ(reload(node, with_post().append("skills.yaml", "kick:")), "");
  EXPECT_TRUE(node.runs_everything());
  EXPECT_EQ(row("near").generation, 2);
  EXPECT_GT(tick_of(node), before);
  visit(node, [](Visit& it) {
    EXPECT_TRUE(it.sector().state().now.world.skills.find("kick"));
    EXPECT_TRUE(it.sector().census().player_is_fighting);
  });
}

TEST_F(Stewards, ContentThatTheRegistryRefusesDisturbsNoSector) {
  Node& node = serve(Sketch{});
  const std::int64_t before = epochs();
  Sketch regrouped;
  std::string& settings = regrouped.files["world.yaml"];
  settings.replace(settings.find("[field, hut]"), 12, "[field]");
  EXPECT_THAT(reload(node, regrouped), HasSubstr("map 'hut' is in sector 'hut' here"));
  runtime.advance(2s);
  EXPECT_EQ(epochs(), before);
  EXPECT_TRUE(node.runs_everything());
}

TEST_F(Stewards, AReloadBringsSectorsAndTakesThemAway) {
  Node& node = serve(Sketch{});
  EXPECT_EQ(reload(node, with_more_sectors(2)), "");
  until([&] { return node.runs("more0") && node.runs("more1"); });
  EXPECT_EQ(reload(node, Sketch{}), "");
  EXPECT_TRUE(node.runs_everything());
  EXPECT_EQ(row("near").generation, 3);
}

TEST_F(Stewards, AReloadWaitsForTheDatabaseAndLosesNothing) {
  Node& node = serve(with_post());
  join(node);
  fight(node, 1s);
  node.store.away = true;
  std::optional<std::string> outcome;
  node.adopt(with_post().append("skills.yaml", "kick:"), outcome);
  fight(node, 2s);
  EXPECT_FALSE(outcome);
  EXPECT_TRUE(node.runs("near"));
  node.store.away = false;
  until([&] { return outcome.has_value(); });
  visit(node, [](Visit& it) { EXPECT_TRUE(it.sector().census().player_is_fighting); });
}

TEST_F(Stewards, AShardThatStopsInTheMiddleOfAReloadCommitsAndLeaves) {
  Node& node = serve(Sketch{});
  join(node);
  std::optional<std::string> outcome;
  node.adopt(with_post(), outcome);
  stop(node);
  EXPECT_TRUE(node.shard.lost_nothing());
  EXPECT_EQ(row("near").owner, 0);
}

TEST_F(Stewards, AHeldSectorRunsOnlyItsStepsAndGoesOnByItself) {
  Node& node = serve(Sketch{});
  join(node);
  hold(node, 10s);
  const Tick held_at = tick_of(node);
  GameTime held_since;
  visit(node, [&](Visit& it) { held_since = it.sector().time(); });
  play(node, 3s);
  EXPECT_EQ(tick_of(node), held_at);
  EXPECT_EQ(node.of["near"].condition, SectorCondition::paused);
  EXPECT_TRUE(load_of("near").held);

  hold(node, 5s, 3);
  play(node, 2s);
  EXPECT_EQ(tick_of(node), held_at + 3);
  visit(node, [&](Visit& it) {
    EXPECT_EQ(it.sector().time(), held_since + 3 * node.world->calendar.span_of_ticks(1));
  });

  play(node, 4s);
  EXPECT_TRUE(node.runs("near"));
  visit(node, [&](Visit& it) { EXPECT_LT(it.calendar_time() - it.sector().time(), game_minute); });
}

TEST_F(Stewards, AHoldOutlastsAReloadButNotAStop) {
  Node& node = serve(Sketch{});
  join(node);
  hold(node, 1000s);
  EXPECT_EQ(reload(node, with_post()), "");
  const Tick held_at = tick_of(node);
  runtime.advance(2s);
  EXPECT_EQ(tick_of(node), held_at);
  EXPECT_EQ(node.of["near"].condition, SectorCondition::paused);
  stop(node);
  EXPECT_TRUE(node.shard.lost_nothing());
}

TEST_F(Stewards, TheNextOwnerIsToldWhichCellsWereNear) {
  Node& first = serve(Sketch{});
  join(first);
  stop(first);
  const ScratchDir folder;
  Recorder recording(folder.path() / "run", runtime);
  recorder = &recording;
  stop(serve(Sketch{}));
  runtime.advance();
  EXPECT_THAT(read_file(folder.path() / "run"), HasSubstr(R"("were_near":[{"map":"field")"));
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

TEST_F(Stewards, CommandsForAnotherEpochAreDropped) {
  Node& node = serve(Sketch{});
  join(node);
  node.shard.submit(node.sector, 2, {{ada, node.login, 7, command::Stop{}}});
  runtime.advance(1s);
  EXPECT_EQ(node.status.last_sequence, 0);
}

}  // namespace
}  // namespace yonder::test
