// The whys of senses, selectors, point queries, squads and directors, and their overlays.
#include <gmock/gmock.h>

#include <algorithm>

#include "tests/server/inspect/rig.h"

namespace yonder::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::UnorderedElementsAre;

// A `watcher` faces east, and never moves. Three `raider`s are a squad that attacks one at a time.
Sketch camp() {
  Sketch sketch;
  sketch.append("skills.yaml", R"(
shove: {range: 18, cooldown: 1s, power: 0.1, stagger: 2s}
drink: {kind: heal, amount: 5, cooldown: 60s, target: self})");
  sketch.files["items.yaml"] = "potion: {stack: 10, use: drink}\n";
  std::string& kinds = sketch.files["kinds.yaml"];
  kinds.replace(kinds.find("health: 100"), 11, "health: 1000, footsteps: 10, carries: {potion: 3}");
  kinds.replace(kinds.find("blast]"), 6, "blast, shove]");
  sketch.append("kinds.yaml", R"(
watcher: {faction: wild, health: 100, sight: 10, view_angle: 90, hearing: 100%, graph: watcher}
raider: {<<: *boar, faction: wild, health: 1000, sight: 12, leash: 40, influence: true, graph: raider}
squire: {<<: *villager, health: 1000, recruitable: true, graph: squire})");
  sketch.files["graphs/watcher.yaml"] = "root: [face_bearing: 90, wait: 60s]\n";
  sketch.files["graphs/squire.yaml"] = "root: {wait: 60s}\n";
  sketch.files["graphs/raider.yaml"] = R"(
root:
  rules:
    - {when: self.in_combat or finds(softest) > 0, do: choose_target, fall_through: true}
    - {when: self.has_target, cooldown: 2s, do: {go_to_point: beside}}
    - {when: self.has_target, do: attack}
    - do: {wait: 1s}
)";
  sketch.files["graphs/band.yaml"] = R"(
blackboard: {roused: false}
root:
  rules:
    - {do: give_roles, fall_through: true}
    - name: press
      when: squad.in_combat
      do: [set: {roused: true}, give_order: charge, give_targets: softest, wait: 1s]
)";
  sketch.files["selectors.yaml"] = R"(
softest:
  filters: [other.distance < 11]
  scores: {hurt: 100% - other.health, near: -other.distance}
anyone: {scores: {alike: 1}, pick: weighted}
)";
  sketch.files["points.yaml"] = R"(
beside:
  ring: {around: target, radius: 1.5, points: 8}
  scores: {near: -point.distance}
  reserve: 1
nowhere:
  ring: {radius: 3, points: 4}
  filters: [point.distance > 50]
)";
  sketch.files["squads.yaml"] =
      "band: {graph: band, roles: {chief: {count: 1}}, orders: [charge], attackers: 1, turn: "
      "60s}\n";
  return sketch;
}

Sketch raiders() {
  return camp()
      .add(spawn("band", {40, 11, 2, 2}, 3))
      .append("spawns.yaml", "band: {kind: raider, squad: band}");
}

auto refused_with(const char* text) {
  return testing::ThrowsMessage<admin::Rejection>(HasSubstr(text));
}

struct Asking : Inspected {
  using Inspected::Inspected;

  v1::ExplainSensesResponse senses(RecordId id) {
    return about<v1::ExplainSensesRequest, v1::ExplainSensesResponse>(id);
  }
  v1::SensedBody sensed(RecordId id, RecordId other) {
    const v1::ExplainSensesResponse why = senses(id);
    for (const v1::SensedBody& it : why.around())
      if (it.who().id() == other.value) return it;
    return {};
  }
  v1::ExplainChoicesResponse choices(RecordId id, const std::string& selector = "",
                                     const std::string& query = "") {
    v1::ExplainChoicesRequest request;
    request.set_entity_id(id.value);
    if (!selector.empty()) request.set_selector(selector);
    if (!query.empty()) request.set_point_query(query);
    return ask_about<v1::ExplainChoicesResponse>(id, request);
  }
  v1::ExplainSquadResponse squad(RecordId id) {
    return about<v1::ExplainSquadRequest, v1::ExplainSquadResponse>(id);
  }
  v1::ExplainDirectorResponse director(const std::string& sector = "near") {
    return ask<v1::ExplainDirectorResponse>(sector, v1::ExplainDirectorRequest());
  }
  v1::WatchMapResponse picture(v1::WatchMapRequest request) {
    request.set_map("field");
    return admin::inspection::watch_map(office, request).next().value();
  }
};

