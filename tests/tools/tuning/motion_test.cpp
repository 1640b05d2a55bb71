#include <nlohmann/json.hpp>

#include <algorithm>

#include "tests/sim/vehicles/highway.h"
#include "tools/motion/study.h"

namespace yonder::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class MotionStudy : public Highway {
 protected:
  motion::Handling handling_of(const std::string& kind) const {
    const motion::Study study = motion::study(*load());
    return *std::ranges::find(study.kinds, kind, &motion::Handling::kind);
  }
};

TEST_F(MotionStudy, TheExampleWorldsHaveNothingToFlag) {
  for (const char* world : {"highway", "vale", "belt"}) {
    const motion::Study study = motion::study(*load_folder(source_dir() / "worlds" / world));
    EXPECT_EQ(study.outliers() + study.failed_patrols(), 0) << motion::text_of(study);
  }
}

TEST_F(MotionStudy, WhatIsMeasuredIsWhatTheLimitsImply) {
  forget_gains();
  replace("kinds.yaml", "turn_radius: 4, grip: 4",
          "turn_radius: 10, grip: 4, drag: 0%, response: 0s");
  const motion::Handling coach = handling_of("mail_coach");
  EXPECT_NEAR(coach.running.m_per_s, 9, 0.05);
  EXPECT_NEAR(coach.running.stopping_m, 9 * 9 / (2 * 3800 / 1100.0), 0.5);
  EXPECT_NEAR(coach.running.turning_radius_m, 9 * 9 / 4.0, 0.5);
  EXPECT_NEAR(coach.by_speed.at(2).turning_radius_m, 10, 0.3);

  const motion::Handling walker = handling_of("traveller");
  EXPECT_NEAR(walker.running.m_per_s, 5, 0.01);
  EXPECT_EQ(walker.running.stopping_m, 0);
  EXPECT_EQ(walker.running.turning_radius_m, 0);
}

TEST_F(MotionStudy, AVehicleUnlikeTheRestIsAnOutlier) {
  replace("kinds.yaml", "brakes: 1600", "brakes: 16");
  EXPECT_THAT(handling_of("tinkers_wagon").flags, ElementsAre(HasSubstr("stopping distance")));
  replace("kinds.yaml", "turn_radius: 2}", "turn_radius: 200}");
  EXPECT_EQ(handling_of("tinkers_wagon").flags.size(), 2);
}

TEST_F(MotionStudy, AKindThatCannotFollowItsRouteIsFlagged) {
  replace("kinds.yaml", "turn_radius: 4,", "turn_radius: 45,");
  // The one on the outside would have to go faster than it can run.
  replace("spawns.yaml", "clipper:",
          "drake: {count: 3, patrol: {along: ring_road, speed: 4, formation: abreast, spacing: "
          "9}}\nclipper:");
  std::vector<std::string> flagged;
  for (const motion::PatrolTrial& trial : motion::study(*load()).patrols)
    if (!trial.flags.empty())
      flagged.push_back(fmt::format("{}: {}", trial.kind, trial.flags.front()));
  EXPECT_THAT(flagged, ElementsAre(HasSubstr("mail_coach: it leaves its lane"),
                                   HasSubstr("from where it is due")));
}

TEST_F(MotionStudy, ItsReportsHaveEachAttacksReachAndArc) {
  const motion::Study study = motion::study(*load());
  const auto tail = nlohmann::json::parse(motion::json_of(study)).at("skills").at(1);
  EXPECT_EQ(tail.at("skill"), "tail_swipe");
  EXPECT_NEAR(tail.at("reach_m").get<double>(), 4.5, 0.02);
  EXPECT_NEAR(tail.at("arc_degrees").get<double>(), 123, 3);
  EXPECT_NEAR(std::abs(tail.at("bearing_degrees").get<double>()), 180, 1);
  EXPECT_THAT(motion::text_of(study), HasSubstr("claw, straight ahead"));
  EXPECT_THAT(motion::page_of(study), HasSubstr("<title>turning radius</title></polyline>"));
}

}  // namespace
}  // namespace yonder::test
