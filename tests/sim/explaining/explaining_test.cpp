// What operators are told of days, vacancies and suppressions is what the sectors really do.
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "sim/inspect/society/days.h"
#include "sim/inspect/society/ruling_log.h"
#include "sim/inspect/society/runs.h"
#include "sim/inspect/society/why_empty.h"
#include "sim/inspect/society/why_here.h"
#include "tests/sim/scenario/theatre.h"
#include "tests/sim/society/village.h"

namespace yonder::test {
namespace {

using inspect::Hindrance;
using society::Verdict;
using testing::Contains;
using Progress = inspect::Presence::Stage;
using Waiting = inspect::WhyEmpty::Stage;

GameTime on_day(std::int64_t day, std::int64_t hour) {
  return GameTime{} + (day - 1) * game_day + hour * game_hour;
}

const SectorState& state_with(const Stage& stage, RecordId id) {
  return stage.driver.sector(stage.driver.owner_of(id)).state();
}

struct Person {
  Person(const Stage& stage, const std::string& name) : Person(stage, stage.person(name)) {}
  Person(const Stage& stage, RecordId id)
      : state(state_with(stage, id)),
        record(state.records.get<PersonRecord>(id)),
        now(inspect::present_in(state, stage.driver.time())) {}

  inspect::Presence presence() const { return inspect::presence_of(state, record, now); }
  inspect::WhyHere why(GameTime time) const { return inspect::why_due(state, record, time); }

