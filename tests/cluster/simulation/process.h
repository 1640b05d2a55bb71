// One process of a simulated cluster: its lanes, and a clock of its own that is neither set to the
// others' nor as fast.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "server/runtime/runtime.h"
#include "tests/cluster/simulation/fiber.h"
#include "tests/cluster/simulation/scheduler.h"

namespace yonder::cluster {

// It must outlive the scheduler's run, even once it is dead.
class Process : public Runtime, public Actor {
 public:
  Process(Scheduler& scheduler, std::string called);
  ~Process() override;

  Instant now() const override;
  // A task that reads it is a tick, and takes `tick_cost`.
  Instant::duration cpu_time() const override;
  std::uint64_t entropy() override { return scheduler_.bits(); }
  std::shared_ptr<Lane> make_lane(LaneKind kind) override;

  // Nothing happens if it is dead by then.
  void after(Time delay, Task task);
  // For a task of a lane that may block; on any other it throws. `begin` is given the task that
  // ends the wait. The wait also ends when the process is killed.
  void wait(const std::function<void(Task)>& begin);

  bool alive() const { return alive_; }
  bool frozen() const { return frozen_until > scheduler_.now(); }
  void freeze(Time time);
  // Drops every waiting task, and lets those that are blocked run out. Not for its own tasks.
  void kill();

  Time tick_cost = 200us;
  Time longest_stall{};  // that its threads sometimes wait to be run

 private:
  class Queue;

  Instant steady_reading() const;
  Time true_delay_to(Instant when) const;
  Fiber& idle_fiber();

  Scheduler& scheduler_;
  const Instant origin_;
  const double pace_;
  bool alive_ = true;
  mutable Time computed_{};
  mutable Instant computed_until_;
  std::vector<std::weak_ptr<Queue>> lanes_;
  std::vector<std::unique_ptr<Fiber>> fibers_;
  Fiber* running_ = nullptr;
  Task continue_running_;
};

}  // namespace yonder::cluster
