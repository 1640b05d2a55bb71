#include <gmock/gmock.h>

#include <set>

#include "tests/server/shard/rig.h"
#include "tests/support/database.h"

namespace yonder::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// A gnat, which one shot kills, stands in range of the start.
Sketch with_gnat() {
  return Sketch().append("kinds.yaml", "gnat: {health: 1}").add(spawn("gnat", {15, 12}, 1, "1h"));
}

class Shards : public ShardTest {
 protected:
  Database connect() override { return open_database(database.url()); }

  void shoot_gnat(Node& node) {
    const RecordId gnat{std::stoull(database.value("SELECT id FROM monsters"))};
    send(node, command::UseSkill{node.world->skills.find("shoot"), gnat});
  }

  void order_kill(Node& node, const std::string& query) {
    const KillOrder order{RecordId::from_hash(RecordType::act, 0), "a test"};
    node.store.send(encode(
        *node.world, Mail{.to_record = {std::stoull(database.value(query))}, .message = order}));
  }

  // On the way to a post, or there.
  std::string successors() {
    return database.value(
        "SELECT count(*) FROM posts, people WHERE people.id IN (holder, successor) AND health > 0");
  }
  std::string deaths() const { return database.value("SELECT count(*) FROM deaths"); }
  std::vector<std::string> audit() const { return open_database(database.url()).archive->audit(); }

  TestDatabase database;
};

TEST_F(Shards, TickTwentyTimesASecondHoweverFastCommandsCome) {
  Node& node = serve(Sketch{});
  join(node);
  const int before = node.of["near"].frames;
  for (int sent = 0; sent < 1000; ++sent) {
    send(node, command::Steer{{1, 0, 0}});
    runtime.advance(2ms);
  }
  EXPECT_EQ(node.of["near"].frames - before, 40);
  EXPECT_NEAR(node.status.location.position.x, 10.5 + 2 * 5, 0.3);
}

TEST_F(Shards, PruneOldDeathsOfMonsters) {
  Node& node = serve(with_gnat().append("world.yaml", "ledger: {keep_monsters: 45s}"));
  order_kill(node, "SELECT id FROM monsters");
  runtime.advance(40s);
  EXPECT_EQ(deaths(), "1");
  runtime.advance(25s);
  EXPECT_EQ(deaths(), "0");
  EXPECT_THAT(audit(), IsEmpty());
}

TEST_F(Shards, AnswerAScenarioOrTellItThatTheLedgerFailed) {
  Sketch sketch;
  sketch.append("kinds.yaml", "clerk: {health: 100, scenarios: [ask]}")
      .add(spawn("clerk", {15, 12}));
  sketch.append("scenarios.yaml", "ask: {}").append("lines.yaml", "report: '{text}'");
  sketch.append("scenarios/ask.lua", R"(return {damaged = function(self)
    local answer = self:ask_deaths({})
    self:say("report", 30, {text = answer.failed and "failed" or answer.total})
  end})");
  Node& node = serve(sketch);
  join(node);
  for (const bool away : {true, false}) {
    node.store.ledger_away = away;
    shoot_gnat(node);
    runtime.advance(2s);
  }
  EXPECT_THAT(node.lines, ElementsAre("failed", "0"));
}

TEST_F(Shards, ASectorThatIsNewHearsOfEarlierDeathsAndTakesOverAnEvent) {
  Sketch sketch = with_gnat().append("tallies.yaml", "gnats: {kind: gnat}");
  sketch.in_hut.push_back(place("loft", {6, 6, 2, 2}));
  sketch.append("events.yaml", "fire: {places: loft, every: 10 game days}");
  Node& first = serve(sketch);
  order_kill(first, "SELECT id FROM monsters");
  runtime.advance(2s);
  stop(first);
  const std::string next_try = database.value("SELECT next_at FROM events");

  std::string& settings = sketch.files["world.yaml"];
  settings.erase(settings.find(", hut"), std::string_view(", hut").size());
  serve(sketch);
  runtime.advance(2s);
  EXPECT_EQ(database.value("SELECT parts #>> '{0,total}' FROM news WHERE keeper = 'hut'"), "1");
  EXPECT_EQ(database.value("SELECT sector || next_at FROM events WHERE NOT arriving"),
            "hut" + next_try);
  EXPECT_THAT(audit(), IsEmpty());
}

