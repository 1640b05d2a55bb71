#include "tools/cli/serving_benches.h"

#include <fmt/core.h>

#include <filesystem>
#include <memory>

#include "server/logging/logging.h"
#include "tools/bench/serving/cores.h"
#include "tools/bench/serving/gateway.h"
#include "tools/bench/serving/onlookers.h"
#include "tools/bench/serving/play.h"
#include "tools/bench/start.h"
#include "tools/cli/address_flag.h"
#include "tools/cli/open_files.h"

namespace yonder::cli {
namespace {

namespace serving = bench::serving;

struct ServingFlags {
  bool melee = false;
  std::string game;
  std::int64_t count = 1;
  std::int64_t bots = serving::PlayPlan{}.bots;
  std::int64_t seconds = serving::PlayPlan{}.length.count();
  bool split = false;
  bool sparing = false;
  std::int64_t bodies = serving::CoresPlan{}.fewest_bodies;
  std::int64_t people = 1'000'000;
};

// Returns the program's path.
std::string prepare_to_serve() {
  start_logging(LogFormat::text, spdlog::level::err);
  allow_open_files();
  return std::filesystem::read_symlink("/proc/self/exe");
}

void add_gateway_bench(CommandLine bench, const std::shared_ptr<BenchFlags>& common,
                       const std::shared_ptr<ServingFlags>& flags) {
  constexpr const char* about_melee = "All in one cell, fighting as many monsters";
  bench.subcommand("gateway", "Updates for 500 clients, against a bare gRPC server")
      .text("--scale", common->scale, "Times as many clients, from 0.02 to 10")
      .flag("--melee", flags->melee, about_melee)
      .runs([flags, common] {
        const int clients = common->scaled(serving::GatewayPlan{}.clients);
        const serving::GatewayPlan plan{prepare_to_serve(), clients, flags->melee};
        return common->print(serving::measure_gateway(common->rounds(), plan));
      });
  bench.subcommand("onlookers", "The clients of `bench gateway`, which starts them itself")
      .text("--game", flags->game, "Their server's address", Need::required)
      .number("--count", flags->count, 1, 5000, "How many")
      .flag("--melee", flags->melee, about_melee)
      .runs([flags] {
        const Address game = address_flag("--game", flags->game);
        if (!is_loopback(game)) throw UsageError("--game must be a loopback address");
        prepare_to_serve();
        const serving::Parade parade(static_cast<int>(flags->count), flags->melee);
        fmt::print("{}\n", serving::look_on(to_string(game), parade).to_json());
        return exit_ok;
      });
}

}  // namespace

void add_serving_benches(CommandLine bench, const std::shared_ptr<BenchFlags>& common) {
  const auto flags = std::make_shared<ServingFlags>();
  add_gateway_bench(bench, common, flags);
  bench.subcommand("play", "Bots on a server with its database, once, against 200 ms at p99")
      .number("--bots", flags->bots, 10, 10'000, "How many")
      .number("--seconds", flags->seconds, 1, 3600, "How long they play")
      .flag("--split", flags->split, "The shard and the gateway are two processes")
      .flag("--sparing", flags->sparing, "They give only new commands, and not ten a second")
      .runs([flags, common] {
        const serving::PlayPlan plan{.program = prepare_to_serve(),
                                     .bots = static_cast<int>(flags->bots),
                                     .length = std::chrono::seconds(flags->seconds),
                                     .split = flags->split,
                                     .every_turn = !flags->sparing};
        return common->print(serving::measure_play(plan));
      });
  bench.subcommand("cores", "Two busy sectors on two cores, against one on one")
      .number("--bodies", flags->bodies, 100, serving::CoresPlan{}.most_bodies,
              "In each sector at first; they are doubled until it is overloaded")
      .runs([flags, common] {
        prepare_to_serve();
        const serving::CoresPlan plan{.fewest_bodies = static_cast<int>(flags->bodies)};
        return common->print(serving::measure_cores(common->rounds(), plan));
      });
  bench.subcommand("start", "A real server's start on a stored world, against a tenth of it")
      .number("--people", flags->people, 20'000, 2'000'000, "How many, to the nearest that fits")
      .runs([flags, common] {
        const bench::StartPlan plan{.program = prepare_to_serve(),
                                    .ours = bench::realm_of(flags->people),
                                    .baseline = bench::realm_of(flags->people / 10)};
        return common->print(bench::measure_start(common->rounds(), plan));
      });
}

}  // namespace yonder::cli
