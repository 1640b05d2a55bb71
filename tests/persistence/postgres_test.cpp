// What only a real server can show: locks, backends, restarts, freezes and odd text.

#include <array>
#include <atomic>
#include <cmath>
#include <csignal>
#include <future>

#include "tests/persistence/stored_world.h"
#include "tests/support/process.h"

namespace yonder::test {
namespace {

using testing::SizeIs;

class Postgres : public StoredWorld {
 public:
  bool backends_wait_for_locks(int count) const {
    return eventually([&] {
      return server.value("SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock'") ==
             std::to_string(count);
    });
  }
  // A connection of the first shard's, which has stalled with a row locked.
  std::unique_ptr<sql::Connection> stall_in(const std::string& sector) const {
    auto frozen = std::make_unique<sql::Connection>(sql::connection_settings(
        server.url(), server.value("SELECT application_name FROM shards ORDER BY id")));
    frozen->run_script("SET idle_in_transaction_session_timeout = 0; BEGIN");
    frozen->run("UPDATE sectors SET time = 404 WHERE name = $1", {sector});
    return frozen;
  }
  Database open_as(const std::string& role) const {
    server.run("CREATE ROLE " + role + " LOGIN; GRANT ALL ON SCHEMA public TO " + role +
               "; GRANT ALL ON ALL TABLES IN SCHEMA public TO " + role);
    return open_database(server.url() + "&user=" + role);
  }
};

// Stops the test's own server and all its backends, until it is destroyed.
class Freeze {
 public:
  explicit Freeze(const TestDatabase& server)
      : processes_(server.run(R"(
          SELECT split_part(pg_read_file('postmaster.pid'), E'\n', 1)::integer
          UNION ALL SELECT pid FROM pg_stat_activity WHERE application_name LIKE 'yonder %')")) {
    signal(SIGSTOP);
  }
  Freeze(const Freeze&) = delete;
  Freeze& operator=(const Freeze&) = delete;
  ~Freeze() { signal(SIGCONT); }

 private:
  void signal(int number) const {
    for (const sql::Values& row : processes_) kill(static_cast<pid_t>(row[0].number()), number);
  }

