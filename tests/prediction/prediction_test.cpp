#include <gtest/gtest.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <iostream>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "sim/core/random.h"
#include "tests/prediction/walk.h"
#include "tests/stage/sketch.h"
#include "tests/support/process.h"

namespace yonder::test {
namespace {

using namespace std::chrono_literals;

constexpr double bound_m = 0.1;

std::filesystem::path vale() {
  return source_dir() / "worlds/vale";
}

// Pillars, stubs of wall and ponds, some of which touch only at a corner.
Sketch cluttered() {
  Sketch sketch;
  sketch.field = open_ground(40, 24);
  Random random{5};
  for (int piece = 0; piece < 90; ++piece) {
    const auto draw = [&](int least, int choices) {
      return least + static_cast<double>(random.below(choices));
    };
    sketch.paint(piece % 3 == 0 ? '~' : '#', {draw(5, 33), draw(3, 19), draw(1, 3), draw(1, 2)});
  }
  return sketch.paint('.', {9, 11, 3, 3});
}

// Its tiles without its monsters, whose stuns no client can foresee.
Sketch empty_wilds() {
  Sketch sketch;
  const Finished run = run_yonder({"export", "navmesh", vale().string(), "wilds"});
  nlohmann::json::parse(run.out).at("tiles").at("rows").get_to(sketch.field);
  for (std::string& row : sketch.field) std::ranges::replace(row, '+', 's');
  return sketch.paint('.', {1, 1, 11, 21});  // for the sketch's start and portals
}

class Prediction : public testing::Test {
 protected:
  Walk on(const std::string& map) {
    if (map == "town" || map == "inn") return {.world = vale(), .map = map};
    (map == "wilds" ? empty_wilds() : cluttered()).write(folder_);
    return {.world = folder_.path(), .map = "field"};
  }

  static Findings measure(const Walk& walk) {
    const Findings findings = play(walk);
    std::cout << "jitter " << walk.jitter.count() << " ms: " << findings << '\n';
    return findings;
  }

  static void expect_within_bound(const Walk& walk, const Findings& findings) {
    EXPECT_GT(std::ssize(findings.corrections_m), walk.ticks / 2);
    EXPECT_GT(findings.commands, walk.ticks / 8);
    EXPECT_LT(percentile(findings.corrections_m, 99), bound_m);
  }

 private:
  ScratchDir folder_;
};

class PredictionOn : public Prediction, public testing::WithParamInterface<std::string> {};

TEST_P(PredictionOn, SteeringAlongWallsIsCorrectedByUnderTenCentimetres) {
  Walk walk = on(GetParam());
  for (const auto jitter : {0ms, 40ms}) {
    walk.jitter = jitter;
    ++walk.seed;
    const Findings findings = measure(walk);
    expect_within_bound(walk, findings);
    EXPECT_LT(percentile(findings.errors_m, 99), bound_m);
    EXPECT_GT(findings.slid, walk.ticks / 5);
    EXPECT_GT(findings.cornered, 0);
    if (GetParam() == "wilds" || GetParam() == "clutter") {
      EXPECT_GT(findings.at_water, walk.ticks / 100);
    }
  }
}

TEST_P(PredictionOn, RunningToPointsIsCorrectedByUnderTenCentimetres) {
  Walk walk = on(GetParam());
  walk.move_to_percent = 70;
  for (const auto jitter : {0ms, 40ms}) {
    walk.jitter = jitter;
    ++walk.seed;
    const Findings findings = measure(walk);
    expect_within_bound(walk, findings);
    EXPECT_GT(findings.bent_paths, 20);
  }
}

INSTANTIATE_TEST_SUITE_P(Maps, PredictionOn, testing::Values("town", "inn", "wilds", "clutter"),
                         [](const auto& map) { return map.param; });

TEST_F(Prediction, AClientThatIgnoresWallsExceedsTheBound) {
  Walk walk = on("clutter");
  walk.flaw = Flaw::ignores_walls;
  EXPECT_GT(percentile(measure(walk).corrections_m, 99), bound_m);
}

TEST_F(Prediction, AClientThatIgnoresAtTickExceedsTheBoundHoweverItSetsItsClock) {
  Walk walk = on("clutter");
  walk.flaw = Flaw::ignores_at_tick;
  walk.jitter = 40ms;
  walk.ticks = 1000;
  for (const int guess : {-1, 0, 1, 2, 3}) {
    walk.guessed_round_trip_ticks = guess;
    EXPECT_GT(percentile(measure(walk).corrections_m, 99), bound_m) << guess;
  }
}

TEST_F(Prediction, LeadTicksMendAWrongGuessOfTheRoundTrip) {
  Walk walk = on("clutter");
  walk.ticks = 1000;
  for (const int guess : {-2, 16}) {
    walk.guessed_round_trip_ticks = guess;
    const Findings findings = measure(walk);
    const std::vector<double>& all = findings.corrections_m;
    EXPECT_GT(percentile(all, 100), bound_m) << guess;
    EXPECT_LT(percentile({all.begin() + std::ssize(all) / 2, all.end()}, 100), bound_m) << guess;
    EXPECT_GE(findings.last_lead_ticks, 1);
    EXPECT_LE(findings.last_lead_ticks, 4);
  }
}

}  // namespace
}  // namespace yonder::test
