// Absolute times drift on a shared machine, so a workload and its baseline run in turn, several
// times, and what counts is the ratio of their medians.
#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace yonder::bench {

struct Report {
  double ours = 0;
  double baseline = 0;
  std::string unit;
  std::vector<std::pair<std::string, double>> figures;
  std::vector<std::pair<std::string, std::string>> notes;
  std::vector<std::string> faults;  // a workload checks its own result

  double ratio() const { return ours / baseline; }
  void fault_if(bool is_wrong, const char* what) {
    if (is_wrong) faults.emplace_back(what);
  }
};

double thread_cpu_ns();
// Of all of this process's threads.
double own_cpu_ns();
double own_heap_bytes();

// Each function does its work once, and returns what that cost.
Report compare(int rounds, std::string unit, const std::function<double()>& ours,
               const std::function<double()>& baseline);

}  // namespace yonder::bench
