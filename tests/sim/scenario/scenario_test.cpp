// Events, and the life of a scenario on its carrier.
#include "tests/sim/scenario/theatre.h"

namespace yonder::test {
namespace {

TEST(Events, OfAFightComeInAFixedOrder) {
  Sketch sketch = Bill{
      R"(
    function on.damaged(self, e, p) tell(self, "damaged", e.attacker.name, e.damage, e.absorbed, e.skill, p.share) end
    function on.shield_lost(self) tell(self, "shield_lost", self.shield) end
    function on.target_set(self, e) tell(self, "target_set", e.target.name) end
    function on.target_cleared(self) tell(self, "target_cleared") end
    function on.died(self, e) tell(self, "died", e.cause, self.alive) end)",
      "{parameters: {share: 70%}}",
      {}}.sketch();
  sketch.append("kinds.yaml", "knight: {<<: *villager, shield: 15, damage: 0, scenarios: [test]}");
  Theatre theatre(sketch.add(spawn("knight", {15, 12})));
  for (int shot = 0; shot < 3; ++shot) {
    theatre.use(theatre.ada, "shoot", theatre.monster());
    theatre.run(1);
  }
  EXPECT_THAT(theatre.told(), ElementsAre("damaged Ada 0 10 shoot 0.7", "target_set Ada",
                                          "damaged Ada 5 5 shoot 0.7", "shield_lost 0.0",
                                          "damaged Ada 10 0 shoot 0.7"));
  theatre.kill(theatre.ada);
  theatre.run(5);
  theatre.kill(theatre.monster());
  EXPECT_THAT(theatre.told(), ElementsAre("target_cleared", HasSubstr(" false")));
}

TEST(Events, ReachTheirSourceFirstAndThenSubscribersOldestFirst) {
  Theatre theatre({R"(
    function on.started(self)
      for _, scope in ipairs({"sector", 3, 30}) do
        self:subscribe("ping", scope, function(_, e) tell(self, scope, e.by.name, e.list[2]) end)
      end
    end
    function on.spoken_to(self, e) self:raise("ping", {by = e.player, list = {1, 2}}) end
    function on.ping(self) tell(self, "own") end)",
                   "{}",
                   {15, 25}});
  theatre.talk_to(theatre.monster(0));
  theatre.run(0.1);
  EXPECT_THAT(theatre.told(), ElementsAre("own", "sector Ada 2", "30 Ada 2"));
}

TEST(Events, OnlyWorldWideOnesCrossSectorsAndOnlyToTheWorldScope) {
  Sketch sketch = Bill{R"(
    function on.started(self)
      for _, scope in ipairs({"sector", "world"}) do
        self:subscribe("died", scope, function(_, e) tell(self, scope, e.kind) end)
      end
      self:subscribe("left", "sector", function(_, e) tell(self, "left", e.who.is_player) end)
      self:subscribe("entered", "sector", function(_, e) tell(self, "entered", e.who.name) end)
    end)"}
                      .sketch();
  sketch.beyond.push_back(spawn("boar", {30, 12}));
  Theatre theatre(sketch.add(spawn("dummy", {200, 12})));
  for (const MonsterRecord& monster : theatre.all<MonsterRecord>())
    if (theatre.map_of(monster.id) == "beyond") theatre.kill(monster.id);
  theatre.run(0.2);
  EXPECT_THAT(theatre.told(), ElementsAre("world boar"));
  for (const MonsterRecord& monster : theatre.all<MonsterRecord>())
    if (monster.location.position.x > 100) theatre.kill(monster.id);
  EXPECT_THAT(theatre.told(), ElementsAre("sector dummy", "world dummy"));
  const RecordId bea = theatre.join("Bea");
  theatre.cross(bea, "field#2");
  theatre.cross(bea, "beyond#1");
  EXPECT_THAT(theatre.told(), ElementsAre("entered Bea", "left true", "entered Bea"));
}

