#include "sim/items/loot.h"
#include "sim/items/stacks.h"
#include "tests/sim/items/market.h"

namespace yonder::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;
using testing::UnorderedElementsAre;
using namespace command;

Sketch hunt(const std::string& rules = "") {
  Sketch sketch = market(rules);
  sketch.append("loot.yaml", "stag: [{item: pelt, count: 2}, {item: coin, count: 11}]");
  sketch.append("kinds.yaml", "stag: {health: 100, healing: 0%, loot: stag, experience: 100}");
  return sketch.add(spawn("stag", {12, 12}));
}

struct Hunt : Market {
  explicit Hunt(const Sketch& sketch = hunt()) : Market(sketch) {}
  ~Hunt() { EXPECT_THAT(violations(), IsEmpty()); }

  RecordId recruit(RecordId leader, const std::string& name, float x) {
    const RecordId id = join(name, x, 12);
    order(leader, Invite{id});
    driver.settle();
    order(id, AnswerInvitation{true});
    driver.settle();
    return id;
  }
  std::int64_t experience(RecordId id) const { return stored<PlayerRecord>(id).experience; }
  ContainerRecord corpse() const { return containers(ContainerSort::corpse).at(0); }
  Refusal loot(RecordId who) { return order(who, Take{corpse().id, item("pelt"), 1}); }
};

TEST(Spoils, LootGoesToWhoDealtMostAndExperienceByDamage) {
  Hunt stage;
  const RecordId ada = stage.join("Ada");
  const RecordId bo = stage.join("Bo");
  stage.strike(ada, stage.monster(), 7);
  stage.strike(bo, stage.monster(), 3);
  EXPECT_EQ(stage.experience(ada), 70);
  EXPECT_EQ(stage.experience(bo), 30);
  EXPECT_EQ(stage.count(ada, "coin"), 111);
  EXPECT_EQ(stage.moves(ada).back().reason, "share");
  EXPECT_EQ(stage.order(bo, Open{stage.corpse().id}), Refusal::not_yours);
  EXPECT_EQ(stage.loot(bo), Refusal::not_yours);
  EXPECT_EQ(stage.loot(ada), Refusal::none);
  EXPECT_EQ(stage.order(ada, Put{stage.corpse().id, stage.item("pelt"), 1}), Refusal::not_allowed);
  stage.run(60);
  EXPECT_EQ(stage.loot(bo), Refusal::none);
  EXPECT_THAT(stage.containers(ContainerSort::corpse), IsEmpty());
}

TEST(Spoils, APartyCountsAsOneAndSharesWithThoseInRange) {
  Hunt stage;
  const RecordId loner = stage.join("Ada");
  const RecordId bo = stage.join("Bo");
  const std::vector party{bo, stage.recruit(bo, "Cy", 11), stage.recruit(bo, "Healer", 50)};
  const RecordId absent = stage.recruit(bo, "Absent", 100);
  ASSERT_TRUE(stage.stored<PlayerRecord>(absent).company.party);
  stage.strike(party[0], stage.monster(), 3);
  stage.strike(party[1], stage.monster(), 3);
  stage.strike(loner, stage.monster(), 4);

  EXPECT_THAT(stage.corpse().claimants, testing::UnorderedElementsAreArray(party));
  std::vector<std::int64_t> coins;
  for (const RecordId id : party) {
    EXPECT_EQ(stage.experience(id), 24);  // 60, and a fifth more, among three
    coins.push_back(stage.count(id, "coin"));
  }
  EXPECT_THAT(coins, UnorderedElementsAre(104, 104, 103));
  EXPECT_EQ(stage.experience(absent), 0);
  EXPECT_EQ(stage.experience(loner), 40);
}

TEST(Spoils, ExperienceScalesWithTheDifferenceInLevel) {
  for (const auto& [level, expected] : {std::pair{4, 130}, {50, 200}}) {
    Sketch sketch = hunt();
    replace(sketch, "kinds.yaml", "stag: {", "stag: {level: " + std::to_string(level) + ", ");
    Hunt stage(sketch);
    const RecordId ada = stage.join("Ada");
    stage.strike(ada, stage.monster(), 10);
    EXPECT_EQ(stage.experience(ada), expected);
  }
}

TEST(Spoils, AnOperatorsKillGivesNothing) {
  Hunt stage;
  const RecordId ada = stage.join("Ada");
  stage.strike(ada, stage.monster(), 9);
  const std::size_t rows = stage.driver.transfers().size();
  stage.kill(stage.monster());
  EXPECT_EQ(stage.experience(ada), 0);
  EXPECT_THAT(stage.driver.transfers(), SizeIs(rows));
  EXPECT_THAT(stage.containers(ContainerSort::corpse), IsEmpty());
}

TEST(Spoils, AKillThatIsMostlyAnNpcsGivesNothing) {
  Sketch sketch = hunt();
  replace(sketch, "factions.yaml", "wild: {enemies: [players]}", "wild: {enemies: [folk]}");
  replace(sketch, "kinds.yaml", "stag: {", "stag: {faction: folk, ");
  Hunt stage(sketch.add(spawn("wolf", {16, 12})));
  const RecordId ada = stage.join("Ada");
  const RecordId stag = stage.monster();
  stage.strike(ada, stag, 1);
  const std::size_t rows = stage.driver.transfers().size();
  ASSERT_TRUE(stage.run_until([&] { return !stage.body(stag)->alive(); }, 90));
  EXPECT_EQ(stage.experience(ada), 0);
  EXPECT_THAT(stage.driver.transfers(), SizeIs(rows));
}