  sql::Table processes_;
};

TEST_F(Postgres, OfTakersWhoSawTheSameOnlyOneWins) {
  const ShardId second = join("second");
  for (std::int64_t round = 0; round < 20; ++round) {
    auto one = std::async(std::launch::async, [&] { return registry.take(shard, "town", {}); });
    auto two = std::async(std::launch::async, [&] { return registry.take(second, "town", {}); });
    EXPECT_NE(one.get().has_value(), two.get().has_value());
    EXPECT_EQ(ownership("town").epoch, round + 1);
    server.run("UPDATE sectors SET owner = NULL");
  }
}

TEST_F(Postgres, AnOwnerThatBeatsKeepsItsBackends) {
  take("town");
  const Pulse seen = pulse(shard);
  const auto own = stall_in("wood");
  registry.beat(shard, {}, {});

  const Database other = open_database(server.url());
  EXPECT_FALSE(other.registry->take(other.registry->join({}, identity).shard, "town", seen));
  EXPECT_NO_THROW(own->run_script("COMMIT"));
}

TEST_F(Postgres, ATakerEndsTheBackendsOfAFrozenOwnerThatHoldsTheRowLock) {
  const Lease town = take("town");
  take("wood");
  const Pulse seen = pulse(shard);
  const Database other = open_database(server.url());
  const ShardId second = other.registry->join({}, identity).shard;

  const auto frozen = stall_in("town");
  EXPECT_EQ(other.registry->take(second, "town", seen).value().epoch, town.epoch + 1);
  EXPECT_THROW(frozen->run_script("COMMIT"), StoreUnavailable);

  // It woke for long enough to lock another, and not to beat.
  const auto frozen_again = stall_in("wood");
  EXPECT_TRUE(eventually([&] { return other.registry->take(second, "wood", seen).has_value(); }));
  EXPECT_EQ(server.value("SELECT count(time) FROM sectors"), "0");
}

TEST_F(Postgres, ATakerOfAnotherRoleWaitsForTheLockAndThenFencesTheOwner) {
  const Lease town = take("town");
  const Database other = open_as("stranger");
  const ShardId second = other.registry->join({}, identity).shard;
  const auto frozen = stall_in("town");
  EXPECT_FALSE(other.registry->take(second, "town", pulse(shard)));

  frozen->run_script("ROLLBACK");
  EXPECT_TRUE(other.registry->take(second, "town", pulse(shard)));
  EXPECT_EQ(store.commit({.lease = town, .number = 1}), CommitResult::fenced);
}

TEST_F(Postgres, ARoleThatMayEndNoBackendStillTakesOver) {
  take("town");
  server.run("REVOKE EXECUTE ON FUNCTION pg_terminate_backend FROM PUBLIC");
  const Database other = open_as("meek");
  EXPECT_TRUE(other.registry->take(other.registry->join({}, identity).shard, "town", pulse(shard)));
}

TEST_F(Postgres, ATakerSkipsALockedRowAndNeitherABeatNorASurveyWaitsForOne) {
  take("town");
  sql::Connection slow(server.url());
  slow.run_script("BEGIN; UPDATE sectors SET time = 1; SELECT FROM world FOR UPDATE");

  EXPECT_FALSE(registry.take(shard, "wood", {}));
  registry.beat(shard, GameTime{} + 100 * game_day, {});
  EXPECT_EQ(registry.survey().shards.at(0).pulse.beats, 1);
}

TEST_F(Postgres, SlowCommitsOnEveryConnectionCostAShardNoLease) {
  // A commit of a death now waits for as long as the lock is held.
  server.run(R"(
    CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql SET lock_timeout = 0
    AS $$ BEGIN PERFORM pg_advisory_xact_lock_shared(1); RETURN NEW; END $$;
    CREATE TRIGGER stall BEFORE INSERT ON deaths FOR EACH ROW EXECUTE FUNCTION stall())");
  for (const char* name : {"a", "b", "c", "d", "e", "f"}) identity.sectors.emplace_back(name);
  shard = join("second");
  std::vector<std::future<CommitResult>> slow;
  slow.reserve(6);
  sql::Connection obstacle(server.url());
  obstacle.run("SELECT pg_advisory_lock(1)");
  for (std::uint64_t at = 2; at < identity.sectors.size(); ++at) {
    const Commit changes{
        .lease = take(identity.sectors[at]), .number = 1, .rows = {row(death(at, player(1).id))}};
    slow.push_back(std::async(std::launch::async, [=, this] { return store.commit(changes); }));
  }
  ASSERT_TRUE(backends_wait_for_locks(6));

  registry.beat(shard, {}, {});
  EXPECT_EQ(registry.survey().shards.at(1).pulse.beats, 1);
  EXPECT_TRUE(registry.take(shard, "town", {}));
  obstacle.run("SELECT pg_advisory_unlock(1)");
  for (auto& one : slow) EXPECT_EQ(one.get(), CommitResult::committed);
}

TEST_F(Postgres, NothingLargeIsReadUnderTheFence) {
  // This hides the function through which a load reads each record.
  server.run(R"(
    CREATE FUNCTION public.to_json(fields anyelement) RETURNS json LANGUAGE plpgsql
    SET lock_timeout = 0
    AS $$ BEGIN PERFORM pg_advisory_xact_lock_shared(1); RETURN pg_catalog.to_json(fields); END $$;
    ALTER DATABASE postgres SET search_path = public, pg_catalog)");
  const Lease town = take("town");
  std::future<std::optional<StoredSector>> loading;
  sql::Connection obstacle(server.url());
  obstacle.run("SELECT pg_advisory_lock(1)");
  loading =
      std::async(std::launch::async, [&] { return store.load(town, std::vector{row(player(1))}); });
  ASSERT_TRUE(backends_wait_for_locks(1));
  EXPECT_TRUE(registry.take(shard, "town", pulse(shard)));
}

TEST_F(Postgres, ASectorOfManyBatchesIsFoundedOnceAndReadInOrder) {
  std::vector<Row> founding{row(PersonRecord{.id = id(RecordType::person, 1), .health = {1}})};
  for (std::uint64_t number = 10'001; number > 0; --number) founding.push_back(row(player(number)));
  std::vector<RecordId> ids;
  ids.reserve(founding.size());
  for (const Row& it : founding) ids.push_back(it.id);
  EXPECT_EQ(store.unfounded(ids).size(), ids.size());

  const std::vector<Row> rows = store.load(take("town"), founding).value().rows;
  EXPECT_EQ(rows.size(), ids.size());
  EXPECT_TRUE(std::ranges::is_sorted(rows, {}, &Row::id));

  // The buried and those who have left are not to be founded again.
  server.run("UPDATE people SET health = 0; UPDATE players SET sector = 'wood' WHERE id % 2 = 0");
  ids.push_back(id(RecordType::person, 2));
  EXPECT_THAT(store.unfounded(ids), testing::ElementsAre(ids.back()));
}

TEST_F(Postgres, MailIsFoundEvenWhenALaterIdWasCommittedFirst) {
  sql::Connection slow(server.url());
  slow.run_script(
      "BEGIN; INSERT INTO mail (to_sector, at, kind, body) VALUES ('town', 0, '', '{}')");
  ASSERT_TRUE(store.send(arrival("town", player(1))));
  const std::vector<MailId> handed{inbox("town").at(0).id};
  slow.run_script("COMMIT");
  EXPECT_LT(store.read_mail("town", handed, 9).at(0).id, handed[0]);
}

TEST_F(Postgres, WorkGoesOnAfterTheDatabaseRestarts) {
  const Commit changes{.lease = take("town"), .number = 1, .rows = {row(player(1))}};
  registry.beat(shard, {}, {});
  server.stop();
  for (int attempt = 0; attempt < 20; ++attempt) {  // more than the pool has connections to lose
    EXPECT_THROW(store.commit(changes), StoreUnavailable);
    EXPECT_THROW(registry.beat(shard, {}, {}), StoreUnavailable);
    EXPECT_THROW(archive.audit(), StoreUnavailable);
  }
  server.start();
  EXPECT_EQ(store.commit(changes), CommitResult::committed);

  server.stop();
  server.start();
  registry.beat(shard, {}, {});
  EXPECT_THAT(store.load(changes.lease, {}).value().rows, SizeIs(1));
}

TEST_F(Postgres, AListenerThatConnectsAgainHintsBothKindsAndHearsOn) {
  const auto counts = std::make_shared<std::array<std::atomic<int>, 2>>();
  registry.listen(shard, [counts](Hint hint) { ++counts->at(static_cast<std::size_t>(hint)); });
  const auto has_heard = [&](int mail, int placement) {
    return eventually([&] { return counts->at(0) == mail && counts->at(1) == placement; });
  };
  ASSERT_TRUE(has_heard(1, 1));
  server.stop();
  server.start();
  ASSERT_TRUE(has_heard(2, 2));
  registry.pin("town", "first");
  EXPECT_TRUE(has_heard(2, 3));
}

TEST_F(Postgres, CallsToAFrozenServerEndAndWorkGoesOnWhenItThaws) {
  const Lease town = take("town");
  commit(town, {});
  registry.beat(shard, {}, {});
  const Commit changes{.lease = town, .number = 2, .sent = {arrival("wood", player(1))}};
  {
    const Freeze freeze(server);
    auto committing = std::async(std::launch::async, [&] { return store.commit(changes); });
    EXPECT_THAT([&] { registry.beat(shard, {}, {}); }, throws<StoreUnavailable>("answer in 3 s"));
    EXPECT_THAT([&] { registry.survey(); }, throws<StoreUnavailable>("answer in 3 s"));
    EXPECT_THROW(registry.survey(), StoreUnavailable);  // as it connects again
    std::string error;
    try {
      committing.get();
    } catch (const StoreUnavailable& unavailable) {
      error = unavailable.what();
    }
    EXPECT_THAT(error, testing::HasSubstr("answer in 11 s"));
  }
  EXPECT_EQ(store.commit(changes), CommitResult::committed);
  EXPECT_THAT(inbox("wood"), SizeIs(1));
  registry.beat(shard, {}, {});
}

TEST_F(Postgres, ATransactionMayBeAllowedLongerThanItsConnection) {
  sql::Connection connection(server.url(), sql::Patience(1));
  for (const sql::Patience patience : {sql::usual_patience, sql::endless_patience}) {
    sql::Transaction transaction(connection);
    transaction.allow(patience);
    connection.run("SELECT pg_sleep(2.1)");
  }
  EXPECT_THAT([&] { connection.run_script("SET statement_timeout = 0; SELECT pg_sleep(30)"); },
              throws<StoreUnavailable>("answer in 2 s"));
}

TEST_F(Postgres, ANumberThatIsNoneIsRefused) {
  PlayerRecord lost = player(3);
  lost.location.position.x = NAN;
  const Commit changes{.lease = take("town"), .number = 1, .rows = {row(lost)}};
  EXPECT_THAT([&] { store.commit(changes); }, throws<StoreRefused>("column \"x\""));
}

TEST_F(Postgres, NoReasonIsTooOddToParkMailOrQuarantineASector) {
  const std::string odd("a\0\xff", 3);
  ASSERT_TRUE(store.send(arrival("town", player(1))));
  commit(take("town"), {.parked = {{inbox("town").at(0).id, odd}}});
  EXPECT_EQ(server.value("SELECT parked FROM mail"), "a\uFFFD\uFFFD");
  for (int strike = 0; strike < strikes_to_quarantine; ++strike) registry.blame(take("wood"), odd);
  EXPECT_EQ(ownership("wood").quarantine, "a\uFFFD\uFFFD");
}

TEST_F(Postgres, ACommitIsResolvedUnderTheLockSoTriesThatOverlapTakeEffectOnce) {
  const Commit changes{.lease = take("town"),
                       .number = 1,
                       .rows = {row(death(1, player(1).id))},
                       .sent = {arrival("wood", player(2))}};
  sql::Connection obstacle(server.url());
  obstacle.run_script("BEGIN; SELECT FROM sectors FOR NO KEY UPDATE");
  const auto keep_trying = [&] {
    for (;;) {
      try {
        return store.commit(changes);
      } catch (const StoreUnavailable&) {
        continue;  // a slow machine ran into the lock timeout
      }
    }
  };
  auto first = std::async(std::launch::async, keep_trying);
  auto second = std::async(std::launch::async, keep_trying);
  EXPECT_TRUE(backends_wait_for_locks(2));
  obstacle.run_script("ROLLBACK");

  EXPECT_EQ(first.get(), CommitResult::committed);
  EXPECT_EQ(second.get(), CommitResult::committed);
  EXPECT_EQ(store.commit(changes), CommitResult::committed);
  EXPECT_EQ(archive.deaths({}).total, 1);
  EXPECT_THAT(inbox("wood"), SizeIs(1));
}

TEST_F(Postgres, TextStaysText) {
  const std::string odd = "'); DROP TABLE players; -- \" \\ \\u0000 $1 %s {0} \n ☃";
  identity.sectors.push_back(odd);
  shard = registry.join({.name = odd}, identity).shard;
  const Lease lease = take(odd);
  Death fall = death(1, player(1).id);
  fall.cause = odd;
  commit(lease, {.rows = {row(player(1, odd)), row(fall)},
                 .sent = {mail(player(1).id, KillOrder{.cause = odd})}});

  const Record loaded = decode(world, store.load(lease, {}).value().rows.at(0));
  EXPECT_EQ(std::get<PlayerRecord>(loaded).name, odd);
  EXPECT_EQ(std::get<KillOrder>(decode(world, inbox(odd).at(0)).message).cause, odd);
  EXPECT_EQ(archive.deaths({}).deaths.at(0).cause, odd);
  EXPECT_EQ(archive.sectors().at(0).shard, odd);
}

TEST_F(Postgres, ANulIsRefusedFromOutsideButStopsNoSector) {
  const std::string nul("a\0b", 3);
  commit(take("town"), {.rows = {row(player(1, nul))}});
  EXPECT_EQ(server.value("SELECT name FROM players"), "a\uFFFDb");
  EXPECT_THROW(store.send(mail(player(1).id, KillOrder{.cause = nul})), StoreRefused);
  EXPECT_THAT([&] { registry.join({.name = nul}, identity); }, throws<StoreRefused>("NUL"));
}

}  // namespace
}  // namespace yonder::test
