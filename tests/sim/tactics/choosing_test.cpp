// Selectors, point queries and influence maps.
#include <map>

#include "formats/load_world.h"
#include "sim/brain/vocabulary.h"
#include "sim/combat/selecting.h"
#include "sim/inspect/understudy.h"
#include "sim/tactics/points.h"
#include "tests/sim/tactics/ground.h"

namespace yonder::test {
namespace {

using tactics::Verdict;
using testing::ElementsAre;
using testing::HasSubstr;

// Three players 3, 6 and 9 m from a post. Cy is beyond a moat.
class Selectors : public testing::Test {
 protected:
  void load(const std::string& selector) {
    stage.emplace(with_post("areas: [ground]")
                      .add(spawn_at("post", 50, 12))
                      .paint('~', {56, 0, 2, 24})
                      .append("selectors.yaml", "it: " + selector));
    ada = stage->join("Ada", 47, 12);
    bea = stage->join("Bea", 44, 12);
    cy = stage->join("Cy", 59, 12);
    stage->run(1);
  }

  std::vector<RecordId> picks(std::uint64_t seed = 1) {
    inspect::Understudy understudy(field_of(*stage), *stage->body(stage->monster()));
    understudy.dice = {seed};
    const auto selector = static_cast<Selector>(selector_names(*stage->world).size() - 1);
    std::vector<RecordId> ids;
    for (const BodyHandle it : combat::select_all(understudy.mind, selector, understudy.dice))
      ids.push_back(field_of(*stage).bodies.find(it)->id);
    ranking = understudy.reasons.rankings.at(0);
    return ids;
  }

