#include <gmock/gmock.h>

#include <memory>
#include <string>

#include "sim/inspect/leftovers.h"
#include "sim/scenario/revising.h"
#include "tests/sim/adoption/editing.h"
#include "tests/sim/scenario/theatre.h"

namespace yonder::test {
namespace {

Sketch staged(const std::string& script, const std::string& settings = "{}") {
  return Bill{.script = script, .settings = settings, .clerks = {12}}.sketch();
}

Sketch rewritten(const Sketch& sketch) {
  return edited(sketch, "scenarios/test.lua", "old", "new");
}

std::int64_t open_question(const Theatre& theatre) {
  return field_of(theatre).questions.all.at(0).number();
}

TEST(AdoptedScenario, GoesOnUndisturbedWhenItIsUnchanged) {
  const Sketch sketch = staged(R"(
    local talks = 0
    function on.started(self)
      tell(self, 'started')
      self:subscribe('alarm', self, function(self) tell(self, 'alarm', talks) end)
    end
    function on.ping(self) self:raise('alarm') end
    function on.spoken_to(self) talks = talks + 1; self:wait(1); self:raise('ping') end)");
  Theatre theatre(sketch);
  EXPECT_THAT(theatre.told(), ElementsAre("started"));
  theatre.talk_to(theatre.monster());
  // At every tick, so also between an event's raising and its delivery.
  const auto worlds = {
      renumbered(edited(sketch, "world.yaml", "[ping, alarm]", "[alarm, x, ping]")).load(),
      sketch.load()};
  for (int tick = 0; tick < 30; ++tick) {
    theatre.adopt(worlds.begin()[tick % 2]);
    theatre.run(tick_seconds);
  }
  EXPECT_THAT(theatre.told(), ElementsAre("alarm 1"));
  EXPECT_THAT(theatre.reports, IsEmpty());
}

TEST(AdoptedScenario, FinishesAWaitingHandlerOnItsOldCodeAndGivesNewEventsToTheNew) {
  const Sketch sketch = staged(R"(
    function on.spoken_to(self)
      self.state.talks = (self.state.talks or 0) + 1
      local nth = self.state.talks
      self:wait(2)
      tell(self, 'old', nth)
    end)");
  Theatre theatre(sketch);
  theatre.talk_to(theatre.monster());
  theatre.run(1);
  theatre.adopt(rewritten(sketch));
  theatre.talk_to(theatre.monster());
  theatre.run(3);
  EXPECT_THAT(theatre.told(), ElementsAre("old 1", "new 2"));
}

TEST(AdoptedScenario, HasItsStartedHandlerAndItsSubscriptionsReplacedAndItsTimersKept) {
  const Sketch sketch = staged(R"(
    function on.started(self)
      self:subscribe('spoken_to', self, function(self)
        tell(self, 'old ear')
        if not self.state.timed then self.state.timed = true; self:set_timer('bell', 4) end
      end)
      while true do self:wait(3); tell(self, 'old loop') end
    end
    function on.spoken_to() end
    function on.timer(self) tell(self, 'old bell') end)");
  Theatre theatre(sketch);
  theatre.talk_to(theatre.monster());
  EXPECT_THAT(theatre.told(), ElementsAre("old ear"));
  theatre.adopt(rewritten(sketch));
  theatre.run(0.1);
  theatre.talk_to(theatre.monster());
  theatre.run(5);
  EXPECT_THAT(theatre.told(), ElementsAre("new ear", "new loop", "new bell"));
}

TEST(AdoptedScenario, LeavesAWaitingHandlerItsOwnSubscriptions) {
  const Sketch sketch = staged(R"(
    function on.spoken_to(self)
      local hit = false
      local ear = self:subscribe('damaged', self, function() hit = true end)
      self:wait(2)
      self:unsubscribe(ear)
      tell(self, 'old', hit)
    end)");
  Theatre theatre(sketch);
  theatre.talk_to(theatre.monster());
  theatre.adopt(rewritten(sketch));
  theatre.use(theatre.ada, "shoot", theatre.monster());
  theatre.run(3);
  EXPECT_THAT(theatre.told(), ElementsAre("old true"));
}

TEST(AdoptedScenario, StartsOverWhenItsOldCodeWillNotEnd) {
  const Sketch sketch = staged(R"(
    function on.spoken_to(self, event)
      self:claim(event.player)
      while true do self:wait(250); tell(self, 'old') end
    end
    function on.took_over(self, event) tell(self, 'old heir to', event.subject.name) end)",
                               "{longest: 1h}");
  Theatre theatre(sketch);
  theatre.talk_to(theatre.monster());
  theatre.adopt(rewritten(sketch));
  theatre.run(300);
  // A later reload gives it no more time.
  theatre.adopt(edited(sketch, "scenarios/test.lua", "old", "newer"));
  theatre.run(scenario::old_code_ticks * tick_seconds - 100);
  EXPECT_THAT(theatre.told(), ElementsAre("old", "old", "newer heir to Ada"));
  EXPECT_THAT(theatre.reports, ElementsAre(HasSubstr("had not finished with its old script")));
}

TEST(AdoptedScenario, ThatIsPausedStartsItsNewCodeWhenItWakes) {
  const Sketch sketch = staged(R"(
    function on.started(self) tell(self, 'old start', self.state.talked) end
    function on.spoken_to(self) self.state.talked = true end)",
                               "{on_sleep: pause, longest: 1h}");
  Theatre theatre(sketch);
  theatre.talk_to(theatre.monster());
  theatre.walk(theatre.ada, 150, 12);
  ASSERT_EQ(theatre.body(theatre.monster()), nullptr);
  theatre.adopt(edited(sketch, "scenarios/test.lua", "old", "newish"));
  theatre.adopt(rewritten(sketch));
  theatre.walk(theatre.ada, 20, 12);
  EXPECT_THAT(theatre.told(), ElementsAre("old start nil", "new start true"));
}

