#include "formats/load_world.h"
#include "sim/brain/vocabulary.h"
#include "sim/society/mending.h"
#include "sim/state/sector_state.h"
#include "tests/sim/items/market.h"

namespace yonder::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;
using namespace command;

struct Mistake {
  std::string file;
  std::string text;
  std::string complaint;
};

TEST(ItemContent, MistakesAreNamedWithTheirFile) {
  const std::string shop = "x: {sort: shop, at: {map: field, x: 1, z: 1}, ";
  const std::vector<Mistake> mistakes{
      {"items.yaml", "x: {stack: 0}", "a whole number from 1"},
      {"items.yaml", "x: {use: brust}", "did you mean 'burst'"},
      {"items.yaml", "x: {modifiers: {damage: 1}}", "give it a 'slot'"},
      {"items.yaml", "x: {slot: haed}", "unknown slot 'haed'"},
      {"items.yaml", "x: {price: {pelt: 1}}", "'pelt' is not a currency"},
      {"items.yaml", "x: {currency: true, price: 2}", "no key besides"},
      {"items.csv", "name,stack\npelt,3", "is in items.yaml too"},
      {"items.csv", "name,price\nx,coin: 1; coin: 2", "listed twice"},
      {"loot.yaml", "x: [{item: plet}]", "did you mean 'pelt'"},
      {"loot.yaml", "x: [{chance: 5%}]", "exactly one of"},
      {"loot.yaml", "x: [{item: pelt, count: [3, 2]}]", "its least is greater"},
      {"loot.yaml", "x: [{item: pelt, weight: 3}]", "only within 'one_of'"},
      {"loot.yaml", "x: [{one_of: []}]", "one entry or more"},
      {"loot.yaml", "x: [{table: y}]\ny: [{one_of: [{table: x}]}]", "includes itself"},
      {"loot.yaml", "x: [{table: y, count: 200}]\ny: [{table: z, count: 200}]\nz: []", "10000"},
      {"containers.yaml", "x: {stock: {pelt: 1}}", "'at' is missing"},
      {"containers.yaml", "x: {at: {map: field, x: 1, z: 1}, till: 5}", "add 'sort: shop'"},
      {"containers.yaml", shop + "stock: {rock: 1}}", "'rock' has no price"},
      {"containers.yaml", shop + "buys: [coin]}", "in its 'till'"},
      {"containers.yaml", shop + "pays: 120%}", "at a profit"},
      {"containers.yaml", shop + "stock: {cap: 3}, capacity: 2}", "need 3 units of room"},
      {"kinds.yaml", "x: {carries: {rock: 21}}", "need 21 units of room"},
      {"kinds.yaml", "x: {wears: [cap, helm]}", "the slot 'head'"},
      {"kinds.yaml", "x: {wears: rock}", "cannot be worn"},
      {"kinds.yaml", "x: {loot: y}", "unknown loot table 'y'"}};
  for (const auto& [file, text, complaint] : mistakes) {
    const Sketch sketch = market("slots: [head], money: coin").append(file, text);
    EXPECT_THAT([&] { sketch.load(); }, testing::ThrowsMessage<std::runtime_error>(
                                            AllOf(StartsWith(file + ":"), HasSubstr(complaint))));
  }
}

TEST(ItemContent, AShopThatSellsForLessThanAnotherPaysIsWarnedOf) {
  const ScratchDir folder;
  market()
      .append("containers.yaml",
              "cheap: {sort: shop, at: {map: field, x: 1, z: 1}, stock: {pelt: 1}, charges: 1%}")
      .write(folder);
  EXPECT_THAT(formats::load_world(folder.path(), brain::make_vocabulary()).warnings,
              testing::Contains(testing::Field(&formats::Diagnostic::message,
                                               HasSubstr("can buy 'pelt' here for 1, and sell"))));
}

