#pragma once

#include <memory>

#include "server/runtime/runtime.h"

namespace yonder {

// The real clock, and pools of threads. A lane is a strand of a pool. A dedicated lane has a thread
// to itself for good, and lanes that give way share threads of a lower priority.
class AsioRuntime : public Runtime {
 public:
  AsioRuntime(int compute_threads, int blocking_threads);
  ~AsioRuntime() override;

  Instant now() const override;
  Instant::duration cpu_time() const override;
  std::uint64_t entropy() override;
  std::shared_ptr<Lane> make_lane(LaneKind kind) override;
  // Waits for the tasks that are running. No other runs afterwards.
  void stop();

 private:
  struct Pools;
  std::unique_ptr<Pools> pools_;
};

}  // namespace yonder
