// Who is asked to fill a post, and what becomes of those who move.
#include <set>

#include "sim/society/roles.h"
#include "sim/state/sector_state.h"
#include "tests/sim/society/village.h"

namespace yonder::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

constexpr const char* inn_people = R"(ann,villager,inn,keeper,tapwell,
tom,villager,cottage
kid,child,inn,,tapwell
kay,villager,inn,,tapwell
hal,villager,cottage,hand)";

Sketch inn(const std::string& more) {
  return village(
      "keeper: {home: near, essential: true, workplace: inn, heirs: [tom], deputies: [hand], "
      "pool: drifters, " +
          more + "}\nhand: {home: near, workplace: inn, pool: drifters}",
      inn_people);
}

void kill_holder(Stage& stage, const std::string& role) {
  stage.kill(posts_of(stage, role).at(0).holder);
  pass(stage, 2 * game_hour);
}

TEST(Chains, APostGoesToHeirsThenKinThenDeputiesThenThePool) {
  Stage stage(inn(""));
  stage.kill(stage.person("tom"));
  kill_holder(stage, "keeper");
  EXPECT_THAT(history_of(stage), ElementsAre("keeper: kay by kin"));
  kill_holder(stage, "keeper");
  EXPECT_THAT(history_of(stage), Contains("keeper: hal by role"));
  EXPECT_THAT(history_of(stage), Contains("hand: drifters by pool"));
  stage.driver.send({.to_record = posts_of(stage, "hand").at(0).holder, .message = KillOrder{}});
  kill_holder(stage, "keeper");
  EXPECT_THAT(history_of(stage), Contains("keeper: drifters by pool"));
  EXPECT_THAT(stage.violations(), IsEmpty());
}

TEST(Chains, ContentOrdersTheSteps) {
  for (const auto& [order, outcome] :
       {std::pair("heirs, kin, role, pool", "keeper: tom by heirs"),
        std::pair("kin, heirs, role, pool", "keeper: kay by kin"),
        std::pair("pool, kin, role, heirs", "keeper: drifters by pool")}) {
    Stage stage(inn(std::string("succession: [") + order + "]"));
    kill_holder(stage, "keeper");
    EXPECT_THAT(history_of(stage), ElementsAre(outcome));
  }
}

TEST(Chains, APersonsOwnHeirComesFirstAndNobodyStepsDown) {
  Stage stage(village(R"(keeper: {home: near, heirs: [tom]}
mayor: {home: near, rank: 5})",
                      R"(ann,villager,inn,keeper,,"may,kay"
may,villager,inn,mayor
kay,villager,inn
tom,villager,inn)"));
  kill_holder(stage, "keeper");
  EXPECT_THAT(history_of(stage), ElementsAre("keeper: kay by heirs"));
}

TEST(Chains, AnHeirWhoIsLockedForLongerThanThePostWaitsRefusesIt) {
  for (const auto& [span, outcome] : {std::pair(game_hour, "keeper: tom by heirs"),
                                      std::pair(3 * game_day, "keeper: kay by kin")}) {
    Stage stage(inn("patience: 1 game day"));
    const Lock lock{.place = "shrine", .until = stage.driver.time() + span, .owner = "test"};
    stage.driver.send({.to_record = stage.person("tom"), .message = Direction{.locks = {lock}}});
    pass(stage, game_minute);
    kill_holder(stage, "keeper");
    EXPECT_THAT(history_of(stage), ElementsAre(outcome));
  }
}

TEST(Chains, APostThatNobodyTakesIsOfferedAgainLater) {
  Stage stage(village(R"(keeper: {home: near, deputies: [family], retry: 3 game days}
family: {}
townsman: {home: near, dwelling: true, pool: drifters})",
                      R"(ann,villager,inn,keeper
kay,villager,inn,"family,townsman")"));
  stage.kill(stage.person("kay"));
  stage.kill(stage.person("ann"));
  const GameTime fell = posts_of(stage, "keeper").at(0).vacant_since;
  pass(stage, 2 * game_day);
  EXPECT_FALSE(posts_of(stage, "keeper").at(0).holder);
  pass(stage, 2 * game_day);
  EXPECT_THAT(history_of(stage),
              ElementsAre("townsman: drifters by pool", "keeper: drifters by role"));
  EXPECT_EQ(stage.driver.successions().back().vacant_since, fell);
}

