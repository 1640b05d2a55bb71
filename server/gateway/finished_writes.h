// The streams whose write has gone through. Mostly nothing waits for that, so the transport only
// leaves a note here, and wakes the gateway for a stream whose next update is held up.
#pragma once

#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <mutex>
#include <utility>
#include <vector>

#include "server/gateway/connection.h"

namespace yonder {

// Any thread may call. It holds a stream at most once, since each has one write in flight.
class FinishedWrites {
 public:
  // Says whether the gateway waits for it.
  bool add(StreamId stream) {
    const std::scoped_lock lock(mutex_);
    finished_.push_back(stream);
    return !awaited_.empty() && awaited_.erase(stream) > 0;
  }

  std::vector<StreamId> take() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(finished_, {});
  }

  // Says whether there is anything to wait for. If not, the next `take` has the stream.
  bool await(StreamId stream) {
    const std::scoped_lock lock(mutex_);
    if (std::ranges::count(finished_, stream) > 0) return false;
    awaited_.insert(stream);
    return true;
  }

  void forget(StreamId stream) {
    const std::scoped_lock lock(mutex_);
    awaited_.erase(stream);
  }

 private:
  std::mutex mutex_;
  std::vector<StreamId> finished_;
  absl::flat_hash_set<StreamId> awaited_;
};

}  // namespace yonder
