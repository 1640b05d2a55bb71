#include <set>

#include "sim/core/random.h"
#include "sim/society/flags.h"
#include "tests/sim/ledger/hamlet.h"

namespace yonder::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::Field;
using testing::Ge;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Le;
using testing::SizeIs;

EventRecord only_event(const Stage& stage) {
  return stage.all<EventRecord>().at(0);
}

std::vector<GameTime> beginnings_in(Stage& stage, GameSpan span) {
  std::set<GameTime> times;
  for (const GameTime end = stage.driver.time() + span; stage.driver.time() < end;) {
    pass(stage, 6 * game_hour);
    if (only_event(stage).occurrences > 0) times.insert(only_event(stage).began_at);
  }
  return {times.begin(), times.end()};
}

std::vector<std::string> flags_in_each_sector(const Stage& stage) {
  std::vector<std::string> values;
  for (const FlagsRecord& copy : stage.all<FlagsRecord>()) {
    std::string& text = values.emplace_back();
    const graph::Commons& commons = stage.world->commons();
    for (const char* name : {"alarm", "dread"}) {
      const graph::Variable& flag = commons.flags[commons.flags.find(name)];
      text += flag.name + "=" +
              commons.spell(flag, society::flag_values(*stage.world, &copy).at(flag.slot)) + " ";
    }
  }
  return values;
}

std::string raid(const std::string& monster, const std::string& more = "") {
  return "raid: {places: shrine, lasts: 2 game hours, monster: {" + monster + "}, " + more + "}";
}

TEST(Events, ComeAtTheirTimeOnTheirDays) {
  Stage stage(hamlet("fair: {sector: near, at: '17:00', days: [Tue, Fri]}"));
  const auto on = [](int day) { return GameTime{} + day * game_day + 17 * game_hour; };
  EXPECT_THAT(beginnings_in(stage, 9 * game_day), ElementsAre(on(1), on(4), on(8)));
}

TEST(Events, WaitARandomTimeWithinTheirWindow) {
  const Sketch sketch =
      hamlet("fair: {sector: near, every: {least: 12 game hours, most: 2 game days}}");
  Stage stage(sketch);
  const std::vector<GameTime> times = beginnings_in(stage, 20 * game_day);
  std::set<std::int64_t> waits;
  for (std::size_t at = 1; at < times.size(); ++at) waits.insert((times[at] - times[at - 1]).ms);
  EXPECT_THAT(waits, AllOf(SizeIs(Ge(9)), Each(Ge(12 * game_hour.ms)), Each(Le(2 * game_day.ms))));
  Stage other(sketch, 2);
  EXPECT_NE(beginnings_in(other, 2 * game_day).at(0), times.at(0));
}

TEST(Events, BeginOnlyWhenTheirConditionHoldsAndByTheirChance) {
  Stage stage(
      hamlet("fair: {sector: near, every: 5 game minutes, when: time.day > 1, chance: 25%}"));
  pass(stage, 15 * game_hour);
  EXPECT_EQ(only_event(stage).occurrences, 0);
  pass(stage, 49 * game_hour);
  EXPECT_NEAR(static_cast<double>(only_event(stage).occurrences), 48 * 12 / 4.0, 35);
}

TEST(Events, KillNearAndFarAlikeAndPassOverTheProtectedAndPlayers) {
  Stage stage(hamlet("plague: {sector: near, lasts: 10 game minutes, strikes: {share: 100%}}"));
  const RecordId ada = stage.join("Ada", 21, 11);
  stage.run(1);
  start(stage, "plague");
  stage.run(11);
  const std::vector<Death>& ledger = stage.driver.ledger();
  EXPECT_THAT(ledger, AllOf(SizeIs(40), Each(Field(&Death::cause, "plague"))));
  EXPECT_EQ(std::ranges::count(ledger, true, &Death::near), 20);
  EXPECT_TRUE(stage.body(stage.person("saint"))->alive());
  EXPECT_TRUE(stage.body(ada)->alive());
  EXPECT_THAT(stage.violations(), IsEmpty());
}

TEST(Events, StrikeTheSamePeopleWhetherOrNotAPlayerWatches) {
  const auto victims = [](bool watched) {
    Stage stage(hamlet("plague: {sector: near, lasts: 9 game minutes, strikes: {count: [8, 14]}}"));
    if (watched) stage.join("Ada", 21, 11);
    start(stage, "plague");
    stage.run(10);
    std::vector<std::string> names;
    for (const Death& death : stage.driver.ledger()) names.push_back(death.victim_name);
    return names;
  };
  EXPECT_THAT(victims(false), AllOf(SizeIs(Ge(8)), SizeIs(Le(14)), victims(true)));
}

TEST(Events, StrikeOnlyThoseInTheirPlacesWhoSuitThem) {
  Stage stage(hamlet(
      "purge: {places: shrine, strikes: {count: 9, whom: self.has_role(guard), cause: bad ale}}"));
  start(stage, "purge");
  pass(stage, game_minute);
  EXPECT_THAT(
      stage.driver.ledger(),
      AllOf(SizeIs(5), Each(Field(&Death::cause, "bad ale")), Each(Field(&Death::roles, SizeIs(1))),
            Each(Field(&Death::place, stage.world->atlas.places.find("shrine")))));
  EXPECT_EQ(only_event(stage).struck, 5);
}

