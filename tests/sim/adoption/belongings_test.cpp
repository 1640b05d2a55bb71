// Shops and trades through an adoption, and what players keep while content lacks it.

#include <gmock/gmock.h>

#include "sim/far/containers.h"
#include "sim/inspect/leftovers.h"
#include "sim/items/stacks.h"
#include "tests/sim/adoption/editing.h"

namespace yonder::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

Sketch bazaar() {
  Sketch sketch = edited(Sketch(), "kinds.yaml", "hero: {", "hero: {carries: {coin: 5, pelt: 2}, ");
  sketch.append("items.yaml", "coin: {currency: true}\npelt: {stack: 9, price: 3}");
  return sketch.append("containers.yaml",
                       "shop: {sort: shop, at: {map: field, x: 10, z: 13}, stock: {pelt: 5}}");
}

struct Bazaar : Stage {
  Bazaar() : Stage(bazaar()), ada(join("Ada")), bea(join("Bea")) {
    driver.observer = [this, note = driver.observer](SectorRef sector, const Outputs& outputs,
                                                     const Changes& changes) {
      note(sector, outputs, changes);
      for (const Contents& told : outputs.frame.contents) contents = told;
      for (const TradeNews& told : outputs.frame.trades) trade = told;
    };
    order(ada, command::ProposeTrade{bea});
    order(bea, command::ProposeTrade{ada});
    order(ada, command::OfferInTrade{{{"pelt", 2}}});
  }

  RecordId ada;
  RecordId bea;
  Contents contents;
  TradeNews trade;
};

TEST(Adoption, AnOpenShopShowsItsNewPricesAndATradeMustBeAcceptedAgain) {
  Bazaar stage;
  ASSERT_EQ(stage.order(stage.ada, command::Open{far::container_id("shop")}), Refusal::none);
  const std::int64_t revision = stage.trade.revision;
  ASSERT_EQ(stage.order(stage.ada, command::AcceptTrade{revision}), Refusal::none);
  stage.adopt(renumbered(edited(bazaar(), "items.yaml", "price: 3", "price: 4")));
  EXPECT_EQ(stage.order(stage.bea, command::AcceptTrade{revision}), Refusal::offer_changed);
  EXPECT_EQ(stage.contents.wares.at(0).sells_for.amount, 4);
  stage.order(stage.bea, command::AcceptTrade{stage.trade.revision});
  EXPECT_EQ(stage.trade.stage, TradeStage::open);
  stage.order(stage.ada, command::AcceptTrade{stage.trade.revision});
  EXPECT_EQ(items::count_of(stage.stored<PlayerRecord>(stage.bea).belongings.items, "pelt"), 4);
}

TEST(Adoption, ARemovedItemEndsItsTradeAndIsKeptUntilItComesBack) {
  Bazaar stage;
  ASSERT_EQ(stage.order(stage.ada, command::Open{far::container_id("shop")}), Refusal::none);
  stage.adopt(Sketch().append("items.yaml", "coin: {currency: true}"));
  stage.run(0.1);
  EXPECT_EQ(stage.trade.stage, TradeStage::cancelled);
  EXPECT_FALSE(stage.contents.open);
  EXPECT_THAT(leftovers_of(stage), ElementsAre("container shop x1", "item pelt x3"));
  EXPECT_THAT(inspect::leftovers(field_of(stage)).back().ids,
              UnorderedElementsAre(stage.ada, stage.bea, far::container_id("shop")));
  stage.adopt(bazaar());
  EXPECT_THAT(leftovers_of(stage), IsEmpty());
  EXPECT_EQ(stage.order(stage.ada, command::Drop{stage.world->items.find("pelt"), 2}),
            Refusal::none);
  EXPECT_THAT(stage.violations(), IsEmpty());
}

TEST(Adoption, APlayersStatusCooldownAndFieldAreKeptWhileContentLacksThem) {
  Sketch sketch = edited(Sketch(), "kinds.yaml", "[hit, shoot, blast]", "[hit, pray]");
  sketch = edited(sketch, "world.yaml", "respawn_after: 2s", "fields: {tally: {type: integer}}");
  sketch.append("statuses.yaml", "blessed: {duration: 60s, stats: {damage: 5}}");
  sketch.append("skills.yaml", "pray: {kind: buff, cooldown: 100s, statuses: blessed}");
  sketch.append("commands.yaml", "count: {}");
  sketch.files["commands/count.lua"] =
      "return function(player) player:set('tally', player:get('tally') + 1) end";
  Stage stage(sketch);
  const RecordId ada = stage.join("Ada");
  const auto count = [&] {
    return stage.order(ada, command::Custom{stage.world->commands.find("count")});
  };
  ASSERT_EQ(stage.use(ada, "pray", ada), Refusal::none);
  ASSERT_EQ(count(), Refusal::none);

  stage.adopt(Sketch());
  EXPECT_EQ(stage.body(ada)->vitals.stats[stat::damage], 10);
  stage.walk(ada, 40, 12);
  stage.order(ada, command::Logout{});
  stage.join("Ada");
  EXPECT_THAT(leftovers_of(stage), ElementsAre("command count x1", "field tally x1",
                                               "skill pray x1", "status blessed x1"));

  stage.adopt(edited(sketch, "commands/count.lua", "+ 1", "+ 10"));
  EXPECT_EQ(stage.body(ada)->vitals.stats[stat::damage], 15);
  EXPECT_EQ(stage.use(ada, "pray", ada), Refusal::on_cooldown);
  ASSERT_EQ(count(), Refusal::none);
  stage.adopt(edited(sketch, "commands/count.lua", "+ 1", "+ 100"));
  ASSERT_EQ(count(), Refusal::none);
  EXPECT_THAT(stage.stored<PlayerRecord>(ada).custom,
              ElementsAre(NamedDatum{"tally", std::int64_t{111}}));
  EXPECT_THAT(leftovers_of(stage), IsEmpty());
}

}  // namespace
}  // namespace yonder::test
