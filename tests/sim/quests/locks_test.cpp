#include "sim/society/schedule.h"
#include "tests/sim/quests/parish.h"

namespace yonder::test {
namespace {

TEST(Locks, TheHighestHoldsAndEachEndsByItself) {
  Parish stage(parish());
  const RecordId hal = stage.person("hal");
  stage.direct("hal",
               {.locks = {{.place = "cave", .until = oclock(11), .owner = "a", .priority = 9},
                          {.place = "shrine", .until = oclock(14), .owner = "b", .priority = 2}}});
  stage.wait_until(oclock(10));
  EXPECT_EQ(stage.place_of(hal), "cave");
  stage.wait_until(oclock(13));
  EXPECT_EQ(stage.place_of(hal), "shrine");
  stage.wait_until(oclock(16));
  EXPECT_EQ(stage.place_of(hal), "inn");
}

TEST(Locks, ARoutineHoldsOnlyInItsHoursAndGivesNoRole) {
  Parish stage(parish());
  const RecordId hal = stage.person("hal");
  stage.direct(
      "hal", {.locks = {{.until = oclock(0, 2), .routine = "mourner", .owner = "a", .priority = 5},
                        {.place = "cave", .until = oclock(15), .owner = "b", .priority = 1}}});
  for (const auto& [time, place] : {std::pair{oclock(9) + 50 * game_minute, "cave"},
                                    {oclock(11), "shrine"},
                                    {oclock(13), "cave"},
                                    {oclock(17), "inn"},
                                    {oclock(11, 2), "inn"}}) {
    stage.wait_until(time);
    EXPECT_EQ(stage.place_of(hal), place) << to_string(time);
  }
  EXPECT_EQ(stage.stored<PersonRecord>(hal).appointments.size(), 2);
}

TEST(Locks, ThereAreOnlySoManyAndTheLowestGoes) {
  Parish stage(parish());
  for (std::int32_t priority = 0; priority < 20; ++priority)
    stage.direct("hal", {.locks = {{.place = "cave", .until = oclock(20), .priority = priority}}});
  const std::vector<Lock> locks = stage.stored<PersonRecord>(stage.person("hal")).affairs->locks;
  EXPECT_EQ(locks.size(), max_locks);
  EXPECT_EQ(locks.front().priority, 12);
}

TEST(Locks, AnyMixGivesErrandsThatJoinUpAndComeBackToTheSchedule) {
  const Parish stage(parish());
  const Moment now{*stage.world, 1};
  const auto free = stage.stored<PersonRecord>(stage.person("hal"));
  for (std::uint64_t seed = 1; seed <= 300; ++seed) {
    Random dice{seed};
    PersonRecord held = free;
    held.affairs.emplace();
    for (std::uint64_t count = 1 + dice.below(4); count > 0; --count) {
      Lock lock{.until = oclock(8) + dice.between(std::int64_t{1}, 2000) * game_minute,
                .priority = static_cast<std::int32_t>(dice.below(3))};
      if (dice.below(2) == 0)
        lock.place = "cave";
      else
        lock.routine = dice.below(2) == 0 ? "mourner" : "carter";
      held.affairs->locks.push_back(lock);
    }
    for (GameTime time = oclock(8); time < oclock(0, 4);) {
      const Errand errand = society::errand_at(now, held, time);
      ASSERT_TRUE(errand.start <= time && time < errand.end) << seed;
      const Errand last = society::errand_at(now, held, errand.end - GameSpan{1});
      ASSERT_TRUE(last.place == errand.place && last.end == errand.end &&
                  last.start == errand.start)
          << seed;
      if (time >= oclock(0, 3)) {
        ASSERT_EQ(errand.place, society::errand_at(now, free, time).place) << seed;
      }
      time = errand.end;
    }
  }
}

}  // namespace
}  // namespace yonder::test