TEST(Events, ARadiusTellsOfPlayersWhoCrossIt) {
  Theatre theatre({R"(function on.started(self)
      for _, event in ipairs({"entered", "left"}) do
        self:subscribe(event, 4, function(_, e) tell(self, event, e.who.name) end)
      end
    end)"});
  for (const float x : {12.0F, 14.0F, 20.0F, 18.0F}) {
    theatre.walk(theatre.ada, x, 12);
    theatre.run(0.3);
  }
  EXPECT_THAT(theatre.told(), ElementsAre("entered Ada", "left Ada", "entered Ada"));
}

TEST(Events, ASubscriptionEndsWithEitherParty) {
  Theatre theatre({R"(function on.spoken_to(self, e)
      self:subscribe("died", e.player, function() tell(self, "mourned") end)
      self:unsubscribe(self:subscribe("died", e.player, function() tell(self, "cancelled") end))
    end)",
                   "{}",
                   {14, 15}});
  theatre.talk_to(theatre.monster(0));
  theatre.talk_to(theatre.monster(1));
  theatre.kill(theatre.monster(1));
  for (int life = 0; life < 2; ++life) {
    theatre.kill(theatre.ada);
    theatre.run(3);
    ASSERT_EQ(theatre.order(theatre.ada, command::Respawn{}), Refusal::none);
  }
  EXPECT_THAT(theatre.told(), ElementsAre("mourned"));
}

TEST(Events, AChainIsCutAndCounted) {
  Theatre theatre(
      {"function on.ping(self) tell(self, 'ping') self:raise('ping') end on.spoken_to = on.ping"});
  theatre.talk_to(theatre.monster());
  theatre.run(2);
  EXPECT_EQ(theatre.told().size(), 1 + 8);
  EXPECT_EQ(theatre.count_of("chain").count, 1);
}

TEST(Events, AStormIsDroppedAtTheQueuesBoundAndDiesDown) {
  Theatre theatre({R"(
    local function echo(self) self:raise("ping") end
    function on.started(self) self:subscribe("ping", "sector", echo) end
    function on.spoken_to(self) tell(self, "here") echo(self) end)",
                   "{}", std::vector<double>(20, 15)});
  theatre.talk_to(theatre.monster());
  theatre.run(60);
  const std::int64_t dropped = theatre.count_of("queue").count;
  EXPECT_GT(dropped, 0);
  theatre.run(1);
  EXPECT_EQ(theatre.count_of("queue").count, dropped);
  theatre.talk_to(theatre.monster());
  EXPECT_THAT(theatre.told(), ElementsAre("here", "here"));
}

TEST(Waiting, TimersAndWaitsEndOnTheirTick) {
  Theatre theatre({R"(
    function on.spoken_to(self)
      self.state.began = self:now()
      self:set_timer("a", 9) self:set_timer("a", 2) self:set_timer("b", 3) self:cancel_timer("b")
      self:wait(1.5)
      tell(self, "waited", self:now() - self.state.began)
    end
    function on.timer(self, e) tell(self, e.name, self:now() - self.state.began) end)"});
  theatre.talk_to(theatre.monster());
  theatre.run(10);
  EXPECT_THAT(theatre.told(), ElementsAre("waited 1500", "a 2000"));
}

TEST(Waiting, AQuestionGivesItsAnswerOrNothing) {
  Theatre theatre(
      {"function on.spoken_to(self, e) tell(self, self:ask('query', e.player, 2)) end"});
  theatre.talk_to(theatre.monster());
  theatre.order(theatre.ada, command::Reply{theatre.lines.back().question, "aye"});
  theatre.talk_to(theatre.monster());
  theatre.run(3);
  EXPECT_THAT(theatre.told(), ElementsAre("Well?", "aye", "Well?", "nil"));
}

constexpr const char* counting = R"(
  function on.spoken_to(self, e)
    local state = self.state
    state.talks, state.since_start = state.talks + 1, (state.since_start or 0) + 1
    tell(self, state.talks, state.since_start, state.met[e.player] and state.met[e.player].name)
    state.met[e.player] = {name = e.player.name}
  end)";

