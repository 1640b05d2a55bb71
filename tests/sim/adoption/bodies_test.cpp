#include <fmt/core.h>
#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "sim/far/containers.h"
#include "sim/far/fights.h"
#include "sim/far/presence.h"
#include "sim/inspect/admission_violations.h"
#include "sim/inspect/leftovers.h"
#include "sim/items/stacks.h"
#include "tests/sim/adoption/editing.h"
#include "tests/sim/verbs/commanded.h"

namespace yonder::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

// Ada has a boar at her side, which leaves her alone until she strikes.
Sketch boar_pit() {
  return Sketch().add(spawn("boar", {11, 12}));
}

struct Fight : Stage {
  explicit Fight(const Sketch& sketch = boar_pit())
      : Stage(sketch), ada(join("Ada")), boar(monster()) {
    run(0.2);
    EXPECT_EQ(use(ada, "shoot", boar), Refusal::none);
    run(1);
  }

  int next_blow_by(RecordId attacker) {
    strikes.clear();
    const auto blow = [&] { return std::ranges::find(strikes, attacker, &Strike::attacker); };
    return run_until([&] { return blow() != strikes.end(); }, 5) ? blow()->damage : -1;
  }

  RecordId ada;
  RecordId boar;
};

std::vector<std::string> leftovers_of(const Stage& stage) {
  std::vector<std::string> found;
  for (const Leftover& it : inspect::leftovers(field_of(stage)))
    found.push_back(fmt::format("{} {} x{}", it.what, it.name, it.count));
  return found;
}

TEST(Adoption, AFightGoesOnWithTheNewNumbers) {
  Fight fight;
  EXPECT_EQ(fight.next_blow_by(fight.boar), 2);
  const Tick tick = field_of(fight).now.tick;
  const float threat = fight.body(fight.boar)->threat.at(0).amount;
  fight.adopt(renumbered(edited(boar_pit(), "kinds.yaml", "damage: 2,", "damage: 7,")));

  const Body& boar = *fight.body(fight.boar);
  EXPECT_EQ(field_of(fight).now.tick, tick);
  EXPECT_EQ(boar.health.points, 90);
  EXPECT_EQ(boar.target, fight.body(fight.ada)->handle);
  EXPECT_EQ(boar.threat.at(0).amount, threat);
  EXPECT_EQ(fight.next_blow_by(fight.boar), 7);
  EXPECT_THAT(fight.reports, IsEmpty());
}

TEST(Adoption, HealthStaysTheSameFractionOfFullNearAndFar) {
  const Sketch sketch = boar_pit().add(spawn("boar", {200, 12}));
  Fight fight(sketch);
  fight.adopt(edited(sketch, "kinds.yaml", "&boar {health: 100", "&boar {health: 300"));
  EXPECT_FLOAT_EQ(fight.body(fight.boar)->health.points, 270);
  fight.run(0.1);
  EXPECT_EQ(fight.stored<MonsterRecord>(fight.monster(1)).health.points, 300);
  fight.adopt(edited(sketch, "kinds.yaml", "&boar {health: 100", "&boar {health: 10"));
  EXPECT_FLOAT_EQ(fight.body(fight.boar)->health.points, 9);
}

TEST(Adoption, ACastLandsUnlessItsSkillIsGone) {
  Fight fight;
  ASSERT_EQ(fight.use(fight.ada, "blast", fight.boar), Refusal::none);
  fight.adopt(renumbered(edited(boar_pit(), "skills.yaml", "power: 2", "power: 4")));
  EXPECT_EQ(fight.next_blow_by(fight.ada), 40);
  EXPECT_EQ(fight.use(fight.ada, "blast", fight.boar), Refusal::on_cooldown);

  fight.run(10);
  ASSERT_EQ(fight.use(fight.ada, "blast", fight.boar), Refusal::none);
  fight.adopt(
      edited(edited(boar_pit(), "skills.yaml", "blast", "boom"), "kinds.yaml", "blast", "boom"));
  EXPECT_EQ(fight.body(fight.ada)->state, BodyState::idle);
  EXPECT_EQ(fight.next_blow_by(fight.ada), -1);
  EXPECT_THAT(fight.reports, ElementsAre(HasSubstr("skill 'blast' has left the content")));
}

