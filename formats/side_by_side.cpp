#include "formats/side_by_side.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace yonder::formats {

void side_by_side(std::uint32_t count, const std::function<void(std::uint32_t)>& job) {
  std::atomic<std::uint32_t> next = 0;
  const auto work = [&] {
    for (std::uint32_t nth = next++; nth < count; nth = next++) job(nth);
  };
  std::vector<std::future<void>> workers(
      std::min(std::max(std::thread::hardware_concurrency(), 1U), count));
  for (std::future<void>& worker : workers) worker = std::async(std::launch::async, work);
  for (std::future<void>& worker : workers) worker.get();
}

}  // namespace yonder::formats