TEST(State, IsEachCarriersOwnAndOnlyItsDurablePartSurvivesARestart) {
  Theatre theatre({counting, "{durable: {talks: 10, met: {}}}", {14, 15}});
  for (const int clerk : {0, 0, 1}) theatre.talk_to(theatre.monster(clerk));
  theatre.restart();
  theatre.talk_to(theatre.monster(0));
  EXPECT_THAT(theatre.told(), ElementsAre("11 1 nil", "12 2 Ada", "11 1 nil", "13 1 Ada"));
}

TEST(State, OfAMonsterEndsWithItsLife) {
  Theatre theatre(Bill{counting, "{durable: {talks: 0, met: {}}}", {}}.sketch().add(
      spawn("clerk", {15, 12}, 1, "10s")));
  theatre.talk_to(theatre.monster());
  theatre.kill(theatre.monster());
  theatre.run(12);
  theatre.talk_to(theatre.monster());
  EXPECT_THAT(theatre.told(), ElementsAre("1 1 nil", "1 1 nil"));
}

TEST(State, ThatCannotBeKeptStopsTheScript) {
  Theatre theatre({"function on.spoken_to(self) self.state.loop = self.state tell(self, 'x') end",
                   "{durable: {loop: 0}}"});
  theatre.talk_to(theatre.monster());
  EXPECT_THAT(theatre.reports,
              ElementsAre(AllOf(HasSubstr("test.lua:2: "), HasSubstr("tables deep"))));
  EXPECT_THAT(theatre.told(), IsEmpty());
}

// Ada sets a wait going, walks out of sight for longer than it lasts, and comes back.
std::vector<std::string> told_across_a_sleep(const std::string& settings) {
  Theatre theatre({R"(
    function on.started(self) tell(self, "started") end
    function on.spoken_to(self) self:wait(50) tell(self, "went on") end)",
                   settings});
  theatre.talk_to(theatre.monster());
  theatre.walk(theatre.ada, 120, 12);
  theatre.run(40);
  EXPECT_FALSE(theatre.body(theatre.monster()));
  theatre.walk(theatre.ada, 10, 12);
  return theatre.told();
}

TEST(Sleep, EndsAScenarioOrPausesItAsItSays) {
  EXPECT_THAT(told_across_a_sleep("{}"), ElementsAre("started", "started"));
  EXPECT_THAT(told_across_a_sleep("{on_sleep: pause}"), ElementsAre("started", "went on"));
  EXPECT_THAT(told_across_a_sleep("{on_sleep: pause, longest: 5s}"),
              ElementsAre("started", "started"));
}

TEST(Sleep, WaitsForBusinessWithAPlayerButNoLongerThanItsClaim) {
  Theatre theatre({R"(
    function on.spoken_to(self, e) self:claim(e.player).due = 7 end
    function on.expired(self, e) self:pay(e.subject, e.notes.due) end)",
                   "{on_sleep: stay_awake, longest: 60s, money: coin}"});
  theatre.talk_to(theatre.monster());
  theatre.order(theatre.ada, command::Logout{});
  theatre.run(20);
  theatre.restart();
  theatre.run(30);
  EXPECT_TRUE(theatre.body(theatre.monster()));
  theatre.run(25);
  EXPECT_FALSE(theatre.body(theatre.monster()));
  EXPECT_EQ(theatre.held(theatre.ada, "coin"), 7);
}

TEST(Carrying, ComesOfAKindARoleASpawnOrAnOperatorWhoseWordLasts) {
  Sketch sketch = Bill{R"(
    function on.started(self) tell(self, self.name) end
    function on.spoken_to(self, e)
      for _, other in ipairs(self:others_within(10)) do
        if other.name == "Bo" then self:assign_role(other, "scribe") end
      end
    end)"}
                      .sketch();
  sketch.add(place("yard", {11, 8, 4, 2}))
      .add(spawn("dummy", {12, 14}))
      .add(spawn("boar", {12, 16}));
  sketch.append("spawns.yaml", "dummy: {scenarios: [test]}");
  sketch.append("roles.yaml", "scribe: {scenarios: [test]}");
  sketch.append(
      "people.csv",
      "name,display_name,kind,home,roles\nann,Ann,villager,yard,scribe\nbo,Bo,villager,yard,");
  Theatre theatre(sketch);
  EXPECT_THAT(theatre.told(), testing::UnorderedElementsAre("clerk", "dummy", "Ann"));
  theatre.talk_to(theatre.monster(0));
  theatre.driver.send({.to_record = theatre.monster(2), .message = AttachOrder{{}, "test", true}});
  theatre.driver.send(
      {.to_record = theatre.person("Ann"), .message = AttachOrder{{}, "test", false}});
  theatre.run(0.2);
  EXPECT_THAT(theatre.told(), testing::UnorderedElementsAre("boar", "Bo"));
  theatre.restart();
  EXPECT_THAT(theatre.told(), testing::UnorderedElementsAre("clerk", "dummy", "boar", "Bo"));
}