TEST(Events, SpreadTheirDeathsOverTheirLength) {
  Stage stage(hamlet("plague: {sector: near, lasts: 4 game days, strikes: {count: 3}}"));
  start(stage, "plague");
  pass(stage, 5 * game_day);
  const GameTime began = only_event(stage).began_at;
  EXPECT_THAT(stage.driver.ledger(), ElementsAre(Field(&Death::at, began + game_day),
                                                 Field(&Death::at, began + 2 * game_day),
                                                 Field(&Death::at, began + 3 * game_day)));
}

TEST(Events, HoldTheirFlagsInEverySectorAndRefuseToBeginTwice) {
  Stage stage(hamlet("siege: {sector: near, lasts: 1 game hour, flags: {alarm: true, dread: 3}}"));
  start(stage, "siege");
  pass(stage, 5 * game_minute);
  EXPECT_THAT(flags_in_each_sector(stage), AllOf(SizeIs(2), Each("alarm=true dread=3 ")));
  start(stage, "siege");
  EXPECT_THAT(stage.acts,
              ElementsAre(Field(&Act::done, true), Field(&Act::refusal, "it is going on already")));
  pass(stage, game_hour);
  EXPECT_THAT(flags_in_each_sector(stage), Each("alarm=false dread=0 "));
  EXPECT_EQ(only_event(stage).occurrences, 1);
}

TEST(Events, ThatShareAFlagHoldItUntilBothEndInOneSectorOrTwo) {
  for (const std::string sector : {"near", "beyond"}) {
    Stage stage(
        hamlet("siege: {sector: near, lasts: 3 game hours, flags: {alarm: true, dread: 1}}\n"
               "sally: {sector: " +
               sector + ", lasts: 1 game hour, flags: {alarm: true, dread: 2}}"));
    start(stage, "siege");
    start(stage, "sally");
    pass(stage, 2 * game_hour);
    EXPECT_THAT(flags_in_each_sector(stage), Each("alarm=true dread=1 ")) << sector;
    pass(stage, 2 * game_hour);
    EXPECT_THAT(flags_in_each_sector(stage), Each("alarm=false dread=0 ")) << sector;
  }
}

TEST(Events, ThatEndTogetherInTwoSectorsReleaseTheirFlag) {
  Stage stage(
      hamlet("a: &a {sector: near, at: '09:00', lasts: 2 game hours, flags: {alarm: true}}\n"
             "b: {<<: *a, sector: beyond}"));
  pass(stage, 2 * game_hour);
  EXPECT_THAT(flags_in_each_sector(stage), Each("alarm=true dread=0 "));
  pass(stage, 2 * game_hour);
  EXPECT_THAT(flags_in_each_sector(stage), Each("alarm=false dread=0 "));
}

TEST(Events, TellOnlyThePlayersOnTheirMaps) {
  Stage stage(hamlet("omen: {places: shrine, lasts: 2 game minutes, line: doom, end_line: calm}"));
  const RecordId ada = stage.join("Ada");
  stage.cross(stage.join("Bea"), "field#1");
  start(stage, "omen");
  stage.run(3);
  EXPECT_THAT(stage.lines, AllOf(Each(Field(&HeardLine::player, ada)),
                                 ElementsAre(Field(&HeardLine::text, "Doom!"),
                                             Field(&HeardLine::text, "It is over."))));
}

TEST(Events, NoCrashRerollsOrRepeatsAnything) {
  const std::shared_ptr<const World> world = hamlet(R"(
plague:
  sector: near
  every: {least: 3 game hours, most: 20 game hours}
  chance: 60%
  lasts: 6 game hours
  flags: {alarm: true}
  strikes: {count: [1, 5]})")
                                                 .load();
  const auto history = [&](std::uint64_t seed, bool crashes) {
    Stage stage(world, seed);
    Random random{seed};
    for (int round = 0; round < 50; ++round) {
      pass(stage, GameSpan{random.between(std::int64_t{1}, 4 * game_hour.ms)});
      if (crashes) stage.driver.reload(world->atlas.sectors.find("near"));
    }
    pass(stage, game_minute);
    EXPECT_THAT(stage.violations(), IsEmpty());
    std::vector<std::string> deaths;
    for (const Death& death : stage.driver.ledger())
      deaths.push_back(fmt::format("{} {}", death.at.ms, death.victim_name));
    return deaths;
  };
  for (std::uint64_t seed = 1; seed <= 5; ++seed)
    EXPECT_THAT(history(seed, true), AllOf(testing::Not(IsEmpty()), history(seed, false))) << seed;
}

