// One sector's tempo, commits, holds and recording.

#include <gmock/gmock.h>

#include "tests/server/shard/stewards.h"

namespace yonder::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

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

TEST_F(Stewards, CommandsForAnotherEpochAreDropped) {
  Node& node = serve(Sketch{});
  join(node);
  node.shard.submit(node.sector, 2, {{ada, node.login, 7, command::Stop{}}});
  runtime.advance(1s);
  EXPECT_EQ(node.status.last_sequence, 0);
}

}  // namespace
}  // namespace yonder::test
