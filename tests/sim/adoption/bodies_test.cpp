#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "sim/far/fights.h"
#include "sim/far/presence.h"
#include "sim/inspect/admission_violations.h"
#include "tests/sim/adoption/editing.h"
#include "tests/sim/verbs/commanded.h"

namespace yonder::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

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

}  // namespace
}  // namespace yonder::test
