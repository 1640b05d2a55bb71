// The example world.
#include <gtest/gtest.h>

#include "formats/load_world.h"
#include "formats/scenes/load_scenes.h"
#include "sim/brain/vocabulary.h"
#include "sim/scene/play.h"
#include "tests/support/files.h"

namespace yonder::test {
namespace {

TEST(Belt, HasNoWarningsAndPassesItsScenes) {
  const auto folder = source_dir() / "worlds/belt";
  const graph::Vocabulary vocabulary = brain::make_vocabulary();
  const formats::LoadedWorld loaded = formats::load_world(folder, vocabulary);
  ASSERT_TRUE(loaded.world) << loaded.errors.front().message;
  EXPECT_TRUE(loaded.warnings.empty()) << loaded.warnings.front().message;
  const auto scenes = formats::load_scenes(folder, *loaded.world, vocabulary);
  ASSERT_FALSE(scenes.empty());
  for (const auto& [scene, errors] : scenes) {
    ASSERT_TRUE(errors.empty()) << scene.name << ": " << errors.front().message;
    const std::optional<scene::Failure> failure = scene::play(*loaded.world, scene);
    EXPECT_FALSE(failure) << scene.name << ": " << failure.value_or(scene::Failure{}).message;
  }
}

}  // namespace
}  // namespace yonder::test
