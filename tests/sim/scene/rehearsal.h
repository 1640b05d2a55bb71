// Loads and plays scenes that a test writes, each of which begins with the same lines.
#pragma once

#include <gtest/gtest.h>

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "formats/scenes/load_scenes.h"
#include "sim/brain/vocabulary.h"
#include "sim/scene/play.h"
#include "tests/stage/sketch.h"

namespace yonder::test {

class Rehearsal : public testing::Test {
 protected:
  Rehearsal(const Sketch& sketch, std::string first_lines)
      : world(sketch.load()), opening(std::move(first_lines)) {}

  formats::LoadedScene load(const std::string& text) const {
    const ScratchDir folder;
    folder.write("scenes/test.yaml", text);
    return formats::load_scenes(folder.path(), *world, brain::make_vocabulary()).at(0);
  }

  std::optional<scene::Failure> failure_of(const std::string& steps) const {
    const formats::LoadedScene loaded = load(opening + steps);
    EXPECT_EQ(loaded.errors.size(), 0) << loaded.errors.at(0).message;
    return loaded.errors.empty() ? scene::play(*world, loaded.scene) : scene::Failure{};
  }

  // "passes", or the line and the message.
  std::string play(const std::string& steps) const {
    const std::optional<scene::Failure> failure = failure_of(steps);
    return failure ? std::to_string(failure->line) + ": " + failure->message : "passes";
  }

  std::shared_ptr<const World> world;
  std::string opening;
};

}  // namespace yonder::test
