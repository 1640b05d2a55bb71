#include "tests/cluster/simulation/scheduler.h"

#include <spdlog/spdlog.h>

#include <vector>

namespace yonder::cluster {

void Scheduler::after(Time delay, const Actor* actor, Task task) {
  events_.emplace(now_ + delay, Event{actor, std::move(task)});
}

void Scheduler::cancel(const Actor& actor) {
  // Tasks are destroyed only after the walk, since their destructors may schedule.
  std::vector<decltype(events_)::node_type> cancelled;
  for (auto event = events_.begin(); event != events_.end();) {
    const auto here = event++;
    if (here->second.actor == &actor) cancelled.push_back(events_.extract(here));
  }
}

void Scheduler::run_for(Time time) {
  const Time until = now_ + time;
  while (!events_.empty() && events_.begin()->first <= until) {
    auto next = events_.extract(events_.begin());
    now_ = next.key();
    acting_ = next.mapped().actor;
    if (acting_ && acting_->frozen_until > now_) {
      next.key() = acting_->frozen_until;
      events_.insert(std::move(next));
    } else {
      next.mapped().task();
    }
  }
  acting_ = nullptr;
  now_ = until;
}

int Scheduler::between(int least, int most) {
  return static_cast<int>(random_.between(std::int64_t{least}, std::int64_t{most}));
}

Time Scheduler::between(Time least, Time most) {
  return Time(random_.between(least.count(), most.count()));
}

void Scheduler::trace(std::string_view what, std::string_view bytes) {
  trace_hash_ = hash_of(trace_hash_, now_.count(), what, bytes);
  spdlog::trace("{} ({} bytes), trace {:016x}", what, bytes.size(), trace_hash_);
}

}  // namespace yonder::cluster
