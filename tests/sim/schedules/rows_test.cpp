// What rows mean, asked of the planner with no sector running.
#include <map>
#include <set>

#include "formats/load_world.h"
#include "sim/brain/vocabulary.h"
#include "sim/society/schedule.h"
#include "tests/sim/schedules/hamlet.h"

namespace yonder::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Planned {
 public:
  explicit Planned(const Sketch& sketch) : stage(sketch), people(stage.all<PersonRecord>()) {}

  Errand errand(const PersonRecord& person, GameTime time) const {
    return society::errand_at(Moment{*stage.world, 1}, person, time);
  }
  std::string where(GameTime time, const std::string& name = "ann") const {
    const PersonRecord& person = *std::ranges::find(people, name, &PersonRecord::name);
    return stage.world->atlas.places[errand(person, time).place].name;
  }
  // Those of the first so many, from 1, on which Ann is due at the mill at noon.
  std::vector<int> days_at_the_mill(int days) const {
    std::vector<int> found;
    for (int day = 0; day < days; ++day)
      if (where(at(24 * day + 12)) == "mill") found.push_back(day + 1);
    return found;
  }
  // Of a person's first 1,000 hours, how many begin with that activity.
  int hours_of(const PersonRecord& person, const std::string& activity) const {
    int hours = 0;
    for (int hour = 0; hour < 1000; ++hour)
      hours += errand(person, at(hour)).activity == stage.world->activities.find(activity) ? 1 : 0;
    return hours;
  }

  Stage stage;
  std::vector<PersonRecord> people;
};

std::string mill_row(const std::string& more) {
  return "- {role: worker, from: '09:00', to: '17:00', place: mill, " + more + "}\n";
}

Sketch with_short_year(Sketch sketch) {
  replace(sketch, "world.yaml", "calendar: {",
          "calendar: {weekdays: [Sunna, Mani, Tiw], months: {Thaw: 4, Harvest: 3}, ");
  return sketch;
}

std::vector<std::string> warnings_of(const Sketch& sketch) {
  const ScratchDir folder;
  sketch.write(folder);
  std::vector<std::string> lines;
  for (const auto& it : formats::load_world(folder.path(), brain::make_vocabulary()).warnings)
    if (it.file.starts_with("schedules")) lines.push_back(it.message);
  return lines;
}

TEST(Rows, RepeatByWeekdaysAndRangesOfThem) {
  const auto days = [](const std::string& more) {
    return Planned(hamlet(mill_row(more))).days_at_the_mill(8);
  };
  EXPECT_THAT(days("days: Mon-Fri"), ElementsAre(1, 2, 3, 4, 5, 8));
  EXPECT_THAT(days("days: [Sat, Sunday]"), ElementsAre(6, 7));
  EXPECT_THAT(days("days: Fri-Mon"), ElementsAre(1, 5, 6, 7, 8));
  EXPECT_THAT(Planned(hamlet(mill_row("dates: 1, months: Mar"))).days_at_the_mill(430),
              ElementsAre(60, 425));
}

TEST(Rows, FollowTheWorldsOwnCalendar) {
  const auto days = [](const std::string& more) {
    return Planned(with_short_year(hamlet(mill_row(more)))).days_at_the_mill(10);
  };
  EXPECT_THAT(days("days: Mani"), ElementsAre(2, 5, 8));
  EXPECT_THAT(days("dates: 3-4"), ElementsAre(3, 4, 7, 10));
  EXPECT_THAT(days("months: Harvest"), ElementsAre(5, 6, 7));
  EXPECT_THAT(days("when: time.weekday == Tiw and time.month == Thaw"), ElementsAre(3, 9));
  EXPECT_THAT(days("when: time.year == 2 and time.date > 1"), ElementsAre(9, 10));
  EXPECT_THAT(days("when: time.day == 4 and time.hour == 9"), ElementsAre(4));
}

