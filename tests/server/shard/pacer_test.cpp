#include "server/shard/pacer.h"

#include <gtest/gtest.h>

namespace yonder::test {
namespace {

using namespace std::chrono_literals;

class Pacing : public testing::Test {
 protected:
  void run(Instant::duration time, Instant::duration tick) { run(time, {tick, tick}); }
  void run(Instant::duration time, Pacer::Sample tick) {
    for (const Instant until = now + time; now < until;) {
      now += std::max(tick.taken, pacer.tick_period());
      pacer.note(now, tick);
    }
  }

  Instant now;
  Pacer pacer;
};

TEST_F(Pacing, ThriftComesFirstAndSlownessOnlyIfThatIsNotEnough) {
  run(5s, 44ms);
  EXPECT_EQ(pacer.tempo(), Tempo{});
  while (!pacer.tempo().thrifty) run(1ms, 90ms);
  run(30s, 40ms);
  EXPECT_EQ(pacer.tempo(), (Tempo{true, 100}));
  run(3s, 90ms);
  EXPECT_EQ(pacer.tempo(), (Tempo{true, 50}));
  EXPECT_EQ(pacer.tick_period(), 100ms);
}

TEST_F(Pacing, ItRecoversInTheOppositeOrder) {
  run(5s, 200ms);
  run(3s, 10ms);
  EXPECT_EQ(pacer.tempo(), (Tempo{true, 100}));
  run(10s, 10ms);
  EXPECT_EQ(pacer.tempo(), Tempo{});
  EXPECT_FALSE(pacer.is_heavy());
}

TEST_F(Pacing, OneLongTickChangesNothing) {
  for (int round = 0; round < 5; ++round) {
    run(1ms, 3s);
    run(round * 100ms + 500ms, 1ms);
    EXPECT_EQ(pacer.tempo(), Tempo{});
  }
}

TEST_F(Pacing, ASectorThatOnlyWaitsForOthersIsSlowedButNotHeavy) {
  run(5s, {.taken = 90ms, .computed = 2ms});
  EXPECT_EQ(pacer.tempo().percent, 50);
  EXPECT_FALSE(pacer.is_heavy());
  run(3s, 30ms);
  EXPECT_TRUE(pacer.is_heavy());
}

}  // namespace
}  // namespace yonder::test