TEST(Adoption, GatewaysHearOfEverybodyAgainAndPlayersPlayOn) {
  Fight fight;
  std::vector<RecordId> confirmed;
  fight.driver.observer = [&, note = fight.driver.observer](
                              SectorRef sector, const Outputs& outputs, const Changes& changes) {
    note(sector, outputs, changes);
    for (const PlayerRecord& player : changes.confirmations.characters)
      confirmed.push_back(player.id);
  };
  const PlayerStatus before = fight.statuses.at(fight.ada).second;
  fight.adopt(renumbered(boar_pit()));
  fight.run(tick_seconds);
  EXPECT_THAT(confirmed, ElementsAre(fight.ada));
  EXPECT_EQ(fight.mirror.size(), 2);
  EXPECT_EQ(fight.mirror.at(fight.boar).kind, fight.world->kinds.find("boar"));
  EXPECT_EQ(fight.statuses.at(fight.ada).second.login, before.login);
  EXPECT_EQ(fight.statuses.at(fight.ada).second.last_sequence, before.last_sequence);
  EXPECT_EQ(fight.use(fight.ada, "shoot", fight.boar), Refusal::none);
}

TEST(Adoption, AWaitingCommandIsLeftForItsGatewayToSendAgain) {
  Fight fight;
  const std::uint64_t answered = fight.body(fight.ada)->attendance.last_sequence;
  fight.send({.player = fight.ada,
              .action = command::MoveTo{{30, 0, 12}},
              .at_tick = field_of(fight).now.tick + 8});
  fight.run(0.1);
  fight.adopt(boar_pit());
  fight.run(1);
  EXPECT_EQ(fight.body(fight.ada)->state, BodyState::idle);
  EXPECT_EQ(fight.body(fight.ada)->attendance.last_sequence, answered);
}

TEST(Adoption, AMonsterGoesWithItsSpawnOrItsSlotAndComesBackWithIt) {
  const Sketch pair = Sketch().add(spawn("boar", {11, 12}, 2));
  Fight fight(pair);
  const RecordId second = fight.monster(1);
  fight.adopt(boar_pit());
  fight.run(1);
  EXPECT_EQ(fight.body(second), nullptr);
  EXPECT_THAT(leftovers_of(fight), ElementsAre("spawn slot field#3 x1"));
  fight.adopt(Sketch());
  fight.run(1);
  EXPECT_EQ(fight.mirror.size(), 1);
  EXPECT_FALSE(fight.body(fight.ada)->in_combat);
  EXPECT_THAT(fight.reports, Contains(HasSubstr("no place for 1 of")).Times(2));
  fight.adopt(pair);
  fight.run(1);
  EXPECT_EQ(fight.body(fight.boar)->health.points, 90);
  EXPECT_NE(fight.body(second), nullptr);
}

TEST(Adoption, AMonsterWhoseSpawnHasMovedEndsUpThere) {
  Fight fight;
  fight.adopt(Sketch().add(spawn("boar", {70, 12})));
  fight.run(15);
  EXPECT_NEAR(fight.location(fight.boar).position.x, 70, 8);
  EXPECT_FALSE(fight.body(fight.ada)->in_combat);
}

TEST(Adoption, NobodyWalksThroughANewWallOrStaysInOne) {
  Stage stage{Sketch()};
  const RecordId ada = stage.join("Ada");
  const RecordId bea = stage.join("Bea", 21, 12);
  ASSERT_EQ(stage.order(ada, command::MoveTo{{30, 0, 12}}), Refusal::none);
  stage.adopt(Sketch().paint('#', {20, 6, 3, 12}));
  const auto is_in_wall = [&](RecordId id) {
    const Vec3 at = stage.location(id).position;
    return at.x > 20 && at.x < 23 && at.z > 6 && at.z < 18;
  };
  EXPECT_FALSE(is_in_wall(bea));
  EXPECT_FALSE(stage.run_until([&] { return is_in_wall(ada); }, 8));
  EXPECT_NEAR(stage.location(ada).position.x, 30, 0.1);
}

