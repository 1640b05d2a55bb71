// The benchmarks that run a server's own threads and sockets.
#pragma once

#include <functional>

#include "tools/bench/measure.h"
#include "tools/cli/command_line.h"

namespace yonder::cli {

// Measures for as many rounds as were asked for, prints the report and returns the exit status.
using RunBench = std::function<int(const std::function<bench::Report(int rounds)>& measure)>;

void add_serving_benches(CommandLine bench, const RunBench& run);

}  // namespace yonder::cli
