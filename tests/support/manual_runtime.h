// Runs every lane on the test's own thread, by a clock that moves only when the test says.
#pragma once

#include <algorithm>
#include <map>
#include <utility>

#include "server/runtime/runtime.h"

namespace yonder::test {

class ManualRuntime : public Runtime {
 public:
  Instant now() const override { return now_; }
  Instant::duration cpu_time() const override { return spent_; }
  std::uint64_t entropy() override { return ++entropy_ * 0x9e3779b97f4a7c15; }
  std::shared_ptr<Lane> make_lane(LaneKind) override { return std::make_shared<Queue>(*this); }

  // As if the task that is running had computed for so long.
  void spend(Instant::duration time) {
    now_ += time;
    spent_ += time;
  }

  // Runs all that falls due in this time, in order. With none, it runs what is due already.
  void advance(Instant::duration time = {}) {
    const Instant until = now_ + time;
    while (!tasks_.empty() && tasks_.begin()->first <= until) {
      const auto next = tasks_.extract(tasks_.begin());
      now_ = std::max(now_, next.key());
      next.mapped()();
    }
    now_ = std::max(now_, until);
  }

  // Says whether `condition` came to hold within `patience` on this clock.
  bool advance_until(const std::function<bool()>& condition,
                     Instant::duration patience = std::chrono::seconds(30)) {
    for (const Instant deadline = now_ + patience; !condition();) {
      if (now_ >= deadline) return false;
      advance(std::chrono::milliseconds(10));
    }
    return true;
  }

 private:
  struct Queue : Lane {
    explicit Queue(ManualRuntime& owner) : runtime(owner) {}
    void post(Task task) override { post_at(runtime.now_, std::move(task)); }
    void post_at(Instant when, Task task) override {
      runtime.tasks_.emplace(std::max(when, runtime.now_), std::move(task));
    }
    ManualRuntime& runtime;
  };

  Instant now_ = Instant{} + std::chrono::hours(1);
  Instant::duration spent_{};
  std::uint64_t entropy_ = 0;
  std::multimap<Instant, Task> tasks_;
};

}  // namespace yonder::test
