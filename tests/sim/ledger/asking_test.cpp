// How conditions and scenarios learn of deaths.
#include "sim/core/random.h"
#include "sim/inspect/violations.h"
#include "sim/society/news.h"
#include "sim/state/sector_state.h"
#include "tests/sim/ledger/hamlet.h"

namespace yonder::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

// As each sector has it.
std::vector<float> read(const Stage& stage, const std::string& tally,
                        float (*fact)(const society::Hearsay&,
                                      Ref<TallyDef>) = society::deaths_under) {
  std::vector<float> values;
  for (const NewsRecord& news : stage.all<NewsRecord>())
    values.push_back(
        fact({*stage.world, &news, stage.driver.time()}, stage.world->tallies.find(tally)));
  EXPECT_THAT(values, SizeIs(2));
  return values;
}

void kill(Stage& stage, const std::string& person) {
  stage.kill(stage.person(person));
  pass(stage, game_minute);
}

TEST(Tallies, CountWhatMatchesThemInEverySector) {
  Stage stage(hamlet("", R"(
all: {sort: person}
guards: {role: guard}
guards_at_camp: {role: guard, place: camp}
first: {victim: p0}
on_field: {map: field, near: false}
unmet: {cause: gout})"));
  for (const char* person : {"p0", "p1", "p40", "p41"}) kill(stage, person);
  EXPECT_THAT(read(stage, "all"), Each(4));
  EXPECT_THAT(read(stage, "guards"), Each(2));
  EXPECT_THAT(read(stage, "guards_at_camp"), Each(1));
  EXPECT_THAT(read(stage, "first"), Each(1));
  EXPECT_THAT(read(stage, "on_field"), Each(2));
  EXPECT_THAT(read(stage, "unmet"), Each(0));
}

TEST(Tallies, ForgetWhatIsOlderThanTheirWindow) {
  Stage stage(hamlet("", "lately: {sort: person, within: 2 game days}"));
  EXPECT_THAT(read(stage, "lately", society::days_since_death), Each(1e9F));
  kill(stage, "p0");
  pass(stage, game_day);
  kill(stage, "p40");
  EXPECT_THAT(read(stage, "lately"), Each(2));
  pass(stage, 36 * game_hour);
  EXPECT_THAT(read(stage, "lately"), Each(1));
  EXPECT_THAT(read(stage, "lately", society::days_since_death),
              Each(testing::FloatNear(1.5F, 0.01F)));
}

TEST(Tallies, CostOneMessageForAMassacreAndNoneForADeathThatNoneCounts) {
  Stage stage(hamlet("plague: {places: shrine, strikes: {share: 100%}}", "lost: {place: shrine}"));
  pass(stage, game_minute);
  int messages = 0;
  stage.driver.holds_back = [&](const Mail& mail) {
    messages += std::holds_alternative<DeathNews>(mail.message) ? 1 : 0;
    return false;
  };
  kill(stage, "p0");
  EXPECT_EQ(messages, 0);
  start(stage, "plague");
  pass(stage, game_minute);
  EXPECT_THAT(read(stage, "lost"), Each(20));
  EXPECT_EQ(messages, 1);
}

TEST(Tallies, AgreeWithTheLedgerThroughLateMailAndCrashes) {
  const std::shared_ptr<const World> world = hamlet("", "all: {sort: person}").load();
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    Stage stage(world, seed);
    Random random{seed};
    stage.driver.holds_back = [&](const Mail&) { return random.below(10) < 8; };
    for (int round = 0; round < 30; ++round) {
      const RecordId victim = stage.person(fmt::format("p{}", 30 + random.below(14)));
      stage.driver.send({.to_record = victim, .message = KillOrder{.cause = "a test"}});
      stage.driver.run_until(stage.driver.time() +
                             GameSpan{random.between(std::int64_t{1}, 40'000)});
      stage.driver.reload({static_cast<std::uint32_t>(random.below(2))});
    }
    stage.driver.settle();
    pass(stage, game_minute);
    EXPECT_THAT(read(stage, "all"), Each(stage.driver.ledger().size())) << seed;
    EXPECT_THAT(stage.violations(), IsEmpty());
  }
}

TEST(Tallies, ThatDifferBetweenSectorsAreAViolation) {
  Stage stage(hamlet("", "all: {sort: person}"));
  kill(stage, "p0");
  std::vector<Record> records = stage.driver.records();
  std::get<NewsRecord>(records.back()).parts.at(0).total = 7;
  EXPECT_THAT(inspect::violations(records, stage.driver.ledger(), stage.driver.transfers()),
              ElementsAre(HasSubstr("has other tallies than another sector")));
}

TEST(Tallies, SendAMournerInAnotherSectorToTheGraveAtOnceAndHomeAsTheWindowEnds) {
  Sketch sketch = hamlet("", "loss: {victim: p40, within: 3 game hours}");
  sketch.append(
      "schedules.csv",
      "person,from,place,priority,when\np1,00:00,inn,,\np1,00:00,cottage,5,deaths(loss) > 0");
  Stage stage(sketch);
  const auto is_at = [&](const std::string& name) {
    const Catalog<PlaceDef>& places = stage.world->atlas.places;
    return places[places.find(name)].covers(stage.location(stage.person("p1")).position);
  };
  pass(stage, game_hour);
  EXPECT_TRUE(is_at("inn"));
  kill(stage, "p40");
  pass(stage, game_hour);
  EXPECT_TRUE(is_at("cottage"));
  pass(stage, 3 * game_hour);
  EXPECT_TRUE(is_at("inn"));
}

TEST(Tallies, AreFactsOfGraphs) {
  Sketch sketch = hamlet("", "loss: {victim: p40}");
  sketch.append("graphs/seer.yaml", R"(
root:
  rules:
    - when: deaths(loss) > 0 and days_since_death(loss) < 1
      do: {set: {flag.alarm: true}}
    - do: {wait: 1s})");
  sketch.append("kinds.yaml", "seer: {health: 1, graph: seer}").add(spawn("seer", {12, 5}));
  Stage stage(sketch);
  stage.join("Ada");
  stage.run(2);
  EXPECT_THAT(stage.all<FlagsRecord>(), Each(Field(&FlagsRecord::flags, IsEmpty())));
  stage.kill(stage.person("p40"));
  stage.run(3);
  EXPECT_THAT(stage.all<FlagsRecord>(), Each(Field(&FlagsRecord::flags, SizeIs(1))));
}

TEST(Tallies, MistakesAreNamedWithTheirLines) {
  for (const std::string keys : {"role: gaurd", "victim: nobody", "sort: ghost", "within: 0s"})
    EXPECT_THAT(errors_of(hamlet("", "\nbad: {" + keys + "}")),
                Contains(HasSubstr("tallies.yaml:2: ")))
        << keys;
}

// A clerk by the start runs `handler` when shot, with `tell(self, text)` to hand.
struct Clerk {
  static Sketch sketch_with(const std::string& handler) {
    Sketch sketch = hamlet("");
    sketch.append("world.yaml", "ledger: {keep_monsters: 1 game hour, keep_kinds: [dragon]}");
    sketch.append("kinds.yaml", "clerk: {health: 1000, scenarios: [test]}");
    sketch.append("scenarios.yaml", "test: {}").append("lines.yaml", "report: '{text}'");
    sketch.files["scenarios/test.lua"] =
        "local function tell(self, text) self:say('report', 30, {text = text}) end\n"
        "return {damaged = function(self, event)\n" +
        handler + "\nend}";
    sketch.add(spawn("clerk", {12, 5}));
    return sketch.add(spawn("newt", {200, 5}, 1, "10h")).add(spawn("dragon", {220, 5}, 1, "10h"));
  }

  explicit Clerk(const std::string& handler) : stage(sketch_with(handler)) {}

  std::vector<std::string> provoke() {
    if (!ada) ada = stage.join("Ada");
    stage.lines.clear();
    stage.use(ada, "shoot", stage.monster());
    stage.run(1.1);
    std::vector<std::string> texts;
    texts.reserve(stage.lines.size());
    for (const HeardLine& line : stage.lines) texts.push_back(line.text);
    return texts;
  }

  Stage stage;
  RecordId ada;
};

TEST(Questions, BringAScenarioTheNewestDeathsOfAnySector) {
  Clerk clerk(R"(
    local answer = self:ask_deaths({role = "guard", near = false, hours = 24, limit = 2})
    tell(self, event.attacker.name .. " " .. answer.total)
    for _, death in ipairs(answer.deaths) do
      tell(self, death.victim_name .. " " .. death.place .. " " .. death.roles[1] .. " " ..
                 math.floor(death.hours_ago))
    end)");
  kill(clerk.stage, "p20");
  pass(clerk.stage, game_day);
  for (const char* person : {"p24", "p28", "p29"}) kill(clerk.stage, person);
  pass(clerk.stage, 2 * game_hour);
  kill(clerk.stage, "p40");
  EXPECT_THAT(clerk.provoke(), ElementsAre("Ada 3", "p40 camp guard 0", "p28 shrine guard 2"));
}

TEST(Questions, NoLongerFindMonstersThatAreNotKept) {
  Clerk clerk("tell(self, self:ask_deaths({}).total)");
  for (const RecordId victim :
       {clerk.stage.monster(1), clerk.stage.monster(2), clerk.stage.person("p20")})
    clerk.stage.kill(victim);
  EXPECT_THAT(clerk.provoke(), ElementsAre("3"));
  clerk.stage.run(61);
  EXPECT_THAT(clerk.provoke(), ElementsAre("2"));
}

TEST(Questions, FailPastTheLimitUntilTheirAnswersCome) {
  Sketch sketch = Clerk::sketch_with("");
  sketch.files["scenarios/test.lua"] = R"(return {started = function(self)
    for _ = 1, 2 do
      if self:ask_deaths({}).failed then self:say("report", 30, {text = "failed"}) self:wait(1) end
    end
  end})";
  Stage stage(sketch.add(spawn("clerk", {12, 6}, 33)));
  stage.join("Ada");
  stage.run(3);
  EXPECT_THAT(stage.lines, testing::SizeIs(2));
}

TEST(Questions, OfOneWhoHasDiedMeanwhileAreDropped) {
  Clerk clerk("self:ask_deaths({}) self:wait(0.5) tell(self, 'heard')");
  Stage& stage = clerk.stage;
  stage.use(stage.join("Ada"), "shoot", stage.monster());
  stage.kill(stage.monster());
  stage.run(1);
  EXPECT_THAT(stage.lines, IsEmpty());
  EXPECT_THAT(stage.reports, IsEmpty());
}

TEST(Questions, ThatAreUnfitAreReportedWithTheirLines) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"{rol = 'guard'}", "unknown key 'rol'; did you mean 'role'?"},
      {"{role = 'gaurd'}", "there is no role 'gaurd'"},
      {"{killer = 'Ada'}", "'killer' must be an entity"},
      {"{hours = 0/0}", "'hours' must be above 0"},
      {"{limit = 21}", "20 at most"},
      {"", "table expected"}};
  for (const auto& [arguments, complaint] : cases) {
    Clerk clerk("self:ask_deaths(" + arguments + ")");
    clerk.provoke();
    EXPECT_THAT(clerk.stage.reports,
                ElementsAre(AllOf(HasSubstr("test.lua:3: "), HasSubstr(complaint))));
  }
}

}  // namespace
}  // namespace yonder::test