TEST(Rows, ThatPassMidnightBelongToTheDayOnWhichTheyBegin) {
  for (const std::string only : {"days: Fri", "when: time.weekday == Friday"}) {
    const Planned plan(
        hamlet("- {role: worker, from: '23:00', to: '02:00', place: bar, " + only + "}"));
    EXPECT_EQ(plan.where(at(4 * 24 + 1)), "cottage");
    EXPECT_EQ(plan.where(at(5 * 24 + 1, 59)), "bar");
    EXPECT_EQ(plan.where(at(5 * 24 + 2)), "cottage");
  }
}

TEST(Rows, WithNoEndLastUntilTheNextOfTheirRoundOrAWholeDay) {
  const Planned plan(hamlet(R"(
- {role: worker, from: '07:00', place: my.workplace}
- {role: worker, from: '20:00', place: bar}
- {role: worker, from: '10:00', place: shrine, days: Wed, priority: 1})"));
  EXPECT_EQ(plan.where(at(19, 59)), "mill");
  EXPECT_EQ(plan.where(at(24 + 6, 59)), "bar");
  EXPECT_EQ(plan.where(at(3 * 24 + 9, 59)), "shrine");
  EXPECT_EQ(plan.where(at(3 * 24 + 10)), "mill");
}

TEST(Rows, RankByPriorityThenBeginningThenOwnerAndResumeWhenInterrupted) {
  const Planned plan(hamlet(R"(
- {role: monk, from: '06:00', to: '12:00', place: shrine, priority: 5}
- {role: worker, from: '08:00', to: '22:00', place: mill}
- {role: monk, from: '13:00', to: '14:00', place: camp}
- {role: monk, from: '15:00', to: '16:00', place: shrine}
- {role: worker, from: '15:00', to: '16:00', place: bar}
- {role: worker, from: '17:00', to: '18:00', place: bar}
- {person: ann, from: '17:00', to: '18:00', place: my.home})",
                            "ann,villager,cottage,worker; monk"));
  const std::map<int, std::string> day{{9, "shrine"}, {12, "mill"},   {13, "camp"},
                                       {14, "mill"},  {15, "bar"},    {17, "cottage"},
                                       {18, "mill"},  {23, "cottage"}};
  for (const auto& [hour, name] : day) EXPECT_EQ(plan.where(at(hour, 30)), name) << hour;
}

TEST(Rows, ComeFromBothFilesAndMayHaveSeveralOwners) {
  Sketch sketch = hamlet("- {role: [worker, monk], from: '09:00', to: '10:00', place: mill}",
                         "ann,villager,cottage,worker\nbo,villager,cottage,monk");
  const Planned plan(
      sketch.append("schedules.csv", "person,from,to,place\nann; bo,10:00,11:00,bar"));
  for (const std::string name : {"ann", "bo"}) {
    EXPECT_EQ(plan.where(at(9), name), "mill");
    EXPECT_EQ(plan.where(at(10), name), "bar");
  }
}

TEST(Rows, ByShiftKeepTwoOfFiveAtWorkEachDay) {
  Sketch sketch = hamlet(mill_row("shift: on") +
                             "- {role: worker, from: '09:00', to: '17:00', place: bar, shift: off}",
                         workers(5));
  replace(sketch, "roles.yaml", "worker: {", "worker: {home: near, on_shift: 2, ");
  const Planned plan(sketch);
  for (int day = 0; day < 5; ++day) {
    std::map<std::string, int> present;
    for (const PersonRecord& it : plan.people) ++present[plan.where(at(24 * day + 12), it.name)];
    EXPECT_EQ(present, (std::map<std::string, int>{{"bar", 3}, {"mill", 2}}));
  }
}

TEST(Rows, LeaveAWandererToTheRoundOfTheirPool) {
  Sketch sketch = hamlet(mill_row(""));
  const Planned plan(sketch.append(
      "pools.yaml", "drifters: {kind: drifter, size: 1, entry: camp, haunts: [bar, shrine]}"));
  const auto wanderer = std::ranges::find(plan.people, PoolRef{0}, &PersonRecord::pool);
  ASSERT_NE(wanderer, plan.people.end());
  std::set<std::string> haunts;
  for (int hour = 0; hour < 48; ++hour) haunts.insert(plan.where(at(hour), wanderer->name));
  EXPECT_THAT(haunts, ElementsAre("bar", "shrine"));
}

