// Turns and claims.
#include "sim/core/random.h"
#include "tests/sim/scenario/theatre.h"

namespace yonder::test {
namespace {

TEST(Limits, OfFortyGuardsWhoSeeTheSameThingOnlyTheBurstSpeak) {
  Theatre theatre({R"(function on.started(self)
      self:subscribe("entered", "sector", function() if self:take_turn() then tell(self, "halt") end end)
    end)",
                   "{limit: {every: 10s, burst: 2}}", std::vector<double>(40, 15)});
  theatre.join("Bea");
  EXPECT_EQ(theatre.told().size(), 2);
  EXPECT_EQ(theatre.count_of("turn").count, 2);
  EXPECT_EQ(theatre.count_of("rate").count, 38);
  EXPECT_THAT(theatre.count_of("rate").last,
              AllOf(HasSubstr("clerk ("), HasSubstr("next turn was 10 s off")));
  theatre.run(10);
  theatre.join("Cy");
  EXPECT_EQ(theatre.told().size(), 1);
}

TEST(Limits, OfOneSectorLeaveAnothersAlone) {
  Sketch sketch =
      Bill{"function on.started(self) if self:take_turn() then tell(self, 'mine') end end",
           "{limit: {every: 1h}}"}
          .sketch();
  sketch.beyond.push_back(spawn("clerk", {10, 20}, 2));
  Theatre theatre(sketch);
  theatre.cross(theatre.ada, "field#2");
  theatre.run(1);
  EXPECT_THAT(theatre.told(), ElementsAre("mine", "mine"));
}

TEST(Limits, ACooldownIsForItsSubjectAndOutlastsARestart) {
  Theatre theatre(
      {"function on.spoken_to(self, e) tell(self, e.player.name, self:take_turn(e.player)) end",
       "{limit: {cooldown: 60s}}"});
  theatre.talk_to(theatre.monster());
  theatre.restart();
  theatre.run(50);
  theatre.talk_to(theatre.monster());
  theatre.order(theatre.join("Bea"), command::Talk{theatre.monster()});
  theatre.run(10);
  theatre.talk_to(theatre.monster());
  EXPECT_THAT(theatre.told(),
              ElementsAre("Ada true", "Ada false cooldown", "Bea true", "Ada true"));
  EXPECT_THAT(theatre.count_of("cooldown").last, HasSubstr("about Ada ("));
}

TEST(Limits, ARunLastsUntilItsHandlerReturnsOrItsCarrierDies) {
  Theatre theatre({R"(function on.spoken_to(self)
      local granted = self:take_turn()
      tell(self, granted)
      if granted then self:wait(2) self:wait(3) end
    end)",
                   "{limit: {concurrent: 2}}",
                   {13, 14, 15}});
  for (const int clerk : {0, 1, 2}) theatre.talk_to(theatre.monster(clerk));
  theatre.run(3);
  theatre.talk_to(theatre.monster(2));
  theatre.kill(theatre.monster(0));
  theatre.talk_to(theatre.monster(2));
  theatre.run(3);
  theatre.talk_to(theatre.monster(1));
  EXPECT_THAT(theatre.told(), ElementsAre("true", "true", "false", "false", "true", "true"));
  EXPECT_EQ(theatre.count_of("concurrent").count, 2);
}

TEST(Limits, AFailedHandlerHasTakenNoTurn) {
  Theatre theatre({R"(function on.damaged(self) self:take_turn() error("oops") end
      function on.spoken_to(self) tell(self, self:take_turn()) end)",
                   "{limit: {every: 1h}}",
                   {25, 14}});
  theatre.use(theatre.ada, "shoot", theatre.monster(0));
  theatre.talk_to(theatre.monster(1));
  EXPECT_THAT(theatre.told(), ElementsAre("true"));
}

constexpr const char* claiming = R"(
  function on.spoken_to(self, e)
    local notes, is_mine = self:claim(e.player)
    notes.talks = (notes.talks or 0) + 1
    tell(self, is_mine, notes.talks)
  end
  function on.took_over(self, e) tell(self, "took over", e.subject.name, e.notes.talks) end
)";

TEST(Claims, HaveOneHolderAndPassWithTheirNotesInOrder) {
  Theatre theatre({claiming, "{}", {13, 14, 15}});
  for (const int clerk : {1, 2, 0, 1}) theatre.talk_to(theatre.monster(clerk));
  EXPECT_THAT(theatre.told(), ElementsAre("true 1", "false 2", "false 3", "true 4"));
  theatre.kill(theatre.monster(1));
  theatre.run(0.1);
  EXPECT_EQ(theatre.lines.at(0).speaker, theatre.monster(2));
  theatre.restart();
  EXPECT_THAT(theatre.told(), ElementsAre("took over Ada 4", "took over Ada 4"));
  EXPECT_EQ(theatre.count_of("claimed").count, 2);
}

