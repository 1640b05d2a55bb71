// Role items, secrets, talk and shops.
#include <set>

#include "sim/far/containers.h"
#include "sim/society/secrets.h"
#include "tests/sim/society/village.h"

namespace yonder::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// Ann keeps the inn until 10:00, chants at the shrine until noon, and then goes to the camp. Bob
// has the same day, and no secret.
Sketch double_life() {
  Sketch sketch = village(R"(
keeper: {home: near, title: Innkeeper, workplace: inn, wears: [apron], carries: {key: 2}, pool: drifters,
         succession: [pool], wait: 1 game hour, shop: cellar, talk: welcome, vacant: shut}
cultist: {secret: true, title: Cultist, cover: sleep, wears: [robe], talk: password}
idler: {})",
                          R"(ann,local,cottage,"keeper,cultist",tapwell
bob,local,cottage,idler,tapwell)");
  sketch.append("kinds.yaml", "local: {<<: *villager, wears: [shirt]}");
  sketch.files["kinds.yaml"].replace(sketch.files["kinds.yaml"].find("hero: {"), 7,
                                     "hero: {carries: {coin: 50}, ");
  sketch.append("items.yaml", R"(coin: {currency: true}
ale: {stack: 10, price: 2}
key: {stack: 10}
shirt: {slot: body}
apron: {slot: body}
robe: {slot: body})");
  sketch.append("containers.yaml", "cellar: {sort: shop, at: inn, stock: {ale: 10}}");
  sketch.append("lines.yaml", R"(welcome: "{name} the {title} greets {player}."
shut: "There has been no {title} since {name} died."
password: "The moon is low.")");
  sketch.append("commands.yaml", "accuse: {arguments: {who: {type: entity, reach: 20}}}");
  sketch.append("commands/accuse.lua", R"(return function(player, args)
  if player:has_uncovered(args.who, "cultist") then player:decline("known") end
  if not player:uncover(args.who) then player:decline("innocent") end
end)");
  return sketch.append("schedules.csv", R"(role,from,to,place,activity
keeper,06:00,10:00,my.workplace,serve
cultist,10:00,12:00,shrine,chant
idler,10:00,12:00,shrine,sleep
keeper,15:00,17:00,camp,serve)");
}

class Service : public testing::Test {
 protected:
  std::vector<std::string> held_by(RecordId id) const {
    const Belongings held = id.type() == RecordType::person
                                ? stage.stored<PersonRecord>(id).belongings
                                : stage.stored<ContainerRecord>(id).belongings;
    std::vector<std::string> names;
    names.reserve(held.items.size());
    for (const auto& [item, count] : held.items)
      names.push_back(count == 1 ? item : std::to_string(count) + " " + item);
    return names;
  }
  std::vector<std::string> seen_in_chest(RecordId player) {
    std::vector<std::string> names;
    const auto usual = stage.driver.observer;
    stage.driver.observer = [&](SectorRef sector, const Outputs& outputs, const Changes& changes) {
      usual(sector, outputs, changes);
      for (const Contents& contents : outputs.frame.contents)
        for (const Ware& ware : contents.wares) names.push_back(ware.stack.item);
    };
    EXPECT_EQ(stage.order(player, command::Open{chest}), Refusal::none);
    stage.driver.observer = usual;
    return names;
  }
  RecordId join_at(RecordId container) {
    const Vec3 at = stage.stored<ContainerRecord>(container).location.position;
    const RecordId player = stage.join("Ada", at.x, at.z);
    stage.run(1);
    return player;
  }
  void until(int hour) { stage.driver.run_until(GameTime{} + hour * game_hour); }
  Refusal accuse(RecordId player, RecordId who) {
    return stage.order(player, command::Custom{stage.world->commands.find("accuse"),
                                               {{"who", static_cast<std::int64_t>(who.value)}}});
  }
  ItemRef item(const std::string& name) const { return stage.world->items.find(name); }

  Stage stage{double_life()};
  const RecordId ann = stage.person("ann");
  const RecordId bob = stage.person("bob");
  const RecordId chest = far::container_id("ann.chest");
  const RecordId cellar = far::container_id("cellar");
};