TEST(Rows, MakeErrandsThatAbutAndAreTheSameThroughout) {
  const std::vector<std::string> places{"mill", "bar", "shrine", "my.home"};
  const std::vector<std::string> extras{"", "days: Tue-Thu", "when: self.chance(50%)",
                                        "activity: [eat, drink]"};
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    Random random{seed};
    std::string rows;
    for (int row = 0; row < 8; ++row) {
      rows += fmt::format(
          "- {{role: {}, from: '{}:{:02}', to: '{}:00', place: {}, priority: {}, {}}}\n",
          row % 2 == 0 ? "worker" : "monk", random.below(24), row, random.below(24),
          places[random.below(4)], random.below(3), extras[random.below(4)]);
    }
    const Planned plan(hamlet(rows, "ann,villager,cottage,worker; monk")
                           .append("world.yaml", "schedules: {stagger: 2 game hours}"));
    for (GameTime time = at(24); time < at(24 * 8);) {
      const Errand errand = plan.errand(plan.people[0], time);
      ASSERT_TRUE(errand.start <= time && time < errand.end) << rows;
      const Errand later =
          plan.errand(plan.people[0], {random.between(time.ms, errand.end.ms - 1)});
      ASSERT_TRUE(later.entry == errand.entry && later.end == errand.end &&
                  later.favourite == errand.favourite && later.activity == errand.activity)
          << rows << to_string(time);
      time = errand.end;
    }
  }
}

TEST(Stagger, MakesEachPersonsWholeDayLateByATimeOfTheirOwn) {
  const Planned plan(
      hamlet(mill_row(""), workers(20)).append("world.yaml", "schedules: {stagger: 1 game hour}"));
  std::set<GameSpan> delays;
  for (const PersonRecord& person : plan.people) {
    const Errand work = plan.errand(person, at(12));
    const GameSpan late = work.start - at(9);
    EXPECT_TRUE(late >= GameSpan{} && late <= game_hour);
    EXPECT_EQ(work.end, at(17) + late);
    EXPECT_EQ(plan.errand(person, at(36)).start, at(33) + late);
    delays.insert(late);
  }
  EXPECT_EQ(delays.size(), 20);
}

TEST(Conditions, AskAboutThePerson) {
  for (const std::string when : {"self.kind == drifter", "self.home == bar", "self.has_role(monk)",
                                 "self.temperament == pious"}) {
    Sketch sketch = hamlet(mill_row("when: " + when),
                           "ann,drifter,bar,worker; monk\nbo,villager,cottage,worker");
    const Planned plan(
        sketch.append("temperaments.yaml", "plain:\npious: {share: 0, people: [ann]}"));
    EXPECT_EQ(plan.where(at(12), "ann"), "mill") << when;
    EXPECT_EQ(plan.where(at(12), "bo"), "cottage") << when;
  }
}

TEST(Conditions, AChanceHoldsForItsShareOfPeopleAndIsDrawnAgainEachDay) {
  const Planned plan(hamlet(mill_row("when: self.chance(30%)"), workers(400)));
  std::vector<std::set<std::string>> gone(2);
  for (int day = 0; day < 2; ++day) {
    for (const PersonRecord& person : plan.people)
      if (plan.where(at(24 * day + 12), person.name) == "mill") gone[day].insert(person.name);
    EXPECT_NEAR(static_cast<double>(gone[day].size()), 120, 30);
  }
  EXPECT_NE(gone[0], gone[1]);
}

TEST(Modes, AStrictRowKeepsOneSpotAndActivityAndALooseOneDrawsAgainAfterEachStay) {
  const auto stay_at_noon = [](const std::string& more) {
    const Planned plan(hamlet(mill_row(more)));
    const Errand errand = plan.errand(plan.people[0], at(12));
    return (errand.end - errand.start).ms / game_minute.ms;
  };
  EXPECT_EQ(stay_at_noon("activity: eat"), 8 * 60);
  EXPECT_EQ(stay_at_noon("activity: [eat, drink], mode: strict"), 8 * 60);
  EXPECT_EQ(stay_at_noon("activity: [eat, drink]"), 30);
  EXPECT_EQ(stay_at_noon("activity: eat, mode: loose"), 30);
  EXPECT_EQ(stay_at_noon("stay: 10 game minutes"), 10);
}

