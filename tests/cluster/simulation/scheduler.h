// The one queue of everything that will happen in a simulated cluster, and the one source of
// chance.
#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "server/runtime/runtime.h"
#include "sim/core/random.h"

namespace yonder::cluster {

using namespace std::chrono_literals;

// True time, since the run began. No process can read it.
using Time = Instant::duration;

inline double seconds_in(Time time) {
  return std::chrono::duration<double>(time).count();
}

// Whoever an event happens to. Its events wait while it is frozen.
struct Actor {
  std::string name;
  Time frozen_until{};
};

class Scheduler {
 public:
  explicit Scheduler(std::uint64_t seed) : random_{scramble(seed)} {}

  Time now() const { return now_; }
  // Null while the event that is running belongs to nobody.
  const Actor* acting() const { return acting_; }

  // Events of the same moment keep their order. `actor` may be null.
  void after(Time delay, const Actor* actor, Task task);
  void cancel(const Actor& actor);
  void run_for(Time time);

  std::uint64_t bits() { return random_.next(); }
  bool chance(double probability) { return random_.unit() < probability; }
  // Both ends included.
  int between(int least, int most);
  Time between(Time least, Time most);
  // From a range that is not empty.
  auto& one_of(auto& range) {
    return *(range.begin() + between(0, static_cast<int>(range.size()) - 1));
  }

  // Folds something that has just happened into the trace.
  void trace(std::string_view what, std::string_view bytes = {});
  std::uint64_t trace_hash() const { return trace_hash_; }

 private:
  struct Event {
    const Actor* actor;
    Task task;
  };

  Random random_;
  Time now_{};
  const Actor* acting_ = nullptr;
  std::multimap<Time, Event> events_;
  std::uint64_t trace_hash_ = 0;
};

}  // namespace yonder::cluster