TEST(Chains, ASuccessorWhoDoesNotArriveInTimeIsReportedAndPassedOver) {
  Sketch sketch =
      village("keeper: {home: near, workplace: shrine, heirs: [slug, tom], patience: 2 game hours}",
              "ann,villager,inn,keeper\nslug,slug,inn\ntom,villager,inn");
  Stage stage(sketch.append("kinds.yaml", "slug: {<<: *villager, walk_speed: 0.01}"));
  stage.kill(stage.person("ann"));
  pass(stage, 4 * game_hour);
  EXPECT_THAT(history_of(stage), ElementsAre("keeper: tom by heirs"));
  EXPECT_THAT(stage.reports, ElementsAre(HasSubstr("has not reached a post of 'keeper'")));
  EXPECT_THAT(stage.violations(), IsEmpty());
}

TEST(Pools, TakeBackAWandererWhoIsPassedOverSoThePopulationStaysBounded) {
  Sketch sketch =
      village("keeper: {home: near, workplace: shrine, pool: drifters, patience: 1 game hour}",
              "ann,villager,inn,keeper", "kind: slug, size: 2, refill: 2 game hours, names: [Sid]");
  Stage stage(sketch.append("kinds.yaml", "slug: {<<: *villager, walk_speed: 0.01}"));
  stage.kill(stage.person("ann"));
  pass(stage, 2 * game_day);
  EXPECT_THAT(stage.reports, testing::AllOf(testing::SizeIs(testing::Gt(40)),
                                            testing::Each(testing::StartsWith("Sid (person "))));
  EXPECT_EQ(stage.all<PoolRecord>().at(0).newcomers, 3);
  EXPECT_EQ(stage.all<PoolRecord>().at(0).members.size(), 2);
  EXPECT_THAT(stage.violations(), IsEmpty());
}

Sketch inn_with_one_wanderer(const std::string& more_of_keeper) {
  return village(
      "hand: {home: near, succession: [pool], pool: drifters}\n"
      "keeper: {home: near, essential: true, heirs: [tom], pool: drifters, " +
          more_of_keeper + "}",
      inn_people, "kind: drifter, size: 1");
}

TEST(Pools, KeepTheLastWandererForAnEssentialPostThatIsStillAskingHeirsAndKin) {
  for (const char* wait : {"", "wait: 1 game hour"}) {
    Stage stage(inn_with_one_wanderer(wait));
    for (const char* name : {"hal", "ann", "tom", "kay"})
      stage.driver.send({.to_record = stage.person(name), .message = KillOrder{}});
    pass(stage, 4 * game_hour);
    EXPECT_THAT(history_of(stage), ElementsAre("keeper: drifters by pool")) << wait;
    EXPECT_THAT(stage.violations(), IsEmpty());
  }
}

TEST(Pools, LetTheLastWandererGoOnceAnHeirHasAccepted) {
  Stage stage(inn_with_one_wanderer("wait: 1 game hour"));
  stage.kill(stage.person("ann"));
  stage.kill(stage.person("hal"));
  EXPECT_FALSE(posts_of(stage, "hand").at(0).successor);
  pass(stage, 4 * game_hour);
  EXPECT_THAT(history_of(stage), ElementsAre("keeper: tom by heirs", "hand: drifters by pool"));
  EXPECT_THAT(stage.violations(), IsEmpty());
}