TEST(AdoptedScenario, TakesNewParametersAndDurableFields) {
  const std::string script = R"(
    function on.spoken_to(self, _, parameters)
      self.state.talks = self.state.talks + 1
      tell(self, parameters.fee, self.state.talks, self.state.debt)
    end)";
  Theatre theatre(staged(script, "{parameters: {fee: 1}, durable: {talks: 0}}"));
  theatre.talk_to(theatre.monster());
  theatre.adopt(staged(script, "{parameters: {fee: 2}, durable: {talks: 0, debt: 9}}"));
  theatre.run(1);
  theatre.talk_to(theatre.monster());
  EXPECT_THAT(theatre.told(), ElementsAre("1 1 nil", "2 2 9"));
}

TEST(AdoptedScenario, RunsAtOnceWhenTheErrorThatStoppedItIsMended) {
  const Sketch sketch = staged("function on.started(self) error('old') end");
  Theatre theatre(sketch);
  ASSERT_THAT(theatre.reports, ElementsAre(HasSubstr("was stopped")));
  theatre.adopt(edited(sketch, "scenarios/test.lua", "error('old')", "tell(self, 'mended')"));
  theatre.run(0.1);
  EXPECT_THAT(theatre.told(), ElementsAre("mended"));
}

constexpr const char* asker = R"(
  function on.spoken_to(self, event)
    self.state.talks = self.state.talks + 1
    tell(self, 'old', self.state.talks, self:ask('query', event.player, 30))
  end)";

TEST(AdoptedScenario, HearsTheReplyToAQuestionThatWasOpenOrElseThatThereIsNone) {
  const Sketch sketch = staged(asker, "{durable: {talks: 0}}");
  Theatre theatre(sketch);
  theatre.talk_to(theatre.monster());
  const std::int64_t question = open_question(theatre);
  theatre.adopt(renumbered(rewritten(sketch)));
  EXPECT_EQ(theatre.order(theatre.ada, command::Reply{question, "aye"}), Refusal::none);
  theatre.run(1);
  theatre.talk_to(theatre.monster());
  theatre.adopt(
      edited(edited(sketch, "lines.yaml", "query", "poll"), "scenarios/test.lua", "query", "poll"));
  theatre.run(0.1);
  EXPECT_THAT(theatre.told(), ElementsAre("Well?", "old 1 aye", "Well?", "new 2 nil"));
  EXPECT_THAT(field_of(theatre).questions.all, IsEmpty());
}

TEST(AdoptedScenario, AsksTheLedgerAgain) {
  const Sketch sketch =
      staged("function on.spoken_to(self) tell(self, 'deaths', self:ask_deaths({}).total) end");
  Theatre theatre(sketch);
  theatre.talk_to(theatre.monster());
  ASSERT_THAT(theatre.told(), IsEmpty());
  theatre.adopt(sketch);
  theatre.run(1);
  EXPECT_THAT(theatre.told(), ElementsAre("deaths 0"));
}

TEST(AdoptedScenario, EndsWhenItIsRemovedAndFindsItsDurableStateWhenItIsBack) {
  const Sketch sketch = staged(asker, "{durable: {talks: 0}}");
  Sketch without = edited(sketch, "kinds.yaml", ", scenarios: [test]", "");
  without.files.erase("scenarios.yaml");
  without.files.erase("scenarios/test.lua");
  Theatre theatre(sketch);
  theatre.talk_to(theatre.monster());
  theatre.adopt(without);
  theatre.run(1);
  EXPECT_THAT(theatre.reports, ElementsAre(HasSubstr("scenario 'test' has left the content")));
  EXPECT_THAT(field_of(theatre).questions.all, IsEmpty());
  EXPECT_THAT(
      inspect::leftovers(field_of(theatre)),
      ElementsAre(testing::FieldsAre("scenario", "test", 1, ElementsAre(theatre.monster()))));

  theatre.adopt(sketch);
  theatre.run(1);
  theatre.talk_to(theatre.monster());
  theatre.order(theatre.ada, command::Reply{open_question(theatre), "aye"});
  EXPECT_EQ(theatre.told().back(), "old 2 aye");
}

TEST(AdoptedScenario, KeepsNoOldWorldAndOutlastsManyReloads) {
  // Each copy of the script holds about a megabyte, and its Lua state has room for sixteen.
  const Sketch sketch = staged(R"(
    local ballast, text = {}, 'fifteen letters'
    for _ = 1, 6 do text = text .. text end
    for nth = 1, 900 do ballast[nth] = text .. nth end
    function on.spoken_to(self) self:wait(5); tell(self, 'old', #ballast) end)");
  Theatre theatre(sketch);
  theatre.talk_to(theatre.monster());
  const std::weak_ptr<const World> first = theatre.world;
  const auto worlds = {rewritten(sketch).load(), sketch.load()};
  for (int reload = 0; reload < 41; ++reload) theatre.adopt(worlds.begin()[reload % 2]);
  EXPECT_TRUE(first.expired());
  theatre.run(6);
  EXPECT_THAT(theatre.told(), ElementsAre("old 900"));
}

}  // namespace
}  // namespace yonder::test
