#include "sim/society/succession.h"

#include <gmock/gmock.h>

#include "tests/stage/stage.h"

namespace yonder::test {
namespace {

using testing::IsEmpty;

// Or whoever is on the way to become it.
RecordId innkeeper(const Stage& stage) {
  const PostRecord post = stage.all<PostRecord>().at(0);
  return post.holder ? post.holder : post.successor;
}

TEST(Succession, AWandererFromAnotherSectorWalksToTheEmptyPost) {
  Stage stage(Sketch().add_inn(2));
  const RecordId ann = stage.person("Ann");
  EXPECT_EQ(innkeeper(stage), ann);
  stage.kill(ann);
  EXPECT_THAT(stage.driver.ledger().at(0).roles,
              testing::ElementsAre(stage.world->roles.find("innkeeper")));

  const RecordId successor = innkeeper(stage);
  ASSERT_TRUE(successor);
  EXPECT_NE(successor, ann);
  EXPECT_EQ(stage.map_of(successor), "beyond");
  EXPECT_EQ(stage.all<PoolRecord>().at(0).members.size(), 1);
  EXPECT_FALSE(stage.all<PostRecord>().at(0).holder);
  EXPECT_EQ(stage.stored<PersonRecord>(successor).kind, stage.world->kinds.find("drifter"));
  stage.run(60);
  EXPECT_EQ(stage.all<PostRecord>().at(0).holder, successor);
  const Succession& row = stage.driver.successions().at(0);
  EXPECT_EQ(row.predecessor, ann);
  EXPECT_EQ(row.predecessor_name, "Ann");
  EXPECT_EQ(row.step, "pool");
  EXPECT_GT(row.at - row.vacant_since, 10 * game_minute);
  EXPECT_EQ(stage.map_of(successor), "hut");
  const auto record = stage.stored<PersonRecord>(successor);
  EXPECT_EQ(record.kind, stage.world->kinds.find("villager"));
  EXPECT_EQ(record.health.points, 50);
  EXPECT_THAT(stage.violations(), IsEmpty());
}

TEST(Succession, AWandererInViewSetsOutFromWhereTheyStand) {
  Stage stage(Sketch().add_inn(1));
  const RecordId ada = stage.join("Ada");
  stage.cross(ada, "field#2");
  const RecordId wanderer = stage.all<PoolRecord>().at(0).members.at(0);
  const Vec3 before = stage.mirror.at(wanderer).position;
  stage.kill(stage.person("Ann"));
  EXPECT_TRUE(within(stage.mirror.at(wanderer).position, before, 0.5F));
  stage.run(3);
  EXPECT_LT(stage.mirror.at(wanderer).position.x, before.x - 4);
}

TEST(Succession, TwoVacanciesNeverTakeOneWanderer) {
  Stage stage(Sketch().add_inn(1).append("people.csv", "bob,Bob,villager,bar,innkeeper"));
  stage.driver.send({.to_record = stage.person("Ann"), .message = KillOrder{}});
  stage.kill(stage.person("Bob"));
  const std::vector<PostRecord> posts = stage.all<PostRecord>();
  EXPECT_NE(static_cast<bool>(posts.at(0).successor), static_cast<bool>(posts.at(1).successor));
  EXPECT_THAT(stage.violations(), IsEmpty());
}

TEST(Succession, WithNobodyLeftThePostWaitsForThePoolToRefill) {
  Stage stage(Sketch().add_inn(1, "refill: 2 game hours"));
  stage.kill(stage.all<PoolRecord>().at(0).members.at(0));
  stage.kill(stage.person("Ann"));
  stage.run(115);
  EXPECT_FALSE(innkeeper(stage));
  stage.run(10);
  EXPECT_TRUE(innkeeper(stage));
  stage.run(1000);
  EXPECT_EQ(stage.all<PoolRecord>().at(0).members.size(), 1);
  EXPECT_THAT(stage.violations(), IsEmpty());
}

TEST(Succession, AWandererWhoDiesWhileTheOfferIsInTheMailIsPassedOver) {
  for (int ticks = 0; ticks < 6; ++ticks) {
    Stage stage(Sketch().add_inn(2));
    const std::vector<RecordId> members = stage.all<PoolRecord>().at(0).members;
    stage.driver.send({.to_record = stage.person("Ann"), .message = KillOrder{}});
    stage.run(ticks * 0.05);
    stage.kill(members[0]);
    EXPECT_EQ(innkeeper(stage), members[1]) << "after " << ticks << " ticks";
    EXPECT_THAT(stage.violations(), IsEmpty());
  }
}

TEST(Succession, NewsOfAnEndOverridesALateAcceptance) {
  const auto world = Sketch().add_inn(1).load();
  const Moment now{*world};
  Changes changes;
  PostRecord post{.role = world->roles.find("innkeeper"), .offer = 2};
  society::receive(now, changes, post, AppointmentEnded{2});
  society::receive(now, changes, post, Acceptance{2, RecordId{7}});
  society::receive(now, changes, post, AppointmentEnded{2});
  EXPECT_FALSE(post.successor);
  EXPECT_EQ(post.offer, 3);
  ASSERT_EQ(changes.sent.size(), 1);
  EXPECT_EQ(std::get<Dismissal>(changes.sent[0].message).appointment.offer, 2);
}

TEST(Pools, WanderersRoamBetweenTheirHaunts) {
  Stage stage(Sketch().add_inn(1, "haunts: [camp, bar], stay: 1 game hour"));
  const RecordId wanderer = stage.all<PoolRecord>().at(0).members.at(0);
  for (const char* map : {"hut", "beyond", "hut"})
    EXPECT_TRUE(stage.run_until([&] { return stage.map_of(wanderer) == map; }, 1000)) << map;
}

TEST(Lives, EndOfThemselvesWithinTheirKindsSpan) {
  Sketch sketch;
  sketch.append("kinds.yaml",
                "mayfly: {<<: *villager, shortest_life: 1 game day, longest_life: 2 game days}");
  Stage stage(sketch.add_inn(0).append("people.csv", "may,May,mayfly,bar,"));
  const GameTime start = stage.driver.time();
  stage.driver.run_until(start + 3 * game_day);
  ASSERT_EQ(stage.driver.ledger().size(), 1);
  const Death& death = stage.driver.ledger()[0];
  EXPECT_EQ(death.victim_name, "May");
  EXPECT_GE(death.at, start + game_day);
  EXPECT_LE(death.at, start + 2 * game_day);
}

}  // namespace
}  // namespace yonder::test
