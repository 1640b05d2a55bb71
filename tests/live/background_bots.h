// A swarm that plays on a thread of its own until it is told to leave.
#pragma once

#include <atomic>
#include <chrono>
#include <future>
#include <utility>

#include "tools/bots/swarm.h"

namespace yonder::test {

class BackgroundBots {
 public:
  explicit BackgroundBots(bots::SwarmPlan plan) {
    plan.length = std::chrono::hours(24);
    plan.stop = &stop_;
    tally_ = std::async(std::launch::async, bots::run_swarm, std::move(plan));
  }
  BackgroundBots(const BackgroundBots&) = delete;
  BackgroundBots& operator=(const BackgroundBots&) = delete;
  ~BackgroundBots() { stop_ = true; }

  bots::Tally leave() {
    stop_ = true;
    return tally_.get();
  }

 private:
  std::atomic<bool> stop_ = false;
  std::future<bots::Tally> tally_;
};

}  // namespace yonder::test