v1::WatchMapRequest every_overlay(RecordId focus = {}) {
  v1::WatchMapRequest request;
  request.set_vision(true);
  request.set_influence(true);
  request.set_reservations(true);
  request.set_point_query(true);
  request.set_focus_id(focus.value);
  return request;
}

TEST(WhySense, EachBodyAroundHasTheFirstTestOfSightThatItFails) {
  Asking stage(camp().add(spawn("watcher", {40, 12})).paint('#', {43, 14, 1, 4}));
  const RecordId watcher = stage.monster();
  EXPECT_THAT([&] { stage.senses(watcher); }, refused_with("far from any player"));
  const RecordId distant = stage.join("Ada", 56, 12);
  stage.run(1);
  const RecordId behind = stage.join("Bea", 35, 12);
  const RecordId walled = stage.join("Cy", 47, 17);
  EXPECT_THAT([&] { stage.senses(walled); }, refused_with("player"));

  EXPECT_THAT(stage.senses(watcher).gaze().summary(), HasSubstr("10.0 m, over 90 degrees"));
  EXPECT_THAT(stage.sensed(watcher, distant).sight_reason(), HasSubstr("level 1 within 10.0 m"));
  EXPECT_EQ(stage.sensed(watcher, distant).hearing(), v1::HEARING_VERDICT_TOO_FAR);
  EXPECT_EQ(stage.sensed(watcher, behind).sight(), v1::SIGHT_VERDICT_OUTSIDE_VIEW);
  EXPECT_THAT(stage.sensed(watcher, behind).sight_reason(), HasSubstr("sees 45 each way"));
  EXPECT_EQ(stage.sensed(watcher, behind).hearing(), v1::HEARING_VERDICT_NOT_RUNNING);
  EXPECT_EQ(stage.sensed(watcher, walled).sight(), v1::SIGHT_VERDICT_BEHIND_WALL);
  EXPECT_THAT(stage.sensed(watcher, walled).hearing_reason(), HasSubstr("5.0 m through the wall"));
  EXPECT_THAT(stage.senses(watcher).memory(), IsEmpty());

  const RecordId ahead = stage.join("Di", 46, 11);
  EXPECT_EQ(stage.sensed(watcher, ahead).sight(), v1::SIGHT_VERDICT_SEEN);
  stage.run(0.25);
  EXPECT_EQ(stage.senses(watcher).memory().at(0).who().name(), "Di");
}

TEST(WhySense, FootstepsThatAreSaidToBeHeardGiveALeadWhichAges) {
  Asking stage(camp().add(spawn("watcher", {40, 12})));
  const RecordId watcher = stage.monster();
  const RecordId ada = stage.join("Ada", 25, 6);
  stage.run(1);
  stage.walk(ada, 28, 6);
  EXPECT_FALSE(stage.senses(watcher).has_lead());
  stage.order(ada, command::MoveTo{{36, 0, 18}});
  ASSERT_TRUE(stage.run_until([&] { return stage.senses(watcher).has_lead(); }, 3));
  EXPECT_EQ(stage.sensed(watcher, ada).hearing(), v1::HEARING_VERDICT_HEARD);
  stage.run(6);
  const v1::RememberedBody lead = stage.senses(watcher).lead();
  EXPECT_EQ(lead.sense(), "hearing");
  EXPECT_GT(lead.age_ticks(), 3 * ticks_per_second);
  EXPECT_EQ(lead.age_ticks() + lead.ticks_left(), 10 * ticks_per_second);

  const auto work =
      stage.ask<v1::InspectSectorResponse>("near", v1::InspectSectorRequest()).senses();
  EXPECT_GT(work.noises(), 0);
  EXPECT_GT(work.looks(), 0);
}

TEST(WhySense, OfACrowdOnlySoManyAreListedAndEnemiesComeFirst) {
  Asking stage(camp().add(spawn("watcher", {40, 12})).add(spawn("dummy", {38, 10, 4, 4}, 70)));
  stage.join("Ada", 56, 12);
  stage.run(1);
  const v1::ExplainSensesResponse why = stage.senses(stage.monster());
  EXPECT_EQ(why.around_total(), 71);
  EXPECT_EQ(why.around_size(), 64);
  EXPECT_EQ(why.around().at(0).who().name(), "Ada");
}