TEST(Adoption, APlayerWhoseMapIsGoneIsPutAtTheStart) {
  Stage stage{Sketch()};
  const RecordId ada = stage.join("Ada");
  stage.cross(ada, "field#1");
  ASSERT_EQ(stage.map_of(ada), "hut");
  Sketch sketch = edited(Sketch(), "world.yaml", "[field, hut]", "[field]");
  sketch.on_field.erase(sketch.on_field.begin());
  const ScratchDir folder;
  sketch.write(folder);
  std::filesystem::remove(folder.path() / "maps/hut.tmx");
  stage.adopt(load_folder(folder.path()));
  stage.run(0.1);
  EXPECT_EQ(stage.location(ada), stage.world->players.start);
  stage.walk(ada, 15, 12);
}

TEST(Adoption, APlayerGoesWithTheirMapToAnotherSector) {
  Stage stage(edited(Sketch(), "world.yaml", "[field, hut]", "[field, hut]\n  outer: [beyond]"));
  const RecordId ada = stage.join("Ada");
  stage.cross(ada, "field#1");
  stage.adopt(edited(Sketch(), "world.yaml", "[field, hut]", "[field]\n  outer: [hut, beyond]"));
  stage.run(0.5);
  EXPECT_EQ(stage.driver.owner_of(ada), stage.world->atlas.sectors.find("outer"));
  EXPECT_EQ(stage.map_of(ada), "hut");
  stage.walk(ada, 8, 8);
  EXPECT_THAT(stage.violations(), IsEmpty());
}

TEST(Adoption, TheLoginQueueKeepsItsOrderAndARaisedCapLetsTheFirstIn) {
  const Sketch sketch = edited(Sketch(), "world.yaml", "respawn_after: 2s", "cap: 1");
  Stage stage(sketch);
  stage.join("Ada");
  const RecordId cy = stage.join("Cy");
  const RecordId bea = stage.join("Bea");
  stage.adopt(edited(sketch, "world.yaml", "cap: 1", "cap: 2"));
  stage.run(0.1);
  EXPECT_NE(stage.body(cy), nullptr);
  EXPECT_THAT(field_of(stage).admissions.queue, ElementsAre(testing::Field(&Waiter::player, bea)));
  EXPECT_THAT(inspect::admission_violations(field_of(stage)), IsEmpty());
}

TEST(Adoption, AnOperatorsMonsterLivesOnAndLiesOnAndGoesWithItsKind) {
  Commanded stage{Sketch()};
  stage.join("Ada");
  const Act act =
      stage.give_near(SpawnOrder{.monster_kind = "dummy", .count = 2, .site = on_field(14, 12, 2)});
  stage.run(0.5);
  stage.kill(spawned_id(act.id, 1));
  stage.adopt(renumbered(Sketch()));
  stage.run(0.5);
  EXPECT_EQ(stage.mirror.at(spawned_id(act.id, 0)).state, BodyState::idle);
  EXPECT_EQ(stage.mirror.at(spawned_id(act.id, 1)).state, BodyState::dead);
  stage.adopt(edited(Sketch(), "kinds.yaml", "dummy", "doll"));
  stage.run(0.5);
  EXPECT_EQ(stage.mirror.size(), 1);
}

TEST(Adoption, APinHoldsTheSameGroundWhenCellsChangeTheirSize) {
  const Sketch sketch = Sketch().add(spawn("dummy", {205, 12}));
  Stage stage(sketch);
  stage.driver.pin({{stage.world->atlas.maps.find("field"), 12, 0}, Pin::As::near});
  stage.run(1);
  stage.adopt(renumbered(edited(sketch, "world.yaml", "cell: 16", "cell: 8")));
  stage.run(15);
  EXPECT_EQ(field_of(stage).near_cells.size(), 4);
  EXPECT_NE(stage.body(stage.monster()), nullptr);
}