TEST(Raiders, ExistOnlyWhileTheirEventLastsEvenThroughACrash) {
  Stage stage(hamlet(raid("kind: dragon, count: 2")));
  const auto living = [&] {
    return std::ranges::count_if(stage.all<MonsterRecord>(),
                                 [](const MonsterRecord& it) { return it.health.alive(); });
  };
  pass(stage, game_day);
  EXPECT_EQ(living(), 0);
  start(stage, "raid");
  stage.driver.reload(stage.world->atlas.sectors.find("near"));
  pass(stage, game_hour);
  EXPECT_EQ(living(), 2);
  pass(stage, 2 * game_hour);
  EXPECT_EQ(living(), 0);
  EXPECT_THAT(stage.driver.ledger(), IsEmpty());
  EXPECT_THAT(stage.violations(), IsEmpty());
}

TEST(Raiders, KillTheirQuarryInARealFightNearOrFar) {
  for (const bool watched : {false, true}) {
    Stage stage(hamlet(raid("kind: dragon, attacks: 3, whom: self.has_role(guard)")));
    if (watched) stage.join("Ada", 90, 20);
    start(stage, "raid");
    stage.run(125);
    EXPECT_THAT(stage.driver.ledger(),
                AllOf(SizeIs(3), Each(Field(&Death::killer_name, "dragon")),
                      Each(Field(&Death::near, watched)), Each(Field(&Death::roles, SizeIs(1)))));
    EXPECT_EQ(stage.body(stage.monster()), nullptr);
    EXPECT_THAT(stage.violations(), IsEmpty());
  }
}

TEST(Raiders, GoForTheirQuarryAgainAfterACrash) {
  Stage stage(hamlet(raid("kind: dragon, attacks: 4")));
  start(stage, "raid");
  stage.run(1.5);
  ASSERT_THAT(stage.driver.ledger(), SizeIs(Le(3)));
  stage.driver.reload(stage.world->atlas.sectors.find("near"));
  pass(stage, 3 * game_hour);
  EXPECT_THAT(stage.driver.ledger(), SizeIs(4));
}

TEST(Raiders, ThatAreSlainEndTheEventAndATallyKeepsThemAway) {
  Stage stage(hamlet(raid("kind: newt, attacks: 5",
                          "every: 1 game day, when: deaths(slain) == 0, strikes: {count: 1}"),
                     "slain: {kind: newt}"));
  pass(stage, 5 * game_day);
  EXPECT_THAT(stage.driver.ledger(), ElementsAre(Field(&Death::victim_name, "newt")));
  EXPECT_EQ(only_event(stage).occurrences, 1);
  EXPECT_LT(only_event(stage).ends_at - only_event(stage).began_at, game_hour);
}

TEST(Raiders, StayWhileAPlayerFightsThem) {
  Sketch sketch = hamlet("raid: {places: shrine, lasts: 2 game minutes, monster: {kind: boar}}");
  Stage stage(sketch);
  const RecordId ada = stage.join("Ada", 96, 12);
  start(stage, "raid");
  stage.run(0.5);
  ASSERT_EQ(stage.use(ada, "shoot", stage.monster()), Refusal::none);
  stage.run(9);
  EXPECT_TRUE(only_event(stage).going_on);
  stage.kill(ada);
  stage.run(6);
  EXPECT_FALSE(only_event(stage).going_on);
  EXPECT_FALSE(stage.mirror.contains(stage.monster()));
}

TEST(Events, MistakesAreNamedWithTheirLines) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"at: '10:00'", "needs either a 'sector' or 'places'"},
      {"places: [inn, camp]", "an event keeps to one sector"},
      {"places: []", "one or more places"},
      {"sector: near, every: 1 game second", "1 game minute or more"},
      {"sector: near, every: {least: 2h, most: 1h}", "'most' is below 'least'"},
      {"sector: near, days: Mon", "need a time of day"},
      {"sector: near, chance: 5%", "need 'every' or 'at'"},
      {"sector: near, at: '10:00', months: Feb, dates: 30", "no day of the calendar"},
      {"sector: near, at: '10:00', when: self.has_role(guard)", "self.has_role"},
      {"sector: near, at: '10:00', when: deaths(nobody) > 0", "unknown tally 'nobody'"},
      {"sector: near, flags: {alarn: true}", "did you mean 'alarm'?"},
      {"sector: near, flags: {alarm: 3}", "'alarm' must be"},
      {"sector: near, line: named", "a line with no parameters"},
      {"sector: near, strikes: {cause: gout}", "either a 'count' or a 'share'"},
      {"sector: near, strikes: {count: [5, 2]}", "5"},
      {"places: inn, monster: {kind: dragon}", "needs 'lasts'"},
      {"sector: near, lasts: 1h, monster: {kind: dragon}", "'place'"},
      {"sector: near, lasts: 1h, monster: {kind: dragon, place: camp}", "in the event's sector"}};
  for (const auto& [keys, complaint] : cases)
    EXPECT_THAT(errors_of(hamlet("\nbad: {" + keys + "}")),
                Contains(AllOf(HasSubstr("events.yaml:2: "), HasSubstr(complaint))))
        << keys;
}

}  // namespace
}  // namespace yonder::test