  std::optional<Stage> stage;
  RecordId ada, bea, cy;
  tactics::Ranking ranking;
};

TEST_F(Selectors, PickTheBestOrTheTopFew) {
  load("{scores: {far: other.distance}}");
  EXPECT_THAT(picks(), ElementsAre(cy));
  load("{scores: {far: other.distance}, pick: top, count: 2}");
  EXPECT_THAT(picks(), ElementsAre(cy, bea));
  load("{filters: [other.is(hero), not other.is(wolf)], pick: top, count: 9}");
  EXPECT_EQ(picks().size(), 3);
  load("{among: allies}");
  EXPECT_THAT(picks(), ElementsAre(stage->monster()));
  load("{senses: [hearing]}");
  EXPECT_THAT(picks(), ElementsAre());
}

TEST_F(Selectors, DrawByWeight) {
  load("{scores: {far: other.distance}, pick: weighted}");
  std::map<RecordId, int> drawn;
  for (std::uint64_t seed = 0; seed < 1800; ++seed) ++drawn[picks(seed).at(0)];
  EXPECT_NEAR(drawn[ada], 300, 60);
  EXPECT_NEAR(drawn[bea], 600, 60);
  EXPECT_NEAR(drawn[cy], 900, 60);
}

TEST_F(Selectors, TryCheapFiltersFirstWhateverTheOrderWritten) {
  load("{filters: [other.reachable], scores: {far: other.distance}}");
  EXPECT_THAT(picks(), ElementsAre(bea));
  load("{filters: [other.reachable, other.distance < 8], scores: {far: other.distance}}");
  EXPECT_THAT(picks(), ElementsAre(bea));
  const auto of_cy =
      std::ranges::find(ranking.entries, stage->body(cy)->handle, &tactics::Ranking::Entry::who);
  const Judging& judging = stage->world->tactics.selectors.begin()->judging;
  EXPECT_EQ(judging.filters.at(of_cy->filter).name, "other.distance < 8");
}

TEST(PickedTarget, OutranksThreat) {
  Stage stage(with_post("", "{pick_target: far_one}")
                  .append("selectors.yaml", "far_one: {scores: {far: other.distance}}")
                  .add(spawn_at("post", 50, 12)));
  const RecordId ada = stage.join("Ada", 47, 12);
  const RecordId bea = stage.join("Bea", 41, 12);
  stage.run(1);
  ASSERT_EQ(stage.use(ada, "shoot", stage.monster()), Refusal::none);
  stage.run(1);
  EXPECT_EQ(stage.body(stage.monster())->target, stage.body(bea)->handle);
}

Sketch going_to(const std::string& query, const std::string& keys = "") {
  return with_post(keys, "[pick_target: nearest, go_to_point: it, keep_running]")
      .append("points.yaml", "it: " + query);
}

TEST(PointQueries, CoverIsCloseBehindAWall) {
  Stage stage(going_to("{cover: {radius: 8, spacing: 1}, scores: {near: -point.distance}}")
                  .paint('#', {50, 15, 1, 4})
                  .add(spawn_at("post", 50, 12)));
  const RecordId ada = stage.join("Ada", 42, 14);
  stage.run(4);
  const Vec3 there = stage.location(stage.monster()).position;
  EXPECT_FALSE(percept_in(stage, stage.monster(), ada)->in_sight);
  EXPECT_THAT(there.x, testing::AllOf(testing::Ge(50), testing::Le(53.5)));
}

TEST(PointQueries, APathGivesPointsAlongTheWayRoundWater) {
  Stage stage(going_to("{path: {spacing: 1}, filters: [point.distance_to(target) > 3], "
                       "scores: {close: -point.distance_to(target)}}")
                  .paint('~', {46, 4, 1, 20})
                  .add(spawn_at("post", 50, 12)));
  const RecordId ada = stage.join("Ada", 42, 12);
  stage.run(8);
  EXPECT_NEAR(metres_between(stage, stage.monster(), ada), 3.5, 1);
  EXPECT_LT(stage.location(stage.monster()).position.z, 10);
}

TEST(PointQueries, NoTwoReserveOnePointAndTheRestFindNone) {
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    Stage stage(going_to("{ring: {around: target, radius: 4, points: 24}, reserve: 3.5}")
                    .add(spawn("post", {46, 8, 4, 8}, 12)),
                seed);
    const RecordId ada = stage.join("Ada", 42, 12);
    stage.run(6);
    std::vector<Vec3> held;
    for (const Body& body : field_of(stage).bodies) {
      if (!body.holds_reservation(field_of(stage).now.tick)) continue;
      EXPECT_NEAR(metres_between(stage, body.id, ada), 4, 0.55);
      for (const Vec3 other : held) EXPECT_GT(glm::distance(other, body.reservation.point), 3.5);
      held.push_back(body.reservation.point);
    }
    EXPECT_THAT(held.size(), testing::AllOf(testing::Ge(4), testing::Le(6)));
  }
}

TEST(PointQueries, SearchesAreBoundedAndAMissingAnchorIsNamed) {
  Stage stage(with_post("")
                  .append("points.yaml",
                          "it: {grid: {radius: 8}, filters: [point.path_length < 0]}\n"
                          "flank: {ring: {around: target, radius: 2}}")
                  .add(spawn_at("post", 20, 12)));
  stage.join("Ada");
  stage.run(1);
  inspect::Understudy understudy(field_of(stage), *stage.body(stage.monster()));
  tactics::Ranking noted;
  EXPECT_FALSE(tactics::find_point(understudy.mind, {0}, understudy.dice, &noted).point);
  EXPECT_EQ(std::ranges::count(noted.entries, Verdict::filtered, &tactics::Ranking::Entry::verdict),
            8);
  EXPECT_EQ(noted.entries.size(), 49);
  EXPECT_FALSE(tactics::find_point(understudy.mind, {1}, understudy.dice, &noted).point);
  EXPECT_EQ(noted.problem, "it has no target");
}

Influence influence_near(const Stage& stage, float x, float z) {
  const InfluenceMap* map =
      field_of(stage).teamwork.influence_for(*stage.world, *stage.body(stage.monster()));
  return map ? map->at({x, 0, z}) : Influence{};
}

TEST(InfluenceMaps, MarksSpreadOverWalkableGroundAndFade) {
  Stage stage(with_post("influence: true, leash: 60")
                  .paint('#', {20, 14, 40, 2})
                  .add(spawn_at("post", 51, 11)));
  const RecordId ada = stage.join("Ada", 35, 13);
  stage.run(1);
  EXPECT_EQ(influence_near(stage, 35, 13).danger, 0);
  ASSERT_EQ(stage.use(ada, "shoot", stage.monster()), Refusal::none);
  EXPECT_EQ(influence_near(stage, 35, 13).danger, 1);
  EXPECT_EQ(influence_near(stage, 51, 11).danger, 1);
  EXPECT_EQ(influence_near(stage, 35, 9).danger, 0.5);
  EXPECT_EQ(influence_near(stage, 35, 17).danger, 0) << "as near, but behind a wall";
  stage.run(7);
  EXPECT_NEAR(influence_near(stage, 35, 13).danger, 0.48, 0.06);
  EXPECT_NEAR(influence_near(stage, 51, 11).friends, 1, 0.05);
  EXPECT_NEAR(influence_near(stage, 35, 13).enemies, 1, 0.05);
  EXPECT_EQ(influence_near(stage, 51, 11).enemies, 0);
  stage.order(ada, command::Logout{});
  stage.pin(stage.location(stage.monster()).map, Pin::As::near);
  stage.run(60);
  EXPECT_TRUE(field_of(stage).teamwork.influence.empty());
}

// How near a friend comes to where another was shot, on its way to the archer.
float nearest_pass_m(const std::string& caution) {
  Sketch sketch = with_post("influence: true");
  sketch.append("kinds.yaml",
                "avenger: {faction: wild, sight: 0, leash: 60, graph: still, "
                "skills: [hit], caution: " +
                    caution + "}");
  sketch.append("graphs/still.yaml", "{extends: monster, parameters: {roam: 0}}");
  Stage stage(sketch.add(spawn_at("post", 51, 11)).add(spawn_at("avenger", 60, 11)));
  const RecordId ada = stage.join("Ada", 43, 11);
  stage.run(1);
  EXPECT_EQ(stage.use(ada, "shoot", stage.monster(0)), Refusal::none);
  stage.run(1);
  EXPECT_EQ(stage.use(ada, "shoot", stage.monster(1)), Refusal::none);
  float nearest_m = INFINITY;
  EXPECT_TRUE(stage.run_until(
      [&] {
        nearest_m = std::min(nearest_m, metres_between(stage, stage.monster(0), stage.monster(1)));
        return metres_between(stage, stage.monster(1), ada) < 2;
      },
      15));
  return nearest_m;
}

TEST(InfluenceMaps, TheCautiousGoRoundDanger) {
  EXPECT_LT(nearest_pass_m("0"), 3);
  EXPECT_GT(nearest_pass_m("20"), 5);
}

TEST(TacticalContent, MistakesAreNamed) {
  const auto error = [](const std::string& file, const std::string& text) {
    return first_error(with_post("").append(file, text));
  };
  EXPECT_THAT(error("selectors.yaml", "top: {}"), HasSubstr("built-in selector"));
  EXPECT_THAT(error("selectors.yaml", "a: {filters: [other.helth < 5%]}"),
              HasSubstr("other.health"));
  EXPECT_THAT(error("selectors.yaml", "a: {filters: [finds(a) > 0]}"), HasSubstr("finds"));
  EXPECT_THAT(error("selectors.yaml", "a: {scores: {b: other.path_length}}"),
              HasSubstr("may not search"));
  EXPECT_THAT(error("selectors.yaml", "a: {scores: {b: other.age}}"), HasSubstr("a number"));
  EXPECT_THAT(error("selectors.yaml", "a: {count: 2}"), HasSubstr("only for 'pick: top'"));
  EXPECT_THAT(error("selectors.yaml", "a: {filters: [other.angle_at(self, target) < 30]}"),
              HasSubstr("has a comma"));
  EXPECT_THAT(error("points.yaml", "a: {cover: {radius: 4, from: self}}"), HasSubstr("hide from"));
  EXPECT_THAT(error("points.yaml", "a: {reserve: 2}"), HasSubstr("exactly one of"));
  EXPECT_THAT(error("points.yaml", "a: {grid: {radius: 90, spacing: 1}}"), HasSubstr("256 points"));
  EXPECT_THAT(error("squads.yaml", "a: {graph: monster}"), HasSubstr("a squad has no body"));
  EXPECT_THAT(error("director.yaml", "pacing: {neer: {waves: {}}}"), HasSubstr("'near'"));
  EXPECT_THAT(error("director.yaml", "pacing: {near: {waves: {a: {weight: 1}}}}"),
              HasSubstr("exactly one of"));
  EXPECT_THAT(error("director.yaml", "news: {a: {event: died}}"), HasSubstr("world's own events"));
  EXPECT_THAT(first_error(with_post("")
                              .append("selectors.yaml", "a: {among: allies}")
                              .append("skills.yaml", "b: {target: a}")),
              HasSubstr("an enemy"));
}

TEST(TacticalContent, AnUnreadableFileIsOneError) {
  for (const std::string file : {"selectors", "points", "squads", "director"}) {
    const ScratchDir copy;
    std::filesystem::copy(source_dir() / "worlds/vale", copy.path(),
                          std::filesystem::copy_options::recursive);
    copy.write(file + ".yaml", "[");
    EXPECT_EQ(formats::load_world(copy.path(), brain::make_vocabulary()).errors.size(), 1) << file;
  }
}

}  // namespace
}  // namespace yonder::test
