#include "tests/sim/items/market.h"

namespace yonder::test {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::IsEmpty;
using namespace command;

// Ada offers two potions for 30 of Bo's coins, and has accepted.
struct Trades : testing::Test, Market {
  Trades() {
    open_trade(ada, bo);
    order(ada, OfferInTrade{{{"potion", 2}}});
    order(bo, OfferInTrade{{{"coin", 30}}});
    accept(ada);
  }
  void TearDown() override { EXPECT_THAT(violations(), IsEmpty()); }

  Refusal accept(RecordId who) { return order(who, AcceptTrade{trades.at(who).revision}); }
  void expect_cut_short() {
    EXPECT_EQ(accept(bo), Refusal::no_trade);
    EXPECT_EQ(count(ada, "potion"), 3);
    EXPECT_EQ(count(bo, "coin"), 100);
  }
  void expect_cancelled() {
    expect_cut_short();
    EXPECT_EQ(trades.at(bo).stage, TradeStage::cancelled);
  }

  RecordId ada = join("Ada", 4, 19);
  RecordId bo = join("Bo", 5, 19);
};

TEST_F(Trades, BothOffersChangeHandsInOneTick) {
  EXPECT_THAT(trades.at(bo),
              FieldsAre(bo, ada, TradeStage::open, testing::_, ElementsAre(Stack{"coin", 30}),
                        ElementsAre(Stack{"potion", 2}), false, true));
  EXPECT_EQ(accept(ada), Refusal::none);
  EXPECT_EQ(count(ada, "potion"), 3);
  EXPECT_EQ(accept(bo), Refusal::none);
  EXPECT_EQ(trades.at(ada).stage, TradeStage::done);
  EXPECT_THAT(moves(ada).back(), FieldsAre("trade", bo, ElementsAre(Stack{"coin", 30}),
                                           ElementsAre(Stack{"potion", 2})));
  EXPECT_EQ(count(bo, "potion"), 5);
  EXPECT_EQ(accept(bo), Refusal::no_trade);
}

TEST_F(Trades, AnOfferChangedAtTheLastMomentIsNotAccepted) {
  send(ada, OfferInTrade{{{"potion", 1}}});
  EXPECT_EQ(accept(bo), Refusal::offer_changed);
  EXPECT_EQ(accept(bo), Refusal::none);
  EXPECT_FALSE(trades.at(bo).they_accepted);
  EXPECT_EQ(count(bo, "coin"), 100);
}

TEST_F(Trades, WhatWasOfferedAndThenDroppedIsNotPaidFor) {
  order(ada, Drop{item("potion"), 2});
  EXPECT_EQ(accept(bo), Refusal::partner_lacks_offer);
  EXPECT_EQ(count(bo, "coin"), 100);
}

TEST_F(Trades, NothingMovesWhileEitherLacksTheRoom) {
  order(ada, CancelTrade{});
  const RecordId cy = join("Cy");
  order(cy, Drop{item("potion"), 3});
  order(cy, Take{chest, item("rock"), 4});
  order(cy, Take{chest, item("helm"), 1});
  walk(cy, 5, 18);
  open_trade(ada, cy);
  order(ada, OfferInTrade{{{"coin", 5}, {"potion", 1}}});
  accept(ada);
  EXPECT_EQ(accept(cy), Refusal::no_room);
  order(ada, OfferInTrade{{{"potion", 1}}});
  accept(cy);
  EXPECT_EQ(accept(ada), Refusal::partner_has_no_room);
  EXPECT_EQ(count(cy, "coin"), 100);

  order(cy, OfferInTrade{{{"helm", 1}}});
  accept(ada);
  EXPECT_EQ(accept(cy), Refusal::none);
  EXPECT_EQ(count(cy, "potion"), 1);
}

TEST_F(Trades, AnOfferMustBeSpareAndMakeSense) {
  EXPECT_EQ(order(ada, OfferInTrade{{{"potion", 2}, {"potion", 2}}}), Refusal::not_enough);
  EXPECT_EQ(order(ada, OfferInTrade{{{"cap", 1}}}), Refusal::worn);
  EXPECT_EQ(order(ada, OfferInTrade{{{"coin", -5}}}), Refusal::malformed);
  EXPECT_EQ(order(ada, OfferInTrade{{{"unicorn", 1}}}), Refusal::unknown_item);
  EXPECT_EQ(order(ada, OfferInTrade{std::vector<Stack>(17, {"coin", 1})}), Refusal::malformed);
  EXPECT_TRUE(trades.at(ada).own_accepted);
}

TEST_F(Trades, ALogoutInTheTickOfTheLastAcceptanceEndsIt) {
  send(ada, Logout{});
  expect_cancelled();
}

TEST_F(Trades, ANewLoginEndsIt) {
  join("Ada");
  expect_cancelled();
}

TEST_F(Trades, DistanceEndsIt) {
  walk(ada, 30, 19);
  walk(ada, 4, 19);
  expect_cancelled();
}

TEST_F(Trades, DeathEndsIt) {
  kill(ada);
  expect_cancelled();
}

TEST_F(Trades, AGateEndsIt) {
  cross(ada, "field#2");
  expect_cancelled();
}

TEST_F(Trades, EitherMayCancel) {
  EXPECT_EQ(order(ada, CancelTrade{}), Refusal::none);
  expect_cancelled();
}

TEST_F(Trades, ACrashEndsItAndLosesNothing) {
  mirror.clear();
  driver.reload(driver.owner_of(ada));
  expect_cut_short();
}

TEST_F(Trades, AProposalNeedsAFreePlayerNearbyAndLapses) {
  const RecordId cy = join("Cy", 6, 19);
  EXPECT_EQ(order(cy, ProposeTrade{ada}), Refusal::partner_busy);
  EXPECT_EQ(order(ada, ProposeTrade{cy}), Refusal::busy);
  EXPECT_EQ(order(cy, ProposeTrade{cy}), Refusal::invalid_target);
  EXPECT_EQ(order(cy, ProposeTrade{shop}), Refusal::unknown_target);
  EXPECT_EQ(order(cy, ProposeTrade{join("Di", 20, 19)}), Refusal::out_of_range);
  accept(bo);
  EXPECT_EQ(order(cy, ProposeTrade{ada}), Refusal::none);
  EXPECT_EQ(order(cy, ProposeTrade{ada}), Refusal::none);
  EXPECT_EQ(trades.at(ada).stage, TradeStage::asked);
  EXPECT_EQ(order(cy, OfferInTrade{}), Refusal::no_trade);
  run(31);
  EXPECT_EQ(trades.at(cy).stage, TradeStage::cancelled);
}

}  // namespace
}  // namespace yonder::test
