#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <stdexcept>

#include "sim/core/angles.h"
#include "sim/core/random.h"
#include "sim/core/require.h"
#include "sim/core/text.h"
#include "sim/core/time.h"

namespace yonder {
namespace {

TEST(Random, IsSplitMix64) {
  Random random{0};
  EXPECT_EQ(random.next(), 0xe220a8397b1dcdafU);
  EXPECT_EQ(random.next(), 0x6e789e6aa1b965f4U);
}

TEST(Random, StaysWithinItsBoundsAndReachesBoth) {
  Random random{7};
  std::int64_t least = 0;
  std::int64_t most = 0;
  for (int draw = 0; draw < 1000; ++draw) {
    const std::int64_t number = random.between(std::int64_t{-3}, std::int64_t{4});
    least = std::min(least, number);
    most = std::max(most, number);
    ASSERT_LT(random.unit(), 1);
  }
  EXPECT_EQ(least, -3);
  EXPECT_EQ(most, 4);
}

TEST(Hash, DependsOnTheOrderAndTheDivisionOfItsParts) {
  EXPECT_NE(hash_of(1, 2), hash_of(2, 1));
  EXPECT_NE(hash_of("ab", "c"), hash_of("a", "bc"));
}

TEST(Angles, AgreeWithTheLibrarys) {
  for (int degrees = -720; degrees <= 720; degrees += 7) {
    EXPECT_NEAR(cosine_of(degrees), std::cos(degrees * std::numbers::pi / 180), 1e-6);
    const Vec3 way{3, 0, 4};
    EXPECT_NEAR(degrees_between(way, turned(way, degrees)), std::abs(std::remainder(degrees, 360)),
                0.03);
  }
}

TEST(Time, ReadsAsADayAndAnHour) {
  EXPECT_EQ(to_string(GameTime{} + 2 * game_day + 8 * game_hour + 15 * game_minute), "day 3 08:15");
  EXPECT_EQ(since_midnight(GameTime{} - game_hour), 23 * game_hour);
  EXPECT_EQ(Calendar{.rate = 60}.span_of(60), game_hour);
  EXPECT_EQ(ticks_in(0.074), 1);
  EXPECT_EQ(ticks_in(0.076), 2);
}

TEST(Text, SuggestsOnlyANameThatIsClose) {
  const std::vector<std::string> known{"wolf", "innkeeper", "001-1"};
  EXPECT_EQ(suggestion("wlof", known), "; did you mean 'wolf'?");
  EXPECT_EQ(suggestion("InKeeper", known), "; did you mean 'innkeeper'?");
  EXPECT_EQ(suggestion("dragon", known), "");
  EXPECT_EQ(suggestion("005-1", known), "");
}

TEST(Text, IsPlainInAnyScriptButWithNoControlOrBrokenCharacter) {
  EXPECT_TRUE(is_plain_text("Борис 龍 🐺 '; --"));
  for (const char* text : {"a\nb", "\x1b[2J", "\xc2\x9b", "\xff", "\xe9\xbe", "\xc0\xaf",
                           "\xed\xa0\x80", "\xf4\x90\x80\x80"})
    EXPECT_FALSE(is_plain_text(text)) << text;
}

TEST(Require, ThrowsWhenItsRuleIsBroken) {
  EXPECT_THROW(require(false, "this holds"), std::logic_error);
}

}  // namespace
}  // namespace yonder