TEST(Verbs, SpawnBringsStrangersWhoFightAndGo) {
  Theatre theatre(
      {"function on.spoken_to(self) self:spawn('boar', {count = 2, seconds = 10, distance = 5, "
       "attack = self}) end"});
  theatre.talk_to(theatre.monster());
  theatre.run(5);
  const auto minions = [&] {
    return std::ranges::count_if(theatre.mirror, [&](const auto& it) {
      return it.first.type() == RecordType::minion && it.second.target == theatre.monster();
    });
  };
  EXPECT_EQ(minions(), 2);
  theatre.run(6);
  EXPECT_EQ(minions(), 0);
}

TEST(Verbs, SpawnCountsThoseWhoFindTheSectorFull) {
  Theatre theatre(
      {"function on.spoken_to(self) for _ = 1, 65 do self:spawn('dummy', {count = 16}) "
       "self:wait(0) end end"});
  theatre.talk_to(theatre.monster());
  theatre.run(4);
  EXPECT_EQ(theatre.count_of("crowd").count, 16);
}

TEST(Verbs, SayNumbersWholeOrToThreeDecimals) {
  Theatre theatre(
      {"function on.started(self) for _, n in ipairs({10 / 2, 1 / 3}) do self:say('report', 9, "
       "{text = n}) end end"});
  EXPECT_THAT(theatre.told(), ElementsAre("5", "0.333"));
}

TEST(Verbs, AttackOutranksThreatAndCalmDownEndsIt) {
  Theatre theatre({R"(function on.damaged(self, e)
      if not e.attacker.is_player then return end
      self:attack(self:others_within(3)[1]) self:wait(2) self:calm_down()
    end)",
                   "{}",
                   {20, 21}});
  theatre.use(theatre.ada, "shoot", theatre.monster(0));
  theatre.run(1);
  EXPECT_EQ(theatre.mirror.at(theatre.monster(0)).target, theatre.monster(1));
  EXPECT_TRUE(
      theatre.run_until([&] { return theatre.body(theatre.monster(0))->threat.empty(); }, 1.2));
}

TEST(Verbs, TakeCountsWhatIsLeftAndAGiftNeedsNoRoom) {
  Theatre theatre({R"(function on.spoken_to(self, e)
      if e.player:count("rock") == 0 then self:give(e.player, "rock", 500) return end
      tell(self, self:take(e.player, "rock", 300), self:take(e.player, "rock", 300), e.player:count("rock"))
    end)",
                   "{source: quarry}"});
  theatre.talk_to(theatre.monster());
  theatre.talk_to(theatre.monster());
  EXPECT_THAT(theatre.told(), ElementsAre("true false 200"));
  EXPECT_EQ(theatre.held(theatre.ada, "rock"), 200);
  EXPECT_THAT(theatre.driver.transfers(),
              testing::Each(testing::Field(&Transfer::reason, "scenario:quarry")));
  EXPECT_THAT(theatre.violations(), IsEmpty());
}

TEST(ExampleWorlds, ShareOneCallForHelp) {
  EXPECT_EQ(read_file(source_dir() / "worlds/vale/scenarios/call_for_help.lua"),
            read_file(source_dir() / "worlds/belt/scenarios/call_for_help.lua"));
}

}  // namespace
}  // namespace yonder::test
