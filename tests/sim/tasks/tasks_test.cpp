#include <algorithm>

#include "sim/core/random.h"
#include "sim/state/codec.h"
#include "tests/sim/tasks/quarry.h"

namespace yonder::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::Ge;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Le;

class Working : public NearAndFar {};
INSTANTIATE_TEST_SUITE_P(Both, Working, testing::Bool());

TEST_P(Working, TasksAreChosenByWhatIsCarriedAndTheirActionsRunInOrder) {
  Stage stage(quarry(mining, miner));
  begin(stage);
  const RecordId ann = stage.person("ann");
  run_to(stage, at(9));
  EXPECT_EQ(place_of(stage, ann), "pit");
  EXPECT_EQ(carried(stage, ann, "ore"), 0);
  if (GetParam()) {
    EXPECT_EQ(activity_of(stage, ann), "dig");
    EXPECT_EQ(society::intention_names(*stage.world).at(stage.mirror.at(ann).intention), "mine");
  }
  run_to(stage, at(12));
  EXPECT_THAT(dealings_of(stage, ann),
              ElementsAre("outfit 20 coin", "gather:seam 5 ore", "gather:seam 5 ore",
                          "sell 50 coin", "sell 10 ore"));
  const std::vector<GameTime> gathered = times_of(stage, "gather:seam");
  EXPECT_EQ(gathered.at(1) - gathered.at(0), game_hour);
  EXPECT_THAT(stage.violations(), IsEmpty());
  EXPECT_THAT(stage.reports, IsEmpty());
}

TEST_P(Working, TasksMoveAsManyAsRoomStockAndMoneyAllow) {
  Stage stage(quarry(R"(
round:
  when: self.place == cottage and time.hour < 9
  actions:
    - {gather: {ore: 99}, from: seam}
    - {unload: ore, to: bin}
    - {load: {ore: 2}, from: bin}
    - {sell: ore, to: fair}
    - {buy: ale, from: market}
    - {buy: ale, from: market})",
                     "{tasks: [round]}"));
  begin(stage);
  run_to(stage, at(11));
  // She has room for 20 ore, the bin for 15, the fair can pay for 6, and then 3 units are free.
  EXPECT_THAT(dealings_of(stage, stage.person("ann")),
              ElementsAre("outfit 20 coin", "gather:seam 20 ore", "put 15 ore", "take 2 ore",
                          "sell 30 coin", "sell 6 ore", "buy 21 coin", "buy 3 ale"));
  EXPECT_EQ(stocked(stage, "fair", "coin"), 2);
  EXPECT_THAT(stage.violations(), IsEmpty());
}

TEST_P(Working, AnEventIsRaisedOnceWhereItsActionIsDone) {
  Sketch sketch =
      quarry("trip: {actions: [go: pit, raise: docked, wait: 9 game hours]}", "{tasks: [trip]}");
  sketch.append("lines.yaml", "seen: '{name} is in.'");
  sketch.append("scenarios.yaml", "harbour_master: {}");
  sketch.append("scenarios/harbour_master.lua", R"(
return {started = function(self)
  self:subscribe("docked", "sector", function(_, event)
    self:say("seen", "sector", {name = event.who.name})
  end)
end})");
  sketch.append("kinds.yaml", "clerk: {health: 100, scenarios: [harbour_master]}");
  Stage stage(sketch.add(spawn("clerk", {12, 12})));
  begin(stage);
  stage.join("Ada");
  const RecordId ann = stage.person("ann");
  ASSERT_TRUE(stage.run_until([&] { return !stage.lines.empty(); }, 60));
  EXPECT_EQ(place_of(stage, ann), "pit");
  EXPECT_EQ(stage.body(ann) != nullptr, GetParam());
  restart(stage);
  stage.run(10);
  EXPECT_EQ(stage.lines.size(), 1U);
  EXPECT_THAT(stage.reports, IsEmpty());
}

TEST(TaskMoney, IsSpentForGoodAndNotToppedUpByWaking) {
  Stage stage(
      quarry("shop: {actions: [{buy: ale, from: market}, wait: 1 game hour]}", "{tasks: [shop]}"));
  const RecordId ann = stage.person("ann");
  run_to(stage, at(9));
  pin_everything(stage, Pin::As::near);
  run_to(stage, at(10));
  EXPECT_EQ(carried(stage, ann, "ale"), 2);
  EXPECT_EQ(carried(stage, ann, "coin"), 6);
}

TEST_P(Working, ARowOutranksTasksAndTheWorkResumesWithTheTimeThatWasLeft) {
  Stage stage(quarry(mining, miner, "- {role: miner, from: '09:00', to: '10:00', place: mill}"));
  begin(stage);
  run_to(stage, at(9, 50));
  EXPECT_EQ(place_of(stage, stage.person("ann")), "mill");
  // An hour away, and 20 minutes back.
  EXPECT_NEAR(minutes_to_first_ore(stage), undisturbed_minutes() + 80, 3);
}