TEST(ItemContent, AWorldWithTwoCurrenciesMustSayWhichIsItsMoney) {
  const Sketch sketch = market().append("items.yaml", "token: {currency: true}");
  EXPECT_THAT([&] { sketch.load(); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("set 'items.money'")));
}

TEST(ItemContent, ATableSaysWhatYamlDoes) {
  const auto world = market("money: coin")
                         .append("items.csv",
                                 "name,currency,slot,modifiers,price\ntoken,yes,,,\n"
                                 "boots,,feet,\"damage: 2, speed: 10%\",token: 3")
                         .append("kinds.csv", "name,carries,wears\nmule,coin: 5; rock: 2,boots")
                         .load();
  const ItemDef& boots = world->items[world->items.find("boots")];
  EXPECT_THAT(boots.price, testing::FieldsAre(world->items.find("token"), 3));
  EXPECT_THAT(boots.modifiers, testing::SizeIs(2));
  EXPECT_THAT(world->kinds[world->kinds.find("mule")].spoils.carries,
              ElementsAre(Stack{"boots", 1}, Stack{"coin", 5}, Stack{"rock", 2}));
}

TEST(ChangedContent, AnItemThatIsGoneIsKeptAndAnOverfullPackCanBeEmptied) {
  Market stage;
  const RecordId ada = stage.join_as("Ada", [](PlayerRecord& player) {
    player.belongings = {{{"relic", 9}, {"rock", 8}}, {"relic"}, GameTime{}};
  });
  EXPECT_THAT(stage.mirror.at(ada).worn, IsEmpty());
  EXPECT_EQ(stage.order(ada, Take{stage.chest, stage.item("pelt"), 1}), Refusal::no_room);
  EXPECT_EQ(stage.order(ada, Drop{stage.item("rock"), 1}), Refusal::none);
  EXPECT_EQ(stage.order(ada, Drop{stage.item("rock"), 2}), Refusal::none);
  EXPECT_EQ(stage.order(ada, Take{stage.chest, stage.item("pelt"), 1}), Refusal::none);
  EXPECT_EQ(stage.count(ada, "relic"), 9);
}

TEST(ChangedContent, AMovedContainerTakesItsContentsAlongAndARemovedOneIsKeptUnseen) {
  Market stage;
  const auto stall = stage.stored<ContainerRecord>(stage.stall);
  const ContainerRecord removed{.id = RecordId::from_hash(RecordType::container, 1 << 8),
                                .name = "removed",
                                .location = stage.world->players.start,
                                .belongings = {{{"coin", 4}}}};
  const SectorRef near = stage.driver.owner_of(stage.chest);
  ContainerRecord moved = removed;
  moved.id = stall.id;
  moved.name = stall.name;
  PlayerRecord ada = new_player(*stage.world, "Ada");
  ada.online = true;

  Sector sector({*stage.world, 1, near}, {removed, moved, ada});
  const Frame frame = sector.step({.commands = {{ada.id, 0, 1, Open{removed.id}}}}).frame;
  EXPECT_EQ(frame.refusals.at(0).refusal, Refusal::unknown_target);
  for (const CellChanges& cell : frame.cells)
    for (const Entrant& entrant : cell.entered) EXPECT_EQ(entrant.appearance.id, ada.id);
  EXPECT_EQ(sector.state().records.get<ContainerRecord>(removed.id).belongings, removed.belongings);

  const auto sent = std::get<ContainerRecord>(sector.take_changes().departures.at(0).record);
  EXPECT_EQ(sent.location, stall.location);
  EXPECT_EQ(sent.sort, ContainerSort::shop);
  EXPECT_EQ(sent.belongings, moved.belongings);

  moved.location.map = {};
  Record mapless = moved;
  ASSERT_TRUE(society::mend(*stage.world, mapless));
  EXPECT_EQ(std::get<ContainerRecord>(mapless).location, stall.location);
}

}  // namespace
}  // namespace yonder::test
