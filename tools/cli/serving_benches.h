// The benchmarks that run a server's own threads and sockets.
#pragma once

#include <memory>

#include "tools/cli/bench_flags.h"
#include "tools/cli/command_line.h"

namespace yonder::cli {

void add_serving_benches(CommandLine bench, const std::shared_ptr<BenchFlags>& common);

}  // namespace yonder::cli