TEST(Adoption, AFarFightGoesOnFromItsWoundsWithTheNewNumbers) {
  Sketch sketch;
  sketch.append("factions.yaml", "reds: {enemies: [blues]}\nblues: {enemies: [reds]}");
  sketch.append("kinds.yaml",
                "red: &red {<<: *boar, faction: reds, damage: 10, sight: 8}\n"
                "blue: {<<: *red, faction: blues, damage: 5}");
  sketch.add(spawn("red", {200, 12}, 1, "1h")).add(spawn("blue", {205, 12}, 1, "1h"));
  Stage stage(sketch);
  const RecordId red = stage.monster(0);
  const RecordId blue = stage.monster(1);
  const auto health = [&] { return far::health_of(field_of(stage), blue, stage.driver.time()); };
  stage.run(5);
  ASSERT_TRUE(far::fights_far(field_of(stage), blue));
  ASSERT_LT(health().points, 70);
  stage.adopt(edited(sketch, "kinds.yaml", "damage: 5}", "damage: 50}"));
  stage.run(0.1);
  EXPECT_TRUE(far::fights_far(field_of(stage), blue));
  EXPECT_LT(health().points, 70);
  stage.run(10);
  EXPECT_THAT(stage.driver.ledger(), ElementsAre(testing::Field(&Death::victim, red)));
}

Sketch commute(const std::string& workplace) {
  Sketch sketch;
  sketch.add(place("west", {60, 11, 2, 2})).add(place("east", {220, 11, 2, 2}));
  sketch.add(place("middle", {100, 2, 2, 2}));
  sketch.append("people.csv", "name,display_name,kind,home\nann,Ann,villager,west");
  return sketch.append("schedules.csv", "person,from,to,place\nann,08:10,20:00," + workplace);
}

TEST(Adoption, AFarPersonSetsOutAnewFromWhereTheyStand) {
  Stage stage(commute("east"));
  const RecordId ann = stage.person("Ann");
  ASSERT_TRUE(stage.run_until([&] { return stage.location(ann).position.x > 160; }, 120));
  const Vec3 here = stage.location(ann).position;
  stage.adopt(commute("middle"));
  stage.run(1);
  EXPECT_NEAR(glm::distance(stage.location(ann).position, here), 2, 0.2);
  stage.run(40);
  EXPECT_NEAR(stage.location(ann).position.x, 101, 1.5);
}

TEST(Adoption, ANearPersonTurnsToTheirNewErrand) {
  Stage stage(commute("west"));
  stage.join("Ada", 75, 12);
  stage.run(30);
  const RecordId ann = stage.person("Ann");
  const BodyHandle handle = stage.body(ann)->handle;
  stage.adopt(renumbered(commute("east")));
  stage.run(10);
  EXPECT_EQ(stage.body(ann)->handle, handle);
  EXPECT_NEAR(stage.location(ann).position.x, 80, 3);
}

TEST(Adoption, APersonsCorpseLiesOn) {
  Stage stage(commute("west"));
  stage.join("Ada", 65, 12);
  stage.run(1);
  const RecordId ann = stage.person("Ann");
  stage.kill(ann);
  stage.adopt(renumbered(commute("west")));
  stage.run(1);
  EXPECT_EQ(stage.mirror.at(ann).state, BodyState::dead);
  stage.run(5);
  EXPECT_FALSE(stage.mirror.contains(ann));
  EXPECT_THAT(stage.violations(), IsEmpty());
}

// It gains `awake` as it starts, and the status in `boon` each time that it is hurt.
Sketch idol(const std::string& rest = "60s") {
  Sketch sketch;
  sketch.append("statuses.yaml",
                "awake: {max_stacks: 9}\ncalm: {max_stacks: 9}\nwild: {max_stacks: 9}");
  sketch.append("kinds.yaml", "idol: {graph: idol, health: 1000}");
  sketch.files["graphs/idol.yaml"] = R"(
blackboard:
  boon: {type: status, default: calm}
sector: {claims: 0, starts: 0}
flags: {halts: 0}
root:
  machine:
    states:
      only:
        enter: {set: {sector.claims: sector.claims + 1, sector.starts: sector.starts + 1}}
        exit: {set: {sector.claims: sector.claims - 1, flag.halts: flag.halts + 1}}
        do:
          - gain_status: awake
          - set: {boon: wild}
          - rules:
              - {when: event.damaged, do: {gain_status: boon}, fall_through: true}
              - do: {wait: )" + rest +
                                     "}";
  return sketch.add(spawn("idol", {14, 12}));
}

