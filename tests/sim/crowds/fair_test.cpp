// The example world, and avoidance in a whole sector.
#include <gmock/gmock.h>

#include <algorithm>

#include "formats/load_world.h"
#include "formats/scenes/load_scenes.h"
#include "sim/brain/vocabulary.h"
#include "sim/core/angles.h"
#include "sim/scene/play.h"
#include "tests/stage/stage.h"

namespace yonder::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Fair : public testing::Test {
 protected:
  Fair() { fs::copy(source_dir() / "worlds/fair", copy.path(), fs::copy_options::recursive); }

  void replace(const std::string& file, const std::string& old, const std::string& with) const {
    std::string text = read_file(copy.path() / file);
    copy.write(file, text.replace(text.find(old), old.size(), with));
  }

  formats::LoadedWorld load() const { return formats::load_world(copy.path(), vocabulary); }

  // Each with its reason.
  std::vector<std::string> failed_scenes() const {
    const std::shared_ptr<const World> world = load_folder(copy.path());
    std::vector<std::string> failed;
    for (const auto& [scene, errors] : formats::load_scenes(copy.path(), *world, vocabulary)) {
      if (!errors.empty())
        failed.push_back("unreadable: " + errors.front().message);
      else if (const std::optional<scene::Failure> failure = scene::play(*world, scene))
        failed.push_back(scene.name + ": " + failure->message);
    }
    return failed;
  }

  // Among the hounds, once they have had time to spread.
  static RecordId bait(Stage& stage) {
    const RecordId ada = stage.join("ada");
    stage.walk(ada, 20, 10);
    stage.run(15);
    return ada;
  }

  static std::vector<Vec3> hounds_of(Stage& stage) {
    std::vector<Vec3> places;
    for (const auto& [id, seen] : stage.mirror)
      if (seen.kind == stage.world->kinds.find("hound")) places.push_back(seen.position);
    return places;
  }

  ScratchDir copy;
  graph::Vocabulary vocabulary = brain::make_vocabulary();
};

TEST_F(Fair, EverySceneIsPassedAndNothingIsWarnedOf) {
  for (const formats::Diagnostic& warning : load().warnings) ADD_FAILURE() << warning.message;
  EXPECT_THAT(failed_scenes(), testing::IsEmpty());
}

TEST_F(Fair, EverySceneFailsWithoutAvoidance) {
  replace("world.yaml", "avoidance: true", "avoidance: false");
  EXPECT_THAT(failed_scenes(), testing::UnorderedElementsAre(
                                   HasSubstr("airships"), HasSubstr("corridor"),
                                   HasSubstr("dancers"), HasSubstr("fifty"), HasSubstr("hounds")));
}

TEST_F(Fair, AttackersFromOneSideSpreadRoundTheirTargetAndComeToRest) {
  Stage stage(load_folder(copy.path()));
  const Vec3 target = stage.location(bait(stage)).position;
  EXPECT_EQ(target, Vec3(20, 0, 10));
  const std::vector<Vec3> hounds = hounds_of(stage);
  ASSERT_EQ(hounds.size(), 8);
  for (const Vec3 hound : hounds) EXPECT_TRUE(within(hound, target, 2));
  for (int degrees = 0; degrees < 360; degrees += 10) {
    EXPECT_TRUE(std::ranges::any_of(hounds,
                                    [&](Vec3 hound) {
                                      return degrees_between(hound - target,
                                                             turned({1, 0, 0}, degrees)) < 45;
                                    }))
        << "nobody is near the bearing of " << degrees;
  }
  stage.run(2);
  EXPECT_EQ(hounds_of(stage), hounds);
}

TEST_F(Fair, AttackersReachATargetThatIsWiderThanTheirReach) {
  replace("kinds.yaml", "visitor: {", "visitor: {radius: 3, ");
  Stage stage(load_folder(copy.path()));
  const Vec3 target = stage.location(bait(stage)).position;
  for (const Vec3 hound : hounds_of(stage)) EXPECT_TRUE(within(hound, target, 2));
}

TEST_F(Fair, AReloadInTheMidstOfACrushChangesNoStep) {
  Stage steady(load_folder(copy.path()));
  Stage reloaded(load_folder(copy.path()));
  for (Stage* stage : {&steady, &reloaded}) {
    stage->walk(stage->join("ada"), 20, 10);
    stage->run(2.5);
  }
  reloaded.adopt(load_folder(copy.path()));
  for (Stage* stage : {&steady, &reloaded}) stage->run(1);
  ASSERT_EQ(hounds_of(steady).size(), 8);
  EXPECT_EQ(hounds_of(steady), hounds_of(reloaded));
}

TEST_F(Fair, RightOfWayIsCheckedAtLoad) {
  replace("kinds.yaml", "right_of_way: 10", "right_of_way: 10, avoidance: false");
  EXPECT_THAT(load().warnings.at(0).message, HasSubstr("give it 'avoidance: true'"));
  replace("kinds.yaml", "right_of_way: 10", "right_of_way: 101");
  EXPECT_THAT(load().errors.at(0).message, HasSubstr("100"));
}

}  // namespace
}  // namespace yonder::test