  const SectorState& state;
  const PersonRecord& record;
  GameTime now;
};

Sketch busy_village() {
  return village("keeper: {home: near, on_shift: 1, workplace: inn, pool: drifters}\nfolk: {}",
                 "ann,villager,cottage,\"keeper,folk\"\nbob,villager,cottage,\"keeper,folk\"")
      .append("schedules.csv", R"csv(role,from,to,days,shift,place,activity,priority,when
folk,07:00,,,,my.home,,,
folk,22:00,,,,my.home,sleep,,
folk,09:00,12:00,,,shrine,chant,1,
folk,09:00,12:00,Sun,,shrine,,4,
folk,09:00,12:00,,,camp,,5,time.day > 3 and self.has_role(keeper)
keeper,09:30,17:00,,on,my.workplace,serve,2,)csv");
}

std::vector<std::pair<int, Verdict>> verdicts(const inspect::WhyHere& why) {
  std::vector<std::pair<int, Verdict>> all;
  all.reserve(why.rows.size());
  for (const inspect::ExplainedRow& row : why.rows) all.emplace_back(row.entry->line, row.verdict);
  return all;
}

TEST(WhyHere, SaysWhyEachHigherRowDidNotWin) {
  const Stage stage(busy_village());
  const Person ann(stage, "ann");
  const bool works_first = ann.why(on_day(1, 10)).errand.entry->line == 7;
  const std::int64_t day_off = works_first ? 2 : 1;
  const inspect::WhyHere why = ann.why(on_day(day_off, 10));
  using std::pair;
  EXPECT_THAT(verdicts(why),
              ElementsAre(pair(6, Verdict::condition_false), pair(5, Verdict::other_days),
                          pair(7, Verdict::other_shift), pair(4, Verdict::won),
                          pair(2, Verdict::outranked), pair(3, Verdict::other_hours)));
  EXPECT_THAT(why.sentences,
              ElementsAre(HasSubstr("because line 4 of schedules.csv sends them there"),
                          HasSubstr("is false, as time.day is " + std::to_string(day_off) +
                                    " and self.has_role(keeper) is true"),
                          HasSubstr("is not for"), HasSubstr("they are off shift"),
                          HasSubstr("ranks highest")));
  EXPECT_EQ(ann.why(on_day(4, 10)).errand.entry->line, 6);
}

TEST(WhyHere, ALockOverridesTheRowThatWouldHaveWon) {
  const auto world = busy_village().load();
  Driver driver(*world, 1, [](Record& record) {
    if (auto* person = std::get_if<PersonRecord>(&record))
      person->affairs.emplace({.locks = {{"shrine", "", on_day(1, 21)}}});
  });
  const SectorState& state = driver.sector(world->atlas.sectors.find("near")).state();
  const PersonRecord& person = state.records.all<PersonRecord>().front();
  const inspect::WhyHere why = inspect::why_due(state, person, on_day(1, 20));
  EXPECT_EQ(why.errand.cause, Cause::lock);
  EXPECT_EQ(why.rows.front().verdict, Verdict::overridden);
  EXPECT_THAT(why.sentences.front(), HasSubstr("until day 1 21:00, because a lock holds them"));
  EXPECT_EQ(inspect::why_due(state, person, on_day(1, 21)).rows.front().verdict, Verdict::won);
}

TEST(WhyHere, TellsAWalkFromAnArrivalAndAForecastTimesIt) {
  Stage stage(busy_village());
  const World& world = *stage.world;
  const GameSpan walk = inspect::WalkingTimes(world).between(world.atlas.places.find("cottage"),
                                                             world.atlas.places.find("shrine"),
                                                             world.kinds.find("villager"));
  EXPECT_NEAR(static_cast<double>(walk.ms), 35 * game_minute.ms, game_minute.ms);
  const std::string off_shift =
      Person(stage, "ann").why(on_day(1, 10)).errand.entry->line == 4 ? "ann" : "bob";

  stage.driver.run_until(on_day(1, 9) + walk - 4 * game_minute);
  EXPECT_EQ(Person(stage, off_shift).presence().stage, Progress::on_the_way);
  stage.driver.run_until(on_day(1, 9) + walk + 4 * game_minute);
  EXPECT_EQ(Person(stage, off_shift).presence().stage, Progress::there);
}

TEST(WhyHere, TellsOfAFightAndOfACrowd) {
  Sketch sketch = village("folk: {}", "ann,villager,inn,folk\nbob,villager,inn,folk");
  Stage stage(sketch.append("world.yaml", "schedules: {spots: 1}"));
  pass(stage, game_hour);
  EXPECT_THAT((std::vector{Person(stage, "ann").presence().hindrance,
                           Person(stage, "bob").presence().hindrance}),
              testing::UnorderedElementsAre(Hindrance::none, Hindrance::overflow));

  const Vec3 spot = stage.location(stage.person("ann")).position;
  const RecordId ada = stage.join("Ada", spot.x - 1, spot.z);
  stage.run(1);
  ASSERT_EQ(stage.use(ada, "hit", stage.person("ann")), Refusal::none);
  stage.run(1);
  const Person ann(stage, "ann");
  EXPECT_EQ(ann.presence().hindrance, Hindrance::fight);
  EXPECT_THAT(inspect::describe(ann.state, ann.record, ann.presence()),
              HasSubstr("They are fighting Ada."));
}

const Stage& vale() {
  static const Stage stage(load_folder(source_dir() / "worlds/vale"));
  return stage;
}

RC_GTEST_PROP(Days, HaveNoGapsAndAgreeWithThePlannerAndItsVerdicts, ()) {
  const World& world = *vale().world;
  const std::uint64_t hash = vale().driver.hash();
  const PersonDef& founder =
      world.people[{*rc::gen::inRange<std::uint32_t>(0, world.people.size())}];
  const Person person(vale(), founder_id(founder));
  const GameTime midnight = on_day(*rc::gen::inRange(1, 400), 0);
  GameTime reached = midnight;
  for (const Errand& span :
       inspect::errands_between(person.state, person.record, midnight, midnight + game_day).all) {
    RC_ASSERT(span.start.ms == std::exchange(reached, span.end).ms);
    const inspect::WhyHere why = person.why({*rc::gen::inRange(span.start.ms, span.end.ms)});
    RC_ASSERT(why.errand.place.index == span.place.index);
    RC_ASSERT(why.errand.activity.index == span.activity.index);
    const auto won = std::ranges::find(why.rows, Verdict::won, &inspect::ExplainedRow::verdict);
    RC_ASSERT((won == why.rows.end() ? nullptr : won->entry) == span.entry);
    RC_ASSERT(std::none_of(why.rows.begin(), won,
                           [](const auto& it) { return it.verdict == Verdict::outranked; }));
  }
  RC_ASSERT(reached.ms == (midnight + game_day).ms);
  RC_ASSERT(vale().driver.hash() == hash);
}

TEST(Days, AScanThatStopsForItsBudgetGoesOnWhereItLeftOff) {
  const SectorState& state = state_with(vale(), vale().person("Marta Tapwell"));
  std::vector<RecordId> seen;
  int scans = 0;
  for (RecordId after; scans == 0 || after; ++scans) {
    after = inspect::scan_people(state, after, 7, [&](const PersonRecord& person) {
      seen.push_back(person.id);
      return 1;
    });
  }
  EXPECT_EQ(seen.size(), state.records.all<PersonRecord>().size());
  EXPECT_EQ(std::ranges::adjacent_find(seen, std::greater_equal<>()), seen.end());
  EXPECT_EQ(scans, (std::ssize(seen) + 6) / 7);
}

inspect::WhyEmpty why_empty(const Stage& stage, const std::string& role) {
  const PostRecord post = posts_of(stage, role).front();
  const std::vector<PoolRecord> pools = stage.all<PoolRecord>();
  return inspect::why_empty(*stage.world, {post, pools, "its holder", "a successor"});
}

TEST(WhyEmpty, NamesEveryoneWhoWasPassedOverAndWhy) {
  Stage stage(village(R"(
keeper: {home: near, heirs: [kid, old, max], deputies: [hand], pool: drifters, specialisation: warrior, wait: 1 game hour}
hand: {home: near, succession: [heirs]}
mayor: {home: near, rank: 5})",
                      "ann,villager,inn,keeper\nkid,child,inn\nold,villager,inn\nmax,villager,inn,"
                      "mayor\nhal,villager,inn,hand",
                      "kind: sellsword, size: 1, refill: 10 game hours"));
  pass(stage, game_minute);
  EXPECT_EQ(why_empty(stage, "keeper").stage, Waiting::held);
  stage.kill(stage.all<PoolRecord>().front().members.front());
  for (const char* name : {"old", "hal", "ann"}) stage.kill(stage.person(name));
  pass(stage, game_minute);
  EXPECT_THAT(why_empty(stage, "keeper").sentences,
              ElementsAre(HasSubstr("ann died"), HasSubstr("makes its first offer on day 1 09:0")));