TEST_F(Shards, IdleSectorsCostTheDatabaseNothing) {
  Sketch sketch;
  Node& node = serve(sketch);
  runtime.advance(1s);
  int commits = 0;
  node.store.before_commit = [&](const Commit&) { ++commits; };
  const int before = node.store.calls;
  runtime.advance(10s);
  EXPECT_EQ(commits, 0);
  // Each second: two beats, two surveys and a look for mail.
  EXPECT_EQ(node.store.calls - before, 50);
}

TEST_F(Shards, NearCellsAreStoredWhileTheyLast) {
  Node& node = serve(Sketch{});
  const std::string count = "SELECT sum(jsonb_array_length(near_cells)) FROM sectors";
  join(node);
  runtime.advance(1s);
  EXPECT_EQ(database.value(count), "6");
  send(node, command::Logout{});
  runtime.advance(12s);
  EXPECT_EQ(database.value(count), "0");
}

TEST_F(Shards, AReceiptWaitsForItsCommitWhileTicksGoOn) {
  Node& node = serve(with_gnat());
  join(node);
  node.store.away = true;
  shoot_gnat(node);
  const int before = node.of["near"].frames;
  runtime.advance(5s);
  EXPECT_EQ(node.of["near"].frames - before, 100);
  EXPECT_THAT(node.receipts, IsEmpty());

  node.store.away = false;
  until([&] { return !node.receipts.empty(); });
  EXPECT_EQ(database.value("SELECT id FROM deaths"),
            std::to_string(std::get<receipt::Killed>(node.receipts[0].event).death.value));
}

TEST_F(Shards, ALongOutagePausesASectorUntilItEnds) {
  Node& node = serve(Sketch{});
  join(node);
  node.store.away = true;
  for (auto away = 1s; away < bounds.uncommitted_time; ++away) {
    send(node, command::KeepAlive{});
    runtime.advance(1s);
  }
  EXPECT_EQ(node.of["near"].condition, SectorCondition::running);
  until([&] { return node.of["near"].condition == SectorCondition::paused; });
  EXPECT_FALSE(node.shard.ready());

  node.store.away = false;
  until([&] { return node.shard.ready(); });
  runtime.advance(1s);
  EXPECT_EQ(node.of["near"].condition, SectorCondition::running);
  join(node);
  EXPECT_EQ(node.status.login, 2);
}

TEST_F(Shards, ACommitWhoseAnswerIsLostTakesEffectOnce) {
  Node& node = serve(with_gnat().add_inn(2));
  join(node);
  node.store.after_commit =
      [&, seen = std::set<std::pair<std::string, std::int64_t>>()](const Commit& commit) mutable {
        if (seen.emplace(commit.lease.sector, commit.number).second)
          throw StoreUnavailable("the answer was lost");
      };
  shoot_gnat(node);
  order_kill(node, "SELECT holder FROM posts");
  runtime.advance(10s);
  EXPECT_EQ(node.receipts.size(), 1);
  EXPECT_EQ(deaths(), "2");
  EXPECT_EQ(successors(), "1");
  EXPECT_EQ(database.value("SELECT cardinality(members) FROM pools"), "1");
  EXPECT_THAT(audit(), IsEmpty());
}

TEST_F(Shards, AGateGoesByMailEvenInsideOneShard) {
  Node& node = serve(Sketch{});
  join(node);
  std::vector<std::string> mail;
  node.store.after_commit = [&](const Commit& commit) {
    for (const MailRow& row : commit.sent) mail.push_back(row.kind + " to " + row.to_sector);
  };
  send(node, command::MoveTo{{2.5F, 0, 20.5F}});
  runtime.advance(3s);
  send(node, command::UsePortal{node.world->atlas.portals.find("field#2")});
  until([&] { return node.sector == node.world->atlas.sectors.find("beyond"); }, 1s);
  runtime.advance(1s);
  EXPECT_THAT(mail, ElementsAre("player_arrival to beyond"));
  EXPECT_EQ(database.value("SELECT sector || arriving FROM players"), "beyondfalse");
  EXPECT_EQ(database.value("SELECT count(*) FROM mail"), "0");
}

