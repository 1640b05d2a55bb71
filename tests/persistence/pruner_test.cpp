#include "persistence/pruner.h"

#include <fmt/core.h>

#include "tests/persistence/stored_world.h"

namespace yonder::test {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// The calendar is at day 1,000, and runs so that an hour is a game day.
class Pruning : public StoredWorld {
 public:
  Pruning() {
    server.run(fmt::format("UPDATE world SET origin_time = {}, rate = 24", days_ago(0).ms));
  }

  static GameTime days_ago(std::int64_t days) { return GameTime{} + (1000 - days) * game_day; }
  std::string moved(std::int64_t days, RecordId giver, RecordId taker, std::int64_t coins,
                    const std::string& reason) const {
    return encode(world, Transfer{days_ago(days), giver, taker, "coin", coins, reason});
  }
  std::string count(const std::string& table) const {
    return server.value("SELECT count(*) FROM " + table);
  }
  // Ann drops two of her five coins, which decay, and then uses one.
  void play() {
    const RecordId pile = id(RecordType::container, 1);
    ann.belongings = {{{"coin", 2}}};
    commit(town,
           {.rows = {row(ann)},
            .transfers = {moved(9, {}, ann.id, 5, "outfit"), moved(8, ann.id, pile, 2, "drop"),
                          moved(7, pile, {}, 2, "decay"), moved(1, ann.id, {}, 1, "use")}});
  }

  static constexpr std::chrono::hours three_days{3};
  const Lease town = take("town");
  PlayerRecord ann = player(1);
  Pruner pruner{server.url()};
};

TEST_F(Pruning, OldTransfersGoInBatchesAndTheAuditAndTheTotalsStillAddUp) {
  play();
  for (const char* left : {"3", "2", "1", "1"}) {
    const std::string before = count("transfers");
    EXPECT_EQ(pruner.prune({.transfers = three_days}, 1), before != left);
    EXPECT_EQ(count("transfers"), left);
    EXPECT_THAT(archive.audit(), IsEmpty());
    EXPECT_THAT(
        archive.item_totals("coin"),
        ElementsAre(FieldsAre("coin", "2", ElementsAre(FieldsAre("outfit", "5")),
                              ElementsAre(FieldsAre("decay", "2"), FieldsAre("use", "1")))));
  }
  EXPECT_EQ(count("pruned_holdings"), "1") << "the pile leaves nothing behind";
}

TEST_F(Pruning, ADuplicatedItemIsStillFoundWhenItsHistoryHasGone) {
  play();
  server.run("UPDATE players SET items = jsonb_set(items, '{0,count}', '7')");
  pruner.prune({.transfers = Keeping::shortest}, 100);
  EXPECT_EQ(count("transfers"), "0");
  EXPECT_THAT(archive.audit(),
              ElementsAre(HasSubstr("holds 7 of \"coin\", and the ledger leaves it 2")));
}

TEST_F(Pruning, OnlyPlayersOldDeathsGoAndTheAuditStillCountsThem) {
  ann.deaths = 2;
  const PersonRecord bea{.id = id(RecordType::person, 1), .name = "Bea"};
  Death recent = death(3, ann.id);
  recent.at = days_ago(1);
  commit(town,
         {.rows = {row(ann), row(bea), row(death(1, ann.id)), row(death(2, bea.id)), row(recent)}});
  pruner.prune({}, 100);
  EXPECT_EQ(count("deaths"), "3");
  pruner.prune({.player_deaths = three_days}, 100);
  EXPECT_THAT(archive.deaths({}).deaths, ElementsAre(testing::Field(&DeathEntry::id, recent.id),
                                                     testing::Field(&DeathEntry::victim, bea.id)));
  EXPECT_THAT(archive.audit(), IsEmpty());
}

TEST_F(Pruning, AGrantsKeyGoesWithItsAnswerAndNeverBefore) {
  const auto act = [](int number) { return id(RecordType::act, number); };
  commit(town, {.rows = {row(Act{.id = act(1), .at = days_ago(9)}),
                         row(Act{.id = act(2), .at = days_ago(1)})}});
  server.run(fmt::format(R"(
    INSERT INTO grants VALUES ('old', '', {}), ('recent', '', {}), ('unanswered', '', {});
    INSERT INTO audit_log (at, who, rpc, request)
    VALUES (now() - interval '9 h', 'old', '', ''), (now() - interval '1 h', 'recent', '', ''))",
                         act(1).value, act(2).value, act(3).value));
  pruner.prune({}, 100);
  EXPECT_EQ(count("grants"), "3");
  pruner.prune({.acts = three_days}, 100);
  EXPECT_EQ(server.value("SELECT string_agg(key, ' ' ORDER BY key) FROM grants"),
            "recent unanswered");
  EXPECT_FALSE(archive.find_act(act(1)));
  EXPECT_TRUE(archive.find_act(act(2)));
  EXPECT_EQ(server.value("SELECT string_agg(who, ' ') FROM audit_log"), "recent");
}

TEST_F(Pruning, OnePrunerWorksAtATime) {
  play();
  sql::Connection other(server.url());
  other.run("SELECT pg_advisory_lock(x'7072756e6572'::bigint)");
  EXPECT_FALSE(pruner.prune({.transfers = three_days}, 1));
  EXPECT_EQ(count("transfers"), "4");
}

}  // namespace
}  // namespace yonder::test
