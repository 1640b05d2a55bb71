#include "tools/client/continuity.h"

#include <gtest/gtest.h>

#include "tests/tools/bots/parse.h"
#include "tools/client/commands.h"
#include "tools/client/renumbering.h"

namespace yonder::bots {
namespace {

using namespace std::chrono_literals;

struct Resuming : testing::Test {
  Resuming() { resume(); }

  void resume(const std::string& welcome = "", const std::string& update = "") {
    continuity.begin_stream();
    picture = {};
    client::apply(parse<v1::PlayResponse>("welcome { character_id: 1 " + welcome + " }"), picture);
    tell(update);
  }
  void tell(const std::string& update) {
    client::apply(parse<v1::PlayResponse>("update { presence: PRESENCE_IN_SECTOR " + update + " }"),
                  picture);
    to_acknowledge = continuity.take(picture);
    for (const v1::Receipt& receipt : picture.receipts) dealt_with.push_back(receipt.number());
    picture.clear_news();
  }
  void buy() {
    id = continuity.identify(client::buy(5, 2, 1)).id();
    continuity.sent(1, {});
  }
  // The id that it sends again, or zero.
  std::int64_t again(std::chrono::seconds after = 0s) {
    const auto command = continuity.again(picture, client::Continuity::Time{after});
    if (command) continuity.sent(picture.last_sequence + 1, client::Continuity::Time{after});
    return command ? command->id() : 0;
  }

  client::Continuity continuity;
  client::Picture picture;
  std::vector<std::int64_t> dealt_with;
  std::int64_t to_acknowledge = 0;
  std::int64_t id = 0;
};

TEST_F(Resuming, ReceiptsThatALaterStreamRepeatsAreDroppedAndAcknowledged) {
  tell("receipts { number: 1 } receipts { number: 2 }");
  resume("last_receipt_number: 2", "receipts { number: 2 }");
  EXPECT_EQ(to_acknowledge, 2);
  tell("receipts { number: 3 }");
  EXPECT_EQ(dealt_with, (std::vector<std::int64_t>{1, 2, 3}));
  EXPECT_EQ(continuity.mishaps().receipts_repeated, 1);
  EXPECT_EQ(continuity.mishaps().receipts_missed + continuity.mishaps().receipts_doubled, 0);
}

TEST_F(Resuming, AGapIsNoticedInAStreamAndBetweenTwo) {
  tell("receipts { number: 1 } receipts { number: 3 }");
  EXPECT_EQ(continuity.mishaps().receipts_missed, 1);
  resume("last_receipt_number: 5");
  EXPECT_EQ(continuity.mishaps().receipts_missed, 3);
}

TEST_F(Resuming, ANumberThatComesTwiceInAStreamOrStandsForTwoThingsIsDoubled) {
  tell("receipts { number: 1 killed {} } receipts { number: 1 killed {} }");
  resume("last_receipt_number: 1", "receipts { number: 1 died {} }");
  EXPECT_EQ(continuity.mishaps().receipts_doubled, 2);
  EXPECT_EQ(dealt_with.size(), 1);
}

TEST_F(Resuming, ReceiptsFromBeforeTheFirstStreamAreNotMissed) {
  continuity = {};
  resume("last_receipt_number: 8", "receipts { number: 8 }");
  EXPECT_EQ(continuity.mishaps().receipts_missed, 0);
}

TEST_F(Resuming, ACommandInDoubtIsSentAgainInEachStreamUntilTheSheetShowsIt) {
  tell("sheet { last_command_id: 40 }");
  buy();
  EXPECT_EQ(again(9s), 0);
  resume();
  EXPECT_EQ(again(), 41);
  tell("last_sequence: 1 refusals { sequence: 1 reason: REFUSAL_REASON_SECTOR_PAUSED }");
  EXPECT_EQ(again(), 41);
  resume("", "sheet { last_command_id: 41 }");
  EXPECT_FALSE(continuity.in_doubt());
}

TEST_F(Resuming, ACommandThatWasAcceptedAndThenUndoneIsSentAgain) {
  buy();
  tell("last_sequence: 1");
  EXPECT_EQ(again(1s), 0);
  EXPECT_EQ(again(3s), id);
}

TEST_F(Resuming, OnlyALostSectorsRefusalLeavesAFirstTryInDoubt) {
  buy();
  tell("last_sequence: 1 refusals { sequence: 1 reason: REFUSAL_REASON_SECTOR_LOST }");
  EXPECT_EQ(again(), id);
  tell("last_sequence: 2 refusals { sequence: 2 reason: REFUSAL_REASON_CANNOT_AFFORD }");
  EXPECT_FALSE(continuity.in_doubt());
}

TEST(Renumbering, ACommandKeepsItsNamesInAnotherStreamOrIsGivenUp) {
  const auto from =
      parse<v1::Definitions>(R"(items { id: 1 name: "coin" } items { id: 2 name: "ale" })");
  const auto to =
      parse<v1::Definitions>(R"(items { id: 2 name: "gem" } items { id: 5 name: "ale" })");
  v1::Command offer = client::offer_in_trade({{2, 9}});
  EXPECT_TRUE(client::renumber(offer, from, to));
  EXPECT_EQ(offer.ShortDebugString(), "offer_in_trade { items { item_id: 5 count: 9 } }");
  for (v1::Command lapsed : {client::drop(1, 1), client::use_portal(1)})
    EXPECT_FALSE(client::renumber(lapsed, from, to));
}

TEST_F(Resuming, NothingIsSentAgainThatTheNextStreamLacks) {
  buy();
  resume("definitions { items { id: 2 } }");
  EXPECT_FALSE(continuity.in_doubt());
}

}  // namespace
}  // namespace yonder::bots
