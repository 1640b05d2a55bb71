#include "tools/cli/bench_start.h"

#include <memory>

#include "tools/bench/start.h"

namespace yonder::cli {

void add_bench_start(CommandLine bench, const std::int64_t& rounds,
                     const std::function<int(const bench::Report&)>& print) {
  const auto people = std::make_shared<std::int64_t>(1'000'000);
  bench.subcommand("start", "A real server's start on a stored world, against a tenth of it")
      .number("--people", *people, 20'000, 2'000'000, "How many it has, to the nearest that fits")
      .runs([people, &rounds, print] {
        const bench::StartPlan plan{.program = std::filesystem::read_symlink("/proc/self/exe"),
                                    .ours = bench::realm_of(*people),
                                    .baseline = bench::realm_of(*people / 10)};
        return print(bench::measure_start(static_cast<int>(rounds), plan));
      });
}

}  // namespace yonder::cli
