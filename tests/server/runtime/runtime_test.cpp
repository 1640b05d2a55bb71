#include <gmock/gmock.h>
#include <sys/resource.h>
#include <unistd.h>

#include <atomic>
#include <future>
#include <latch>

#include "server/runtime/asio_runtime.h"

namespace yonder::test {
namespace {

auto result_on(Lane& lane, auto task) {
  std::promise<decltype(task())> result;
  lane.post([&] { result.set_value(task()); });
  return result.get_future().get();
}

int niceness() {
  return getpriority(PRIO_PROCESS, static_cast<id_t>(gettid()));
}

// Keeps a lane's thread busy while it lives.
class Hog {
 public:
  explicit Hog(Lane& lane) {
    lane.post([latches = latches_] {
      latches->began.count_down();
      latches->may_end.wait();
    });
    latches_->began.wait();
  }
  ~Hog() { latches_->may_end.count_down(); }

 private:
  struct Latches {
    std::latch began{1};
    std::latch may_end{1};
  };
  std::shared_ptr<Latches> latches_ = std::make_shared<Latches>();
};

TEST(AsioRuntime, ALaneThatGivesWayHoldsUpNoOtherAndYieldsItsCore) {
  AsioRuntime runtime(1, 1);
  const auto heavy = runtime.make_lane(LaneKind::compute);
  const auto light = runtime.make_lane(LaneKind::compute);
  heavy->give_way(true);
  EXPECT_EQ(result_on(*heavy, niceness), std::min(niceness() + 10, 19));
  const Hog hog(*heavy);
  EXPECT_EQ(result_on(*light, niceness), niceness());
}

TEST(AsioRuntime, NothingHoldsUpADedicatedLane) {
  AsioRuntime runtime(1, 1);
  const Hog computing(*runtime.make_lane(LaneKind::compute));
  const Hog blocking(*runtime.make_lane(LaneKind::blocking));
  const Hog beating(*runtime.make_lane(LaneKind::dedicated));
  const auto lane = runtime.make_lane(LaneKind::dedicated);
  std::promise<Instant> beat;
  const Instant due = runtime.now() + std::chrono::milliseconds(1);
  lane->post_at(due, [&] { beat.set_value(runtime.now()); });
  EXPECT_GE(beat.get_future().get(), due);
}

TEST(AsioRuntime, ALaneKeepsItsOrderAsItChangesThreads) {
  AsioRuntime runtime(4, 1);
  const auto lane = runtime.make_lane(LaneKind::compute);
  std::vector<int> done;
  for (int task = 0; task < 10'000; ++task) {
    lane->give_way(task % 7 < 3);
    lane->post([&done, task] { done.push_back(task); });
  }
  EXPECT_EQ(result_on(*lane, [&] { return done.size(); }), 10'000);
  EXPECT_TRUE(std::ranges::is_sorted(done));
}

}  // namespace
}  // namespace yonder::test
