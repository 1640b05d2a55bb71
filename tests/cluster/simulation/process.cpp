#include "tests/cluster/simulation/process.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <stdexcept>
#include <utility>

namespace yonder::cluster {
namespace {

// Far worse than any crystal, so that a run of a minute shows it.
constexpr int max_drift_per_mille = 20;
constexpr Time longest_handoff = 200us;
constexpr double stall_chance = 0.01;

}  // namespace

class Process::Queue : public Lane, public std::enable_shared_from_this<Queue> {
 public:
  Queue(Process& process, LaneKind kind) : process_(process), kind_(kind) {}

  void post(Task task) override {
    if (!process_.alive_) return;
    ready_.push_back(std::move(task));
    if (!std::exchange(busy_, true)) run_next_after({});
  }

  void post_at(Instant when, Task task) override {
    if (when <= process_.now()) {
      post(std::move(task));
      return;
    }
    process_.after(process_.true_delay_to(when),
                   [self = shared_from_this(), later = std::move(task)]() mutable {
                     self->post(std::move(later));
                   });
  }

  void drop_tasks() { std::exchange(ready_, {}); }

 private:
  // The seeded handoff is what interleaves the lanes.
  void run_next_after(Time work) {
    Scheduler& scheduler = process_.scheduler_;
    const Time stall = scheduler.chance(stall_chance) ? process_.longest_stall : Time{};
    process_.after(work + scheduler.between({}, longest_handoff + stall),
                   [self = shared_from_this()] { self->run_next(); });
  }

  void run_next() {
    if (ready_.empty()) {
      busy_ = false;
      return;
    }
    Task task = std::move(ready_.front());
    ready_.pop_front();
    if (kind_ == LaneKind::compute) {
      const Time before = process_.computed_;
      task();
      finish(process_.computed_ == before ? Time{} : process_.tick_cost);
    } else {
      Fiber& fiber = process_.idle_fiber();
      switch_to(fiber, [&] { fiber.run(std::move(task)); });
    }
  }

  void switch_to(Fiber& fiber, const Task& enter) {
    process_.running_ = &fiber;
    process_.continue_running_ = [self = shared_from_this(), &fiber] {
      self->switch_to(fiber, [&] { fiber.resume(); });
    };
    enter();
    process_.running_ = nullptr;
    process_.continue_running_ = nullptr;
    if (!fiber.busy()) finish({});
  }

  void finish(Time work) {
    if (ready_.empty() && work == Time{})
      busy_ = false;
    else
      run_next_after(work);
  }

  Process& process_;
  const LaneKind kind_;
  std::deque<Task> ready_;
  bool busy_ = false;
};

Process::Process(Scheduler& scheduler, std::string called)
    : Actor{std::move(called)},
      scheduler_(scheduler),
      origin_(scheduler.between(1min, 1000h)),
      pace_(1 + scheduler.between(-max_drift_per_mille, max_drift_per_mille) / 1000.0) {}

Process::~Process() {
  kill();
}

// True time stands still within a task, so after a tick the clock is ahead until that catches up.
Instant Process::now() const {
  return std::max(steady_reading(), computed_until_);
}

Instant::duration Process::cpu_time() const {
  computed_until_ = std::max(computed_until_, steady_reading() + tick_cost);
  return computed_ += tick_cost;
}

std::shared_ptr<Lane> Process::make_lane(LaneKind kind) {
  auto lane = std::make_shared<Queue>(*this, kind);
  lanes_.push_back(lane);
  return lane;
}

void Process::after(Time delay, Task task) {
  if (alive_) scheduler_.after(delay, this, std::move(task));
}

void Process::wait(const std::function<void(Task)>& begin) {
  if (!alive_) return;
  if (!running_) throw std::logic_error(name + " made a blocking call on a compute lane");
  Fiber& fiber = *running_;
  begin(std::exchange(continue_running_, nullptr));
  fiber.wait();
}

void Process::freeze(Time time) {
  frozen_until = std::max(frozen_until, scheduler_.now() + time);
}

void Process::kill() {
  if (!std::exchange(alive_, false)) return;
  for (const auto& fiber : fibers_)
    if (fiber->busy()) fiber->resume();
  fibers_.clear();
  for (const auto& lane : std::exchange(lanes_, {}))
    if (const auto queue = lane.lock()) queue->drop_tasks();
  scheduler_.cancel(*this);
}

Instant Process::steady_reading() const {
  return origin_ + std::chrono::duration_cast<Time>(scheduler_.now() * pace_);
}

Time Process::true_delay_to(Instant when) const {
  constexpr Time rounding = 2ns;
  const Time delay = std::min<Time>(when - steady_reading(), 1000h);
  return std::chrono::ceil<Time>(delay / pace_) + rounding;
}

Fiber& Process::idle_fiber() {
  const auto idle = std::ranges::find_if(fibers_, [](const auto& it) { return !it->busy(); });
  return idle != fibers_.end() ? **idle : *fibers_.emplace_back(std::make_unique<Fiber>());
}

}  // namespace yonder::cluster
