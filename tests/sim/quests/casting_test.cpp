// Who is cast, and what a death in the cast does.
#include "sim/society/quests/casting.h"

#include <fmt/core.h>

#include <cmath>
#include <map>

#include "sim/sector/sector.h"
#include "sim/society/roles.h"
#include "tests/sim/quests/parish.h"

namespace yonder::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

std::string tale_with(const std::string& cast,
                      const std::string& terms = "scope: world\nlasts: 2 game days") {
  return "title: Tale\nsector: near\nfails: cold\n" + terms + "\ncast:\n" + cast + R"(
stages:
  only: {text: "Find {lead}.", objectives: {find: {talk: lead, text: Talk}}, end: found}
endings:
  found: {text: Found., success: true, give: {coin: 5}}
  cold: {text: Cold.}
  buried: {text: Buried., give: {coin: 1}})";
}

// Three standard errors of a share of 1,000 draws are under five points.
void expect_shares(const std::map<std::string, int>& counts,
                   const std::map<std::string, int>& wanted) {
  EXPECT_EQ(counts.size(), wanted.size());
  for (const auto& [name, count] : wanted) {
    EXPECT_NEAR(counts.at(name), count, 3 * std::sqrt(count * (1000.0 - count) / 1000)) << name;
  }
}

TEST(Casting, MatchesItsWeightsOverAThousandSeeds) {
  const auto world =
      parish(tale_with("  lead: {from: {hand: 60, miller: 30, keeper: 10}, if_dead: fail}")).load();
  std::map<std::string, int> counts;
  for (std::uint64_t seed = 1; seed <= 1000; ++seed) {
    Parish stage(world, seed);
    stage.start();
    ++counts[Parish::in(stage.tale().cast, "lead").name];
  }
  expect_shares(counts, {{"hal", 300}, {"hob", 300}, {"mia", 300}, {"ann", 100}});
}

TEST(Casting, TheValesCulpritMatchesItsWeightsOverAThousandSeeds) {
  const auto world = load_folder(source_dir() / "worlds/vale");
  const QuestDef& quest = world->quests[world->quests.find("embers_due")];
  Moment now{*world, 1, quest.sector, 0, world->calendar.start};
  RecordBook records;
  for (Record& record : founding_records(now)) records.add(std::move(record));
  std::map<std::string, int> counts;
  for (now.seed = 1; now.seed <= 1000; ++now.seed) {
    QuestCast cast;
    ASSERT_EQ(society::cast_all({{.now = now, .records = &records}, quest}, cast), std::nullopt);
    ++counts[Parish::in(cast, "culprit").role];
  }
  fmt::print("tavern hands {}, sweepers {}, alewives {}\n", counts["tavern_hand"],
             counts["sweeper"], counts["alewife"]);
  expect_shares(counts, {{"tavern_hand", 600}, {"sweeper", 300}, {"alewife", 100}});
}

TEST(Casting, NeverTakesTheDeadOrOnePersonTwice) {
  const auto world =
      parish(tale_with(
                 "  lead: {from: folk, if_dead: recast}\n  other: {like: lead, if_dead: recast}"))
          .load();
  for (std::uint64_t seed = 1; seed <= 60; ++seed) {
    Parish stage(world, seed);
    Random dice{seed};
    std::vector<std::string> living{"ann", "tom", "hal", "hob", "mia"};
    const auto kill_one = [&] {
      const auto victim = living.begin() + dice.between(std::int64_t{0}, std::ssize(living) - 1);
      stage.kill(stage.person(*victim));
      stage.driver.settle();
      living.erase(victim);
    };
    kill_one();
    ASSERT_EQ(stage.start(), "");
    for (; living.size() >= 2; kill_one()) {
      const std::vector<Performer> cast = stage.tale().cast.performers;
      ASSERT_THAT(living, testing::IsSupersetOf({cast[0].name, cast[1].name})) << seed;
    }
    EXPECT_EQ(stage.tale().ending, "cold");
    EXPECT_THAT(stage.start(), HasSubstr("nobody living in the sector can play 'other'"));
  }
}

TEST(Casting, IsDoneOnceAndOutlastsACrash) {
  Parish stage(parish(tale_with("  lead: {from: folk, if_dead: fail}")));
  ASSERT_EQ(stage.start(), "");
  const RecordId lead = Parish::in(stage.tale().cast, "lead").person;
  stage.driver.reload(stage.driver.owner_of(lead));
  EXPECT_EQ(stage.start(), "it is going on already");
  EXPECT_EQ(Parish::in(stage.tale().cast, "lead").person, lead);
}

TEST(Casting, ADecoyKeepsTheSameHoursWithoutTheRoleAndAllEndsWithTheRun) {
  Parish stage(
      parish(tale_with("  lead: {from: hand, routine: mourner, role: miller, if_dead: fail}\n"
                       "  decoy: {like: lead, if_dead: carry_on}")));
  ASSERT_EQ(stage.start(), "");
  const RecordId lead = Parish::in(stage.tale().cast, "lead").person;
  const RecordId decoy = Parish::in(stage.tale().cast, "decoy").person;
  const auto is_miller = [&](RecordId id) {
    return society::holds(stage.stored<PersonRecord>(id), stage.world->roles.find("miller"));
  };
  stage.wait_until(oclock(11, 2));
  EXPECT_EQ(stage.place_of(lead) + stage.place_of(decoy), "shrineshrine");
  EXPECT_TRUE(is_miller(lead));
  EXPECT_FALSE(is_miller(decoy));
  stage.wait_until(oclock(11, 3));
  EXPECT_EQ(stage.tale().why, "its time ran out");
  EXPECT_EQ(stage.place_of(lead) + stage.place_of(decoy), "inninn");
  EXPECT_FALSE(is_miller(lead));
}

