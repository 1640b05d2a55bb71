#include "sim/items/stacks.h"
#include "tests/sim/tactics/ground.h"

namespace yonder::test {
namespace {

using testing::ElementsAre;

const Director& director_of(const Stage& stage) {
  return field_of(stage).teamwork.director;
}

std::int64_t count_brought(const Stage& stage) {
  return std::ranges::count_if(field_of(stage).bodies,
                               [](const Body& it) { return it.is_minion() && it.alive(); });
}

Sketch paced(const std::string& keys) {
  return Sketch()
      .append("kinds.yaml",
              "gnat: {faction: wild, health: 10, damage: 2, graph: monster, skills: [hit]}")
      .append("director.yaml", "pacing: {near: {every: 2s, peak_for: 3s, relax_for: 10s, " + keys +
                                   ", waves: {gnats: {kind: gnat, count: 2, distance: 8}}}}");
}

TEST(Pacing, BuildsUpPeaksRelaxesAndBeginsAgain) {
  Stage stage(paced("most: 3, peak_at: 30%"));
  const RecordId ada = stage.join("Ada", 50, 12);
  std::vector<Pressure> phases;
  stage.run_until(
      [&] {
        const Pacing& pacing = director_of(stage).pacing;
        if (phases.empty() || phases.back() != pacing.phase) phases.push_back(pacing.phase);
        EXPECT_LE(count_brought(stage), pacing.phase == Pressure::relax ? 0 : 3);
        // She fights back only once it has peaked.
        if (pacing.phase == Pressure::peak && !pacing.brought.empty())
          if (const Body* gnat = field_of(stage).bodies.find(pacing.brought.front()))
            stage.send(ada, command::UseSkill{stage.world->skills.find("shoot"), gnat->id});
        return phases.size() == 6;
      },
      60);
  EXPECT_THAT(phases, ElementsAre(Pressure::waiting, Pressure::build_up, Pressure::peak,
                                  Pressure::relax, Pressure::waiting, Pressure::build_up));
}

TEST(Pacing, WavesComeFromOutOfSightAndSpareSafeGround) {
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    Stage stage(paced("most: 2").paint('#', {54, 8, 1, 8}).paint('s', {8, 10, 4, 4}), seed);
    const RecordId ada = stage.join("Ada");
    stage.run(6);
    EXPECT_EQ(director_of(stage).pacing.phase, Pressure::waiting);
    stage.order(ada, command::Logout{});
    stage.join("Bea", 50, 12);
    ASSERT_TRUE(stage.run_until([&] { return count_brought(stage) > 0; }, 5));
    for (const Body& body : field_of(stage).bodies)
      EXPECT_TRUE(!body.is_minion() || body.location.position.x > 54);
  }
}

TEST(News, ReachesItsAudienceInAnotherSectorAfterItsDelayAndLapses) {
  Sketch sketch =
      with_post("",
                "{rules: [{when: event.news, do: {set: {sector.told: sector.told + 1}}}, "
                "{when: heard(boar_slain), do: {intention: {shown_as: glad, do: keep_running}}}]}");
  sketch.append("graphs/post.yaml", "sector: {told: 0}")
      .append("kinds.yaml", "stranger: {faction: folk, graph: post}")
      .append("director.yaml",
              "news: {boar_slain: {death_of: boar, to: wild, after: 3s, lasts: 5s}}")
      .add(spawn_at("post", 30, 12))
      .add(spawn_at("stranger", 30, 14));
  sketch.beyond.push_back(spawn_at("boar", 30, 12));
  Stage stage(sketch);
  stage.join("Ada");
  const auto is_glad = [&](const std::string& kind) {
    return std::ranges::any_of(field_of(stage).bodies, [&](const Body& it) {
      return stage.world->kinds[it.kind].name == kind && graph::intention_of(it.brain) != 0;
    });
  };
  for (const MonsterRecord& it : stage.all<MonsterRecord>())
    if (stage.world->spawns[it.spawn].label == "boar") stage.kill(it.id);
  stage.run(2);
  EXPECT_FALSE(is_glad("post"));
  stage.run(3);
  EXPECT_TRUE(is_glad("post"));
  EXPECT_FALSE(is_glad("stranger"));
  stage.run(5);
  EXPECT_FALSE(is_glad("post"));
  EXPECT_EQ(field_of(stage).blackboard.at(0), 1);
}

class Companions : public testing::Test {
 protected:
  static Sketch with_squires() {
    Sketch sketch;
    give_heroes(sketch, "carries: {salve: 3}");
    return sketch.add(place("yard", {10, 10, 2, 2}))
        .add(spawn_at("ogre", 60, 12))
        .append("skills.yaml",
                "soothe: {kind: heal, range: 2, amount: 5, cast_time: 1s, cooldown: 1s}\n"
                "brood: {kind: buff, cast_time: 3s, cooldown: 1h, statuses: calm}")
        .append("statuses.yaml", "calm: {duration: 1s, stats: {damage: 1}}")
        .append("items.yaml", "salve: {stack: 10, use: soothe}")
        .append("kinds.yaml",
                "squire: {faction: folk, health: 500, run_speed: 5, recruitable: true, "
                "graph: squire, skills: [hit, brood]}\n"
                "ogre: {faction: wild, health: 9000, damage: 10, sight: 5, "
                "graph: monster, skills: [hit], far_fights: false}")
        .append("graphs/squire.yaml", R"(signals: [muse]
root:
  rules:
    - {when: event.muse or self.casting, do: {use_skill: brood}}
    - {when: self.in_combat and not self.holding, do: [choose_target, attack]}
    - {when: self.holding, do: keep_running}
    - {when: self.is_companion, do: go_to_ward}
    - do: follow_schedule)")
        .append("graphs/save.yaml", "root: [go_to_ward: 1, keep_running]")
        .append("director.yaml", "companions: {rescue: {graph: save, below: 70%, until: 80%}}")
        .append("people.csv",
                "name,kind,home\nsam,squire,yard\ntom,squire,yard\nuna,squire,yard\n"
                "vic,villager,yard");
  }

