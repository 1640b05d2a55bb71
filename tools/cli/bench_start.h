#pragma once

#include <cstdint>
#include <functional>

#include "tools/bench/measure.h"
#include "tools/cli/command_line.h"

namespace yonder::cli {

// `rounds` is the flag that all workloads share. `print` returns the exit status.
void add_bench_start(CommandLine bench, const std::int64_t& rounds,
                     const std::function<int(const bench::Report&)>& print);

}  // namespace yonder::cli