TEST(WhySense, AStaggeredBodyTellsWhatItDefersAndWhereItIsDangerous) {
  Asking stage(raiders());
  const RecordId ada = stage.join("Ada", 25, 12);
  const RecordId raider = stage.monster();
  stage.run(1);
  ASSERT_EQ(stage.use(ada, "shove", raider), Refusal::none);
  stage.run(1);
  const v1::ExplainSensesResponse why = stage.senses(raider);
  EXPECT_EQ(why.body().state(), v1::BODY_STATE_STAGGERED);
  EXPECT_TRUE(why.body().deferred());
  EXPECT_THAT(why.body().summary(),
              AllOf(HasSubstr("staggered for another"), HasSubstr("request to run to")));
  EXPECT_EQ(why.side(), "wild");
  EXPECT_GT(why.influence().danger(), 0.5);
}

TEST(WhyChoice, ANamedSelectorGivesEachCandidateItsTermsOrItsFilter) {
  Asking stage(camp().add(spawn("watcher", {40, 12})));
  const RecordId watcher = stage.monster();
  const RecordId ada = stage.join("Ada", 56, 12);
  stage.run(1);
  EXPECT_THAT(stage.choices(watcher, "softest").now().summary(), HasSubstr("remembers no enemy"));
  stage.join("Bea", 48, 12);
  stage.join("Cy", 45, 12);
  stage.use(ada, "shoot", watcher);
  stage.run(0.5);

  const v1::Ranking now = stage.choices(watcher, "softest").now();
  EXPECT_THAT(now.summary(), HasSubstr("It picks Cy, out of 3"));
  EXPECT_THAT(now.term_names(), ElementsAre("hurt", "near"));
  ASSERT_EQ(now.candidates_size(), 3);
  const float near = now.candidates(0).score();
  EXPECT_NEAR(near, -4.5, 0.6);
  EXPECT_THAT(now.candidates(0).terms(), ElementsAre(0, near));
  EXPECT_EQ(now.candidates(1).verdict(), v1::CHOICE_VERDICT_OUTSCORED);
  EXPECT_THAT(now.candidates(1).reason(), HasSubstr("is less than"));
  EXPECT_EQ(now.candidates(2).who().name(), "Ada");
  EXPECT_EQ(now.candidates(2).failed_filter(), "other.distance < 11");
  EXPECT_THAT(now.candidates(2).terms(), IsEmpty());
  EXPECT_THAT(stage.choices(watcher).latest(), IsEmpty());
  EXPECT_THAT([&] { stage.choices(watcher, "softets"); }, refused_with("did you mean 'softest'"));
}

TEST(WhyChoice, APointQueryThatFindsNothingSaysWhy) {
  Asking stage(camp().add(spawn("watcher", {40, 12})));
  stage.join("Ada", 56, 12);
  stage.run(1);
  EXPECT_EQ(stage.choices(stage.monster(), "", "beside").now().summary(),
            "It finds no point: it has no target.");
  EXPECT_EQ(stage.choices(stage.monster(), "", "nowhere").now().summary(),
            "It finds no point. For 4 of 4: the filter 'point.distance > 50' is false.");
}

TEST(WhyChoice, ARealRunIsKeptWithThePointThatItReservedAndIsDrawnForTheFocus) {
  Asking stage(raiders());
  const RecordId ada = stage.join("Ada", 25, 12);
  const RecordId last = stage.monster(2);
  stage.run(1);
  // Watching is enough to start the trace.
  EXPECT_FALSE(stage.picture(every_overlay(last)).has_point_query());
  stage.walk(ada, 32, 12);
  stage.use(ada, "shoot", last);
  ASSERT_TRUE(stage.run_until([&] { return stage.body(last)->reservation.radius_m > 0; }, 3));

  const v1::ExplainChoicesResponse why = stage.choices(last);
  const v1::Ranking& run = why.latest().at(0);
  EXPECT_EQ(run.name(), "beside");
  EXPECT_EQ(run.candidates().at(0).point().x(), why.reservation().point().x());
  EXPECT_EQ(why.reservation().radius_m(), 1);

  const v1::WatchMapResponse map = stage.picture(every_overlay(last));
  EXPECT_EQ(map.point_query().points_size(), 2 * 8);
  EXPECT_THAT(map.point_query().verdicts(), Contains(v1::CHOICE_VERDICT_CHOSEN).Times(1));
  EXPECT_THAT(map.point_query().scores(), Contains(run.candidates(0).score()));
  EXPECT_EQ(map.reservations().at(0).point().x(), why.reservation().point().x());
  EXPECT_THAT(stage.picture({}).reservations(), IsEmpty());
}