TEST_P(Working, ARowOfMyTaskGivesTheHours) {
  Stage stage(quarry(mining, miner, "- {role: miner, from: '09:00', to: '11:00', place: my.task}"));
  begin(stage);
  const RecordId ann = stage.person("ann");
  run_to(stage, at(8, 59));
  EXPECT_EQ(place_of(stage, ann), "cottage");
  EXPECT_NEAR(minutes_to_first_ore(stage), undisturbed_minutes() + 60, 2);
  run_to(stage, at(13));
  EXPECT_EQ(place_of(stage, ann), "cottage");
  EXPECT_EQ(carried(stage, ann, "ore"), 5);
  EXPECT_NEAR(static_cast<double>(progress_of(stage, ann).worked_ms) / 60'000, 20, 3);
}

TEST(TaskLocks, OutrankTasks) {
  const auto world = quarry(mining, miner).load();
  Stage stage(world);
  const RecordId ann = stage.person("ann");
  Driver locked(*world, 1, [](Record& record) {
    if (auto* person = std::get_if<PersonRecord>(&record))
      person->affairs.emplace({.locks = {{"mill", "", at(12)}}});
  });
  locked.run_until(at(11, 59));
  EXPECT_THAT(locked.transfers(), IsEmpty());
  locked.run_until(at(13, 30));
  const auto& person = locked.sector(locked.owner_of(ann)).state().records.get<PersonRecord>(ann);
  EXPECT_EQ(items::count_of(person.belongings.items, "ore"), 5);
}

TEST(TaskChoice, FollowsTheWeightsAmongThoseThatSuit) {
  Stage stage(
      quarry(R"(
a: {actions: [{gather: {coin: 1}, from: a}]}
b: {actions: [{gather: {coin: 1}, from: b}]}
c: {actions: [{gather: {coin: 1}, from: c}]})",
             "{tasks: {a: 3, b: {when: self.health > 50%}, c: {weight: 9, when: self.room < 4}}}"));
  run_to(stage, at(8, 1000));
  // A task that takes no time still lasts a second.
  EXPECT_THAT(std::ssize(times_of(stage, "gather:a")), AllOf(Ge(700), Le(800)));
  EXPECT_THAT(std::ssize(times_of(stage, "gather:b")), AllOf(Ge(200), Le(300)));
  EXPECT_THAT(times_of(stage, "gather:c"), IsEmpty());
}

TEST_P(Working, WithNoTaskThatSuitsTheyWaitAtTheBaseAndWriteNothing) {
  Stage stage(quarry("mine: {when: flag.alarm, actions: [go: pit, wait: 9 game hours]}",
                     "{tasks: [mine], base: mill}"));
  begin(stage);
  const RecordId ann = stage.person("ann");
  run_to(stage, at(9));
  const std::size_t rows = stage.rows_written;
  run_to(stage, at(11));
  EXPECT_EQ(place_of(stage, ann), "mill");
  EXPECT_EQ(stage.rows_written, rows);
  set_alarm(stage, "true");
  run_to(stage, at(12));
  EXPECT_EQ(place_of(stage, ann), "pit");
}

TEST(TaskWork, GoesOnThroughFoldingWakingAndRestarts) {
  const double plain = undisturbed_minutes();
  Stage stage(quarry(mining, miner));
  for (int round = 0; round < 9; ++round) {
    stage.run(10);
    if (round % 3 == 2)
      restart(stage);
    else
      pin_everything(stage, round % 3 == 0 ? Pin::As::near : Pin::As::far);
  }
  EXPECT_NEAR(minutes_to_first_ore(stage), plain, 2);
  EXPECT_EQ(carried(stage, stage.person("ann"), "ore"), 5);
}

TEST(TaskProgress, SurvivesTheCodec) {
  Stage stage(quarry(mining, miner));
  run_to(stage, at(9));
  const auto ann = stage.stored<PersonRecord>(stage.person("ann"));
  const auto again =
      std::get<PersonRecord>(decode(*stage.world, encode(*stage.world, Record(ann))));
  ASSERT_TRUE(again.progress);
  EXPECT_EQ(again.progress->task, "mine");
  EXPECT_EQ(*again.progress, *ann.progress);
}

TEST(TaskProgress, ThatContentNoLongerHasGivesWayToANewChoice) {
  const auto world = quarry(mining, miner).load();
  for (const Progress& stale :
       {Progress{.role = "miner", .task = "gone", .place = "gone"},
        Progress{.role = "gone", .task = "sell"},
        Progress{.role = "miner", .task = "sell", .action = 40}, Progress{.retreating = true}}) {
    Driver driver(*world, 1, [&](Record& record) {
      if (auto* person = std::get_if<PersonRecord>(&record)) person->progress.emplace(stale);
    });
    driver.run_until(at(10));
    EXPECT_EQ(std::ranges::count(driver.transfers(), "gather:seam", &Transfer::reason), 1);
  }
}

