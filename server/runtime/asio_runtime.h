#pragma once

#include <memory>

#include "server/runtime/runtime.h"

namespace yonder {

// The real clock, and a pool of threads for each kind of lane. A lane is a strand of its pool.
class AsioRuntime : public Runtime {
 public:
  AsioRuntime(int compute_threads, int blocking_threads);
  ~AsioRuntime() override;

  Instant now() const override;
  std::shared_ptr<Lane> make_lane(LaneKind kind) override;
  // Waits for the tasks that are running. No other runs afterwards.
  void stop();

 private:
  struct Pools;
  std::unique_ptr<Pools> pools_;
};

}  // namespace yonder
