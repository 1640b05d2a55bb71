#include "server/runtime/asio_runtime.h"

#include <sys/resource.h>
#include <unistd.h>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/strand.hpp>
#include <boost/asio/thread_pool.hpp>

#include <atomic>
#include <ctime>
#include <list>
#include <mutex>
#include <random>

namespace yonder {
namespace {

namespace asio = boost::asio;

// At this much more, a thread gets about a tenth of what each of the others does.
constexpr int niceness_of_giving_way = 10;

// Linux keeps a niceness for each thread.
void give_way_from_now_on() {
  thread_local bool done = false;
  if (std::exchange(done, true)) return;
  const auto thread = static_cast<id_t>(gettid());
  setpriority(PRIO_PROCESS, thread, getpriority(PRIO_PROCESS, thread) + niceness_of_giving_way);
}

// An Asio executor that chooses its pool afresh for each turn of its strand.
struct Switch {
  asio::thread_pool* usual;
  asio::thread_pool* modest;
  std::shared_ptr<std::atomic<bool>> giving_way = std::make_shared<std::atomic<bool>>(false);

  template <class Turn>
  void execute(Turn turn) const {
    if (!*giving_way) {
      asio::post(*usual, std::move(turn));
      return;
    }
    asio::post(*modest, [turn = std::move(turn)]() mutable {
      give_way_from_now_on();
      turn();
    });
  }

  asio::execution_context& query(asio::execution::context_t) const noexcept { return *usual; }
  static constexpr asio::execution::blocking_t query(asio::execution::blocking_t) noexcept {
    return asio::execution::blocking_t::never;
  }
  Switch require(asio::execution::blocking_t::never_t) const { return *this; }
  bool operator==(const Switch&) const noexcept = default;
};

class StrandLane : public Lane {
 public:
  StrandLane(asio::thread_pool& usual, asio::thread_pool& modest)
      : switch_{&usual, &modest}, strand_(switch_) {}

  void post(Task task) override { asio::post(strand_, std::move(task)); }

  void post_at(Instant when, Task task) override {
    auto timer = std::make_shared<asio::steady_timer>(*switch_.usual, when);
    timer->async_wait(
        [timer, strand = strand_, task = std::move(task)](boost::system::error_code) mutable {
          asio::post(strand, std::move(task));
        });
  }

  void give_way(bool giving_way) override { *switch_.giving_way = giving_way; }

 private:
  Switch switch_;
  asio::strand<Switch> strand_;
};

}  // namespace

// A task that is dropped may hold the last of a lane of any pool, so all are emptied before any is
// destroyed.
struct AsioRuntime::Pools {
  struct Pool : asio::thread_pool {
    using thread_pool::shutdown;
    using thread_pool::thread_pool;
  };

  Pool& add(std::size_t threads) {
    const std::scoped_lock lock(mutex);
    return all.emplace_back(threads);
  }

  Pools(int compute_threads, int blocking_threads)
      : compute(add(compute_threads)),
        modest(add(compute_threads)),
        blocking(add(blocking_threads)) {}

  std::mutex mutex;
  std::list<Pool> all;
  Pool& compute;
  Pool& modest;
  Pool& blocking;
};

AsioRuntime::AsioRuntime(int compute_threads, int blocking_threads)
    : pools_(std::make_unique<Pools>(compute_threads, blocking_threads)) {}

AsioRuntime::~AsioRuntime() {
  stop();
  for (Pools::Pool& pool : pools_->all) pool.shutdown();
}

Instant AsioRuntime::now() const {
  return std::chrono::steady_clock::now();
}

Instant::duration AsioRuntime::cpu_time() const {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

std::uint64_t AsioRuntime::entropy() {
  std::random_device device;
  return std::uniform_int_distribution<std::uint64_t>()(device);
}

std::shared_ptr<Lane> AsioRuntime::make_lane(LaneKind kind) {
  if (kind == LaneKind::compute)
    return std::make_shared<StrandLane>(pools_->compute, pools_->modest);
  asio::thread_pool& pool = kind == LaneKind::blocking ? pools_->blocking : pools_->add(1);
  return std::make_shared<StrandLane>(pool, pool);
}

void AsioRuntime::stop() {
  for (Pools::Pool& pool : pools_->all) pool.stop();
  for (Pools::Pool& pool : pools_->all) pool.join();
}

}  // namespace yonder
