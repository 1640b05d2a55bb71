#include <fmt/core.h>
#include <sys/resource.h>
#include <nlohmann/json.hpp>

#include <limits>
#include <memory>

#include "tools/bots/swarm.h"
#include "tools/cli/address_flag.h"
#include "tools/cli/commands.h"

namespace yonder::cli {
namespace {

struct Options {
  std::string game = "127.0.0.1:7400";
  std::int64_t count = 10;
  std::int64_t seconds = 60;
  std::int64_t seed = 1;
  bool json = false;
};

// Each bot has a socket, and the usual soft limit is 1,024.
void allow_many_files() {
  rlimit files{};
  if (getrlimit(RLIMIT_NOFILE, &files) != 0) return;
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
}

void print_json(const Options& options, const bots::Tally& tally) {
  const nlohmann::ordered_json report{{"connected", tally.connected},
                                      {"failed", options.count - tally.connected},
                                      {"dropped", tally.dropped},
                                      {"kills", tally.kills},
                                      {"deaths", tally.deaths},
                                      {"handoffs", tally.handoffs},
                                      {"created", tally.created},
                                      {"experience", tally.experience},
                                      {"parties", tally.parties},
                                      {"commands", tally.latencies.size()},
                                      {"updates", tally.updates},
                                      {"latency_ms_p50", latency_ms(tally, 0.5)},
                                      {"latency_ms_p99", latency_ms(tally, 0.99)},
                                      {"accepted", tally.accepted},
                                      {"items_moved", tally.items_moved},
                                      {"heard", tally.heard},
                                      {"refusals", tally.refusals}};
  fmt::print("{}\n", report.dump());
}

void print_counts(std::string_view heading, const bots::Counts& counts) {
  for (const auto& [what, count] : counts) fmt::print("{:<10} {} {}\n", heading, count, what);
}

void print_text(const Options& options, const bots::Tally& tally) {
  fmt::print("connected  {} of {}\ndropped    {}\n", tally.connected, options.count, tally.dropped);
  fmt::print("kills      {}\ndeaths     {}\nhandoffs   {}\n", tally.kills, tally.deaths,
             tally.handoffs);
  fmt::print("created    {}\nexperience {}\nparties    {}\n", tally.created, tally.experience,
             tally.parties);
  fmt::print("updates    {}\ncommands   {}\n", tally.updates, tally.latencies.size());
  fmt::print("latency    {:.1f} ms at the median, {:.1f} ms at p99\n", latency_ms(tally, 0.5),
             latency_ms(tally, 0.99));
  print_counts("accepted", tally.accepted);
  print_counts("moved", tally.items_moved);
  print_counts("heard", tally.heard);
  print_counts("refused", tally.refusals);
}

int run(const Options& options) {
  const std::string address = to_string(address_flag("--game", options.game));
  allow_many_files();
  fmt::print(stderr, "{} bots play on {} for {} s\n", options.count, address, options.seconds);
  const bots::Tally tally = bots::run_swarm({.address = address,
                                             .count = options.count,
                                             .length = std::chrono::seconds(options.seconds),
                                             .seed = static_cast<std::uint64_t>(options.seed)});
  options.json ? print_json(options, tally) : print_text(options, tally);
  for (const auto& [why, count] : tally.failures)
    fmt::print(stderr, "yonder: {} of the bots failed: {}\n", count, why);
  return tally.connected == options.count && tally.dropped == 0 ? exit_ok : exit_failed;
}

}  // namespace

void add_bots(CommandLine program) {
  const auto options = std::make_shared<Options>();
  program.subcommand("bots", "Play as many real clients at once")
      .text("--game", options->game, "The server's game address")
      .number("--count", options->count, 1, 10'000, "How many bots")
      .number("--seconds", options->seconds, 1, 86'400, "How long they play, once all have joined")
      .number("--seed", options->seed, 0, std::numeric_limits<std::int64_t>::max(),
              "Chooses their names and their whims")
      .flag("--json", options->json, "Print one JSON object")
      .runs([options] { return run(*options); });
}

}  // namespace yonder::cli