TEST(Casting, WhoeverIsRecastTakesOverThePartsLocks) {
  Parish stage(
      parish(tale_with("  lead: {from: hand, if_dead: recast}\nplot: [{lock: lead, place: cave, "
                       "for: 1 game day}]")));
  ASSERT_EQ(stage.start(), "");
  stage.kill(Parish::in(stage.tale().cast, "lead").person);
  stage.wait_until(oclock(12));
  EXPECT_EQ(stage.place_of(Parish::in(stage.tale().cast, "lead").person), "cave");
}

TEST(Casting, ADeathInAnotherSectorEndsTheRunForPlayersAnywhereOnlineOrNot) {
  Parish stage(parish(tale_with("  lead: {from: carter, if_dead: buried}")));
  ASSERT_EQ(stage.start(), "");
  const RecordId ada = stage.join("ada");
  const RecordId bo = stage.join("bo");
  ASSERT_EQ(stage.start(ada) + stage.start(bo), "");
  stage.cross(bo, "field#2");
  stage.order(ada, command::Logout{});
  stage.order(bo, command::Logout{});
  stage.wait_until(oclock(15));
  ASSERT_EQ(stage.map_of(stage.person("cal")), "beyond");
  stage.kill(stage.person("cal"));
  stage.driver.settle();
  for (const RecordId player : {ada, bo}) {
    EXPECT_EQ(stage.entry(player).ending, "buried");
    EXPECT_EQ(stage.holds(player, "coin"), 1);
  }
  EXPECT_THAT(stage.violations(), IsEmpty());
}

TEST(Casting, APlayersOwnCastChangesNobodyAndOneKillsTheOthersLead) {
  Parish stage(parish(tale_with("  lead: {from: hand, if_dead: recast}", "")));
  const RecordId ada = stage.join("ada", 18, 12);
  const RecordId bo = stage.join("bo", 18, 12);
  ASSERT_EQ(stage.start(ada), "");
  for (const PersonRecord& person : stage.all<PersonRecord>()) EXPECT_FALSE(person.affairs);
  const RecordId first = Parish::in(stage.entry(ada).cast, "lead").person;
  stage.cross(ada, "field#2");
  stage.slay(bo, first);
  stage.run(1);
  // The part waits for her, since it is cast where its people live.
  EXPECT_TRUE(Parish::in(stage.entry(ada).cast, "lead").is_dead());
  stage.cross(ada, "beyond#1");
  stage.run(1);
  const Performer second = Parish::in(stage.entry(ada).cast, "lead");
  EXPECT_NE(second.person, first);
  EXPECT_FALSE(second.is_dead());
  stage.kill(second.person);
  stage.run(1);
  EXPECT_EQ(stage.entry(ada).ending, "cold");
}

TEST(Casting, AnObjectiveDoesNotWaitForTheDead) {
  Parish stage(parish(tale_with("  lead: {from: hand, if_dead: carry_on}", "")));
  const RecordId ada = stage.join("ada");
  ASSERT_EQ(stage.start(ada), "");
  stage.kill(Parish::in(stage.entry(ada).cast, "lead").person);
  stage.run(1);
  EXPECT_EQ(stage.entry(ada).ending, "found");
}

TEST(Runs, StartByThemselvesRestAndAreOneTryEach) {
  Parish stage(parish(
      tale_with("  lead: {from: folk, if_dead: fail}",
                "scope: world\nlasts: 2 game hours\nstarts: {at: \"09:00\", rest: 1 game day}")));
  const RecordId ada = stage.join("ada");
  EXPECT_EQ(stage.start(ada), "no run of it is open");
  stage.order(ada, command::Logout{});
  stage.wait_until(oclock(10));
  EXPECT_EQ(stage.tale().began_at, oclock(9));
  ASSERT_EQ(stage.start(ada), "");
  EXPECT_EQ(stage.operate({.quest = "tale", .ends = true}, ada), "");
  EXPECT_EQ(stage.start(ada), "they have had their try at this run");
  stage.wait_until(oclock(10, 3));
  EXPECT_EQ(stage.tale().number, 2);
  EXPECT_EQ(stage.tale().began_at, oclock(9, 3));
  EXPECT_EQ(stage.start(ada), "");
}

TEST(Runs, APlotThatCannotGoOnFailsAndLetsItsPeopleGo) {
  Parish stage(
      parish(tale_with("  lead: {from: miller, if_dead: fail}\n"
                       "plot: [{lock: lead, place: cave, for: 1 game day}, {gather: lead, within: "
                       "10 game minutes}, open]")));
  ASSERT_EQ(stage.start(), "");
  stage.wait_until(oclock(12));
  EXPECT_EQ(stage.tale().why, "at step 2 of its plot, mia did not come");
  EXPECT_EQ(stage.place_of(stage.person("mia")), "inn");
}

}  // namespace
}  // namespace yonder::test