TEST(Pools, KeepBackOnlyTheSpecialistWhomAnEssentialPostWouldNeed) {
  Stage stage(village(R"(hand: {home: near, pool: drifters}
guard: {home: near, essential: true, pool: drifters, specialisation: warrior, wait: 3 game hours})",
                      "ann,villager,inn,guard\nhal,villager,inn,hand\nbob,villager,inn,hand",
                      "kind: {sellsword: 1, hedge_mage: 1}, size: 2"));
  for (const char* name : {"ann", "hal", "bob"}) stage.kill(stage.person(name));
  pass(stage, 6 * game_hour);
  EXPECT_THAT(history_of(stage), ElementsAre("hand: drifters by pool", "guard: drifters by pool"));
}

TEST(Pools, MatchBySpecialisationAndSendForWhatIsLacking) {
  Stage stage(village("guard: {home: near, pool: drifters, specialisation: warrior}",
                      "ann,villager,inn,guard\nbob,villager,inn,guard",
                      "kind: {hedge_mage: 2, sellsword: 1}, size: 3, refill: 5 game hours"));
  stage.kill(stage.person("ann"));
  stage.kill(stage.person("bob"));
  pass(stage, 2 * game_hour);
  EXPECT_EQ(stage.driver.successions().size(), 1);
  EXPECT_EQ(stage.all<PoolRecord>().at(0).members.size(), 2);
  pass(stage, 5 * game_hour);
  for (const PostRecord& post : posts_of(stage, "guard"))
    EXPECT_EQ(stage.stored<PersonRecord>(post.holder).kind, stage.world->kinds.find("sellsword"));
  EXPECT_THAT(stage.violations(), IsEmpty());
}

TEST(Pools, FillEssentialPostsFirstAndAreAskedInOrder) {
  Sketch sketch = village(R"(hand: {home: near, pool: [none, drifters]}
keeper: {home: near, essential: true, pool: [none, drifters]})",
                          "hal,villager,inn,hand\nann,villager,inn,keeper",
                          "kind: drifter, size: 1, refill: 5 game hours");
  Stage stage(sketch.append("pools.yaml", "none: {kind: drifter, size: 0, entry: camp}"));
  stage.kill(stage.person("drifters"));
  stage.kill(stage.person("hal"));
  stage.kill(stage.person("ann"));
  pass(stage, 12 * game_hour);
  EXPECT_THAT(history_of(stage), ElementsAre("keeper: drifters by pool", "hand: drifters by pool"));
}

TEST(Pools, AnEssentialPostThatWaitsAtItsLastAsksTheOthersAgain) {
  Sketch sketch =
      village("keeper: {home: near, essential: true, pool: [drifters, none], retry: 3 game hours}",
              "ann,villager,inn,keeper", "kind: drifter, size: 1, refill: 5 game hours");
  Stage stage(sketch.append("pools.yaml", "none: {kind: drifter, size: 0, entry: camp}"));
  stage.kill(stage.person("drifters"));
  stage.kill(stage.person("ann"));
  pass(stage, 12 * game_hour);
  EXPECT_THAT(history_of(stage), ElementsAre("keeper: drifters by pool"));
  EXPECT_THAT(stage.all<PoolRecord>(),
              testing::Each(testing::Field(&PoolRecord::vacancies, IsEmpty())));
  EXPECT_THAT(stage.violations(), IsEmpty());
}

TEST(Dwellings, ASuccessorFromAfarMovesIntoTheEmptyBedSoTheTownDoesNotGrow) {
  Stage stage(village(R"(keeper: {home: near, workplace: inn, succession: [pool], pool: drifters}
townsman: {home: near, dwelling: true, pool: drifters}
family: {})",
                      R"(kay,villager,cottage,townsman,tapwell
ann,villager,cottage,"keeper,townsman,family",tapwell)"));
  kill_holder(stage, "keeper");
  const RecordId successor = posts_of(stage, "keeper").at(0).holder;
  EXPECT_GE(society::bed_of(*stage.world, stage.stored<PersonRecord>(successor)), 2);
  pass(stage, 2 * game_day);
  EXPECT_THAT(history_of(stage),
              ElementsAre("keeper: drifters by pool", "townsman: drifters by lodgers"));
  const auto record = stage.stored<PersonRecord>(successor);
  EXPECT_EQ(society::bed_of(*stage.world, record), 1);
  EXPECT_EQ(record.home, stage.world->atlas.places.find("cottage"));
  EXPECT_TRUE(society::holds(record, stage.world->roles.find("family")));
  EXPECT_EQ(stage.all<PoolRecord>().at(0).members.size(), 2);
}

