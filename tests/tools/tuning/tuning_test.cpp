#include <cmath>

#include "sim/core/random.h"
#include "tests/sim/vehicles/highway.h"
#include "tools/tuning/annealing.h"
#include "tools/tuning/tune.h"

namespace yonder::test {
namespace {

using testing::HasSubstr;
using testing::Not;
using tuning::Guess;
using Tuning = Highway;

TEST_F(Tuning, AnnealingCutsTheFirstGuessByThirtyPercentOnCoursesThatItNeverSaw) {
  const auto world = load();
  for (const char* kind : {"mail_coach", "freighter"}) {
    const tuning::Tuned tuned = tuning::tune(*world, world->kinds.find(kind), {});
    ASSERT_EQ(tuned.unseen.size(), 2);
    for (const tuning::Comparison& lap : tuned.unseen) {
      EXPECT_NE(lap.plan.course->length_m(), tuned.tuned_on.plan.course->length_m());
      EXPECT_GE(lap.cut(), 0.3F) << kind << " on " << lap.name;
    }
  }
}

// Without drag, each loop is an integrator behind a lag of 0.5 s and a delay of one tick.
TEST_F(Tuning, TheFirstGuessesAreThoseOfTheory) {
  const VehicleDef cart{.drag = 0, .response_s = 0.5F, .top_m_per_s = 2};
  const VehicleGains step = tuning::first_guess(cart, 1, Guess::step_response);
  const VehicleGains ultimate = tuning::first_guess(cart, 1, Guess::ultimate_sensitivity);
  for (const PidGains& gains : {step.speed, step.steering}) {
    EXPECT_NEAR(gains.p, 1.2 / 0.55, 0.1);
    EXPECT_NEAR(gains.p / gains.i, 2 * 0.55, 0.05);
    EXPECT_NEAR(gains.d, 0.6, 0.02);
  }
  // The ultimate gain is about one over the delay, and the period 2 pi sqrt(lag * delay).
  for (const PidGains& gains : {ultimate.speed, ultimate.steering}) {
    EXPECT_NEAR(gains.p / 0.6, 20, 1.5);
    EXPECT_NEAR(2 * gains.p / gains.i, 1.04, 0.08);
  }
}

TEST_F(Tuning, ASeedGivesTheSameGainsAndProgressHearsOfEachLap) {
  const auto world = load();
  const KindRef cart = world->kinds.find("ox_cart");
  int laps = 0;
  const tuning::Settings settings{
      .laps = 50, .guess = Guess::step_response, .progress = [&](int, float) { ++laps; }};
  const tuning::Tuned first = tuning::tune(*world, cart, settings);
  EXPECT_EQ(laps, 50);
  EXPECT_EQ(tuning::tune(*world, cart, settings).gains, first.gains);
  EXPECT_NE(tuning::tune(*world, cart, {.laps = 50, .seed = 2}).gains, first.gains);
}

TEST_F(Tuning, WrittenGainsAreLoadedExactlyAndTheOthersAreKept) {
  replace("kinds.yaml",
          "drake:", "\"it's <new>: #1\": {vehicle: {mass: 9, thrust: 9, turn_rate: 90}}\ndrake:");
  const auto before = load();
  const KindRef kind = before->kinds.find("it's <new>: #1");
  const std::vector tuned{tuning::tune(*before, kind, {.laps = 20})};
  tuning::write_gains(copy.path(), *before, tuned);
  const auto after = load();
  EXPECT_EQ(after->kinds[kind].vehicle->gains, tuned.front().gains);
  const KindRef other = before->kinds.find("ox_cart");
  EXPECT_TRUE(after->kinds[other].vehicle->tuned);
  EXPECT_EQ(after->kinds[other].vehicle->gains, before->kinds[other].vehicle->gains);
  EXPECT_THROW(tuning::write_gains(copy.path() / "absent", *before, tuned), std::runtime_error);

  const std::string page = tuning::page_of(tuned);
  EXPECT_THAT(page, HasSubstr("&lt;new&gt;"));
  EXPECT_THAT(page, HasSubstr("<title>first guess</title></polyline>"));
  EXPECT_THAT(page, HasSubstr("<title>tuned</title></polyline>"));
  EXPECT_THAT(page, Not(HasSubstr("nan")));
}

TEST_F(Tuning, AnyVehicleCanBeTuned) {
  for (std::uint64_t seed = 1; seed <= 25; ++seed) {
    Random random{seed};
    const auto any = [&](float least, float most) {
      return least * std::pow(most / least, random.unit());
    };
    World world;
    VehicleDef vehicle{.thrust_n = any(0.01F, 1000),
                       .brakes_n = any(0.01F, 1000),
                       .turn_rad_per_s = any(0.02F, 6),
                       .turn_radius_m = any(0.01F, 1000),
                       .grip_m_per_s2 = any(0.01F, 1000),
                       .response_s = any(0.001F, 3),
                       .smoothing_s = any(0.001F, 3),
                       .top_m_per_s = any(0.1F, 5000),
                       .radius_m = any(0.05F, 500)};
    const KindRef kind = world.kinds.add({.walk_m_per_s = vehicle.top_m_per_s,
                                          .vehicle = std::make_shared<const VehicleDef>(vehicle)});
    const tuning::Tuned tuned = tuning::tune(world, kind, {.laps = 10, .seed = seed});
    EXPECT_TRUE(std::isfinite(tuned.unseen.front().cut())) << seed;
    EXPECT_EQ(tuning::as_written(tuned.gains), tuned.gains) << seed;
  }
}

}  // namespace
}  // namespace yonder::test
