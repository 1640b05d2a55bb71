#include <fmt/core.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "tools/bench/brain.h"
#include "tools/bench/crowd.h"
#include "tools/bench/far.h"
#include "tools/bench/scenarios.h"
#include "tools/bench/store.h"
#include "tools/cli/commands.h"
#include "tools/cli/serving_benches.h"

namespace yonder::cli {
namespace {

struct BenchFlags {
  bool json = false;
  std::int64_t rounds = 9;
  bool all_fighting = false;
  std::string database_url;
  bool no_sync = false;
};

int print(const bench::Report& report, const BenchFlags& options) {
  if (options.json) {
    nlohmann::ordered_json out{{"ours", report.ours},
                               {"baseline", report.baseline},
                               {"unit", report.unit},
                               {"ratio", report.ratio()}};
    for (const auto& [key, figure] : report.figures) out[key] = figure;
    for (const auto& [key, note] : report.notes) out[key] = note;
    out["faults"] = report.faults;
    fmt::print("{}\n", out.dump());
  } else {
    fmt::print("ours: {:.1f} {}\nbaseline: {:.1f} {}\nratio: {:.2f}\n", report.ours, report.unit,
               report.baseline, report.unit, report.ratio());
    for (const auto& [key, figure] : report.figures) fmt::print("{}: {:g}\n", key, figure);
    for (const auto& [key, note] : report.notes) fmt::print("{}: {}\n", key, note);
  }
  for (const std::string& fault : report.faults) fmt::print(stderr, "error: {}\n", fault);
  return report.faults.empty() ? exit_ok : exit_failed;
}

}  // namespace

void add_bench(CommandLine program) {
  const auto options = std::make_shared<BenchFlags>();
  CommandLine command = program.subcommand("bench", "Run a workload beside its baseline");
  command.flag("--json", options->json, "Print one JSON object")
      .number("--rounds", options->rounds, 1, 1000, "How many times to run each; medians count");
  add_serving_benches(command, [options](const auto& measure) {
    return print(measure(static_cast<int>(options->rounds)), *options);
  });
  command.subcommand("brain", "A behaviour tree for 10,000 agents, against hand-written ifs")
      .runs([options] {
        return print(bench::measure_brain(static_cast<int>(options->rounds)), *options);
      });
  command.subcommand("crowd", "1,000 walkers who avoid each other, against DetourCrowd")
      .runs([options] {
        return print(bench::measure_crowd(static_cast<int>(options->rounds)), *options);
      });
  command.subcommand("far", "A day of 1,000,000 far people, against that of 100,000")
      .runs([options] {
        return print(bench::measure_far(static_cast<int>(options->rounds)), *options);
      });
  command
      .subcommand("scenarios", "A busy tick of 1,000 NPCs with three scenarios each, against none")
      .flag("--all-fighting", options->all_fighting, "All of them fight, in place of a quarter")
      .runs([options] {
        const bench::CrowdPlan plan{.duels = options->all_fighting ? 4 : 1};
        return print(bench::measure_scenarios(static_cast<int>(options->rounds), plan), *options);
      });
  command.subcommand("store", "Fenced commits of 100 rows, against bare upserts of the same rows")
      .text("--db", options->database_url, "An empty database to fill, in place of a private one")
      .flag("--no-sync", options->no_sync, "The private database does not wait for the disk")
      .runs([options] {
        if (options->no_sync && !options->database_url.empty())
          throw UsageError("--no-sync is for the private database; leave out either it or --db");
        const bench::StorePlan plan{options->database_url, !options->no_sync};
        return print(bench::measure_store(static_cast<int>(options->rounds), plan), *options);
      });
}

}  // namespace yonder::cli