  pass(stage, 2 * game_hour);
  const inspect::WhyEmpty queued = why_empty(stage, "keeper");
  EXPECT_THAT(
      queued.sentences,
      ElementsAre(HasSubstr("ann died"),
                  HasSubstr("kid was asked, and nobody of the kind 'child' succeeds"),
                  HasSubstr("old was asked, and is dead"),
                  HasSubstr("max was asked, and keeps a post of 'mayor'"),
                  HasSubstr("step 'role', nobody has yet followed hal as 'hand'"),
                  "The step 'kin' had nobody to ask.",
                  "It is number 1 in the queue of the pool 'drifters', which has no members.",
                  HasSubstr("next newcomer comes on day 1 18:0")));
  EXPECT_EQ(queued.stage, Waiting::at_pool);

  stage.driver.run_until(queued.next + game_minute);
  EXPECT_EQ(why_empty(stage, "keeper").stage, Waiting::successor_on_the_way);
  const RecordId successor = posts_of(stage, "keeper").front().successor;
  EXPECT_EQ(Person(stage, successor).presence().errand.cause, Cause::summons);
  stage.kill(successor);
  pass(stage, game_minute);
  EXPECT_THAT(why_empty(stage, "keeper").sentences,
              Contains(HasSubstr("had accepted, and died on the way")));
  pass(stage, game_day);
  EXPECT_EQ(why_empty(stage, "keeper").stage, Waiting::held);
  EXPECT_EQ(posts_of(stage, "keeper").front().setbacks.size(), 0U);
}

TEST(WhyEmpty, APromotionIsNamedAndOnlyTheLatestAnswersAreKept) {
  Stage stage(
      village("keeper: {home: near, rank: 1, heirs: [hal]}\nhand: {home: near, succession: "
              "[heirs], heirs: [kid], retry: 1 game hour}",
              "ann,villager,inn,keeper\nhal,villager,inn,hand\nkid,child,inn"));
  stage.kill(stage.person("ann"));
  pass(stage, 3 * game_day);
  const inspect::WhyEmpty why = why_empty(stage, "hand");
  EXPECT_EQ(posts_of(stage, "hand").front().setbacks.size(), max_setbacks);
  EXPECT_THAT(why.sentences.front(), HasSubstr("hal gave it up for a post of 'keeper'"));
  EXPECT_THAT(why.sentences.back(), HasSubstr("starts again on " + to_string(why.next)));
  EXPECT_GT(why.next, stage.driver.time());
}

struct Watched : Theatre {
  explicit Watched(const Sketch& sketch) : Theatre(sketch) {
    driver.observer = [this, earlier = driver.observer](SectorRef ref, const Outputs& outputs,
                                                        const Changes& changes) {
      earlier(ref, outputs, changes);
      log.note(driver.sector(ref).state());
    };
  }

