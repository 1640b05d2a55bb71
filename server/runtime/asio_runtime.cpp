#include "server/runtime/asio_runtime.h"

#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/strand.hpp>
#include <boost/asio/thread_pool.hpp>

namespace yonder {
namespace {

namespace asio = boost::asio;

class StrandLane : public Lane {
 public:
  explicit StrandLane(asio::thread_pool& pool) : strand_(asio::make_strand(pool)) {}

  void post(Task task) override { asio::post(strand_, std::move(task)); }

  void post_at(Instant when, Task task) override {
    auto timer = std::make_shared<asio::steady_timer>(strand_, when);
    timer->async_wait([timer, task = std::move(task)](boost::system::error_code) { task(); });
  }

 private:
  asio::strand<asio::thread_pool::executor_type> strand_;
};

}  // namespace

struct AsioRuntime::Pools {
  Pools(int compute_threads, int blocking_threads)
      : compute(compute_threads), blocking(blocking_threads) {}

  asio::thread_pool compute;
  asio::thread_pool blocking;
  asio::thread_pool heartbeat{1};
};

AsioRuntime::AsioRuntime(int compute_threads, int blocking_threads)
    : pools_(std::make_unique<Pools>(compute_threads, blocking_threads)) {}

AsioRuntime::~AsioRuntime() {
  stop();
}

Instant AsioRuntime::now() const {
  return std::chrono::steady_clock::now();
}

std::shared_ptr<Lane> AsioRuntime::make_lane(LaneKind kind) {
  if (kind == LaneKind::compute) return std::make_shared<StrandLane>(pools_->compute);
  return std::make_shared<StrandLane>(kind == LaneKind::blocking ? pools_->blocking
                                                                 : pools_->heartbeat);
}

void AsioRuntime::stop() {
  for (asio::thread_pool* pool : {&pools_->compute, &pools_->blocking, &pools_->heartbeat})
    pool->stop();
  for (asio::thread_pool* pool : {&pools_->compute, &pools_->blocking, &pools_->heartbeat})
    pool->join();
}

}  // namespace yonder
