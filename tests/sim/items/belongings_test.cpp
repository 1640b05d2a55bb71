#include "sim/verbs/belongings.h"

#include "tests/sim/items/market.h"

namespace yonder::test {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::IsEmpty;
using testing::SizeIs;
using namespace command;

struct Items : testing::Test, Market {
  void TearDown() override { EXPECT_THAT(violations(), IsEmpty()); }
  Refusal take(RecordId who, const std::string& name, std::int64_t amount) {
    return order(who, Take{chest, item(name), amount});
  }

  RecordId ada = join("Ada");
};

TEST_F(Items, TheStartingKitIsGivenOnceAndWorn) {
  EXPECT_THAT(belongings(ada).items,
              ElementsAre(Stack{"cap", 1}, Stack{"coin", 100}, Stack{"potion", 3}));
  EXPECT_EQ(body(ada)->health.points, 120);
  EXPECT_THAT(mirror.at(ada).worn, ElementsAre(item("cap")));
  ASSERT_EQ(order(ada, Drop{item("potion"), 3}), Refusal::none);
  order(ada, Logout{});
  join("Ada");
  EXPECT_EQ(count(ada, "potion"), 0);
}

TEST_F(Items, TakingAndPuttingAreReceiptedTransfers) {
  EXPECT_EQ(take(ada, "pelt", 12), Refusal::none);
  EXPECT_THAT(moves(ada).back(),
              FieldsAre("take", chest, ElementsAre(Stack{"pelt", 12}), IsEmpty()));
  EXPECT_THAT(driver.transfers().back(), FieldsAre(driver.time(), chest, ada, "pelt", 12, "take"));
  EXPECT_EQ(order(ada, Put{chest, item("pelt"), 2}), Refusal::none);
  EXPECT_EQ(count(ada, "pelt"), 10);
  EXPECT_EQ(count(chest, "pelt"), 20);
}

TEST_F(Items, CapacityCountsStacksAndNotMoney) {
  EXPECT_EQ(take(ada, "rock", 5), Refusal::no_room);
  EXPECT_EQ(count(ada, "rock"), 0);
  EXPECT_EQ(take(ada, "rock", 3), Refusal::none);
  EXPECT_EQ(take(ada, "pelt", 9), Refusal::none);
  EXPECT_EQ(take(ada, "pelt", 2), Refusal::no_room);
  EXPECT_EQ(take(ada, "pelt", 1), Refusal::none);
}

TEST_F(Items, SenselessCommandsChangeNothing) {
  order(ada, Open{chest});
  const std::size_t rows = driver.transfers().size();
  for (const std::int64_t amount : {0L, -1L, INT64_MIN, INT64_MAX, max_item_count + 1}) {
    EXPECT_EQ(take(ada, "pelt", amount), Refusal::malformed);
    EXPECT_EQ(order(ada, Drop{item("coin"), amount}), Refusal::malformed);
  }
  EXPECT_EQ(take(ada, "pelt", 31), Refusal::not_enough);
  EXPECT_EQ(take(ada, "unicorn", 1), Refusal::unknown_item);
  EXPECT_EQ(order(ada, Take{ada, item("coin"), 1}), Refusal::unknown_target);
  EXPECT_EQ(order(ada, Take{stall, item("potion"), 1}), Refusal::unknown_target);
  EXPECT_EQ(order(ada, Drop{item("cap"), 1}), Refusal::worn);
  EXPECT_EQ(order(ada, Put{chest, item("cap"), 1}), Refusal::worn);
  EXPECT_EQ(order(ada, Equip{item("helm")}), Refusal::not_enough);
  EXPECT_EQ(order(ada, Equip{item("potion")}), Refusal::not_allowed);
  EXPECT_EQ(order(ada, UseItem{item("potion")}), Refusal::not_allowed);
  EXPECT_EQ(order(ada, Unequip{item("potion")}), Refusal::not_allowed);
  EXPECT_THAT(driver.transfers(), SizeIs(rows));
}

TEST_F(Items, TheDistantAndTheDeadAreRefused) {
  EXPECT_EQ(take(join("Bo", 15, 12), "pelt", 1), Refusal::out_of_range);
  kill(ada);
  EXPECT_EQ(take(ada, "pelt", 1), Refusal::dead);
  EXPECT_EQ(order(ada, Drop{item("coin"), 1}), Refusal::dead);
  EXPECT_EQ(order(ada, Unequip{item("cap")}), Refusal::dead);
}

TEST(Containers, CannotBeReachedThroughAWall) {
  Market stage(market().paint('#', {12, 0, 1, 24}));
  EXPECT_EQ(stage.order(stage.join("Bo", 13.6F, 12.5F), Open{stage.chest}), Refusal::out_of_sight);
}

TEST_F(Items, OfTwoWhoGrabOneItemInOneTickOneGetsIt) {
  const RecordId bo = join("Bo");
  send(ada, Take{chest, item("helm"), 1});
  EXPECT_EQ(take(bo, "helm", 1), Refusal::not_enough);
  EXPECT_EQ(count(ada, "helm"), 1);

  ASSERT_EQ(order(ada, Drop{item("helm"), 1}), Refusal::none);
  const RecordId pile = containers(ContainerSort::pile).at(0).id;
  send(bo, Take{pile, item("helm"), 1});
  EXPECT_EQ(order(ada, Take{pile, item("helm"), 1}), Refusal::unknown_target);
  EXPECT_EQ(count(bo, "helm"), 1);
  EXPECT_EQ(count(ada, "helm"), 0);
  EXPECT_FALSE(mirror.contains(pile));
}

TEST_F(Items, WhatIsWornChangesStatsAndLastsThroughAGate) {
  take(ada, "helm", 1);
  take(ada, "crown", 1);
  EXPECT_EQ(order(ada, Equip{item("crown")}), Refusal::level_too_low);
  EXPECT_EQ(order(ada, Equip{item("helm")}), Refusal::none);
  EXPECT_THAT(belongings(ada).worn, ElementsAre("helm"));
  EXPECT_EQ(body(ada)->full_health(), 150);
  cross(ada, "field#2");
  EXPECT_EQ(body(ada)->full_health(), 150);
  EXPECT_EQ(order(ada, Unequip{item("helm")}), Refusal::none);
  EXPECT_EQ(body(ada)->full_health(), 100);
  EXPECT_EQ(body(ada)->health.points, 100);
}

TEST(Using, SpendsAnItemOnlyWhenItsCastIsAccepted) {
  Market stage(market().add(spawn("dummy", {14, 12})));
  const RecordId ada = stage.join("Ada");
  stage.order(ada, Take{stage.chest, stage.item("bomb"), 2});
  stage.order(ada, Take{stage.chest, stage.item("wand"), 1});
  EXPECT_EQ(stage.order(ada, UseItem{stage.item("bomb"), stage.monster()}), Refusal::none);
  stage.run(0.5);
  EXPECT_EQ(stage.strikes.at(0).damage, 30);
  EXPECT_EQ(stage.order(ada, UseItem{stage.item("bomb"), stage.monster()}), Refusal::on_cooldown);
  EXPECT_EQ(stage.count(ada, "bomb"), 1);
  stage.run(5);
  EXPECT_EQ(stage.order(ada, UseItem{stage.item("wand"), stage.monster()}), Refusal::none);
  EXPECT_EQ(stage.count(ada, "wand"), 1);
  EXPECT_THAT(stage.violations(), IsEmpty());
}

TEST_F(Items, AnOpenContainerIsToldOfAsItChangesUntilItIsOutOfReach) {
  const RecordId bo = join("Bo");
  ASSERT_EQ(order(ada, Open{chest}), Refusal::none);
  run(1);
  ASSERT_THAT(contents, ElementsAre(FieldsAre(ada, chest, true, SizeIs(6))));
  take(bo, "helm", 1);
  EXPECT_THAT(contents.back(), FieldsAre(ada, chest, true, SizeIs(5)));
  walk(ada, 20, 12);
  EXPECT_THAT(contents, SizeIs(3));
  EXPECT_FALSE(contents.back().open);
}

TEST_F(Items, DropsGatherInAPileThatDecaysEvenAfterAReload) {
  order(ada, Drop{item("coin"), 5});
  order(ada, Drop{item("potion"), 1});
  ASSERT_THAT(containers(ContainerSort::pile), SizeIs(1));
  const ContainerRecord pile = containers(ContainerSort::pile)[0];
  EXPECT_THAT(pile.belongings.items, SizeIs(2));
  order(ada, Logout{});
  mirror.clear();
  driver.reload(driver.owner_of(ada));
  run(299);
  EXPECT_THAT(containers(ContainerSort::pile), SizeIs(1));
  run(2);
  EXPECT_THAT(containers(ContainerSort::pile), IsEmpty());
  EXPECT_THAT(driver.transfers().back(),
              FieldsAre(pile.ends_at, pile.id, RecordId{}, "potion", 1, "decay"));
}

TEST(Piles, OneTooManyEndsTheOldest) {
  Market stage(market("most_piles: 2"));
  const RecordId ada = stage.join("Ada");
  for (const int coins : {1, 2, 3}) {
    stage.walk(ada, 20 + 3 * static_cast<float>(coins), 12);
    stage.order(ada, Drop{stage.item("coin"), coins});
  }
  const std::vector<ContainerRecord> piles = stage.containers(ContainerSort::pile);
  ASSERT_THAT(piles, SizeIs(2));
  EXPECT_EQ(stage.count(piles[0].id, "coin") + stage.count(piles[1].id, "coin"), 5);
  EXPECT_THAT(stage.violations(), IsEmpty());
}

TEST(GiveAndTake, IsAllOrNothingCannotOverflowAndTakesWhatIsWorn) {
  const auto world = market().load();
  SectorState state{.now = {*world}};
  PlayerRecord player = new_player(*world, "Ada");
  player.belongings = {.items = {{"cap", 1}, {"coin", max_item_count - 1}}, .worn = {"cap"}};
  state.records.add(player);
  const auto attempt = [&](const std::vector<Stack>& gained, const std::vector<Stack>& lost) {
    return verbs::give_and_take(state, player.id, gained, lost, "quest");
  };
  EXPECT_EQ(attempt({{"coin", 2}}, {{"cap", 1}}), Refusal::no_room);
  EXPECT_EQ(attempt({{"coin", 1}, {"coin", 1}}, {}), Refusal::no_room);
  EXPECT_EQ(attempt({{"rock", 1}}, {{"cap", 1}, {"cap", 1}}), Refusal::not_enough);
  EXPECT_EQ(attempt({{"rock", -1}}, {}), Refusal::malformed);
  EXPECT_EQ(attempt({{"unicorn", 1}}, {}), Refusal::unknown_item);
  EXPECT_EQ(state.records.get<PlayerRecord>(player.id).belongings, player.belongings);
  EXPECT_EQ(state.changes.size(), 0);

  EXPECT_EQ(attempt({{"rock", 6}}, {{"cap", 1}}), Refusal::none);
  EXPECT_THAT(state.records.get<PlayerRecord>(player.id).belongings.worn, IsEmpty());
  EXPECT_THAT(state.changes.transfers, SizeIs(2));
}

}  // namespace
}  // namespace yonder::test