  Companions() {
    stage.run(1);
    EXPECT_EQ(stage.order(ada, command::Recruit{sam}), Refusal::none);
  }

  RecordId patron_of(RecordId person) {
    stage.driver.settle();
    return stage.stored<PersonRecord>(person).patron();
  }
  bool is_with_ada(RecordId person) {
    return stage.body(person) && stage.body(ada) && stage.map_of(person) == stage.map_of(ada) &&
           metres_between(stage, person, ada) < 4 && stage.mirror.at(person).patron == ada;
  }
  Refusal instruct(RecordId who, Instruction to, RecordId on = {}) {
    return stage.order(ada, command::Instruct{who, to, on, stage.world->items.find("salve")});
  }
  std::int64_t salves() {
    return items::count_of(stage.stored<PlayerRecord>(ada).belongings.items, "salve");
  }

  Stage stage{with_squires()};
  RecordId ada = stage.join("Ada", 11, 11);
  RecordId sam = stage.person("sam");
  RecordId tom = stage.person("tom");
};

TEST_F(Companions, AreOnePlayersAndFewAndOfTheRightKind) {
  const RecordId bea = stage.join("Bea", 11, 11);
  EXPECT_EQ(stage.order(bea, command::Recruit{sam}), Refusal::not_yours);
  EXPECT_EQ(stage.order(bea, command::Dismiss{sam}), Refusal::not_yours);
  EXPECT_EQ(stage.order(bea, command::Instruct{sam}), Refusal::not_yours);
  EXPECT_EQ(stage.order(ada, command::Recruit{stage.person("vic")}), Refusal::invalid_target);
  EXPECT_EQ(stage.order(ada, command::Recruit{tom}), Refusal::none);
  EXPECT_EQ(stage.order(ada, command::Recruit{stage.person("una")}), Refusal::no_room);
  EXPECT_EQ(instruct(sam, Instruction::attack, bea), Refusal::invalid_target);
  EXPECT_EQ(stage.order(ada, command::Dismiss{sam}), Refusal::none);
  EXPECT_EQ(patron_of(sam), RecordId{});
  EXPECT_EQ(stage.order(bea, command::Recruit{sam}), Refusal::none);
  EXPECT_EQ(patron_of(sam), bea);
}

TEST_F(Companions, FollowThroughDoorsGatesRestartsAndReloadsAndGoHomeAtLogout) {
  for (const std::string portal : {"field#1", "hut#1", "field#2"}) {
    stage.cross(ada, portal);
    EXPECT_TRUE(stage.run_until([&] { return is_with_ada(sam); }, 3)) << portal;
  }
  // Until the sector behind has gone to sleep, since the mirror knows nothing of restarts.
  stage.run(11);
  stage.mirror.clear();
  stage.driver.reload(stage.world->atlas.sectors.find("beyond"));
  stage.run(1);
  stage.adopt(with_squires().append("factions.yaml", "newcomers:"));
  stage.walk(ada, 30, 12);
  stage.run(2);
  EXPECT_LT(metres_between(stage, sam, ada), 4);
  stage.order(ada, command::Logout{});
  EXPECT_EQ(patron_of(sam), RecordId{});
  stage.run(60);
  EXPECT_EQ(stage.map_of(sam), "field");
  EXPECT_LT(glm::distance(stage.location(sam).position, Vec3(11, 0, 11)), 6);
  EXPECT_THAT(stage.violations(), ElementsAre());
  EXPECT_THAT(stage.reports, ElementsAre());
}

TEST_F(Companions, AnOrderWaitsUntilTheBodyIsFreeAndThenComesWithinRange) {
  ASSERT_EQ(instruct(sam, Instruction::hold), Refusal::none);
  stage.walk(ada, 20, 12);
  stage.driver.send({.to_record = sam, .message = SignalOrder{.act = {1}, .signal = "muse"}});
  ASSERT_TRUE(stage.run_until([&] { return stage.body(sam)->state == BodyState::casting; }, 1));
  for (int given = 0; given < 4; ++given)
    ASSERT_EQ(instruct(sam, Instruction::use_item, ada), Refusal::none);
  EXPECT_EQ(instruct(sam, Instruction::follow), Refusal::busy);
  stage.run(2);
  EXPECT_EQ(salves(), 3);
  EXPECT_EQ(stage.body(sam)->state, BodyState::casting);
  stage.run(10);
  EXPECT_EQ(salves(), 0);
  EXPECT_EQ(std::ranges::count(stage.strikes, stage.world->skills.find("soothe"), &Strike::skill),
            3);
  EXPECT_THAT(director_of(stage).decisions.back().text, testing::HasSubstr("drops an order"));
}

TEST_F(Companions, ShareAnItemsCooldownWithTheirPatron) {
  ASSERT_EQ(instruct(sam, Instruction::use_item, ada), Refusal::none);
  ASSERT_TRUE(stage.run_until([&] { return salves() == 2; }, 2));
  EXPECT_EQ(stage.order(ada, command::UseItem{stage.world->items.find("salve")}),
            Refusal::on_cooldown);
}

TEST_F(Companions, StopFightingWhenCalledOffOrLeftAndAreNotDismissedMeanwhile) {
  const RecordId vic = stage.person("vic");
  const auto blows_in = [&](double seconds) {
    stage.run(0.5);
    stage.strikes.clear();
    stage.run(seconds);
    return std::ranges::count(stage.strikes, sam, &Strike::attacker);
  };
  ASSERT_EQ(instruct(sam, Instruction::attack, vic), Refusal::none);
  EXPECT_GT(blows_in(2), 0);
  EXPECT_EQ(stage.order(ada, command::Dismiss{sam}), Refusal::busy);
  ASSERT_EQ(instruct(sam, Instruction::follow), Refusal::none);
  EXPECT_EQ(blows_in(3), 0);
  ASSERT_EQ(instruct(sam, Instruction::attack, vic), Refusal::none);
  EXPECT_GT(blows_in(2), 0);
  stage.order(ada, command::Logout{});
  EXPECT_EQ(blows_in(4), 0);
}

TEST_F(Companions, TheBestPlacedAloneRescuesThoughItIsAPartyMatesAndWasToldToHold) {
  const RecordId bea = stage.join("Bea", 11, 11);
  ASSERT_EQ(stage.order(bea, command::Recruit{tom}), Refusal::none);
  ASSERT_EQ(stage.order(bea, command::Invite{ada}), Refusal::none);
  stage.run(1);
  ASSERT_EQ(stage.order(ada, command::AnswerInvitation{true}), Refusal::none);
  stage.walk(bea, 50, 12);
  stage.walk(ada, 42, 12);
  stage.run(1);
  ASSERT_EQ(stage.order(bea, command::Instruct{tom, Instruction::hold}), Refusal::none);
  ASSERT_EQ(instruct(sam, Instruction::hold), Refusal::none);
  stage.walk(ada, 57, 12);
  ASSERT_TRUE(stage.run_until([&] { return metres_between(stage, tom, ada) < 1.5; }, 15));
  EXPECT_LT(stage.body(ada)->health_fraction(), 0.7);
  EXPECT_GT(metres_between(stage, sam, ada), 10);
  stage.kill(stage.monster());
  stage.run(1);
  EXPECT_FALSE(graph::is_interrupted(stage.body(tom)->brain));
}

}  // namespace
}  // namespace yonder::test
