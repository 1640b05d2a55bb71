// What processes take of the machine, as Linux counts it.
#pragma once

#include <sys/types.h>

namespace yonder::bench::serving {

struct Consumption {
  double cpu_s = 0;
  double offspring_cpu_s = 0;  // of its children and theirs, while they live
  double resident_bytes = 0;
};

Consumption consumption_of(pid_t process);

}  // namespace yonder::bench::serving