TEST_F(Service, ItemsGoToTheChestAsTheRoleChangesAndNoneIsDuplicated) {
  stage.join("Ada", 25, 20);
  stage.run(1);
  EXPECT_THAT(held_by(ann), ElementsAre("apron", "2 key", "shirt"));
  EXPECT_THAT(held_by(chest), ElementsAre("robe"));
  EXPECT_THAT(stage.mirror.at(ann).worn, ElementsAre(item("apron")));
  stage.run(122);
  EXPECT_THAT(held_by(ann), ElementsAre("robe", "shirt"));
  EXPECT_THAT(held_by(chest), ElementsAre("apron", "2 key"));
  EXPECT_EQ(std::ranges::count(stage.driver.transfers(), "role", &Transfer::reason), 3);
  EXPECT_THAT(stage.violations(), IsEmpty());
}

TEST_F(Service, FarPeopleMoveNoItemsUntilTheChestIsLookedAt) {
  until(11);
  EXPECT_THAT(stage.driver.transfers(), IsEmpty());
  const RecordId ada = join_at(chest);
  ASSERT_FALSE(stage.body(ann));
  EXPECT_THAT(seen_in_chest(ada), ElementsAre("apron", "key"));
  EXPECT_THAT(held_by(ann), ElementsAre("robe", "shirt"));
  EXPECT_EQ(stage.order(ada, command::Take{chest, item("key"), 1}), Refusal::not_yours);
  EXPECT_EQ(stage.order(ada, command::Put{chest, item("coin"), 1}), Refusal::not_yours);
}

TEST_F(Service, ATravellerTakesTheRolesItemsThroughTheGate) {
  until(16);
  ASSERT_EQ(stage.map_of(ann), "beyond");
  EXPECT_THAT(held_by(ann), ElementsAre("apron", "2 key", "shirt"));
  EXPECT_THAT(held_by(chest), ElementsAre("robe"));
  EXPECT_THAT(stage.violations(), IsEmpty());
}

TEST_F(Service, ASecretRoleLooksLikeItsCoverUntilItIsWatchedFromCloseBy) {
  until(11);
  const RecordId ada = stage.join("Ada", 90, 12);
  stage.run(2);
  EXPECT_EQ(stage.body(ann)->activity, stage.world->activities.find("chant"));
  Appearance hers = stage.mirror.at(ann);
  const Appearance& his = stage.mirror.at(bob);
  std::tie(hers.id, hers.position, hers.facing) = std::tie(his.id, his.position, his.facing);
  EXPECT_EQ(hers, his);
  EXPECT_EQ(society::title_of(*stage.world, stage.stored<PersonRecord>(ann)), "Innkeeper");
  EXPECT_TRUE(society::is_secret(*stage.world, stage.world->activities.find("chant")));
  EXPECT_TRUE(society::is_secret(*stage.world, stage.world->lines.find("password")));
  EXPECT_EQ(stage.order(ada, command::Talk{.role = "cultist"}), Refusal::unknown_target);
  EXPECT_THAT(stage.stored<PlayerRecord>(ada).secrets, IsEmpty());

  const RecordId eve = stage.join("Eve", 90, 12);
  stage.walk(ada, 102, 12);
  stage.run(2);
  stage.driver.reload(stage.driver.owner_of(ada));
  stage.mirror.clear();
  stage.run(2);
  const auto record = stage.stored<PlayerRecord>(ada);
  EXPECT_THAT(record.secrets, ElementsAre(testing::FieldsAre(ann, "ann", "cultist")));
  EXPECT_EQ(std::get<receipt::Uncovered>(record.receipts.back().event).secret.person, ann);
  EXPECT_THAT(stage.stored<PlayerRecord>(eve).secrets, IsEmpty());
}

