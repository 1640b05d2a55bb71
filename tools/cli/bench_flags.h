// What all of `yonder bench` shares: its flags, and how a report is printed.
#pragma once

#include <cstdint>
#include <string>

#include "tools/bench/measure.h"

namespace yonder::cli {

struct BenchFlags {
  bool json = false;
  std::int64_t rounds_given = 9;
  std::string scale = "1";

  int rounds() const { return static_cast<int>(rounds_given); }
  // Throws UsageError unless `scale` is a number from 0.02 to 10.
  double times() const;
  int scaled(std::int64_t size) const;
  // Returns the exit status.
  int print(const bench::Report& report) const;
};

}  // namespace yonder::cli
