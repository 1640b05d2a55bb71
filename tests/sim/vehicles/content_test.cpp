#include "formats/scenes/load_scenes.h"
#include "sim/scene/play.h"
#include "tests/sim/vehicles/highway.h"

namespace yonder::test {
namespace {

using testing::HasSubstr;

class HighwayContent : public Highway {
 protected:
  // A line for each scene that fails.
  std::string failures() const {
    const std::shared_ptr<const World> world = load();
    const auto scenes = formats::load_scenes(copy.path(), *world, brain::make_vocabulary());
    EXPECT_FALSE(scenes.empty());
    std::string text;
    for (const auto& [scene, mistakes] : scenes) {
      if (!mistakes.empty())
        text += fmt::format("{}: {}\n", scene.name, mistakes.front().message);
      else if (const auto failure = scene::play(*world, scene))
        text += fmt::format("{}: {}\n", scene.name, failure->message);
    }
    return text;
  }

  SkillDef claw_of(const std::string& table) const {
    copy.write("volumes/claw.csv", table);
    const std::shared_ptr<const World> world = load();
    return world->skills[world->skills.find("claw")];
  }
};

TEST_F(HighwayContent, ItHasNoWarningsAndItsScenesPass) {
  for (const auto& warning : formats::load_world(copy.path(), brain::make_vocabulary()).warnings)
    ADD_FAILURE() << warning.file << ": " << warning.message;
  EXPECT_EQ(failures(), "");
}

TEST_F(HighwayContent, ItsScenesFailWithoutWhatTheyShow) {
  replace("courses.yaml", "lanes: 2", "lanes: 1");
  replace("courses.yaml", "lanes: 2", "lanes: 1");
  replace("courses.yaml", "speed: 4", "speed: 9");
  copy.write("volumes/tail_swipe.csv", "time,x,z,radius\n0.5,4,0,0.5");
  const std::string failed = failures();
  for (const char* scene : {"coach_overtakes", "clipper_overtakes", "coach_slows", "drake_swipes"})
    EXPECT_THAT(failed, HasSubstr(scene));
}

TEST_F(HighwayContent, HitVolumesGiveReachArcAndCastTime) {
  // A ball of 1 m at 2 m fills 60 degrees.
  const SkillDef still = claw_of("time,x,z,radius\n0.5,2,0,1");
  EXPECT_NEAR(still.range_m, 3, 0.01);
  EXPECT_NEAR(still.sweep->arc_degrees, 60, 1.5);
  EXPECT_NEAR(still.sweep->bearing_degrees, 90, 0.6);
  EXPECT_EQ(still.cast_ticks, 10);
  EXPECT_FALSE(still.turns_user());

  const SkillDef with_hilt = claw_of("time,volume,x,z,radius\n0.5,tip,0,2,1\n0.5,hilt,0,0,0.5");
  EXPECT_NEAR(with_hilt.sweep->arc_degrees, 60, 1.5);
  EXPECT_TRUE(with_hilt.turns_user());
}

TEST_F(HighwayContent, AVolumeCoversWhatLiesBetweenItsSamples) {
  // Three quarters of a turn by the right and the back, with its rows out of order.
  const SkillDef spin =
      claw_of("time,x,z,radius\n0.2,0,-3,0.1\n0,0,3,0.1\n0.1,-3,0,0.1\n0.3,3,0,0.1");
  EXPECT_NEAR(spin.sweep->arc_degrees, 274, 2);
  EXPECT_NEAR(spin.sweep->bearing_degrees, -135, 1);
  EXPECT_EQ(claw_of("time,x,z,radius\n0,0,0,3").sweep->arc_degrees, 360);
}

struct Blunder {
  std::string file;
  std::string old;
  std::string with;
  std::string error;
};

std::vector<Blunder> blunders() {
  return {
      {"kinds.yaml", "mass: 1800, ", "", "'mass'"},
      {"kinds.yaml", "thrust: 1500,", "thrust: 1.5,", "kinds.yaml:10: 'thrust' must be from 18 to"},
      {"kinds.yaml", "500ms", "1min", "3s or less"},
      {"kinds.yaml", "radius: 1\n", "radius: 2\n", "4 m wide and a lane of 'ring_road' is 3.5 m"},
      {"kinds.yaml", "walk_speed: 2.5", "walk_speed: 0.01", "a lap takes 2 h at most"},
      {"courses.yaml", "map: meadow", "map: medow", "did you mean 'meadow'"},
      {"courses.yaml", "width: 7", "width: 7\n  route: ring", "unknown route 'ring'"},
      {"courses.yaml", "width: 7", "width: 90", "bends more tightly"},
      {"courses.yaml", "to: 11", "to: 16", "from 1 to 15"},
      {"courses.yaml", "to: 11", "to: 9", "'from' one corner 'to' another"},
      {"maps/meadow.tmx", "<polygon", "<polyline", "a course is a loop"},
      {"maps/meadow.tmx", "points=\"0,0 ", "points=\"0,0 0,0 ", "corner 1 of the route"},
      {"maps/meadow.tmx", R"(x="800" y="256")", R"(x="800" y="64")",
       "is barred to this patrol's kinds"},
      {"space/reach.yaml", "[2800, 400, -2700]", "[300, 1900, -3600]", "this course"},
      {"spawns.yaml", "along: ring_road", "along: ring_raod", "did you mean 'ring_road'"},
      {"spawns.yaml", "along: ring_road", "along: shipping_lane", "keeps to its spawn's map"},
      {"spawns.yaml", "along: ring_road", "along: ring_road, pause: 2s", "no list of places"},
      {"spawns.yaml", "kind: ox_cart", "kind: [ox_cart, drake]", "'drake' has no 'vehicle'"},
      {"spawns.yaml", "count: 3", "count: 500", "lower the 'count'"},
      {"gains.yaml", "ox_cart:", "drake:", "remove its gains"},
      {"gains.yaml", "p: ", "p: -", "'p' must be"},
      {"skills.yaml", "hit_volumes: claw", "hit_volumes: ../people", "there is no"},
      {"skills.yaml", "hit_volumes: claw", "hit_volumes: claw, range: 3", "leave those out"},
      {"skills.yaml", "shape: cone, ", "", "only for 'shape: cone'"},
      {"volumes/claw.csv", "0.40,", "soon,", "volumes/claw.csv:2: 'time' must be"},
      {"volumes/claw.csv", "radius", "radios", "volumes/claw.csv:"},
  };
}

TEST_F(HighwayContent, EachMistakeGetsAnErrorThatNamesIt) {
  for (const Blunder& blunder : blunders()) {
    const std::string sound = read_file(copy.path() / blunder.file);
    replace(blunder.file, blunder.old, blunder.with);
    EXPECT_THAT(errors(), HasSubstr(blunder.error));
    copy.write(blunder.file, sound);
  }
}

}  // namespace
}  // namespace yonder::test
