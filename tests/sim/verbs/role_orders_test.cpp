// An operator's orders about roles, posts and pools.
#include <algorithm>
#include <array>

#include "sim/core/random.h"
#include "tests/sim/verbs/commanded.h"

namespace yonder::test {
namespace {

using testing::IsEmpty;

// Ann keeps the inn. Bob is a cook, and the table makes him a singer.
Sketch with_posts(int wanderers) {
  Sketch sketch;
  sketch.add_inn(wanderers).append("roles.yaml",
                                   "cook: {home: near, pool: drifters}\nsinger:\nspy:");
  return sketch.append("people.csv", "bob,Bob,villager,green,\"cook, singer\"");
}

PostRecord post_of(const Stage& stage, const std::string& role) {
  const std::vector<PostRecord> posts = stage.all<PostRecord>();
  return *std::ranges::find(posts, stage.world->roles.find(role), &PostRecord::role);
}

TEST(Roles, AMembershipIsGivenAndTakenButNotOneFromContent) {
  Commanded stage(with_posts(0));
  const RecordId bob = stage.person("Bob");
  EXPECT_THAT(stage.give(bob, RoleOrder{.role = "spy"}), is_done());
  EXPECT_THAT(stage.give(bob, RoleOrder{.role = "spy"}), is_refused("already"));
  stage.restart();
  EXPECT_THAT(stage.give(bob, RoleOrder{.role = "spy", .assign = false}), is_done());
  EXPECT_THAT(stage.give(bob, RoleOrder{.role = "spy", .assign = false}),
              is_refused("do not have"));
  EXPECT_THAT(stage.give(bob, RoleOrder{.role = "singer", .assign = false}), is_refused("table"));
}

TEST(Roles, TheOperatorsChoiceDisplacesTheChainsWhoGoesBackToThePool) {
  Commanded stage(with_posts(1));
  const RecordId bob = stage.person("Bob");
  const AppointOrder choice{.role = "innkeeper", .person = bob};
  EXPECT_THAT(stage.give_near(choice), is_refused("remove a holder first"));
  stage.kill(stage.person("Ann"));
  const RecordId wanderer = post_of(stage, "innkeeper").successor;
  ASSERT_TRUE(wanderer);
  EXPECT_EQ(stage.give_near(choice).result, post_of(stage, "innkeeper").id);
  EXPECT_THAT(stage.give_near(choice), is_refused("already"));
  EXPECT_THAT(stage.violations(), IsEmpty());
  stage.pass(6 * game_hour);
  EXPECT_EQ(post_of(stage, "innkeeper").holder, bob);
  EXPECT_EQ(std::ranges::find(stage.driver.successions(), bob, &Succession::successor)->step,
            "operator");
  const auto displaced = stage.stored<PersonRecord>(wanderer);
  EXPECT_TRUE(displaced.pool || post_of(stage, "cook").holder == wanderer);
  EXPECT_THAT(stage.violations(), IsEmpty());
}

TEST(Roles, ARemovedHolderLeavesAVacancyThatARefilledPoolFills) {
  Commanded stage(with_posts(2));
  const PoolRecord pool = stage.all<PoolRecord>().at(0);
  EXPECT_EQ(stage.give(pool.id, RefillOrder{}).count, 0);
  for (const RecordId member : pool.members) stage.kill(member);
  EXPECT_THAT(stage.give(stage.person("Ann"), RoleOrder{.role = "innkeeper", .assign = false}),
              is_done());
  EXPECT_FALSE(post_of(stage, "innkeeper").holder);
  EXPECT_EQ(post_of(stage, "innkeeper").setbacks.all().front().why, Parting::by_operator);
  EXPECT_EQ(stage.give(pool.id, RefillOrder{}).count, 3);
  EXPECT_TRUE(post_of(stage, "innkeeper").successor);
  EXPECT_EQ(stage.all<PoolRecord>().at(0).members.size(), 2);
  EXPECT_THAT(stage.violations(), IsEmpty());
}

TEST(Roles, WatchersHearOfThoseWhomAnOperatorBringsIntoAPool) {
  Commanded stage(with_posts(2));
  const PoolRecord pool = stage.all<PoolRecord>().at(0);
  for (const RecordId member : pool.members) stage.kill(member);
  std::vector<RecordId> told_of;
  stage.driver.observer = [&, first = stage.driver.observer](SectorRef from, const Outputs& outputs,
                                                             const Changes& changes) {
    first(from, outputs, changes);
    for (const Incident& incident : stage.driver.sector(from).state().events.incidents)
      if (incident.name == "drifters") told_of.push_back(incident.subject);
  };
  ASSERT_EQ(stage.give(pool.id, RefillOrder{}).count, 2);
  EXPECT_THAT(told_of, testing::UnorderedElementsAreArray(stage.all<PoolRecord>().at(0).members));
}

void post_any_order(Commanded& stage, Random& dice, std::vector<RecordId>& posted) {
  const std::vector<PersonRecord> people = stage.all<PersonRecord>();
  const RecordId who = people[dice.below(people.size())].id;
  const std::string role = dice.below(2) == 0 ? "innkeeper" : "cook";
  const std::string place = std::array{"bar", "camp", "green"}.at(dice.below(3));
  const SectorRef near = stage.sector("near");
  switch (dice.below(8)) {
    case 0: posted.push_back(stage.post(who, KillOrder{})); break;
    case 1: posted.push_back(stage.post(who, TeleportOrder{.site = {.place = place}})); break;
    case 2: posted.push_back(stage.post(stage.all<PoolRecord>().at(0).id, RefillOrder{})); break;
    case 3:
      posted.push_back(stage.post({}, PinOrder{.site = {.place = place}, .real_ms = 3000}, near));
      break;
    case 4:
    case 5: posted.push_back(stage.post(who, RoleOrder{.role = role, .assign = false})); break;
    default: posted.push_back(stage.post({}, AppointOrder{.role = role, .person = who}, near));
  }
}

TEST(Orders, InAnyMixWithLateMailAreEachAnsweredOnceAndKeepSocietySound) {
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    SCOPED_TRACE(seed);
    Commanded stage(with_posts(2), seed);
    Random dice{seed};
    stage.driver.holds_back = [&](const Mail&) { return dice.below(2) == 0; };
    std::vector<RecordId> posted;
    for (int round = 0; round < 80; ++round) {
      post_any_order(stage, dice, posted);
      stage.run(std::array{0.05, 0.05, 0.2, 8.0}.at(dice.below(4)));
      if (dice.below(30) == 0) stage.restart();
    }
    ASSERT_THAT(stage.violations(), IsEmpty());
    for (const RecordId act : posted) ASSERT_EQ(std::ranges::count(stage.acts, act, &Act::id), 1);
    stage.give(stage.all<PoolRecord>().at(0).id, RefillOrder{});
    stage.pass(game_day);
    for (const PostRecord& post : stage.all<PostRecord>()) EXPECT_TRUE(post.holder);
    EXPECT_THAT(stage.violations(), IsEmpty());
  }
}

}  // namespace
}  // namespace yonder::test
