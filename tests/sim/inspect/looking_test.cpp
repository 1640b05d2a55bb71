// Cells, entities, the overview of a map, and the journal.
#include <gmock/gmock.h>

#include <cmath>
#include <map>
#include <set>

#include "sim/inspect/cells.h"
#include "sim/inspect/journal.h"
#include "sim/inspect/overview.h"
#include "sim/inspect/search.h"
#include "sim/state/leash.h"
#include "tests/sim/far/drawing.h"
#include "tests/sim/scenario/theatre.h"

namespace yonder::test {
namespace {

using inspect::CellCause;
using inspect::Form;
using inspect::Marker;
using testing::Contains;
using testing::IsSupersetOf;
using testing::Not;

const Box everywhere{Vec3{-INFINITY}, Vec3{INFINITY}};

struct Watched : Stage {
  explicit Watched(const Sketch& sketch) : Stage(sketch) {
    driver.observer = [this, inner = driver.observer](SectorRef sector, const Outputs& outputs,
                                                      const Changes& changes) {
      inner(sector, outputs, changes);
      if (sector == near) journal.read_tick(field(), changes, outputs.frame, outputs.reports);
    };
  }

  const SectorState& field() const { return driver.sector(near).state(); }
  GameTime now() const { return inspect::viewing_time(field(), driver.time()); }
  inspect::Summary summary(RecordId id) const { return inspect::summarise(field(), id, now()); }
  inspect::Overview overview(const Box& box = everywhere,
                             inspect::OverviewLimits limits = {}) const {
    return inspect::overview_of(field(), map, box, now(), limits);
  }
  Marker marker(RecordId id) const {
    const inspect::Overview all = overview();
    const auto found = std::ranges::find(all.markers, id, &Marker::id);
    return found == all.markers.end() ? Marker{} : *found;
  }
  std::vector<std::string> told(const inspect::Entries& kept) const {
    std::vector<std::string> sentences;
    for (std::int64_t number = kept.first(); number < kept.end(); ++number)
      sentences.push_back(inspect::sentence_of(*world, kept[number].incident));
    return sentences;
  }
  std::vector<std::string> told() const { return told(journal.incidents()); }

