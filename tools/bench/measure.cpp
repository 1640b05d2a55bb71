#include "tools/bench/measure.h"

#include <malloc.h>

#include <algorithm>
#include <ctime>

namespace yonder::bench {
namespace {

double median(std::vector<double> samples) {
  std::ranges::sort(samples);
  return samples.at(samples.size() / 2);
}

double reading_ns(clockid_t which) {
  timespec time{};
  clock_gettime(which, &time);
  return static_cast<double>(time.tv_sec) * 1e9 + static_cast<double>(time.tv_nsec);
}

}  // namespace

double thread_cpu_ns() {
  return reading_ns(CLOCK_THREAD_CPUTIME_ID);
}

double own_cpu_ns() {
  return reading_ns(CLOCK_PROCESS_CPUTIME_ID);
}

double own_heap_bytes() {
  const auto heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd);
}

Report compare(int rounds, std::string unit, const std::function<double()>& ours,
               const std::function<double()>& baseline) {
  std::vector<double> our_costs;
  std::vector<double> baseline_costs;
  for (int round = 0; round < rounds; ++round) {
    our_costs.push_back(ours());
    baseline_costs.push_back(baseline());
  }
  return {median(our_costs), median(baseline_costs), std::move(unit)};
}

}  // namespace yonder::bench
