#include <fmt/core.h>

#include "formats/load_world.h"
#include "sim/brain/vocabulary.h"
#include "sim/scenario/entity.h"
#include "sim/scenario/runner.h"
#include "tests/sim/scenario/theatre.h"

namespace yonder::test {
namespace {

using Cases = std::vector<std::pair<std::string, std::string>>;

std::string when_spoken_to(const std::string& body) {
  return "function on.spoken_to(self, event, parameters) " + body + " end";
}

// Each body pays and speaks first, and must have done neither.
void expect_stopped(const Cases& cases) {
  for (const auto& [body, complaint] : cases) {
    Theatre theatre(
        {when_spoken_to("self:pay(event.player, 5) tell(self, 'paid')\n" + body), "{money: coin}"});
    theatre.talk_to(theatre.monster());
    EXPECT_THAT(theatre.reports,
                ElementsAre(AllOf(HasSubstr("scenarios/test.lua:3: "), HasSubstr(complaint))))
        << body;
    EXPECT_THAT(theatre.told(), IsEmpty()) << body;
    EXPECT_EQ(theatre.held(theatre.ada, "coin"), 0) << body;
  }
}

TEST(Sandbox, StopsARunawayAtItsLineWithNothingDone) {
  const std::string steps = "more than 100000 steps";
  expect_stopped({
      {"while true do end", steps},
      {"local function f() return f() end f()", steps},
      {"local function f() return 1 + f() end f()", "more than 100 deep"},
      {"local function f(...) return f(1, ...) end f()", "more than 64 values"},
      {"local s = 'x' while true do s = s .. s end", "longer than 1024 bytes"},
      {"table.sort({2, 1}, function() while true do end end)", steps},
      {"table.unpack({}, 1, 900000)", steps},
      {"table.concat({}, '', math.floor(-1e18), 0)", steps},
      {"local t = {} for i = 1, 2000 do table.insert(t, 1, i) end", steps},
      {"local t = {} for i = 1, 2000 do t[i] = i end for _ = 1, 9 do pairs(t) end", steps},
      {"for _ = 1, 60 do self:say('query', 'sector') end", steps},
      {"local s = string.char(0)", "no NUL"},
  });
}

TEST(Sandbox, GivesEveryErrorItsLineAndKeepsItPlain) {
  expect_stopped({{"return nil + 1", "attempt to perform arithmetic"},
                  {"error('bare', 0)", "bare"},
                  {"error({})", "no short, plain text"},
                  {"error('two\\nlines')", "no short, plain text"},
                  {"table.sort({2, 1}, function() self:wait(1) end)", "yield"}});
}

TEST(Verbs, SayWhatIsWrongWithTheirArguments) {
  expect_stopped({
      {"self:say('rep' .. 'rot', 5)", "did you mean 'report'?"},
      {"self:say('report', 5)", "needs a value for 'text'"},
      {"self:say('query', 0/0)", "a radius is from 0 to 100000"},
      {"self:say('report', 5, {text = '\\n'})", "plain texts"},
      {"self:say('query', self)", "a player expected"},
      {"self.say('query', 5)", "with a colon"},
      {"event.player:say('query', 5)", "only self can 'say'"},
      {"return self.helth", "did you mean 'health'?"},
      {"self.mood = 1", "keep values in self.state"},
      {"return event.player.state", "only self has a state"},
      {"self:ask('report', event.player, 5, {text = ''})", "has no answers"},
      {"self:pay(event.player, 1.5)", "no integer representation"},
      {"self:pay(event.player, -1)", "-1 is not from 0"},
      {"self:wait(-1)", "a time is from 0"},
      {"self:raise('died')", "built in"},
      {"self:subscribe('ping', 'world', tell)", "world_wide"},
      {"self:subscribe('timer', self, tell)", "own handler"},
      {"for _ = 1, 65 do self:subscribe('ping', self, tell) end", "64 subscriptions at most"},
      {"for i = 1, 17 do self:set_timer('t' .. i, 1) end", "16 waits and timers at most"},
      {"self:spawn('wolf', {cuont = 2})", "did you mean 'count'?"},
      {"for _ in pairs({[{}] = 1}) do end", "has no order"},
  });
}

TEST(Sandbox, HasNothingThatReachesOutOrDiffersBetweenRuns) {
  Theatre theatre(
      {when_spoken_to(R"(tell(self, not (io or os or load or require or dofile or debug or
      pcall or xpcall or coroutine or setmetatable or getmetatable or collectgarbage or next or _G or
      math.random or string.dump or ("").find or ("").rep or ("").format)))")});
  theatre.talk_to(theatre.monster());
  EXPECT_THAT(theatre.told(), ElementsAre("true"));
  expect_stopped({{"tostring({})", "a string expected"}, {"tostring(self)", "a string expected"}});
}

TEST(Sandbox, IteratesAndSortsInOneOrder) {
  Theatre theatre({when_spoken_to(R"(
    local t, seen = {b = 1, [2] = 1, a = 1, [-1.5] = 1, [true] = 1, ab = 1, z = 1}, {}
    for key in pairs(t) do table.insert(seen, tostring(key)) t.z = nil end
    local words = {"bb", "c", "aa", "d", "ab"}
    table.sort(words, function(x, y) return #x < #y end)
    tell(self, table.concat(seen, ","), table.concat(words, ",")))")});
  theatre.talk_to(theatre.monster());
  EXPECT_THAT(theatre.told(), ElementsAre("true,-1.5,2,a,ab,b c,d,bb,aa,ab"));
}

TEST(Sandbox, RollsFollowTheSeed) {
  const Sketch sketch =
      Bill{"function on.started(self) tell(self, self:roll(1, 1000000)) end"}.sketch();
  EXPECT_EQ(Theatre(sketch, 1).told(), Theatre(sketch, 1).told());
  EXPECT_NE(Theatre(sketch, 1).told(), Theatre(sketch, 2).told());
}

TEST(Sandbox, AFailedScriptStartsAfreshAMinuteLaterAndSparesOtherCarriers) {
  Theatre theatre(
      {"function on.started(self) tell(self, 'up', self.state.mark) end\n"
       "function on.damaged(self) self.state.mark = 1 error('oops') end",
       "{}",
       {15, 16}});
  EXPECT_THAT(theatre.told(), ElementsAre("up nil", "up nil"));
  theatre.use(theatre.ada, "shoot", theatre.monster(0));
  theatre.order(theatre.ada, command::Stop{});
  theatre.run(59);
  EXPECT_THAT(theatre.told(), IsEmpty());
  theatre.run(5);
  EXPECT_THAT(theatre.told(), ElementsAre("up nil"));
  EXPECT_THAT(theatre.count_of("error").last, HasSubstr("test.lua:3: oops"));
}

// Beside a second scenario, which answers when it is spoken to.
Sketch with_bystander(const Bill& bill) {
  Sketch sketch = bill.sketch();
  sketch.append("scenarios.yaml", "other: {}")
      .append("kinds.yaml", "porter: {health: 10, scenarios: [other]}");
  sketch.append("scenarios/other.lua",
                "return {spoken_to = function(self) self:say('query', 9) end}");
  return sketch.add(spawn("porter", {11, 12}));
}

TEST(Sandbox, AHoarderRunsOutOfItsOwnMemoryOnly) {
  Theatre theatre(with_bystander({R"(local hoard = {}
    function on.started(self)
      while true do
        for _ = 1, 5000 do hoard = {hoard, 1, 2, 3, 4, 5, 6, 7} end
        self:wait(0)
      end
    end)"}));
  ASSERT_TRUE(theatre.run_until([&] { return !theatre.reports.empty(); }, 20));
  EXPECT_THAT(theatre.reports,
              ElementsAre(HasSubstr("test.lua:5: the script has used all its memory")));
  theatre.talk_to(theatre.monster(1));
  EXPECT_THAT(theatre.told(), ElementsAre("Well?"));
}

TEST(Sandbox, BusyScriptsShareATickAndDelayNoOtherScenario) {
  Theatre theatre(with_bystander({R"(function on.started(self)
      while true do
        for _ = 1, 50000 do end
        tell(self, "lap")
        self:wait(0)
      end
    end)",
                                  "{}", std::vector<double>(30, 15)}));
  theatre.told();
  theatre.run(1);
  const auto laps = std::ssize(theatre.told());
  EXPECT_LE(laps * 50'000, ticks_per_second * scenario::steps_per_tick);
  EXPECT_GE(laps, ticks_per_second);
  theatre.talk_to(theatre.monster(30));
  EXPECT_THAT(theatre.told(), testing::Contains("Well?"));
}

TEST(Scripts, AreCheckedWhenTheWorldLoads) {
  for (const auto& [script, complaint] :
       Cases{{"if x then", "scenarios/test.lua:3: 'end' expected"},
             {"on = 3", "must return a table"},
             {"on.damagd = tell", "did you mean 'damaged'?"},
             {"local s = '\\0'", "test.lua:2: a script may not hold a NUL"},
             {"while true do end", "more than 100000 steps"}}) {
    const Sketch sketch = Bill{script}.sketch();
    EXPECT_THAT([&] { sketch.load(); },
                testing::ThrowsMessage<std::runtime_error>(HasSubstr(complaint)));
  }
  Sketch binary = Bill{}.sketch();
  binary.files["scenarios/test.lua"] = "\x1bLuaT";
  EXPECT_THROW(binary.load(), std::runtime_error);
}

TEST(Scripts, NamesWrittenIntoVerbsAreCheckedToo) {
  const ScratchDir folder;
  const Bill bill{R"(function on.died(self, e)
    self:say('reprot', 5) -- self:say('fine')
    self:give(e.killer, "con") self:pay(e.killer, 1) end)",
                  "{limit: {every: 1s}}"};
  bill.sketch().write(folder);
  const formats::LoadedWorld loaded = formats::load_world(folder.path(), brain::make_vocabulary());
  std::vector<std::string> found;
  for (const auto& [file, line, message] : loaded.warnings)
    if (file.ends_with(".lua")) found.push_back(std::to_string(line) + " " + message);
  EXPECT_THAT(found, testing::UnorderedElementsAre(
                         HasSubstr("never calls take_turn"), HasSubstr("4 'test' has no 'money'"),
                         HasSubstr("3 unknown line 'reprot'"), HasSubstr("4 unknown item 'con'")));
}

TEST(Annotations, DescribeEveryMemberAndEvent) {
  const std::string annotations = read_file(source_dir() / "tools/editor/yonder.lua");
  for (const std::string& member : scenario::entity_members())
    EXPECT_THAT(annotations, testing::ContainsRegex(fmt::format(
                                 R"((---@field {0}[? ]|function (Entity|Self):{0}\())", member)))
        << member;
  for (const std::string_view event : topic::built_in)
    EXPECT_THAT(annotations, HasSubstr("---@field " + std::string(event) + "? fun(")) << event;
}

}  // namespace
}  // namespace yonder::test
