// What `yonder check` says of a society that loads, and would not work as it reads.
#include <functional>

#include "tests/sim/society/village.h"

namespace yonder::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// Two versions of one piece of content.
struct Case {
  std::string wrong;
  std::string right;
  std::string warning;
};

std::vector<std::string> warnings_of(const Sketch& sketch) {
  EXPECT_THAT(errors_of(sketch), IsEmpty());
  std::vector<std::string> lines = complaints_about(sketch, &formats::LoadedWorld::warnings);
  // The sketch has kinds and graphs to spare.
  std::erase_if(lines, [](const std::string& it) {
    return it.starts_with("kinds.yaml") || it.starts_with("graphs/");
  });
  return lines;
}

void expect_each(const std::vector<Case>& cases,
                 const std::function<Sketch(const std::string&)>& sketch_with) {
  for (const auto& [wrong, right, warning] : cases) {
    EXPECT_THAT(warnings_of(sketch_with(wrong)), ElementsAre(HasSubstr(warning))) << wrong;
    EXPECT_THAT(warnings_of(sketch_with(right)), IsEmpty()) << right;
  }
}

TEST(Warnings, OfRolesThatWouldNotWork) {
  expect_each(
      {{"workplace: shrine, shop: cellar", "workplace: inn, shop: cellar",
        "'cellar' is closed while its keeper is on"},
       {"workplace: inn, shop: cellar, range: 1", "workplace: inn, shop: cellar, range: 5",
        "raise 'range' from 1"},
       {"workplace: inn, heirs: [kid]", "workplace: inn, heirs: [tom]",
        "'kid' can never inherit: their kind"},
       {"workplace: inn, heirs: [hal]", "workplace: inn, heirs: [hal], rank: 1",
        "'hal' can never inherit: they would"},
       {"workplace: inn, succession: []", "workplace: inn", "has anybody to ask"},
       {"workplace: inn, essential: true", "workplace: inn, essential: true, pool: drifters",
        "has anybody to ask"},
       {"workplace: inn, on_shift: 1", "workplace: inn", "'on_shift' changes nothing"},
       {"workplace: shrine, pool: drifters, patience: 30 game minutes",
        "workplace: shrine, pool: drifters, patience: 90 game minutes", "and 'patience' is 30"}},
      [](const std::string& keys) {
        Sketch sketch = village(
            "hand: {home: near}\nkeeper: {home: near, " + keys + "}",
            "ann,villager,inn,keeper\nkid,child,inn\ntom,villager,inn\nhal,villager,inn,hand");
        sketch.append("containers.yaml", "cellar: {sort: shop, at: inn}");
        return sketch.append("schedules.yaml",
                             "- {role: keeper, from: '08:00', place: my.workplace}");
      });
}

TEST(Warnings, OfRowsThatWouldNotWork) {
  const auto row = [](const std::string& keys) {
    return "- {role: family, place: cottage, " + keys + "}\n";
  };
  const auto at_nine = [&](const std::string& keys) {
    return row("from: '09:00', to: '11:00', " + keys);
  };
  const auto night = [&](const std::string& days) {
    return row("from: '22:00', to: '12:00', priority: 5, days: " + days);
  };
  const std::string first_half = row("from: '08:00', to: '10:00', priority: 1");
  expect_each(
      {{at_nine("dates: 30, months: Feb"), at_nine("dates: 30, months: Feb-Mar"),
        "which have 28 days at most"},
       {at_nine("shift: on"), at_nine(""), "'family' has no 'on_shift'"},
       {at_nine("when: time.hour > 18 and self.chance(5%)"),
        at_nine("when: time.hour > 18 or self.chance(5%)"), "'when' never holds"},
       {"- {role: family, from: '09:00', place: my.workplace}",
        "- {role: hand, from: '09:00', place: my.workplace}", "'tom' has no 'workplace'"},
       {night("Mon") + at_nine("days: Tue"), night("Mon") + at_nine("days: Mon-Tue"),
        "schedules.yaml:2: this row is always outranked, first by that on line 1"},
       {first_half + row("from: '10:00', to: '11:00'") + at_nine(""),
        first_half + row("from: '10:01', to: '11:00'") + at_nine(""),
        "schedules.yaml:3: this row is always"},
       {night("Mon-Sun") + "- {role: hand, from: '09:00', to: '10:00', place: inn}",
        "- {role: hand, from: '08:00', to: '12:00', place: inn, priority: 5}\n" + at_nine(""),
        "always outranked"}},
      [](const std::string& rows) {
        return village("family: {}\nhand: {workplace: inn}",
                       "hal,villager,inn,\"family,hand\"\ntom,villager,inn,family")
            .append("schedules.yaml", rows);
      });
}

Sketch village_with(const std::string& file, const std::string& keys) {
  return village("family: {}\nunheld: {}", "tom,villager,inn,family")
      .append(file, "it: {" + keys + "}");
}

TEST(Warnings, OfTalliesThatCannotMatch) {
  expect_each(
      {{"sort: monster, role: family", "sort: person, role: family", "are for the sort 'person'"},
       {"sort: person, kind: wolf", "sort: person, kind: drifter",
        "no person is of the kind 'wolf'"},
       {"role: unheld", "role: family", "nobody has the role 'unheld'"},
       {"map: hut, place: inn", "map: field, place: inn", "'inn' is not on the map 'hut'"},
       {"cause: natural cause", "cause: natural causes", "did you mean 'natural causes'?"},
       {"killer_name: wolff", "killer_name: Adalbert", "did you mean 'wolf'?"}},
      [](const std::string& keys) { return village_with("tallies.yaml", keys); });
}

TEST(Warnings, OfEventsThatWouldDoNothing) {
  expect_each({{"monster: {kind: dummy, attacks: 1}", "monster: {kind: boar, attacks: 1}",
                "needs 'skills' and a 'graph'"},
               {"at: '09:00', when: time.hour > 18", "every: 1 game hour, when: time.hour > 18",
                "holds at no time"},
               {"every: 1 game hour, when: time.hour > 22 and time.hour < 4",
                "every: 1 game hour, when: time.hour > 22 or time.hour < 4", "holds at no time"}},
              [](const std::string& keys) {
                return village_with("events.yaml", "places: shrine, lasts: 1 game hour, " + keys);
              });
}

TEST(Errors, SayWhereAnUnknownFlagIsToBeDeclared) {
  EXPECT_THAT(errors_of(village_with("events.yaml", "sector: near, at: '09:00', when: flag.war")),
              ElementsAre(HasSubstr("(a graph declares flags")));
}

}  // namespace
}  // namespace yonder::test
