#pragma once

#include <chrono>
#include <vector>

namespace yonder::client {

using Durations = std::vector<std::chrono::microseconds>;

struct Timings {
  Durations answers;  // from each command to its answer
  Durations gates;    // from each use_portal that led through a gate to being in the next sector

  void add(const Timings& more) {
    answers.insert(answers.end(), more.answers.begin(), more.answers.end());
    gates.insert(gates.end(), more.gates.begin(), more.gates.end());
  }
};

}  // namespace yonder::client