TEST(WhySquad, ItTellsOfRolesTurnsAndTheOrderAndOutlivesItsLeader) {
  Asking stage(raiders());
  const RecordId first = stage.monster(0);
  const RecordId second = stage.monster(1);
  EXPECT_THAT(stage.squad(second).summary(), HasSubstr("no body"));
  const RecordId ada = stage.join("Ada", 34, 12);
  EXPECT_THAT(stage.squad(ada).summary(), HasSubstr("in no squad"));
  stage.use(ada, "shoot", first);
  stage.run(3);

  const v1::ExplainSquadResponse why = stage.squad(second);
  EXPECT_THAT(why.summary(), HasSubstr("band is fighting, with 3 of 3 members"));
  EXPECT_EQ(why.leader().id(), first.value);
  EXPECT_EQ(why.order(), "charge");
  EXPECT_EQ(why.members().at(0).role(), "chief");
  std::vector<std::string> turns;
  for (const v1::SquadMemberView& member : why.members()) turns.push_back(member.turn_reason());
  const std::string waits = "only 1 may attack Ada at once";
  EXPECT_THAT(turns, UnorderedElementsAre(HasSubstr("a turn at Ada"), waits, waits));
  EXPECT_THAT(why.brain().active(), ElementsAre(HasSubstr("rules/press/")));
  EXPECT_EQ(why.brain().blackboard().at(0).value(), "true");
  EXPECT_THAT(why.log(), Not(IsEmpty()));

  stage.kill(first);
  EXPECT_EQ(stage.squad(second).leader().id(), second.value);
  EXPECT_EQ(stage.squad(first).summary(), "It is dead.");
}

