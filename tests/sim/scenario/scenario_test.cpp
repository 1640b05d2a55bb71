#include <gmock/gmock.h>

#include "tests/stage/stage.h"

namespace yonder::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

// Three guards in a row, and a fourth far off, who all carry the script.
Sketch with_guards(const std::string& script, const std::string& limit = "{every: 20s, burst: 1}") {
  Sketch sketch;
  sketch.append("kinds.yaml", "guard: {<<: *villager, damage: 1, scenarios: [test]}");
  sketch.append(
      "scenarios.yaml",
      "test: {script: scenarios/test.lua, parameters: {radius: 12}, limit: " + limit + "}");
  sketch.append("lines.yaml", "call_for_help: 'Stop {attacker}!'");
  sketch.files["scenarios/test.lua"] = script;
  for (const double x : {20, 22, 24, 42}) sketch.add(spawn("guard", {x, 12}));
  return sketch;
}

std::string call_for_help() {
  return read_file(source_dir() / "worlds/vale/scenarios/call_for_help.lua");
}

// What is reported when a handler with this body runs. Its first line is the script's second.
std::vector<std::string> reports_of(const std::string& body) {
  Stage stage(
      with_guards("return {damaged = function(self, event, parameters)\n" + body + "\nend}"));
  stage.use(stage.join("Ada", 15, 12), "shoot", stage.monster());
  EXPECT_THAT(stage.lines, IsEmpty());
  return stage.reports;
}

TEST(CallForHelp, IsHeardAndAnsweredWithinItsRadius) {
  Stage stage(with_guards(call_for_help()));
  const RecordId ada = stage.join("{attacker} %s", 15, 12);
  stage.join("Bea", 40, 5);
  stage.use(ada, "shoot", stage.monster(0));
  ASSERT_EQ(stage.lines.size(), 1);
  EXPECT_EQ(stage.lines[0].player, ada);
  EXPECT_EQ(stage.lines[0].speaker, stage.monster(0));
  EXPECT_EQ(stage.lines[0].text, "Stop {attacker} %s!");
  stage.run(1);
  EXPECT_EQ(stage.mirror.at(stage.monster(2)).target, ada);
  EXPECT_FALSE(stage.mirror.at(stage.monster(3)).target);
  EXPECT_THAT(stage.reports, IsEmpty());
}

TEST(CallForHelp, ManyGuardsHitTogetherShoutOnlyAsOftenAsTheSectorAllows) {
  for (const int burst : {1, 2}) {
    Stage stage(with_guards(call_for_help(), "{every: 8s, burst: " + std::to_string(burst) + "}"));
    const RecordId ada = stage.join("Ada", 15, 12);
    const auto shoot_for = [&](int seconds) {
      for (int second = 0; second < seconds; ++second) {
        ASSERT_EQ(stage.use(ada, "shoot", stage.monster(second % 3)), Refusal::none);
        stage.run(1);
      }
    };
    shoot_for(7);
    EXPECT_EQ(stage.lines.size(), burst);
    shoot_for(3);
    EXPECT_EQ(stage.lines.size(), burst + 1);
  }
}

TEST(CallForHelp, TheLimitOfOneSectorLeavesAnothersAlone) {
  Sketch sketch = with_guards(call_for_help());
  sketch.beyond.push_back(spawn("guard", {10, 20}));
  Stage stage(sketch);
  const RecordId ada = stage.join("Ada", 15, 12);
  const RecordId bea = stage.join("Bea");
  stage.cross(bea, "field#2");
  for (const MonsterRecord& guard : stage.all<MonsterRecord>())
    stage.use(stage.map_of(guard.id) == "beyond" ? bea : ada, "shoot", guard.id);
  EXPECT_EQ(stage.lines.size(), 2);
}

TEST(Scripts, SeeTheEventAndTheirParameters) {
  EXPECT_THAT(reports_of("error(table.concat({self.kind, self.health, event.attacker.name, "
                         "event.damage, event.skill, parameters.radius}, ' '):upper())"),
              ElementsAre(testing::MatchesRegex(".*test.lua:2: GUARD 0.8[0-9]* ADA 10 SHOOT 12")));
}

TEST(Scripts, OneThatFailsIsReportedByLineAndHasDoneNothing) {
  EXPECT_THAT(reports_of("self:say('call_for_help', 50, {attacker = 'x'})\nreturn nil + 1"),
              ElementsAre(HasSubstr("scenarios/test.lua:3: attempt to perform arithmetic")));
}

TEST(Scripts, AreToldWhatIsWrongWithAVerb) {
  for (const auto& [body, complaint] : std::vector<std::pair<std::string, std::string>>{
           {"self:say('call_for_halp', 5)", "did you mean 'call_for_help'?"},
           {"self:say('call_for_help', 5)", "needs a value for 'attacker'"},
           {"self:say('call_for_help', 0/0)", "a radius is from 0 to 500"},
           {"self:say('call_for_help', 5, {attacker = '\\n'})", "plain texts"},
           {"self.say('call_for_help', 5)", "call it with a colon"},
           {"for _ = 1, 33 do self:rally(1, 5) end", "32 times at most"}})
    EXPECT_THAT(reports_of(body), ElementsAre(HasSubstr(complaint)));
}

TEST(Sandbox, StopsAScriptThatRunsOrGrowsWithoutEnd) {
  EXPECT_THAT(reports_of("while true do end"),
              ElementsAre(HasSubstr("test.lua:2: the script ran for more than")));
  EXPECT_THAT(reports_of("local s = 'x' while true do s = s .. s end"),
              ElementsAre(HasSubstr("memory")));
}

TEST(Sandbox, HasNothingThatReachesOutOrDiffersBetweenRuns) {
  EXPECT_THAT(reports_of(R"(assert(not (io or os or load or require or dofile or debug or pcall or
      xpcall or coroutine or setmetatable or collectgarbage or pairs or next or tostring or _G or
      math.random or table.sort or string.dump or ("").find or ("").rep or ("").format)))"),
              IsEmpty());
}

TEST(Scripts, AreCheckedWhenTheWorldLoads) {
  for (const auto& [script, complaint] : std::vector<std::pair<std::string, std::string>>{
           {"local x = 1\nif x then", "scenarios/test.lua:2: 'end' expected"},
           {"return 3", "must return a table"},
           {"return {damagd = function() end}", "did you mean 'damaged'?"},
           {"while true do end", "more than 100000 instructions"}}) {
    const Sketch sketch = with_guards(script);
    EXPECT_THAT([&] { sketch.load(); }, ThrowsMessage<std::runtime_error>(HasSubstr(complaint)));
  }
}

}  // namespace
}  // namespace yonder::test