// Its choices read only what the person carries, so their order depends on no timing.
std::string random_tasks(Random& random) {
  const std::vector<std::string> actions{
      "go: [pit, mill, bar, camp]",
      "go: my.base",
      "{work: 3 game minutes, up_to: 20 game minutes, activity: dig}",
      "wait: 2 game minutes",
      "{gather: {ore: 7}, from: seam}",
      "{gather: {coin: 3}, from: alms}",
      "{unload: {ore: 4}, to: bin}",
      "{load: {ore: 3}, from: bin}",
      "{sell: ore, to: market}",
      "{sell: {ore: 1}, to: fair}",
      "{buy: {ale: 1}, from: market}"};
  std::string tasks;
  for (const char* head :
       {"a: {", "b: {when: self.carries(ore) > 3, ", "c: {when: self.room > 1, "}) {
    tasks += std::string(head) + "actions: [{gather: {coin: 1}, from: mark}";
    for (std::uint64_t count = 1 + random.below(5); count > 0; --count)
      tasks += ", " + actions[random.below(actions.size())];
    tasks += "]}\n";
  }
  return tasks;
}

TEST(TaskProperty, NoWakingFoldingOrRestartChangesWhatIsDoneOrItsOrder) {
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    Random random{seed};
    const std::string tasks = random_tasks(random);
    SCOPED_TRACE(tasks);
    const auto world = quarry(tasks, "{tasks: {a: 1, b: 2, c: 2}, base: mill}",
                              "- {role: miner, from: '12:00', to: '12:30', place: cottage}")
                           .load();
    Stage calm(world, seed);
    Stage shaken(world, seed);
    while (shaken.driver.time() < at(18)) {
      shaken.run(random.between(0.05F, 12.0F));
      const std::uint64_t upset = random.below(4);
      if (upset == 0)
        restart(shaken);
      else
        pin_everything(shaken, upset == 1 ? Pin::As::near : Pin::As::far);
    }
    run_to(calm, at(24));
    const std::vector<std::string> done = dealings_of(shaken, shaken.person("ann"));
    std::vector<std::string> expected = dealings_of(calm, calm.person("ann"));
    ASSERT_THAT(done.size(), AllOf(Ge(4U), Ge(expected.size() / 3), Le(expected.size())));
    expected.resize(done.size());
    EXPECT_EQ(done, expected);
    shaken.driver.settle();
    EXPECT_THAT(shaken.violations(), IsEmpty());
    EXPECT_THAT(shaken.reports, IsEmpty());
  }
}

TEST(TaskContent, AMistakeInAnActionIsReportedWithItsLine) {
  for (const auto& [action, message] : std::vector<std::pair<std::string, std::string>>{
           {"og: pit", "unknown action 'og'"},
           {"dig", "an action, such as"},
           {"go: pti", "unknown place 'pti'"},
           {"go: []", "a list of places"},
           {"go:", "'go'"},
           {"work: 0s", "above zero"},
           {"{work: 9s, up_to: 2s}", "from the action's own time"},
           {"{gather: ore, from: seam}", "with their counts"},
           {"gather: {ore: 1}", "'from' is missing"},
           {"{sell: ale, to: market}", "'market' does not buy 'ale'"},
           {"{sell: ore, to: bin}", "'bin' is a chest"},
           {"{load: ore, from: fair}", "'fair' is a shop"},
           {"{buy: coin, from: fair}", "does not sell"},
           {"raise: landed", "unknown event 'landed'"},
           {"raise: died", "raised only by the server"}}) {
    EXPECT_THAT(first_error(quarry("job:\n  actions:\n    - " + action, "{tasks: [job]}")),
                AllOf(HasSubstr("tasks.yaml:3"), HasSubstr(message)));
  }
}

TEST(TaskContent, MistakesInRolesAndRowsAreReported) {
  EXPECT_THAT(first_error(quarry(mining, "{tasks: [mien]}")), HasSubstr("did you mean 'mine'"));
  EXPECT_THAT(first_error(quarry(mining, "{base: mill}")), HasSubstr("a 'base' is for"));
  EXPECT_THAT(first_error(quarry(mining, "{tasks: [mine], secret: true}")),
              HasSubstr("clients see"));
  EXPECT_THAT(first_error(quarry(mining, "{tasks: [mine], carries: {ore: 1}}")),
              HasSubstr("comes with a role"));
  EXPECT_THAT(first_error(quarry(mining, miner, "- {role: monk, from: '09:00', place: my.task}")),
              HasSubstr("lists no tasks"));
  EXPECT_THAT(
      first_error(
          quarry(mining, miner, "- {role: miner, from: '09:00', place: pit, when: self.room > 1}")),
      HasSubstr("self.room"));
  EXPECT_THAT(first_error(quarry(mining, miner).paint('#', {90, 0, 2, 24})), HasSubstr("no way"));
}

}  // namespace
}  // namespace yonder::test