  SectorRef near = world->atlas.sectors.find("near");
  MapRef map = world->atlas.maps.find("field");
  inspect::Journal journal;
};

// They leave the field's west end for its east end at nine, a minute from the start.
Sketch with_walkers(int count) {
  Sketch sketch;
  sketch.add(place("west", {60, 2, 20, 20})).add(place("east", {210, 2, 20, 20}));
  sketch.append("roles.yaml", "walker:").append("people.csv", "name,display_name,kind,home,roles");
  for (int number = 0; number < count; ++number)
    sketch.append("people.csv", fmt::format("p{0},Walker {0},villager,west,walker", number));
  return sketch.append("schedules.csv",
                       "role,from,to,place,activity\nwalker,09:00,20:00,east,serve");
}

Sketch& add_patrol(Sketch& sketch) {
  return sketch.append("kinds.yaml", "sentry: {<<: *boar, walk_speed: 2}")
      .add(drawn("route", "road", "polyline", {{100, 12}, {220, 12}}))
      .add(bare_spawn("sentry", {100, 12}))
      .append("spawns.yaml", "sentry: {kind: sentry, patrol: {along: road}}");
}

Sketch& add_feud(Sketch& sketch) {
  sketch.append("factions.yaml", "reds: {enemies: [blues]}\nblues: {enemies: [reds]}");
  sketch.append("kinds.yaml",
                "red: &red {<<: *boar, faction: reds, damage: 10, sight: 8}\n"
                "blue: {<<: *red, faction: blues, damage: 5}");
  return sketch.add(spawn("red", {190, 22}, 1, "1h")).add(spawn("blue", {195, 22}, 1, "1h"));
}

TEST(Cells, EachNearOneSaysWhatKeepsIt) {
  Watched stage(Sketch().add(spawn("boar", {14, 12})));
  EXPECT_THAT(inspect::report_cells(stage.field()), IsEmpty());
  const RecordId ada = stage.join("Ada");
  stage.driver.pin({{stage.map, 10, 0}, Pin::As::near});
  stage.driver.pin({{stage.map, 2, 1}, Pin::As::far});
  stage.run(0.1);
  const auto report = [&](int x, int z) {
    const std::vector<inspect::CellReport> all = inspect::report_cells(stage.field());
    const auto found = std::ranges::find(all, CellKey{stage.map, x, z}, &inspect::CellReport::cell);
    return found == all.end() ? inspect::CellReport{} : *found;
  };
  EXPECT_EQ(report(0, 0).cause, CellCause::player);
  EXPECT_EQ(report(0, 0).keeper, ada);
  EXPECT_EQ(report(0, 0).bodies, 2);
  EXPECT_TRUE(report(10, 0).near && report(10, 0).cause == CellCause::pin);
  EXPECT_TRUE(!report(2, 1).near && report(2, 1).cause == CellCause::pin);
  const inspect::Headcount heads = inspect::count_heads(stage.field());
  EXPECT_EQ(heads.near_monsters, 1);
  EXPECT_EQ(heads.far_monsters, 0);
  EXPECT_EQ(heads.far_cells, 15 * 2 + 1 - 6);

  stage.walk(ada, 55, 12);
  EXPECT_TRUE(report(0, 0).near && report(0, 0).cause == CellCause::lingering);
  stage.run(11);
  EXPECT_FALSE(report(0, 0).near);
  EXPECT_EQ(inspect::count_heads(stage.field()).far_monsters, 1);
}

TEST(Entities, AFarWalkerIsWhereTheCalendarPutsThemThoughTheSectorSleeps) {
  Watched stage(with_walkers(1));
  const RecordId walker = stage.person("Walker 0");
  EXPECT_EQ(stage.summary(walker).place, stage.world->atlas.places.find("west"));
  stage.run(100);
  ASSERT_LT(stage.field().now.time, stage.now());
  const inspect::Summary before = stage.summary(walker);
  EXPECT_EQ(before.form, Form::far);
  EXPECT_EQ(before.state, BodyState::moving);
  EXPECT_GT(inspect::path_ahead(stage.field(), walker, stage.now(), 9).back().x, 209);
  const Marker marker = stage.marker(walker);
  EXPECT_NEAR(glm::length(marker.m_per_s), 2, 0.01);
  stage.run(2);
  EXPECT_LT(glm::distance(stage.summary(walker).location.position,
                          marker.position + 2.0F * marker.m_per_s),
            0.5);
  stage.run(100);
  EXPECT_EQ(stage.summary(walker).activity, stage.world->activities.find("serve"));
  EXPECT_THAT(inspect::path_ahead(stage.field(), walker, stage.now(), 9), IsEmpty());
  EXPECT_THAT(stage.field().near_cells, IsEmpty());
}

TEST(Entities, TheLeashThatIsShownIsTheOneThatHolds) {
  Sketch sketch;
  sketch.append("kinds.yaml", "penned: {<<: *boar, leash: {place: pen}}");
  sketch.add(place("pen", {20, 8, 6, 4}))
      .add(spawn("boar", {14, 12}))
      .add(spawn("penned", {22, 9}));
  Watched stage(sketch);
  stage.join("Ada");
  const Body& boar = *stage.body(stage.monster(0));
  const inspect::Leash round = inspect::leash_of(*stage.world, boar);
  EXPECT_NEAR(metres_past_leash(*stage.world, boar, round.centre + Vec3{round.radius_m + 1, 0, 0}),
              1, 1e-3);
  EXPECT_TRUE(past_hard_limit(*stage.world, boar,
                              round.centre + Vec3{round.radius_m + round.hard_beyond_m + 1, 0, 0}));
  const Body& penned = *stage.body(stage.monster(1));
  const inspect::Leash pen = inspect::leash_of(*stage.world, penned);
  EXPECT_EQ(pen.place, "pen");
  ASSERT_EQ(pen.outline.size(), 4);
  EXPECT_EQ(metres_past_leash(*stage.world, penned, pen.outline[2]), 0);
  EXPECT_NEAR(metres_past_leash(*stage.world, penned, pen.outline[2] + Vec3{1, 0, 0}), 1, 1e-3);
}

TEST(Search, EachFilterNarrowsItAndPagesCoverItOnce) {
  Watched stage(with_walkers(12).add(spawn("boar", {14, 12})).add(spawn("boar", {150, 12}, 2)));
  const RecordId ada = stage.join("Ada");
  stage.order(stage.join("Bea"), command::Logout{});
  const World& world = *stage.world;
  const auto total = [&](const inspect::EntityFilter& filter) {
    return inspect::find_entities(stage.field(), filter, stage.now(), {}, 1).total;
  };
  EXPECT_EQ(total({.name = "wALKER 1"}), 3);
  EXPECT_EQ(total({.kind = world.kinds.find("boar")}), 3);
  EXPECT_EQ(total({.kind = world.kinds.find("boar"), .form = Form::far}), 2);
  EXPECT_EQ(total({.role = world.roles.find("walker")}), 12);
  EXPECT_EQ(total({.type = RecordType::player}), 2);
  EXPECT_EQ(total({.form = Form::offline}), 1);
  EXPECT_EQ(total({.map = world.atlas.maps.find("hut")}), 0);
  EXPECT_EQ(total({.place = world.atlas.places.find("west")}), 12);
  EXPECT_EQ(total({.place = world.atlas.places.find("east")}), 0);

  std::vector<RecordId> all;
  for (inspect::Found found{.has_more = true}; found.has_more;) {
    found = inspect::find_entities(stage.field(), {}, stage.now(),
                                   all.empty() ? RecordId{} : all.back(), 5);
    all.insert(all.end(), found.page.begin(), found.page.end());
  }
  EXPECT_EQ(std::set(all.begin(), all.end()).size(), 17);
  EXPECT_EQ(all.size(), 17);
  EXPECT_THAT(all, Contains(ada));
}

std::map<RecordId, Vec3> living_in(Watched& stage, Box box) {
  std::map<RecordId, Vec3> living;
  for (const RecordId id : inspect::find_entities(stage.field(), {}, stage.now(), {}, 999).page) {
    const inspect::Summary it = stage.summary(id);
    if (box.covers(it.location.position) && it.state != BodyState::dead)
      living[id] = it.location.position;
  }
  return living;
}

// With more records than cells it goes by cells, and otherwise by records.
TEST(Overview, ItShowsEachOfTheLivingOnceWhereTheyAreInAnyRectangle) {
  for (const int walkers : {3, 60}) {
    Sketch sketch = with_walkers(walkers).add(spawn("boar", {14, 12}));
    Watched stage(add_feud(add_patrol(sketch)));
    stage.join("Ada");
    Random dice{static_cast<std::uint64_t>(walkers)};
    int far_fighters = 0;
    for (int round = 0; round < 60; ++round) {
      const float left = round % 3 == 0 ? 0 : dice.between(0.0F, 200.0F);
      const Box box{{left, 0, 0}, {round % 3 == 0 ? 240 : left + dice.between(5.0F, 90.0F), 0, 24}};
      std::map<RecordId, Vec3> expected = living_in(stage, box);
      for (const Marker& marker : stage.overview(box).markers) {
        ASSERT_TRUE(expected.contains(marker.id)) << round;
        // A patrol is drawn on its way to its next station.
        EXPECT_LT(glm::distance(expected[marker.id], marker.position), 2.1);
        expected.erase(marker.id);
        far_fighters += marker.in_combat && !marker.near ? 1 : 0;
      }
      EXPECT_THAT(expected, IsEmpty()) << round;
      stage.run(round < 20 ? 0.5 : 4);
    }
    EXPECT_GT(far_fighters, 0);
  }
}

TEST(Overview, AFarPatrolGlidesAndTheWoundedShowIt) {
  Sketch sketch;
  Watched stage(add_feud(add_patrol(sketch)));
  stage.run(3);
  for (int step = 0; step < 20; ++step) {
    const Marker before = stage.marker(stage.monster(0));
    stage.run(0.1);
    EXPECT_NEAR(glm::distance(stage.marker(stage.monster(0)).position, before.position), 0.2, 0.02);
    EXPECT_NEAR(glm::length(before.m_per_s), 2, 0.05);
  }
  const inspect::Summary red = stage.summary(stage.monster(1));
  ASSERT_LT(red.health, 100);
  EXPECT_FLOAT_EQ(stage.marker(red.id).health, red.health / 100);
}

TEST(Overview, ItStopsAtItsLimitsAndSaysSo) {
  const Watched stage(Sketch().add(spawn("boar", {20, 2, 200, 20}, 2000)));
  EXPECT_EQ(stage.overview().markers.size(), 2000);
  EXPECT_FALSE(stage.overview().truncated);
  const inspect::Overview few = stage.overview(everywhere, {.markers = 100});
  EXPECT_TRUE(few.truncated && few.markers.size() == 100 && few.steps < 200);
  const inspect::Overview hasty = stage.overview(everywhere, {.steps = 300});
  EXPECT_TRUE(hasty.truncated && hasty.steps == 300);
  // A small rectangle costs by what is around it.
  const inspect::Overview corner = stage.overview({{20, 0, 2}, {25, 0, 7}}, {.steps = 300});
  EXPECT_TRUE(!corner.truncated && !corner.markers.empty());
}

TEST(Journal, ItTellsAPlayersEveningInOrder) {
  Watched stage(Sketch().add(spawn("boar", {14, 12}, 1, "1s")));
  const RecordId ada = stage.join("Ada");
  stage.use(ada, "shoot", stage.monster());
  stage.order(ada, command::MoveTo{{200, 0, 12}});
  ASSERT_TRUE(stage.run_until(
      [&] { return stage.body(stage.monster())->state == BodyState::evading; }, 30));
  stage.kill(stage.monster());
  stage.run(2);
  stage.order(ada, command::Logout{});
  stage.cross(stage.join("Bea"), "field#2");
  EXPECT_THAT(stage.told(), ElementsAre("Ada logged in", "boar began to fight Ada",
                                        "boar gave up a fight", "the act 'kill' on boar was done",
                                        HasSubstr("boar died ("), "boar appeared", "Ada logged out",
                                        "Bea logged in", "Bea left for the map 'beyond'"));
}

TEST(Journal, ItTellsWhatHappensFarFromAnyPlayer) {
  Sketch sketch;
  sketch.add_inn(1).append("events.yaml",
                           "storm: {sector: near, at: '08:30', lasts: 5 game minutes}");
  Watched stage(add_feud(sketch));
  stage.kill(stage.person("Ann"));
  stage.run(300);
  EXPECT_THAT(stage.told(),
              IsSupersetOf({"Ann's post as innkeeper fell vacant", "the event 'storm' began",
                            "the event 'storm' ended", "blue was killed by red (hit)"}));
  EXPECT_THAT(stage.told(), Contains(HasSubstr(" succeeded Ann as innkeeper")).Times(1));
}

TEST(Journal, AFarFightIsToldOnceForEachFighter) {
  Sketch sketch;
  add_feud(sketch).add(spawn("blue", {195, 22}, 1, "1h"));
  Watched stage(sketch);
  stage.driver.reload(stage.near);
  stage.run(20);
  EXPECT_THAT(stage.told(), Contains("red began to fight, far from any player").Times(1));
  EXPECT_THAT(stage.told(), Contains("blue began to fight, far from any player").Times(2));
}

TEST(Journal, ALineIsToldOnceHoweverManyHearItAndPrivateChatNever) {
  Watched stage(
      Bill{"function on.spoken_to(self, e) if self:take_turn() then tell(self, 'halt') end end",
           "{limit: {every: 1h}}"}
          .sketch());
  const RecordId ada = stage.join("Ada");
  const RecordId bea = stage.join("Bea");
  stage.run(0.3);
  stage.order(ada, command::Talk{stage.monster()});
  stage.order(bea, command::Talk{stage.monster()});
  ASSERT_EQ(stage.order(ada, command::Chat{Channel::whisper, bea, "a secret"}), Refusal::none);
  stage.order(ada, command::Invite{bea});
  stage.run(0.3);
  stage.order(bea, command::AnswerInvitation{true});
  stage.run(0.3);
  ASSERT_EQ(stage.order(ada, command::Chat{Channel::party, {}, "another secret"}), Refusal::none);
  stage.order(ada, command::Chat{Channel::say, {}, "hello"});
  EXPECT_THAT(stage.told(),
              ElementsAre("Ada logged in", "Bea logged in",
                          HasSubstr("a turn of 'test' was taken by clerk"), "clerk said: \"halt\"",
                          AllOf(HasSubstr("'test' was held back"), HasSubstr("burst")),
                          "Ada said: \"hello\""));
}

TEST(Journal, StrikesAreKeptOnlyWhileAskedForButAlwaysCounted) {
  Watched stage(Sketch().add(spawn("dummy", {14, 12})));
  const RecordId ada = stage.join("Ada");
  const inspect::Entries& strikes = stage.journal.strikes();
  stage.use(ada, "shoot", stage.monster());
  EXPECT_TRUE(strikes.first() == 1 && strikes.end() == 1);
  stage.run(1);
  stage.journal.keep_strikes_until(stage.field().now.tick + 5);
  stage.use(ada, "shoot", stage.monster());
  EXPECT_THAT(stage.told(strikes), ElementsAre("Ada's shoot on dummy: 10 damage"));
  EXPECT_THAT(stage.told(), Not(Contains(HasSubstr("damage"))));
}

TEST(Journal, ARowThatWaitsForItsCommitIsToldOnceAndTheOldestEntriesGo) {
  const Watched stage{Sketch()};
  inspect::Journal journal;
  Changes changes;
  for (std::uint64_t number = 1; number <= 5000; ++number) {
    if (number % 7 == 0) changes = {};
    changes.acts.push_back({.id = {number}, .action = std::to_string(number)});
    journal.read_tick(stage.field(), changes, {}, {});
    journal.read_tick(stage.field(), changes, {}, {});
  }
  const inspect::Entries& entries = journal.incidents();
  EXPECT_EQ(entries.end(), 5000);
  EXPECT_EQ(entries.end() - entries.first(), inspect::max_journal_entries);
  EXPECT_EQ(entries[4000].incident.name, "4001");
}

}  // namespace
}  // namespace yonder::test