TEST(Temperaments, MultiplyTheWeightsOfARowsActivities) {
  Sketch sketch = hamlet("", "ann,villager,cottage,worker\nbo,villager,cottage,worker");
  sketch.files.erase("schedules.yaml");
  sketch.append("schedules.csv", "role,from,place,activity\nworker,00:00,bar,drink: 3; eat; pray");
  const Planned plan(sketch.append(
      "temperaments.yaml", "plain:\npious: {share: 0, likes: {pray: 4, drink: 0}, people: [ann]}"));
  for (const PersonRecord& person : plan.people) {
    const bool is_pious = person.name == "ann";
    EXPECT_NEAR(plan.hours_of(person, "drink"), is_pious ? 0 : 600, is_pious ? 0 : 50);
    EXPECT_NEAR(plan.hours_of(person, "pray"), is_pious ? 800 : 200, 50);
  }
}

TEST(Temperaments, AreDrawnByTheirShares) {
  const Planned plan(hamlet(mill_row("when: self.temperament == merry"), workers(400))
                         .append("temperaments.yaml", "merry: {share: 3}\ndour:"));
  const auto merry = std::ranges::count_if(
      plan.people, [&](const PersonRecord& it) { return plan.where(at(12), it.name) == "mill"; });
  EXPECT_NEAR(static_cast<double>(merry), 300, 30);
}

TEST(Check, WarnsOfMorePeopleThanSpotsEvenOnARareDay) {
  EXPECT_THAT(warnings_of(hamlet(mill_row(""), workers(16))), IsEmpty());
  EXPECT_THAT(warnings_of(hamlet(mill_row("months: Mar"), workers(17))),
              ElementsAre(AllOf(HasSubstr("17 people are due at 'mill' on day 60"),
                                HasSubstr("spots for 16"))));
  EXPECT_THAT(
      warnings_of(hamlet(mill_row(""), workers(4)).append("world.yaml", "schedules: {spots: 3}")),
      Contains(HasSubstr("spots for 3")));
}

TEST(Check, NamesWhatIsWrongWithARow) {
  const std::map<std::string, std::string> causes{
      {"days: Mo", "'Mo' is not a weekday"},
      {"dates: 32", "'32' is not a date"},
      {"priority: 1000001", "priority"},
      {"activity: eet", "did you mean 'eat'"},
      {"stay: 1 game minute, mode: strict", "has no 'stay'"},
      {"stay: 0.5s", "1 game minute or more"},
      {"combat: flee", "answer to combat"},
      {"when: self.health < 5%", "in 'when'"},
      {"shift: on, person: ann", "only a role has shifts"}};
  for (const auto& [more, cause] : causes)
    EXPECT_THAT(first_error(hamlet(mill_row(more))), AllOf(HasSubstr(".yaml:1"), HasSubstr(cause)));
  EXPECT_THAT(first_error(hamlet("- {from: '09:00', place: mill}")), HasSubstr("needs a 'role'"));
  EXPECT_THAT(first_error(hamlet(mill_row("")).paint('~', {40, 0, 2, 24})),
              HasSubstr("no way over dry land"));
  std::string rows;
  for (int row = 0; row <= 1000; ++row) rows += mill_row("priority: " + std::to_string(row));
  EXPECT_THAT(first_error(hamlet(rows)), HasSubstr("more than 1000 rows"));
}

TEST(Check, HoldsTheWorldsKeysToTheirLimits) {
  const std::map<std::string, std::string> causes{{"stagger: 3 game hours", "2 game hours or less"},
                                                  {"spots: 1001", "spots"},
                                                  {"off_road_cost: 0.5", "off_road_cost"},
                                                  {"patience: 0.5s", "1s or more"}};
  for (const auto& [key, cause] : causes) {
    EXPECT_THAT(first_error(hamlet(mill_row("")).append("world.yaml", "schedules: {" + key + "}")),
                AllOf(HasSubstr("world.yaml:"), HasSubstr(cause)));
  }
}

}  // namespace
}  // namespace yonder::test