TEST_F(Shards, AnotherTakesOverOnlyAfterAFullLeaseAndTheOldOwnerCommitsNothing) {
  Node& first = serve(with_gnat());
  first.store.pin("near", "a");
  join(first);
  Node& second = start(with_gnat(), "b");
  runtime.advance(3 * lease_duration);
  EXPECT_FALSE(second.runs("near"));

  first.store.away = true;
  shoot_gnat(first);
  runtime.advance(lease_duration - 600ms);
  EXPECT_FALSE(second.runs("near"));
  until([&] { return second.runs("near"); }, 3s);

  // Its connections were ended, so its first tries fail.
  second.store.pin("near", "b");
  first.store.away = false;
  until([&] { return first.of["near"].condition == SectorCondition::lost; });
  runtime.advance(3 * lease_duration);
  EXPECT_THAT(first.receipts, IsEmpty());
  EXPECT_EQ(deaths(), "0");
  EXPECT_TRUE(second.runs("near"));
}

TEST_F(Shards, StoppingSavesBodiesAndLetsTheNextShardStartAtOnce) {
  Node& first = serve(Sketch{});
  join(first);
  send(first, command::Steer{{1, 0, 0}});
  runtime.advance(1s);
  stop(first);
  EXPECT_TRUE(first.shard.lost_nothing());
  EXPECT_NEAR(std::stod(database.value("SELECT x FROM players")), first.status.location.position.x,
              1e-4);
  Node& second = start(Sketch{});
  EXPECT_GE(second.shard.time() + game_minute, first.shard.time());
  until([&] { return second.runs_everything(); }, 1s);
}

TEST_F(Shards, ASectorWhoseCommitIsRefusedIsLoadedAgainFromItsLastOne) {
  Node& node = serve(with_gnat());
  join(node);
  node.store.before_commit = [](const Commit& commit) {
    if (commit.lease.sector == "near" && commit.lease.epoch == 1) throw StoreRefused("no");
  };
  shoot_gnat(node);
  until([&] { return node.of["near"].condition == SectorCondition::lost; });
  EXPECT_EQ(node.of["beyond"].condition, SectorCondition::running);
  until([&] { return node.runs_everything(); });
  EXPECT_THAT(node.receipts, IsEmpty());
  shoot_gnat(node);
  until([&] { return !node.receipts.empty(); });
  EXPECT_EQ(deaths(), "1");
}

TEST_F(Shards, RecordsOfRemovedContentAreKeptUntilItComesBack) {
  Node& first = serve(with_gnat());
  join(first);
  shoot_gnat(first);
  until([&] { return !first.receipts.empty(); });
  stop(first);
  stop(serve(Sketch{}));
  Node& third = serve(with_gnat());
  runtime.advance(1s);
  EXPECT_EQ(database.value("SELECT health || ' ' || deaths FROM monsters"), "0 1");
  EXPECT_TRUE(third.shard.ready());
}

TEST_F(Shards, RenamingAKindOrAPlaceStrandsNobody) {
  Sketch sketch = Sketch().add_inn(1);
  Node& first = serve(sketch);
  join(first);
  stop(first);
  database.run(
      "UPDATE players SET kind = 'old', map = 'old', x = 99; UPDATE people SET kind = 'old', home "
      "= 'old'");

  Node& second = serve(sketch);
  join(second);
  EXPECT_EQ(second.status.location, second.world->players.start);
  order_kill(second, "SELECT holder FROM posts");
  until([&] { return deaths() == "1" && successors() == "1"; });
  EXPECT_EQ(database.value("SELECT kind FROM deaths"), "villager");
}

TEST_F(Shards, AnOrderForARecordThatIsNotRunIsRefusedAtOnce) {
  stop(serve(with_gnat()));
  order_kill(serve(Sketch{}), "SELECT id FROM monsters");
  runtime.advance(1s);
  EXPECT_THAT(database.value("SELECT refusal FROM acts"),
              HasSubstr("the world has no \"field#3\""));
  EXPECT_THAT(audit(), IsEmpty());
}