TEST(Spoils, OneCorpseTooManyEndsTheOldest) {
  Hunt stage(hunt("most_corpses: 1").add(spawn("stag", {20, 12})));
  const RecordId ada = stage.join("Ada");
  stage.strike(ada, stage.monster(0), 10);
  const RecordId first = stage.corpse().id;
  stage.strike(ada, stage.monster(1), 10);
  EXPECT_THAT(stage.containers(ContainerSort::corpse), SizeIs(1));
  EXPECT_NE(stage.corpse().id, first);
}

TEST(Spoils, APlayerDropsWhatTheKindSaysAndMayFetchIt) {
  Sketch sketch = market();
  replace(sketch, "kinds.yaml", "wears: cap", "wears: cap, drops_money: 15%, drops_items: 100%");
  Hunt stage(sketch);
  const RecordId ada = stage.join("Ada");
  stage.kill(ada);
  EXPECT_THAT(stage.belongings(ada).items, ElementsAre(Stack{"cap", 1}, Stack{"coin", 85}));
  EXPECT_THAT(stage.corpse().belongings.items, ElementsAre(Stack{"coin", 15}, Stack{"potion", 3}));
  EXPECT_THAT(stage.corpse().claimants, ElementsAre(ada));
}

Sketch with_carrier() {
  Sketch sketch = market();
  sketch.add(place("depot", {14, 12})).beyond.push_back(place("camp", {8, 20}));
  sketch.append("kinds.yaml", "carrier: {<<: *villager, carries: {pelt: 12}, wears: cap}");
  sketch.append("roles.yaml", "carter: {home: near}");
  sketch.append("people.csv", "name,display_name,kind,home,roles\ncal,Cal,carrier,depot,carter");
  return sketch.append(
      "schedules.csv",
      "role,from,place,activity\ncarter,06:00,depot,serve\ncarter,09:00,camp,sleep");
}

TEST(Cargo, GoesThroughGatesWithItsCarrierAndIsLeftInTheCorpse) {
  Hunt stage(with_carrier());
  const RecordId ada = stage.join("Ada");
  const RecordId cal = stage.person("Cal");
  ASSERT_TRUE(stage.run_until([&] { return stage.map_of(cal) == "beyond"; }, 120));
  EXPECT_EQ(stage.count(cal, "pelt"), 12);
  stage.cross(ada, "field#2");
  stage.run(1);
  EXPECT_EQ(stage.body(cal)->full_health(), 70);
  stage.strike(ada, cal, 7);
  EXPECT_THAT(stage.corpse().belongings.items, ElementsAre(Stack{"cap", 1}, Stack{"pelt", 12}));
  EXPECT_THAT(stage.belongings(cal).items, IsEmpty());
}

TEST(Cargo, AFarLifeAndDeathWriteNoTransfer) {
  Hunt stage(with_carrier());
  stage.driver.run_until(stage.driver.time() + 3 * game_day);
  stage.kill(stage.person("Cal"));
  EXPECT_THAT(stage.driver.transfers(), IsEmpty());
  EXPECT_THAT(stage.containers(ContainerSort::corpse), IsEmpty());
}

TEST(Loot, FollowsItsChancesWeightsRangesAndNesting) {
  const auto world = market()
                         .append("loot.yaml", R"(
hoard:
  - {item: pelt, chance: 25%}
  - {table: purse, count: 2}
  - one_of: [{item: helm}, {item: rock, weight: 3}, {weight: 6}]
purse: [{item: coin, count: [0, 4]}])")
                         .load();
  constexpr int rolls = 10'000;
  Random random{1};
  std::vector<Stack> all;
  for (int roll = 0; roll < rolls; ++roll)
    items::roll_loot(*world, world->loot.find("hoard"), random, all);
  for (const auto& [item, mean] :
       {std::pair{"pelt", 0.25}, {"coin", 4}, {"helm", 0.1}, {"rock", 0.3}})
    EXPECT_NEAR(static_cast<double>(items::count_of(all, item)) / rolls, mean, mean / 10) << item;
}

TEST(Loot, IsTheSameWhateverLedUpToTheDeath) {
  const auto coins_after = [](bool crash, std::uint64_t seed) {
    Sketch sketch = hunt();
    replace(sketch, "loot.yaml", "count: 11", "count: [1, 1000000]");
    Market stage(sketch, seed);
    const RecordId ada = stage.join("Ada");
    if (crash) {
      stage.strike(ada, stage.monster(), 5);
      stage.mirror.clear();
      stage.driver.reload(stage.driver.owner_of(ada));
      stage.run(1);
    }
    stage.strike(ada, stage.monster(), 10);
    return stage.count(ada, "coin");
  };
  EXPECT_EQ(coins_after(true, 1), coins_after(false, 1));
  EXPECT_NE(coins_after(false, 2), coins_after(false, 1));
}

}  // namespace
}  // namespace yonder::test
