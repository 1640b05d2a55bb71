#include <future>

#include "tests/persistence/stored_world.h"

namespace yonder::test {
namespace {

using Leases = StoredWorld;
using TheCalendar = StoredWorld;

// Moves every stored moment of real time back, as if an hour had gone by without a heartbeat.
constexpr std::string_view an_hour_passes = R"(
  UPDATE world SET origin_at = origin_at - interval '1 hour';
  UPDATE shards SET beat_at = beat_at - interval '1 hour')";

TEST_F(Leases, TheDatabaseKeepsItsWorldAndItsSeed) {
  identity.seed = 5;
  identity.sectors.emplace_back("marsh");
  EXPECT_EQ(store.join("second", identity).seed, ~0ULL);
  EXPECT_EQ(store.ownerships().size(), 3);
  identity.name = "other";
  EXPECT_THAT([&] { store.join("third", identity); }, throws<StoreRefused>("'small', not 'other'"));
}

TEST_F(Leases, OfTakersWhoSawTheSameOnlyOneWins) {
  const Database other = open_database(server.url());
  const ShardId second = other.store->join("second", identity).shard;
  const ShardId third = other.store->join("third", identity).shard;
  for (std::int64_t round = 0; round < 20; ++round) {
    const Ownership seen = ownership("town");
    auto one = std::async(std::launch::async, [&] { return other.store->take(second, seen); });
    auto two = std::async(std::launch::async, [&] { return other.store->take(third, seen); });
    EXPECT_NE(one.get().has_value(), two.get().has_value());
    EXPECT_EQ(archive.sectors()[0].epoch, round + 1);
    server.run("UPDATE sectors SET owner = NULL");
  }
}

TEST_F(Leases, AnOwnerThatBeatsKeepsItsSectorAndItsBackends) {
  const Lease town = take("town");
  const Ownership seen = ownership("town");
  store.beat(shard, {});
  // The connection that migrated ended on COMMIT, and may be closing still.
  const std::string backends = server.value(
      "SELECT array_agg(pid) FROM pg_stat_activity "
      "JOIN shards USING (application_name) "
      "WHERE query NOT LIKE 'COMMIT'");

  const Database other = open_database(server.url());
  EXPECT_FALSE(other.store->take(other.store->join("second", identity).shard, seen));
  commit(town, {});
  EXPECT_EQ(server.value("SELECT array_agg(pid) @> '" + backends + "' FROM pg_stat_activity"), "t");
  EXPECT_EQ(store.take(shard, seen).value().epoch, town.epoch + 1);
}

TEST_F(Leases, AFrozenOwnerThatHoldsTheRowLockIsEndedAndReplaced) {
  const Lease town = take("town");
  sql::Connection frozen(
      sql::connection_settings(server.url(), server.value("SELECT application_name FROM shards")));
  frozen.run_script(
      "SET idle_in_transaction_session_timeout = 0; BEGIN; UPDATE sectors SET time = 404");

  const Database other = open_database(server.url());
  const ShardId second = other.store->join("second", identity).shard;
  EXPECT_EQ(other.store->take(second, ownership("town")).value().epoch, town.epoch + 1);

  EXPECT_THROW(frozen.run_script("COMMIT"), StoreUnavailable);
  EXPECT_EQ(server.value("SELECT count(time) FROM sectors"), "0");
}

TEST_F(Leases, ALockedSectorHoldsUpNeitherATakerNorAHeartbeat) {
  take("town");
  sql::Connection slow(server.url());
  slow.run_script("BEGIN; UPDATE sectors SET time = 1; SELECT FROM world FOR UPDATE");

  EXPECT_FALSE(store.take(shard, ownership("wood")));
  store.beat(shard, GameTime{} + 100 * game_day);
  EXPECT_EQ(ownership("town").owner.value().beats, 1);
}

TEST_F(Leases, LeavingReleasesAndFences) {
  const Lease town = take("town");
  store.leave(shard);
  EXPECT_FALSE(ownership("town").owner);
  EXPECT_EQ(store.commit({.lease = town, .number = 1}), CommitResult::fenced);
  EXPECT_FALSE(store.take(shard, ownership("town")));
  EXPECT_THROW(store.beat(shard, {}), StoreRefused);
}

TEST_F(Leases, ASilentShardWithNoSectorIsForgottenUntilItBeatsAgain) {
  take("town");
  const ShardId idle = store.join("idle", identity).shard;
  server.run(an_hour_passes);
  store.join("new", identity);
  const std::string names = "SELECT string_agg(name, ' ' ORDER BY id) FROM shards";
  EXPECT_EQ(server.value(names), "first new");

  store.beat(idle, {});
  EXPECT_EQ(server.value(names), "first idle new");
}

TEST_F(Leases, WorkGoesOnAfterTheDatabaseRestarts) {
  const Commit changes{.lease = take("town"), .number = 1, .rows = {row(player(1))}};
  store.beat(shard, {});
  server.stop();
  for (int attempt = 0; attempt < 20; ++attempt) {  // more than the pool has connections to lose
    EXPECT_THROW(store.commit(changes), StoreUnavailable);
    EXPECT_THROW(store.beat(shard, {}), StoreUnavailable);
    EXPECT_THROW(archive.audit(), StoreUnavailable);
  }
  server.start();
  EXPECT_EQ(store.commit(changes), CommitResult::committed);

  server.stop();
  server.start();
  store.beat(shard, {});
  EXPECT_EQ(store.load(changes.lease, {}).value().rows.size(), 1);
}

TEST_F(TheCalendar, RunsAtItsRateWhileAShardRuns) {
  server.run(an_hour_passes);
  const GameTime now = store.beat(shard, {});
  EXPECT_GE(now, identity.calendar.start + 60 * game_hour);
  EXPECT_LT(now, identity.calendar.start + 64 * game_hour);

  server.run(an_hour_passes);
  server.run("UPDATE shards SET beat_at = now() + interval '1 hour'");
  EXPECT_GE(store.join("second", identity).now, now + 60 * game_hour);
}

TEST_F(TheCalendar, StandsStillWhileNoShardRuns) {
  const GameTime crashed_at = store.beat(shard, GameTime{} + 2 * game_day);
  server.run(an_hour_passes);
  const Membership second = store.join("second", identity);
  EXPECT_EQ(second.now, crashed_at);

  const GameTime left_at = store.beat(second.shard, GameTime{} + 3 * game_day);
  store.leave(second.shard);
  server.run(an_hour_passes);
  EXPECT_EQ(store.join("third", identity).now, left_at);
}

TEST_F(TheCalendar, NeverResumesBeforeASectorsLastCommit) {
  commit(take("town"), {.time = GameTime{} + 9 * game_day});
  server.run(an_hour_passes);
  EXPECT_EQ(store.join("second", identity).now, GameTime{} + 9 * game_day);
}

TEST_F(TheCalendar, AShardThatIsAheadPullsTheOthersForward) {
  const ShardId second = store.join("second", identity).shard;
  const GameTime ahead = GameTime{} + 5 * game_day;
  EXPECT_EQ(store.beat(shard, ahead), ahead);
  EXPECT_GE(store.beat(second, {}), ahead);
}

}  // namespace
}  // namespace yonder::test
