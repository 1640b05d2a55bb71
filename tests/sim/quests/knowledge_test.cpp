// What people saw, what they heard, and what they say.
#include "sim/society/knowledge/rumours.h"
#include "sim/society/knowledge/testimony.h"
#include "tests/sim/quests/parish.h"

namespace yonder::test {
namespace {

using testing::IsEmpty;

std::string answer_of(const Parish& stage, const std::string& who, Inquiry about,
                      GameTime time = {}) {
  const SectorState& state = stage.state_of(stage.person(who));
  Moment now = state.now;
  now.time = stage.driver.time();
  const Statement said = society::testify(
      now, state.records, state.records.get<PersonRecord>(stage.person(who)), about, time);
  return stage.world->lines[stage.world->lines.find(said.line)].variants[0].wording.fill_in(
      {}, society::parameters_of(said));
}

// With nobody near, a miller is killed by a hand, before the eyes of whoever is brought along.
std::string far_murder(const std::string& onlookers) {
  return R"(
title: Murder
scope: world
sector: near
lasts: 9 game days
fails: cold
cast:
  killer: {from: hand, if_dead: carry_on}
  victim: {from: miller, if_dead: fail}
  onlooker: {from: keeper, if_dead: carry_on}
plot:
  - {lock: [killer, victim)" +
         onlookers + R"(], place: shrine, for: 2 game hours}
  - gather: [killer, victim)" +
         onlookers + R"(]
  - wait_until: "09:30"
  - {kill: victim, by: killer}
stages: {only: {text: Look., end: cold}}
endings: {cold: {text: Cold.}})";
}

TEST(Knowledge, APersonSaysWhereTheyReallyWereAndWithWhom) {
  Parish stage(parish());
  stage.direct("hal", {.locks = {{.place = "cave", .until = oclock(11)}}});
  stage.wait_until(oclock(23));
  EXPECT_EQ(answer_of(stage, "hal", Inquiry::whereabouts, oclock(10)), "10:00 cave");
  EXPECT_EQ(answer_of(stage, "hal", Inquiry::company, oclock(10)), "eve");
  EXPECT_EQ(answer_of(stage, "hal", Inquiry::whereabouts, oclock(11) + 28 * game_minute),
            "11:30 abroad");
  EXPECT_EQ(answer_of(stage, "ann", Inquiry::company, oclock(10)), "cal, hob, mia, tom");
  EXPECT_EQ(answer_of(stage, "gus", Inquiry::company, oclock(10)), "nobody");
  EXPECT_EQ(answer_of(stage, "ann", Inquiry::company, oclock(22)), "asleep");
  stage.wait_until(oclock(11, 2));
  EXPECT_EQ(answer_of(stage, "hal", Inquiry::whereabouts, oclock(10)), "forgot");
  EXPECT_LE(stage.all<RoundRecord>().size(), 2 * 145);
}

TEST(Knowledge, MemoriesOutlastACrashAndGoThroughGates) {
  Parish stage(parish());
  stage.wait_until(oclock(16));
  for (const SectorRef sector : stage.world->atlas.sectors.refs()) stage.driver.reload(sector);
  ASSERT_EQ(stage.map_of(stage.person("cal")), "beyond");
  EXPECT_EQ(answer_of(stage, "cal", Inquiry::company, oclock(10)), "ann, hal, hob, mia, tom");
  EXPECT_EQ(answer_of(stage, "cal", Inquiry::whereabouts, oclock(15)), "15:00 camp");
  stage.wait_until(oclock(10, 2));
  EXPECT_EQ(answer_of(stage, "cal", Inquiry::whereabouts, oclock(15)), "15:00 camp");
}

TEST(Knowledge, APlayerInquiresOfTheLivingWithinReachAboutThePast) {
  Parish stage(parish());
  stage.wait_until(oclock(10));
  const RecordId ada = stage.join("ada", 10, 12);
  const RecordId ann = stage.person("ann");
  stage.run(1);
  EXPECT_EQ(stage.order(ada, command::Inquire{ann, Inquiry::whereabouts, oclock(9)}),
            Refusal::out_of_range);
  stage.go_to(ada, ann);
  EXPECT_EQ(stage.hear(ada, command::Inquire{ann, Inquiry::whereabouts, oclock(9)}), "09:00 inn");
  EXPECT_EQ(stage.order(ada, command::Inquire{ann, Inquiry::whereabouts, oclock(12)}),
            Refusal::malformed);
  EXPECT_EQ(stage.order(ada, command::Inquire{ada}), Refusal::invalid_target);
  stage.run(10);
  EXPECT_THAT(
      stage.hear(ada, command::Inquire{ann, Inquiry::company, stage.driver.time() - game_minute}),
      testing::StartsWith("ada, "));
}

TEST(Knowledge, SomebodyInASecretRoleSaysThatTheyWereAtHome) {
  Parish stage(parish());
  stage.direct("hal", {.joins = "cultist"});
  stage.wait_until(oclock(18));
  EXPECT_EQ(answer_of(stage, "hal", Inquiry::whereabouts, oclock(14)), "14:00 cottage");
  EXPECT_EQ(answer_of(stage, "ann", Inquiry::company, oclock(14)), "hob, mia, tom");
}

TEST(Knowledge, AFarWitnessWalksToAGuardAndOnlyThenIsTheKillerWanted) {
  Parish stage(parish(far_murder(", onlooker")));
  ASSERT_EQ(stage.start(), "");
  const Performer killer = Parish::in(stage.tale().cast, "killer");
  stage.wait_until(oclock(10));
  ASSERT_FALSE(stage.driver.ledger().at(0).near);
  EXPECT_EQ(answer_of(stage, "ann", Inquiry::news), "saw " + killer.name + " kill mia");
  EXPECT_EQ(answer_of(stage, killer.name, Inquiry::news), "nothing");
  EXPECT_EQ(answer_of(stage, killer.name, Inquiry::whereabouts, oclock(9) + 30 * game_minute),
            "09:30 cottage");
  EXPECT_LT(stage.stored<PersonRecord>(killer.person).wanted_until, oclock(10));
  stage.driver.reload(stage.driver.owner_of(killer.person));
  stage.wait_until(oclock(11));
  EXPECT_GT(stage.stored<PersonRecord>(killer.person).wanted_until, oclock(10, 2));
  stage.wait_until(oclock(14));
  EXPECT_EQ(stage.place_of(stage.person("ann")), "inn");
  EXPECT_THAT(stage.violations(), IsEmpty());
}

TEST(Knowledge, NewsSpreadsOnlyToThoseWhoMeetAndFadesSoonerThanWhatWasSeen) {
  Parish stage(parish(far_murder(", onlooker")));
  ASSERT_EQ(stage.start(), "");
  const std::string killer = Parish::in(stage.tale().cast, "killer").name;
  stage.wait_until(oclock(10));
  EXPECT_EQ(answer_of(stage, "tom", Inquiry::news), "nothing");
  stage.wait_until(oclock(15));
  EXPECT_EQ(answer_of(stage, "tom", Inquiry::news), "heard " + killer + " killed mia");
  EXPECT_EQ(answer_of(stage, "eve", Inquiry::news), "nothing");
  stage.wait_until(oclock(15, 2));
  EXPECT_EQ(answer_of(stage, "tom", Inquiry::news), "nothing");
  EXPECT_EQ(answer_of(stage, "ann", Inquiry::news), "saw " + killer + " kill mia");
  stage.wait_until(oclock(10, 3));
  EXPECT_EQ(answer_of(stage, "ann", Inquiry::news), "nothing");
}

TEST(Knowledge, AnUnseenMurderMakesNobodyWantedAndItsCorpseLiesUntilItIsFound) {
  Parish stage(parish(far_murder("")));
  ASSERT_EQ(stage.start(), "");
  const auto corpses = [&] {
    return std::ranges::count(stage.all<ContainerRecord>(), ContainerSort::corpse,
                              &ContainerRecord::sort);
  };
  stage.wait_until(oclock(8, 5));
  EXPECT_EQ(corpses(), 1);
  EXPECT_EQ(answer_of(stage, "ann", Inquiry::news), "nothing");
  EXPECT_THAT(stage.violations(), IsEmpty());
  stage.direct("tom", {.locks = {{.place = "shrine", .until = oclock(10, 5)}}});
  stage.wait_until(oclock(12, 5));
  EXPECT_EQ(answer_of(stage, "ann", Inquiry::news), "mia found in shrine");
  EXPECT_EQ(corpses(), 1);
  stage.wait_until(oclock(18, 5));
  EXPECT_EQ(corpses(), 0);
  EXPECT_EQ(stage.stored<PersonRecord>(Parish::in(stage.tale().cast, "killer").person).wanted_until,
            GameTime{});
}

struct Witnesses : testing::Test {
  // Ada kills the hermit, with Hal beside her.
  void murder(const Sketch& sketch) {
    stage.emplace(sketch);
    stage->direct("hal", {.locks = {{.place = "cave", .until = oclock(20)}}});
    stage->wait_until(oclock(10));
    ada = stage->join("ada", 158, 12);
    stage->run(1);
    stage->slay(ada, stage->person("eve"));
  }
  bool is_wanted() const {
    return stage->stored<PlayerRecord>(ada).wanted_until > stage->driver.time();
  }

  std::optional<Parish> stage;
  RecordId ada;
};

TEST_F(Witnesses, NameAPlayerWhoHasLeftTheSector) {
  murder(parish());
  EXPECT_FALSE(is_wanted());
  stage->driver.send({.to_record = ada, .message = TeleportOrder{.site = {.place = "camp"}}});
  EXPECT_TRUE(stage->run_until([&] { return is_wanted(); }, 60));
  EXPECT_EQ(stage->map_of(ada), "beyond");
}

TEST_F(Witnesses, WhoAreKilledOnTheWayTellNobody) {
  murder(parish());
  stage->kill(stage->person("hal"));
  stage->run(90);
  EXPECT_FALSE(is_wanted());
  EXPECT_EQ(answer_of(*stage, "gus", Inquiry::news), "nothing");
}

TEST_F(Witnesses, MustSeeTheKiller) {
  Sketch dim = parish();
  dim.append("world.yaml", "  sight: 1");
  murder(dim);
  stage->run(90);
  EXPECT_FALSE(is_wanted());
}

}  // namespace
}  // namespace yonder::test