TEST(WhyDirector, ItTellsOfStressWavesAndNews) {
  Asking stage(camp().add(spawn("dummy", {14, 12})).append("director.yaml", R"(
pacing:
  near: {every: 2s, most: 1, waves: {wolves: {kind: wolf, distance: 8}}}
news:
  fallen: {death_of: dummy, to: [wild], after: 20s, lasts: 40s})"));
  EXPECT_EQ(stage.director().pacing().phase(), "waiting");
  EXPECT_FALSE(stage.director("beyond").has_pacing());
  stage.join("Ada");
  stage.kill(stage.monster());
  stage.run(10);

  const v1::ExplainDirectorResponse why = stage.director();
  EXPECT_EQ(why.pacing().phase(), "build_up");
  EXPECT_THAT(why.summary(), HasSubstr("waits until fewer than 1"));
  EXPECT_GT(why.players().at(0).stress(), 0);
  EXPECT_TRUE(why.players(0).paced());
  EXPECT_EQ(why.brought().at(0).name(), "wolf");
  EXPECT_THAT(why.decisions(), Contains(testing::Property(&v1::DirectorDecision::text,
                                                          HasSubstr("'wolves' is sent at Ada"))));
  EXPECT_FALSE(why.news().at(0).told());
  EXPECT_THAT(why.news(0).audience(), ElementsAre("wild"));
  stage.run(15);
  EXPECT_TRUE(stage.director("beyond").news().at(0).told());
  stage.run(40);
  EXPECT_THAT(stage.director("beyond").news(), IsEmpty());
}

TEST(WhyDirector, ACompanionsOrderIsShownWhileItWaits) {
  Asking stage(camp()
                   .add(place("yard", {11, 12}))
                   .append("people.csv", "name,display_name,kind,home\nsam,Sam,squire,yard"));
  const RecordId ada = stage.join("Ada");
  const RecordId sam = stage.person("Sam");
  stage.run(1);
  ASSERT_EQ(stage.order(ada, command::Recruit{sam}), Refusal::none);
  const command::Instruct drink{sam, Instruction::use_item, {}, stage.world->items.find("potion")};
  for (int nth = 0; nth < 2; ++nth) ASSERT_EQ(stage.order(ada, drink), Refusal::none);
  stage.run(2);
  const v1::CompanionView companion = stage.director().companions().at(0);
  EXPECT_EQ(companion.patron().name(), "Ada");
  EXPECT_EQ(companion.orders_size(), 1);
  EXPECT_THAT(companion.summary(),
              HasSubstr("to use potion on itself waits for it to be in reach"));
}

TEST(MapTactics, AFanEndsAtAWallAndOtherwiseAtItsRange) {
  Asking stage(camp().add(spawn("watcher", {40, 12})).paint('#', {45, 13, 1, 10}));
  stage.join("Ada", 25, 12);
  stage.run(1);
  EXPECT_THAT(stage.picture({}).vision(), IsEmpty());
  v1::WatchMapRequest focus;
  focus.set_focus_id(stage.monster().value);
  const v1::WatchMapResponse map = stage.picture(focus);
  const v1::MapVision& fan = map.vision().at(0);
  EXPECT_EQ(map.entered().at(static_cast<int>(fan.handle()) - 1).kind(), "watcher");
  ASSERT_EQ(fan.rim_size(), 2 * 46);
  int at_wall = 0;
  int at_range = 0;
  for (int at = 0; at < fan.rim_size(); at += 2) {
    const Vec3 end{fan.rim(at), 0, fan.rim(at + 1)};
    const Vec3 way = end - stage.location(stage.monster()).position;
    EXPECT_GE(way.x, std::abs(way.z) - 0.1);
    at_range += glm::length(way) > 9.99 && end.z < 14.5 ? 1 : 0;
    at_wall += end.x > 44.9 && end.x < 46 && end.z > 12.9 ? 1 : 0;
  }
  EXPECT_GT(at_wall, 15);
  EXPECT_EQ(at_wall + at_range, 46);
}

TEST(MapTactics, FansAreLimitedAndTheFocusIsNeverLeftOut) {
  Asking stage(camp().add(spawn("watcher", {40, 8, 8, 8}, 110)));
  stage.join("Ada", 28, 12);
  stage.run(1);
  const v1::WatchMapResponse map = stage.picture(every_overlay(stage.monster(109)));
  ASSERT_EQ(map.vision_size(), 100);
  EXPECT_EQ(map.entered().at(static_cast<int>(map.vision(0).handle()) - 1).id(),
            stage.monster(109).value);
}

TEST(MapTactics, InfluenceIsSentBySideAndRectangleAndTheWeakestIsLeftOut) {
  Asking stage(raiders());
  const RecordId ada = stage.join("Ada", 25, 13);
  stage.run(1);
  stage.use(ada, "shoot", stage.monster());
  stage.run(0.1);
  v1::WatchMapRequest request = every_overlay();
  request.mutable_within()->mutable_min()->set_x(24);
  request.mutable_within()->mutable_min()->set_z(12);
  request.mutable_within()->mutable_max()->set_x(26);
  request.mutable_within()->mutable_max()->set_z(14);
  const v1::MapInfluence under_ada = stage.picture(request).influence().at(0);
  EXPECT_EQ(under_ada.side(), "wild");
  EXPECT_THAT(under_ada.squares(), ElementsAre(12, 6));
  EXPECT_GT(under_ada.danger().at(0), 0.8);
  request.set_side("folk");
  EXPECT_THAT(stage.picture(request).influence(), IsEmpty());
  request.set_side("wlid");
  EXPECT_THAT([&] { stage.picture(request); }, refused_with("did you mean 'wild'"));

  auto& maps =
      const_cast<InfluenceMaps&>(stage.visits.at("near").sector().state().teamwork.influence);
  for (int x = 0; x < 5000; ++x) maps.begin()->second.squares[{x, 100}] = {.danger = 0.01F};
  const v1::WatchMapResponse crowded = stage.picture(every_overlay());
  EXPECT_TRUE(crowded.influence_truncated());
  EXPECT_EQ(crowded.influence().at(0).danger_size(), 4096);
  EXPECT_THAT(crowded.influence(0).danger(), Contains(under_ada.danger(0)));
}

TEST(Looking, AtTacticsChangesNoStateHash) {
  const std::shared_ptr<const World> world = raiders()
                                                 .append("director.yaml", R"(
pacing:
  near: {every: 2s, most: 3, waves: {wolves: {kind: wolf, distance: 8}}})")
                                                 .load();
  Stage alone(world);
  Asking watched(world);
  for (Stage* stage : std::initializer_list<Stage*>{&alone, &watched}) {
    stage->join("Bea", 33, 9);
    stage->use(stage->join("Ada", 33, 12), "shoot", stage->monster());
  }
  int real_runs = 0;
  for (int round = 0; round < 40; ++round) {
    for (int nth = 0; nth < 3; ++nth) {
      const RecordId raider = watched.monster(nth);
      watched.senses(raider);
      watched.squad(raider);
      watched.choices(raider, "anyone");
      real_runs += watched.choices(raider, "", "beside").latest_size();
      watched.picture(every_overlay(raider));
    }
    watched.director();
    alone.run(0.25);
    watched.run(0.25);
    ASSERT_EQ(watched.driver.hash(), alone.driver.hash()) << round;
  }
  EXPECT_GT(real_runs, 100);
  EXPECT_THAT(watched.director().brought(), Not(IsEmpty()));
}

}  // namespace
}  // namespace yonder::test
