// Time and threads, as the logic of shards and gateways sees them. The server runs it on Asio's
// pools; a test can run the same logic on one thread, with a clock that it turns by hand.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>

namespace yonder {

using Instant = std::chrono::steady_clock::time_point;
using Task = std::function<void()>;

// Runs its tasks one at a time, those posted from one thread in order. A task must not throw.
class Lane {
 public:
  virtual ~Lane() = default;

  virtual void post(Task task) = 0;
  virtual void post_at(Instant when, Task task) = 0;
  // While it is set, a compute lane gets only the time that the others leave.
  virtual void give_way(bool /*giving_way*/) {}
};

enum class LaneKind : std::uint8_t {
  compute,    // never blocks
  blocking,   // may wait for the database
  dedicated,  // may wait too, and is never held up by any other lane
};

// Its owner stops it before destroying anything that tasks point at. Tasks still waiting are
// dropped.
class Runtime {
 public:
  virtual ~Runtime() = default;

  virtual Instant now() const = 0;
  // How long the calling thread has computed so far.
  virtual Instant::duration cpu_time() const = 0;
  // Differs between processes, and between calls. It is no secret.
  virtual std::uint64_t entropy() = 0;
  virtual std::shared_ptr<Lane> make_lane(LaneKind kind) = 0;
};

}  // namespace yonder