TEST(Claims, WithNoHeirWaitHalfAMinuteForOne) {
  for (const auto& [seconds, heard] : {std::pair(25, "true 2"), {35, "true 1"}}) {
    Theatre theatre({claiming, "{}", {14, 15}});
    theatre.talk_to(theatre.monster(0));
    theatre.kill(theatre.monster(0));
    theatre.run(seconds);
    theatre.talk_to(theatre.monster(1));
    EXPECT_THAT(theatre.told(), ElementsAre("true 1", heard));
  }
}

TEST(Claims, AreLeftAsTheyWereByAHandlerThatFails) {
  Theatre theatre({std::string(claiming) + R"(function on.damaged(self, e)
      self:claim(e.attacker).talks = 99 self:release(e.attacker) error("oops") end)",
                   "{}",
                   {14, 15}});
  for (const int clerk : {0, 1}) theatre.talk_to(theatre.monster(clerk));
  theatre.use(theatre.ada, "shoot", theatre.monster(0));
  theatre.run(0.1);
  EXPECT_THAT(theatre.told(), ElementsAre("true 1", "false 2", "took over Ada 2"));
}

// Five guards and a wolf who cannot hurt each other much, with the shipped script.
Sketch brawl(const std::string& limit) {
  Sketch sketch = Bill{
      "",
      "{parameters: {below: 70%, radius: 40, rally: 0, clear: 10, per_second: 8, cap: 30000},"
      " money: coin, on_sleep: stay_awake, limit: " +
          limit + "}",
      {}}.sketch();
  sketch.files["scenarios/test.lua"] =
      read_file(source_dir() / "worlds/belt/scenarios/call_for_help.lua");
  sketch.append("lines.yaml", "call_for_help: help\nhelp_acknowledged: seen\nhelp_thanked: thanks");
  sketch.append("factions.yaml", "watch: {enemies: [rogues]}\nrogues: {enemies: [watch]}");
  sketch.append("kinds.yaml",
                "guard: &guard {<<: *boar, graph: wolf, faction: watch, health: 100000, damage: 1, "
                "scenarios: [test]}\n"
                "rogue: {<<: *guard, faction: rogues, scenarios: []}");
  sketch.add(spawn("rogue", {24, 12}, 1, "1h"));
  for (const double z : {10, 11, 12, 13, 14}) sketch.add(spawn("guard", {26, z}, 1, "1h"));
  return sketch;
}

TEST(CallForHelp, ALimitThatSwallowsTheCallLeavesTheReward) {
  Sketch sketch = brawl("{every: 1h}");
  const std::string hook = "function scenario.started(self, _, parameters)\n";
  std::string& script = sketch.files["scenarios/test.lua"];
  script.insert(script.find(hook) + hook.size(), "self:take_turn()\n");
  Theatre theatre(sketch);
  theatre.run(3);
  theatre.use(theatre.ada, "shoot", theatre.monster(0));
  theatre.run(3);
  theatre.kill(theatre.monster(0));
  theatre.run(3);
  EXPECT_THAT(theatre.told(), ElementsAre("seen", "thanks"));
  EXPECT_GT(theatre.held(theatre.ada, "coin"), 0);
}

TEST(CallForHelp, AHelperIsPaidExactlyOnceWhateverDiesLeavesOrRestarts) {
  const std::shared_ptr<const World> world = brawl("{}").load();
  for (std::uint64_t seed = 1; seed <= 40; ++seed) {
    SCOPED_TRACE(seed);
    Random random{seed};
    Stage stage(world, seed);
    const RecordId ada = stage.join("Ada");
    const RecordId rogue = stage.monster(0);
    stage.run(1);
    ASSERT_EQ(stage.use(ada, "shoot", rogue), Refusal::none);
    if (seed % 3 == 1) stage.order(ada, command::Logout{});
    if (seed % 3 == 2) stage.cross(ada, "field#2");
    // One guard is spared, since the dead pay nobody.
    const auto spared = static_cast<int>(random.between(std::int64_t{1}, 5));
    const auto shake = [&] {
      for (int blow = 0; blow < 6; ++blow) {
        const auto guard = static_cast<int>(random.between(std::int64_t{0}, 5));
        if (guard == 0) {
          stage.mirror.clear();
          for (const SectorRef sector : world->atlas.sectors.refs()) stage.driver.reload(sector);
        } else if (guard != spared) {
          stage.kill(stage.monster(guard));
        }
        stage.run(random.between(0.0F, 0.8F));
      }
    };
    shake();
    stage.kill(rogue);
    shake();
    stage.run(10);
    EXPECT_EQ(std::ranges::count(stage.driver.transfers(), ada, &Transfer::taker), 1);
    EXPECT_THAT(stage.reports, IsEmpty());
    EXPECT_THAT(stage.violations(), IsEmpty());
  }
}

}  // namespace
}  // namespace yonder::test