TEST(Dwellings, ANewcomerWhoMovesInIsKin) {
  Stage stage(village(R"(keeper: {home: near}
townsman: {home: near, dwelling: true, pool: drifters})",
                      R"(kay,villager,cottage,townsman,tapwell
ann,villager,cottage,keeper,tapwell)"));
  stage.kill(stage.person("kay"));
  pass(stage, 2 * game_day);
  kill_holder(stage, "keeper");
  EXPECT_THAT(history_of(stage),
              UnorderedElementsAre("townsman: drifters by pool", "keeper: drifters by kin"));
}

std::set<RecordId> on_shift(const Stage& stage, std::int64_t day) {
  std::set<RecordId> working;
  for (const PersonRecord& person : stage.all<PersonRecord>())
    for (const Appointment& held : person.appointments)
      if (held.arrived && society::on_shift(*stage.world, held, day)) working.insert(person.id);
  return working;
}

TEST(Shifts, RotateFairlyAndTheOthersCoverAVacancy) {
  std::string people;
  for (const char* name : {"a", "b", "c", "d", "e"})
    people += name + std::string(",villager,inn,hand\n");
  Stage stage(village("hand: {home: near, on_shift: 2, pool: drifters, wait: 1 game day}", people));
  const auto expect_fair = [&](int holders) {
    std::map<RecordId, int> days_worked;
    for (int day = 0; day < holders; ++day) {
      EXPECT_EQ(on_shift(stage, day).size(), 2) << holders << " holders, day " << day;
      for (const RecordId id : on_shift(stage, day)) ++days_worked[id];
    }
    EXPECT_THAT(days_worked, testing::AllOf(testing::SizeIs(holders),
                                            testing::Each(testing::Pair(testing::_, 2))));
    EXPECT_THAT(stage.violations(), IsEmpty());
  };
  expect_fair(5);
  stage.kill(stage.person("c"));
  expect_fair(4);
  pass(stage, 2 * game_day);
  expect_fair(5);
}

TEST(Shifts, FollowContentThatAddsOrRemovesThem) {
  const std::string people = "a,villager,inn,hand\nb,villager,inn,hand";
  const auto with = village("hand: {home: near, on_shift: 1}", people).load();
  const auto without = village("hand: {home: near}", people).load();
  for (const auto& [before, after] : {std::pair(with, without), std::pair(without, with)}) {
    Driver old(*before, 1);
    old.settle();
    const std::vector<Record> stored = old.records();
    Driver driver(*after, 1, [&](Record& record) {
      record = *std::ranges::find(stored, id_of(record), &id_of);
    });
    driver.settle();
    for (const Record& record : driver.records()) {
      if (const auto* person = std::get_if<PersonRecord>(&record)) {
        EXPECT_EQ(person->appointments.at(0).turns, after == with ? 2 : 0);
      }
    }
  }
}

TEST(TheDead, LeaveTheSectorKeepTheirRowsAndStillGetAnswered) {
  Stage stage(inn(""));
  const RecordId tom = stage.person("tom");
  stage.kill(tom);
  pass(stage, 2 * game_day);
  EXPECT_FALSE(stage.driver.sector(stage.driver.owner_of(tom)).state().records.has(tom));
  EXPECT_FALSE(stage.stored<PersonRecord>(tom).health.alive());
  stage.kill(tom);
  EXPECT_EQ(stage.acts.back().action, "kill");
  EXPECT_EQ(stage.acts.back().refusal, "they are dead already");
  kill_holder(stage, "keeper");
  EXPECT_THAT(history_of(stage), ElementsAre("keeper: kay by kin"));
}

