// Each checker is shown something sound, and then the same with one thing wrong.

#include <gmock/gmock.h>
#include <spdlog/spdlog.h>

#include <algorithm>

#include "server/gateway/welcome.h"
#include "server/gateway/wire.h"
#include "tests/cluster/simulation/diary.h"
#include "tests/cluster/simulation/endings.h"
#include "tests/cluster/simulation/simulate.h"
#include "tests/cluster/simulation/stream.h"
#include "tests/cluster/simulation/village.h"

namespace yonder::cluster {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct Checker : testing::Test {
  Checker() { spdlog::set_level(spdlog::level::off); }

  void expect_only(const std::string& violation) {
    EXPECT_THAT(std::exchange(findings.violations, {}), ElementsAre(HasSubstr(violation)));
  }

  const World& world = *village(editions - 1);
  Findings findings;
};

struct Witnessing : Checker {
  Witnessing() { witness.stored(1, {.lease = {"town", 2}, .number = 1}); }

  void store_ada(std::int64_t number) {
    witness.stored(1, {.lease = {"town", 2}, .number = number, .rows = {encode(world, ada)}});
  }

  Witness witness{world, [](const std::string& name) { return Ownership{name, 1, 2}; }, findings};
  PlayerRecord ada = new_player(world, "ada");
};

TEST_F(Witnessing, OnlyTheOwnerCommitsAndOnlyInItsEpoch) {
  witness.stored(7, {.lease = {"town", 2}, .number = 2});
  expect_only("shard 7 committed town in epoch 2, while shard 1 owns it");
  witness.stored(1, {.lease = {"town", 1}, .number = 1});
  expect_only("committed town in epoch 1");
}

TEST_F(Witnessing, CommitsMayRepeatAndMayNotSkip) {
  witness.stored(1, {.lease = {"town", 2}, .number = 1});
  witness.stored(1, {.lease = {"town", 2}, .number = 3});
  expect_only("stored commit 3 after 1");
}

TEST_F(Witnessing, NoMailIsParked) {
  witness.stored(1, {.lease = {"town", 2}, .number = 2, .parked = {{4, "no reason"}}});
  expect_only("parked mail 4");
}

TEST_F(Witnessing, APlayerNeverGoesBackAndEachReceiptIsStored) {
  ada.last_command = 5;
  store_ada(2);
  ada.last_command = 4;
  store_ada(3);
  expect_only("as they were earlier");
  ada.last_receipt = 1;
  store_ada(4);
  expect_only("receipt 1 of ada was never stored");
}

TEST_F(Witnessing, NobodyLivesInTwoSectorsThatCanBothCommit) {
  witness.holds({"town", 2}, {ada.id});
  witness.holds({"farm", 1}, {ada.id});
  witness.holds({"wilds", 2}, {ada.id});
  expect_only("lives in both town and wilds");
}

// Ada has bought a loaf by command 1, and another by command 2.
struct Diaries : Checker {
  Diaries() {
    for (const std::int64_t number : {1, 2}) {
      diary.sent(number, true);
      ada.receipts.push_back(
          {number, {}, number, receipt::ItemsMoved{.reason = "buy", .gained = {{"bread", 1}}}});
    }
    ada.latest.last_receipt = 2;
    ada.latest.belongings.items = {{"bread", 2}};
  }

  v1::Receipt told(std::int64_t number) const {
    v1::Receipt receipt;
    wire::write(lexicon, ada.receipts.at(number - 1), receipt);
    return receipt;
  }
  void hear(std::int64_t number, std::int64_t previous) {
    diary.receipt(told(number), previous, definitions, ada);
  }
  void hear_all_and_close() {
    hear(1, 0);
    hear(2, 1);
    diary.close(ada);
  }

