#include "tests/sim/items/market.h"

namespace yonder::test {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::IsEmpty;
using testing::SizeIs;
using namespace command;

struct Shops : testing::Test, Market {
  void TearDown() override { EXPECT_THAT(violations(), IsEmpty()); }

  RecordId ada = join("Ada");
  ItemRef coin = item("coin");
  ItemRef potion = item("potion");
  ItemRef pelt = item("pelt");
};

auto ware(const std::string& name, std::int64_t count, std::int64_t sells, std::int64_t buys) {
  return FieldsAre(Stack{name, count}, FieldsAre(testing::_, sells), FieldsAre(testing::_, buys));
}

TEST_F(Shops, ListTheirStockTheirTillAndWhatTheyWouldBuy) {
  order(ada, Open{shop});
  EXPECT_THAT(contents.at(0).wares, ElementsAre(ware("cap", 0, 0, 10), ware("coin", 30, 0, 0),
                                                ware("pelt", 0, 0, 3), ware("potion", 20, 11, 0)));
}

TEST_F(Shops, APurchaseMovesGoodsAndMoneyOrNeither) {
  EXPECT_EQ(order(ada, Buy{shop, potion, 10}), Refusal::cannot_afford);
  EXPECT_EQ(order(ada, Buy{shop, potion, 21}), Refusal::not_enough);
  EXPECT_EQ(order(ada, Buy{shop, potion, 2, 21}), Refusal::price_changed);
  EXPECT_EQ(order(ada, Buy{shop, coin, 1}), Refusal::not_dealt_in);
  EXPECT_EQ(order(ada, Buy{chest, pelt, 1}), Refusal::not_allowed);
  EXPECT_EQ(order(ada, Take{shop, potion, 1}), Refusal::not_allowed);
  EXPECT_EQ(order(ada, Put{shop, potion, 1}), Refusal::not_allowed);
  order(ada, Take{chest, item("rock"), 4});
  EXPECT_EQ(order(ada, Buy{shop, potion, 3}), Refusal::no_room);
  EXPECT_EQ(count(ada, "coin"), 100);

  EXPECT_EQ(order(ada, Buy{shop, potion, 2, 22}), Refusal::none);
  EXPECT_THAT(moves(ada).back(), FieldsAre("buy", shop, ElementsAre(Stack{"potion", 2}),
                                           ElementsAre(Stack{"coin", 22})));
  EXPECT_EQ(count(shop, "coin"), 52);
}

TEST_F(Shops, BuyOnlyWhatTheyListAndTheirTillCanPayFor) {
  order(ada, Take{chest, pelt, 20});
  EXPECT_EQ(order(ada, Sell{shop, potion, 1}), Refusal::not_dealt_in);
  EXPECT_EQ(order(ada, Sell{shop, item("cap"), 1}), Refusal::worn);
  EXPECT_EQ(order(ada, Sell{shop, pelt, 11}), Refusal::cannot_afford);
  EXPECT_EQ(order(ada, Sell{shop, pelt, 10, 31}), Refusal::price_changed);
  EXPECT_EQ(order(ada, Sell{shop, pelt, 10, 30}), Refusal::none);
  EXPECT_EQ(count(ada, "coin"), 130);
  EXPECT_EQ(order(ada, Buy{shop, pelt, 1}), Refusal::none);
  EXPECT_EQ(count(ada, "coin"), 122);
}

TEST_F(Shops, RestockWhenNextUsedAndCostNothingMeanwhile) {
  order(ada, Take{chest, pelt, 5});
  order(ada, Put{chest, coin, 1});
  order(ada, Sell{shop, pelt, 5});
  order(ada, Buy{shop, potion, 4});
  order(ada, Logout{});
  run(20);
  const std::size_t rows = rows_written + driver.transfers().size();
  driver.run_until(driver.time() + 30 * game_day);
  EXPECT_EQ(rows_written + driver.transfers().size(), rows);

  join("Ada");
  order(ada, Open{shop});
  EXPECT_THAT(belongings(shop).items, ElementsAre(Stack{"coin", 30}, Stack{"potion", 20}));
  order(ada, Open{chest});
  EXPECT_EQ(count(chest, "pelt"), 30);
  EXPECT_EQ(count(chest, "coin"), 1);
}

TEST_F(Shops, OneThatBuysAnythingQuotesForWhatTheViewerHas) {
  cross(ada, "field#2");
  order(ada, Open{stall});
  EXPECT_THAT(contents.at(0).wares, ElementsAre(ware("cap", 0, 0, 10), ware("potion", 5, 10, 5)));
}

TEST_F(Shops, APurchaseSentTwiceAcrossAGateIsMadeOnce) {
  const auto buy_from = [&](RecordId where, std::int64_t id) {
    driver.submit({ada, stored<PlayerRecord>(ada).login, 1000, Buy{where, potion, 1}, id});
    run(0.1);
  };
  buy_from(shop, 7);
  EXPECT_EQ(receipts.back().receipt.command, 7);
  cross(ada, "field#2");
  buy_from(shop, 7);
  buy_from(stall, 7);
  EXPECT_THAT(refusals, SizeIs(2));
  EXPECT_THAT(refusals, testing::Each(testing::Field(&RefusedCommand::refusal, Refusal::repeated)));
  EXPECT_EQ(count(ada, "potion"), 4);
  buy_from(stall, 8);
  EXPECT_EQ(count(ada, "potion"), 5);
}

TEST(Prices, ATotalBeyondAnyPurseDoesNotWrapRound) {
  Sketch sketch = market();
  sketch.append("items.yaml", "dust: {stack: 1000000000000000, price: 1000000000000}");
  replace(sketch, "containers.yaml", "potion: 20", "dust: 1000000000000000");
  Market stage(sketch);
  const RecordId ada = stage.join("Ada");
  for (const std::int64_t amount : {1L << 24, 1L << 49, max_item_count})
    EXPECT_EQ(stage.order(ada, Buy{stage.shop, stage.item("dust"), amount}),
              Refusal::cannot_afford);
}

}  // namespace
}  // namespace yonder::test