TEST_F(Service, ACommandUncoversASecretWhichThenShowsInTalkAndInTheChest) {
  const RecordId ada = join_at(chest);
  EXPECT_THAT(seen_in_chest(ada), IsEmpty());
  EXPECT_EQ(accuse(ada, bob), Refusal::declined);
  EXPECT_EQ(accuse(ada, ann), Refusal::none);
  EXPECT_EQ(accuse(ada, ann), Refusal::declined);
  EXPECT_EQ(stage.refusals.back().detail, "known");
  EXPECT_THAT(seen_in_chest(ada), ElementsAre("robe"));
  stage.walk(ada, 22, 12);
  EXPECT_EQ(stage.order(ada, command::Talk{ann}), Refusal::none);
  EXPECT_EQ(stage.lines.back().text, "The moon is low.");
}

TEST_F(Service, ACorpseGivesNoSecretAway) {
  until(11);
  stage.kill(ann);
  EXPECT_THAT(held_by(ann), ElementsAre("shirt"));
  EXPECT_THAT(stage.violations(), IsEmpty());
}

TEST_F(Service, TheShopIsOpenOnlyWhileItsHolderIsAtWork) {
  const RecordId ada = join_at(cellar);
  EXPECT_EQ(stage.order(ada, command::Buy{cellar, item("ale"), 1}), Refusal::none);
  for (const command::Talk& talk :
       {command::Talk{ann}, command::Talk{cellar}, command::Talk{.role = "keeper"}}) {
    stage.lines.clear();
    EXPECT_EQ(stage.order(ada, talk), Refusal::none);
    EXPECT_THAT(stage.lines,
                ElementsAre(testing::Field(&HeardLine::text, "ann the Innkeeper greets Ada.")));
  }
  EXPECT_EQ(stage.order(ada, command::Talk{}), Refusal::malformed);
  EXPECT_EQ(stage.order(ada, command::Talk{bob}), Refusal::out_of_range);
  stage.run(135);
  EXPECT_EQ(stage.order(ada, command::Buy{cellar, item("ale"), 1}), Refusal::closed);
  EXPECT_EQ(stage.order(ada, command::Talk{.role = "keeper"}), Refusal::closed);
}

TEST_F(Service, AKeepersOwnRowAtTheWorkplaceKeepsTheShopOpen) {
  Stage own(double_life().append(
      "schedules.yaml", "- {person: ann, from: '07:00', to: '09:00', place: inn, priority: 5}"));
  const RecordId ada = own.join("Ada", 22, 12);
  own.run(1);
  EXPECT_EQ(own.order(ada, command::Buy{cellar, item("ale"), 1}), Refusal::none);
}

TEST_F(Service, ClientsAreNotToldTheKeyOfAChestsOwner) {
  std::set<std::string> names;
  const auto usual = stage.driver.observer;
  stage.driver.observer = [&](SectorRef sector, const Outputs& outputs, const Changes& changes) {
    usual(sector, outputs, changes);
    for (const CellChanges& cell : outputs.frame.cells)
      for (const Entrant& entrant : cell.entered)
        if (entrant.appearance.id.type() == RecordType::container) names.insert(entrant.name);
  };
  join_at(chest);
  stage.driver.observer = usual;
  EXPECT_THAT(names, ElementsAre("cellar", "chest"));
}

TEST_F(Service, AVacantPostSaysSoAndItsSuccessorInheritsTheStock) {
  const RecordId ada = join_at(cellar);
  ASSERT_EQ(stage.order(ada, command::Buy{cellar, item("ale"), 3}), Refusal::none);
  stage.kill(ann);
  EXPECT_EQ(stage.order(ada, command::Open{cellar}), Refusal::vacant);
  EXPECT_EQ(stage.order(ada, command::Talk{.role = "keeper"}), Refusal::vacant);
  EXPECT_EQ(stage.lines.back().text, "There has been no Innkeeper since ann died.");

  ASSERT_TRUE(stage.run_until([&] { return !stage.driver.successions().empty(); }, 110));
  stage.run(1);
  EXPECT_THAT(stage.mirror.at(stage.driver.successions()[0].successor).worn,
              ElementsAre(item("apron")));
  EXPECT_EQ(stage.order(ada, command::Buy{cellar, item("ale"), 1}), Refusal::none);
  EXPECT_THAT(held_by(cellar), ElementsAre("6 ale", "8 coin"));
  EXPECT_THAT(stage.violations(), IsEmpty());
}

}  // namespace
}  // namespace yonder::test