TEST(Protection, ByPersonRoleOrKindHoldsAgainstBlowsAndAge) {
  Sketch sketch = village("elder: {protected: true}", R"(named,mayfly,inn,,,,true
elder,mayfly,inn,elder
blessed,blessed,inn
plain,mayfly,cottage)");
  Stage stage(sketch.append("kinds.yaml", R"(
mayfly: &mayfly {health: 15, healing: 0%, longest_life: 1 game day}
blessed: {<<: *mayfly, protected: true})"));
  const RecordId ada = stage.join("Ada", 15, 12);
  stage.run(1);
  for (const char* name : {"named", "elder", "blessed"}) {
    for (int shot = 0; shot < 2; ++shot) {
      ASSERT_EQ(stage.use(ada, "shoot", stage.person(name)), Refusal::none);
      stage.run(1.1);
    }
    EXPECT_EQ(stage.body(stage.person(name))->health.points, 1) << name;
  }
  stage.send(ada, command::Logout{});
  pass(stage, 5 * game_day);
  EXPECT_THAT(stage.driver.ledger(), ElementsAre(testing::Field(&Death::victim_name, "plain")));
}

// The bear stands by the saint's home, and would lose to anyone who fought on for ever.
Sketch saint_and_bear(const std::string& healing) {
  Sketch sketch = village("idler: {}", "saint,saint,shrine,,,,true");
  sketch.append("factions.yaml", "beasts: {enemies: [folk]}");
  sketch.append(
      "kinds.yaml",
      "saint: {<<: *villager, damage: 5, graph: monster, routine: light, healing: " + healing +
          "}\nbear: {<<: *boar, faction: beasts, damage: 10, sight: 10, healing: 5%}");
  return sketch.add(spawn("bear", {98, 12}));
}

TEST(Protection, OneWhoIsBeatenLeavesTheFightNearOrFarAndStaysOutThroughACrash) {
  for (const bool near : {false, true}) {
    SCOPED_TRACE(near);
    Stage stage(saint_and_bear("0%"));
    const RecordId saint = stage.person("saint");
    if (near) {
      const RecordId ada = stage.join("Ada", 90, 12);
      stage.run(40);
      ASSERT_TRUE(stage.body(saint)->beaten);
      EXPECT_FALSE(stage.body(stage.monster())->in_combat);
      EXPECT_EQ(stage.use(ada, "shoot", saint), Refusal::invalid_target);
      stage.send(ada, command::Logout{});
    }
    pass(stage, 3 * game_hour);
    EXPECT_TRUE(stage.stored<PersonRecord>(saint).beaten);
    stage.driver.reload(stage.driver.owner_of(saint));
    stage.mirror.clear();
    stage.strikes.clear();
    stage.join("Bea", 90, 12);
    stage.run(20);
    EXPECT_EQ(stage.body(saint)->health.points, 1);
    EXPECT_THAT(stage.strikes, IsEmpty());
    EXPECT_THAT(stage.driver.ledger(), IsEmpty());
  }
}

TEST(Protection, OneWhoIsBeatenFightsAgainOnceHealedAndNeverWearsTheMonsterDown) {
  Stage stage(saint_and_bear("5%"));
  const RecordId saint = stage.person("saint");
  pass(stage, game_day);
  stage.join("Ada", 90, 12);
  stage.run(1);
  ASSERT_TRUE(stage.run_until([&] { return stage.body(saint)->beaten; }, 60));
  ASSERT_TRUE(stage.run_until([&] { return !stage.body(saint)->beaten; }, 30));
  EXPECT_EQ(stage.body(saint)->health.points, 50);
  EXPECT_TRUE(stage.run_until([&] { return stage.body(saint)->in_combat; }, 30));
  EXPECT_THAT(stage.driver.ledger(), IsEmpty());
}

}  // namespace
}  // namespace yonder::test