TEST_F(Shards, AnIdleOneTurnsUnreadyWithoutItsDatabase) {
  Node& node = serve(Sketch{});
  node.store.away = true;
  until([&] { return !node.shard.ready(); }, 4s);
  node.store.away = false;
  until([&] { return node.shard.ready(); }, 1s);
}

TEST_F(Shards, MonstersFollowASpawnThatIsMovedAndRestWhenItsCountFalls) {
  stop(serve(Sketch().add(spawn("dummy", {200, 12}, 3))));
  Node& node = serve(Sketch().add(spawn("dummy", {15, 12}, 2)));
  join(node);
  EXPECT_EQ(database.value("SELECT count(*) FROM monsters WHERE x < 20"), "3");
  EXPECT_EQ(node.entrants, 1 + 2);
}

TEST_F(Shards, RecordsFollowTheirMapsWhenSectorsAreRearranged) {
  Sketch sketch = with_gnat().add_inn(1);
  Node& first = serve(sketch);
  join(first);
  stop(first);
  for (const auto& [file, old_name] : {std::pair{"world.yaml", "near:"}, {"roles.yaml", "near,"}})
    sketch.files[file].replace(sketch.files[file].find(old_name), 4, "renamed");

  Node& second = serve(sketch);
  join(second);
  runtime.advance(1s);
  EXPECT_EQ(database.value("SELECT count(*) FROM records WHERE sector = 'near' OR arriving"), "0");
  EXPECT_EQ(database.value("SELECT count(*) FROM records WHERE sector = 'renamed'"), "4");
  EXPECT_THAT(audit(), IsEmpty());
}

TEST_F(Shards, ASectorThatIsAddedOrRenamedLearnsTheWorldsFlags) {
  Sketch sketch = Sketch().append("graphs/any.yaml", "flags: {war: false}\nroot: succeed");
  stop(serve(sketch));
  database.run(
      R"(UPDATE flags SET flags = '[{"name": "war", "value": "true", "set_at": 1, "set_by": "near"}]')");
  sketch.files["maps/new.tmx"] = tiled_map(open_ground(4, 4));
  const auto knowing = [&] {
    return database.value("SELECT count(*) FROM flags WHERE flags -> 0 ->> 'value' = 'true'");
  };
  Node& grown = serve(sketch);
  until([&] { return knowing() == "3"; });
  stop(grown);

  sketch.files["world.yaml"].replace(sketch.files["world.yaml"].find("near:"), std::string::npos,
                                     "whole: [field, hut, beyond, new]");
  serve(sketch);
  until([&] { return knowing() == "4"; });
  EXPECT_THAT(audit(), IsEmpty());
}

TEST_F(Shards, ARoleGivenInContentReachesSomeoneAlreadyInTheWorld) {
  Sketch sketch = Sketch().add_inn(0).append("people.csv", "bob,Bob,villager,bar,");
  stop(serve(sketch));
  sketch.files["people.csv"].pop_back();
  serve(sketch.append("people.csv", "innkeeper"));
  runtime.advance(2s);
  EXPECT_EQ(
      database.value("SELECT jsonb_array_length(appointments) FROM people WHERE name = 'Bob'"),
      "1");
  EXPECT_THAT(audit(), IsEmpty());
}

TEST_F(Shards, MailThatCannotBeAppliedIsParkedAndHoldsNothingUp) {
  Node& node = serve(with_gnat());
  const RecordId gnat{std::stoull(database.value("SELECT id FROM monsters"))};
  node.store.send({.to_sector = "near", .kind = "telegram", .json = "{}"});
  node.store.send(encode(*node.world, Mail{.to_record = gnat, .message = Login{}}));
  join(node);
  runtime.advance(1s);
  EXPECT_THAT(audit(),
              ElementsAre(HasSubstr("(telegram) is parked"), HasSubstr("(login) is parked")));
}

}  // namespace
}  // namespace yonder::test