std::string shared_variables(const Stage& stage) {
  const graph::Commons& commons = stage.world->commons();
  const SectorState& state = field_of(stage);
  return fmt::format("claims {} starts {} halts {}",
                     state.blackboard[commons.sector.find("claims").index],
                     state.blackboard[commons.sector.find("starts").index],
                     state.flags[commons.flags.find("halts").index]);
}

std::vector<std::string> statuses_of(const Stage& stage, RecordId id) {
  std::vector<std::string> names;
  for (const HeldStatus& held : stage.body(id)->vitals.statuses)
    names.push_back(fmt::format("{} x{}", stage.world->statuses[held.status].name, held.stacks));
  return names;
}

TEST(Adoption, AnUnchangedGraphKeepsItsPlaceAndTheNamesInItsVariables) {
  Stage stage(idol());
  const RecordId ada = stage.join("Ada");
  stage.run(1);
  stage.adopt(renumbered(edited(idol(), "graphs/idol.yaml", "root:", "# Lines move.\nroot:")));
  stage.use(ada, "shoot", stage.monster());
  stage.run(1);
  EXPECT_THAT(statuses_of(stage, stage.monster()), ElementsAre("awake x1", "wild x1"));
  EXPECT_EQ(shared_variables(stage), "claims 1 starts 1 halts 0");
}

TEST(Adoption, AChangedGraphGivesBackWhatItClaimedAndStartsAgain) {
  Stage stage(idol());
  stage.join("Ada");
  stage.run(1);
  stage.adopt(renumbered(idol("61s")));
  stage.run(1);
  EXPECT_THAT(statuses_of(stage, stage.monster()), ElementsAre("awake x2"));
  EXPECT_EQ(shared_variables(stage), "claims 1 starts 2 halts 1");
  EXPECT_THAT(stage.violations(), IsEmpty());
}

TEST(Adoption, ATracedBrainIsTracedInItsNewGraph) {
  Stage stage(idol());
  stage.join("Ada");
  stage.driver.trace(stage.monster());
  stage.run(1);
  Sketch sketch = idol();
  sketch.files["graphs/idol.yaml"] = "root: {wait: 9s}";
  stage.adopt(sketch);
  EXPECT_THAT(field_of(stage).traces.at(stage.monster()).nodes, IsEmpty());
  stage.run(1);
  EXPECT_TRUE(field_of(stage).traces.at(stage.monster()).nodes.at(0).running);
}

TEST(Adoption, AGraphHasChangedWhenOnlyANameInItHas) {
  Stage stage(idol());
  stage.join("Ada");
  stage.run(1);
  // The status that it now names has the number that the other had.
  stage.adopt(edited(edited(idol(), "graphs/idol.yaml", "awake", "alert"), "statuses.yaml", "awake",
                     "alert"));
  stage.run(1);
  EXPECT_THAT(statuses_of(stage, stage.monster()), ElementsAre("alert x1"));
}

TEST(Adoption, AnInterruptionGoesOnUnlessItsGraphHasChanged) {
  Sketch sketch = idol();
  sketch.files["graphs/trance.yaml"] = "root: [wait: 2s, gain_status: calm, wait: 60s]";
  Stage stage(sketch);
  stage.join("Ada");
  stage.run(1);
  const RecordId act = RecordId::from_hash(RecordType::act, 1 << 10);
  stage.driver.send({.to_record = stage.monster(), .message = InterruptOrder{act, "trance"}});
  stage.run(1);
  stage.adopt(renumbered(sketch));
  stage.run(2);
  EXPECT_THAT(statuses_of(stage, stage.monster()), ElementsAre("awake x1", "calm x1"));
  stage.adopt(edited(sketch, "graphs/trance.yaml", "60s", "50s"));
  EXPECT_FALSE(graph::is_interrupted(stage.body(stage.monster())->brain));
}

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
