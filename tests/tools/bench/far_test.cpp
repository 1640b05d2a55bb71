#include "tools/bench/far.h"

#include <gmock/gmock.h>

#include <algorithm>

#include "sim/sector/sector.h"
#include "sim/society/schedule.h"
#include "sim/state/sector_state.h"

namespace yonder::bench {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Pair;

constexpr RealmPlan small{.sectors = 2, .districts = 10};

TEST(FarBench, EverybodyKeepsTheirDayAndOnlyCrossingsWriteRows) {
  const Report report = measure_far(1, {.sectors = 4, .districts = 10}, small);
  EXPECT_THAT(report.faults, testing::IsEmpty());
  EXPECT_THAT(report.figures, Contains(Pair("events_per_person_day", 10.1)));
  EXPECT_THAT(report.figures, Contains(Pair("rows_per_person_day", 0.4)));
}

TEST(FarBench, ARealmHasThePeopleAskedFor) {
  for (const std::int64_t people : {2000, 10'000, 100'000, 1'000'000, 10'000'000})
    EXPECT_EQ(realm_of(people).people(), people);
}

TEST(FarBench, ASectorKeepsItsPeopleInTheOrderOfTheirTurns) {
  const auto world = load_realm(small);
  const Moment start{*world, world->seed, {0}, 0, world->calendar.start};
  const Sector sector(start, inhabitants(start, small));
  const auto people = sector.state().records.all<PersonRecord>();
  const auto lateness = [&](const PersonRecord& it) { return society::lateness_of(start, it.id); };
  ASSERT_EQ(std::ssize(people), small.people() / small.sectors);
  EXPECT_LT(lateness(people.front()), lateness(people.back()));
  EXPECT_TRUE(std::ranges::is_sorted(people, {}, lateness));
}

TEST(FarBench, PeopleWhoDoNotGetThereAreAFault) {
  const Report report = measure_far(1, {.sectors = 2, .districts = 10, .walk_m_per_s = 0.2}, small);
  EXPECT_THAT(report.faults, Contains(HasSubstr("people out of place")));
  EXPECT_THAT(report.faults, Contains(HasSubstr("crossings")));
}

}  // namespace
}  // namespace yonder::bench