  std::vector<inspect::LoggedRuling> suppressed(
      const inspect::SuppressionFilter& filter = {}) const {
    return log.suppressions(*world, filter);
  }
  inspect::RunSurvey survey() const {
    const Sector& sector = driver.sector(world->atlas.sectors.find("near"));
    return inspect::survey_runs(sector.state(), sector.scenarios(), world->scenarios.find("test"),
                                sector.time())
        .value();
  }
  void shoot(int clerk) {
    EXPECT_EQ(use(ada, "shoot", monster(clerk)), Refusal::none);
    run(1.1);
  }

  inspect::RulingLog log;
};

Sketch two_clerks(const std::string& on_damage, const std::string& settings) {
  return Bill{"function on.damaged(self, e) " + on_damage + " end", settings, {15, 17}}.sketch();
}

TEST(WhySuppressed, EachLimitNamesWhoHadTheTurn) {
  for (const auto& [limit, what] :
       std::map<std::string, std::string>{{"every: 1min", "rate"},
                                          {"cooldown: 1min", "cooldown"},
                                          {"concurrent: 1", "concurrent"}}) {
    Watched stage(two_clerks("if self:take_turn(e.attacker) then self:wait(30) end",
                             "{limit: {" + limit + "}}"));
    stage.shoot(0);
    stage.shoot(1);
    const std::vector<inspect::LoggedRuling> found = stage.suppressed({.line = "report"});
    ASSERT_EQ(found.size(), 1U) << what;
    EXPECT_EQ(found[0].what, what);
    EXPECT_EQ(found[0].actor, stage.monster(1));
    EXPECT_EQ(found[0].holder, stage.monster(0));
    EXPECT_EQ(found[0].subject_name, "Ada");
    EXPECT_EQ(found[0].until,
              what == "concurrent" ? never : stage.log.turns("test").at(0).at + game_hour);
    EXPECT_THAT(stage.suppressed({.actor = stage.monster(0)}), IsEmpty());
    EXPECT_THAT(stage.suppressed({.line = "query"}), IsEmpty());
  }
}

TEST(WhySuppressed, AClaimAndABusyEarNameTheirHolders) {
  Watched stage(
      two_clerks("self:claim(e.attacker) self:say('mutter', 'sector')", "{}")
          .append("lines.yaml", "mutter: {text: Hm, importance: chatter, duration: 10s}"));
  stage.shoot(0);
  stage.shoot(1);
  const std::vector<inspect::LoggedRuling> found = stage.suppressed({.scenario = "test"});
  ASSERT_EQ(found.size(), 2U);
  EXPECT_THAT(found[0].sentence(), HasSubstr("'mutter' is chatter, and Ada was hearing 'mutter'"));
  EXPECT_THAT(found[1].sentence(), HasSubstr("held the claim on Ada"));
  for (const inspect::LoggedRuling& ruling : found) EXPECT_EQ(ruling.holder, stage.monster(0));
  EXPECT_THAT(stage.survey().carriers.front().holds, ElementsAre(stage.ada));
}

TEST(WhySuppressed, AFloodOfRefusalsIsBoundedAndPushesOutNoTurn) {
  Watched stage(two_clerks("for i = 1, 100 do self:take_turn() end", "{limit: {every: 1min}}"));
  stage.shoot(0);
  EXPECT_EQ(stage.count_of("rate").count, 99);
  EXPECT_EQ(stage.suppressed().size(), inspect::rulings_kept);
  EXPECT_EQ(stage.log.turns("test").size(), 1U);
}

TEST(Runs, TheTurnsThatAreSaidToBeLeftAreThoseThatAreGiven) {
  Watched stage(
      two_clerks("if self:take_turn() then self:wait(30) end", "{limit: {every: 1min, burst: 3}}"));
  for (const int left : {3, 2, 1, 0}) {
    EXPECT_EQ(stage.survey().turns_left, left);
    EXPECT_THAT(stage.suppressed(), IsEmpty());
    stage.shoot(1);
  }
  const inspect::RunSurvey survey = stage.survey();
  EXPECT_EQ(survey.next_turn, stage.suppressed().at(0).until);
  EXPECT_EQ(survey.running, 3);
  ASSERT_EQ(survey.carriers.size(), 2U);
  EXPECT_EQ(survey.carriers[0].id, stage.monster(1));
  EXPECT_EQ(survey.carriers[0].waits.size(), 3U);
}

}  // namespace
}  // namespace yonder::test