  Lexicon lexicon{village(0)};
  v1::Definitions definitions = wire::common_welcome(lexicon, {}).definitions();
  Diary diary{"ada", findings};
  Biography ada;
};

TEST_F(Diaries, AReceiptMayComeAgainOnlyInAnotherStream) {
  hear_all_and_close();
  hear(2, 0);
  hear(2, 2);
  expect_only("receipt 2 of ada came twice");
}

TEST_F(Diaries, AReceiptFollowsItsCommitAndSaysWhatWasStored) {
  diary.receipt(told(1), 0, definitions, Biography{});
  expect_only("came before its commit");
  v1::Receipt boastful = told(1);
  boastful.mutable_items_moved()->mutable_gained(0)->set_count(9);
  diary.receipt(boastful, 0, definitions, ada);
  expect_only("differs from what was stored");
}

TEST_F(Diaries, NoReceiptIsMissed) {
  hear(2, 0);
  expect_only("came after 0");
  hear(1, 0);
  diary.close(ada);
  EXPECT_THAT(findings.violations, Contains("ada has had 1 of 2 receipts"));
}

TEST_F(Diaries, ReceiptsAddUpToWhatIsHeld) {
  ada.latest.belongings.items = {{"bread", 1}};
  hear_all_and_close();
  expect_only("receipts give ada 1 more of bread");
}

TEST_F(Diaries, ACommandTakesEffectAtMostOnce) {
  ada.receipts[1].command = 1;
  hear_all_and_close();
  expect_only("command 1 of ada took effect more than once");
}

TEST_F(Diaries, ARefusedCommandTakesNoEffect) {
  diary.refused(2);
  hear_all_and_close();
  expect_only("command 2 of ada was refused, and took effect");
}

TEST_F(Diaries, AConfirmedCommandTookEffect) {
  diary.sent(3, true);
  diary.confirmed(3);
  hear_all_and_close();
  expect_only("command 3 of ada was confirmed, and took no effect");
}

TEST_F(Diaries, ACommandHasOneAnswer) {
  Unanswered unanswered;
  unanswered.add(1, 7);
  unanswered.add(2, 8);
  unanswered.accept_up_to(1);
  EXPECT_EQ(unanswered.refuse(1), std::nullopt);
  EXPECT_EQ(unanswered.refuse(2), 8);
  EXPECT_EQ(unanswered.refuse(2), std::nullopt);
}

TEST(Endings, AStreamEndsOnlyForACause) {
  EXPECT_FALSE(is_allowed({.welcomed = true, .cut_off = 3s}));
  EXPECT_TRUE(is_allowed({.welcomed = true, .cut_off = 15s}));
  EXPECT_TRUE(is_allowed({.welcomed = true, .gateway_stopping = true}));
  EXPECT_TRUE(is_allowed({.welcomed = false}));
  EXPECT_FALSE(is_allowed({.ending = Ending::taken_over, .logins_since = 1}));
  EXPECT_TRUE(is_allowed({.ending = Ending::taken_over, .logins_since = 2}));
  EXPECT_FALSE(is_allowed({.ending = Ending::failed, .gateway_stopping = true}));
}

// What a run left in the database.
struct Audit : Checker {
  template <class T>
  Stock::Entry& first(const std::function<bool(const T&)>& wanted = [](const T&) { return true; }) {
    const auto found = std::ranges::find_if(stock.records, [&](const Stock::Entry& entry) {
      return std::holds_alternative<T>(entry.record) && wanted(std::get<T>(entry.record));
    });
    return stock.records.at(found - stock.records.begin());
  }
  Stock::Entry& player() { return first<PlayerRecord>(); }
  PersonRecord& holder() {
    const auto holds = [](const PersonRecord& person) { return !person.appointments.empty(); };
    return std::get<PersonRecord>(first<PersonRecord>(holds).record);
  }

  // Each change is made to a fresh copy.
  void expect_found(const auto& audit_of, const std::string& violation) {
    EXPECT_THAT(audit_of(world, sound), IsEmpty());
    EXPECT_THAT(audit_of(world, std::exchange(stock, sound)), Contains(HasSubstr(violation)));
  }

  const Stock sound = simulate(1).stock;
  Stock stock = sound;
};

TEST_F(Audit, EveryoneIsInExactlyOnePlace) {
  player().sector = "wilds";
  expect_found(audit, "stands elsewhere");
  player().arriving = true;
  expect_found(audit, "with 0 arrivals in the mail");
  const Arrival<PlayerRecord> arrival{std::get<PlayerRecord>(player().record)};
  stock.mail.push_back({.to_sector = home_of(world, player().record), .message = arrival});
  expect_found(audit, "with 1 arrivals in the mail");
  player().arriving = true;
  stock.mail.push_back({.to_sector = world.atlas.sectors.find("wilds"), .message = arrival});
  expect_found(audit, "bound elsewhere");

  EXPECT_THAT(audit_change(sound, stock), IsEmpty());
  player() = first<PoolRecord>();
  EXPECT_THAT(audit_change(sound, stock), ElementsAre(HasSubstr("has vanished")));
}

TEST_F(Audit, NoSectorIsOverItsCap) {
  for (Stock::Entry& entry : stock.records) entry.sector = capped_map;
  expect_found(audit, "over its cap");
}

TEST_F(Audit, MoneyAndItemsAreConserved) {
  ++std::get<PlayerRecord>(player().record).belongings.items.at(0).count;
  expect_found(audit, "the ledger leaves it");
  stock.transfers.push_back(stock.transfers.front());
  expect_found(audit, "the ledger leaves it");
}

TEST_F(Audit, NoRoleIsOverItsCapacityOrHeldByTheDead) {
  holder().appointments.resize(4, holder().appointments.front());
  expect_found(audit_settled, "more holders than posts");
  holder().health.points = 0;
  expect_found(audit_settled, "is dead, and still has a role");
}

TEST_F(Audit, ADeathInAReceiptIsInTheLedger) {
  Biography ada;
  ada.receipts.push_back({.event = receipt::Killed{stock.deaths.at(0).id}});
  EXPECT_THAT(audit_receipts(ada, stock), IsEmpty());
  stock.deaths.erase(stock.deaths.begin());
  EXPECT_THAT(audit_receipts(ada, stock), ElementsAre(HasSubstr("the ledger lacks")));
}

}  // namespace
}  // namespace yonder::cluster
