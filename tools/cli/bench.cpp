#include <algorithm>
#include <cmath>
#include <memory>

#include "tools/bench/brain.h"
#include "tools/bench/crowd.h"
#include "tools/bench/crush.h"
#include "tools/bench/far.h"
#include "tools/bench/near.h"
#include "tools/bench/scenarios.h"
#include "tools/bench/store.h"
#include "tools/cli/bench_flags.h"
#include "tools/cli/commands.h"
#include "tools/cli/serving_benches.h"

namespace yonder::cli {
namespace {

using ScaledBench = bench::Report (*)(const BenchFlags&);

bench::Report run_brain_bench(const BenchFlags& flags) {
  return bench::measure_brain(flags.rounds(), {.agents = flags.scaled(bench::BrainPlan{}.agents)});
}

bench::Report run_crowd_bench(const BenchFlags& flags) {
  bench::ThrongPlan plan;
  plan.walkers = flags.scaled(plan.walkers);
  // The ground grows with the walkers, so that each has as many neighbours.
  for (int* side_m : {&plan.side_m, &plan.dense_side_m})
    *side_m = static_cast<int>(std::lround(*side_m * std::sqrt(flags.times())));
  return bench::measure_crowd(flags.rounds(), plan);
}

bench::Report run_near_bench(const BenchFlags& flags) {
  bench::NearPlan plan;
  plan.districts = flags.scaled(plan.districts);
  // Only so many wake in a tick.
  plan.settling_ticks = std::max<Tick>(plan.settling_ticks, plan.districts);
  return bench::measure_near(flags.rounds(), plan);
}

bench::Report run_melee_bench(const BenchFlags& flags) {
  return bench::measure_melee(flags.rounds(), {.a_side = flags.scaled(bench::MeleePlan{}.a_side)});
}

bench::Report run_arrival_bench(const BenchFlags& flags) {
  return bench::measure_arrival(flags.rounds(),
                                {.people = flags.scaled(bench::ArrivalPlan{}.people)});
}

bench::Report run_far_bench(const BenchFlags& flags) {
  return bench::measure_far(flags.rounds(), bench::realm_of(flags.scaled(1'000'000)),
                            bench::realm_of(flags.scaled(100'000)));
}

void add_scenarios_bench(CommandLine command, const std::shared_ptr<BenchFlags>& flags) {
  const auto all_fighting = std::make_shared<bool>();
  command
      .subcommand("scenarios", "A busy tick of 1,000 NPCs with three scenarios each, against none")
      .flag("--all-fighting", *all_fighting, "All of them fight, in place of a quarter")
      .runs([flags, all_fighting] {
        const bench::CrowdPlan plan{.duels = *all_fighting ? 4 : 1};
        return flags->print(bench::measure_scenarios(flags->rounds(), plan));
      });
}

void add_store_bench(CommandLine command, const std::shared_ptr<BenchFlags>& flags) {
  const auto url = std::make_shared<std::string>();
  const auto no_sync = std::make_shared<bool>();
  command.subcommand("store", "Fenced commits of 100 rows, against bare upserts of the same rows")
      .text("--db", *url, "An empty database to fill, in place of a private one")
      .text("--scale", flags->scale, "Times the rows of a commit, from 0.02 to 10")
      .flag("--no-sync", *no_sync, "The private database does not wait for the disk")
      .runs([flags, url, no_sync] {
        if (*no_sync && !url->empty())
          throw UsageError("--no-sync is for the private database; leave out either it or --db");
        const bench::StorePlan plan{.database_url = *url,
                                    .synced = !*no_sync,
                                    .rows = flags->scaled(bench::StorePlan{}.rows)};
        return flags->print(bench::measure_store(flags->rounds(), plan));
      });
}

}  // namespace

void add_bench(CommandLine program) {
  const auto flags = std::make_shared<BenchFlags>();
  CommandLine command = program.subcommand("bench", "Run a workload beside its baseline");
  command.flag("--json", flags->json, "Print one JSON object")
      .number("--rounds", flags->rounds_given, 1, 1000, "How often to run each; medians count");
  const auto add = [&](const char* name, const char* about, ScaledBench run) {
    command.subcommand(name, about)
        .text("--scale", flags->scale, "Times the size, from 0.02 to 10")
        .runs([flags, run] { return flags->print(run(*flags)); });
  };
  add("brain", "A behaviour tree for 10,000 agents, against hand-written ifs", run_brain_bench);
  add("crowd", "1,000 walkers who avoid each other, against DetourCrowd", run_crowd_bench);
  add("near", "A tick of 20,000 bodies with every system on, against DetourCrowd", run_near_bench);
  add("melee", "500 players and 500 monsters in one cell, against a tenth", run_melee_bench);
  add("arrival", "A player is put down in a far town of 2,000, against 50 ms", run_arrival_bench);
  add("far", "A day of 1,000,000 far people, against that of 100,000", run_far_bench);
  add_scenarios_bench(command, flags);
  add_store_bench(command, flags);
  add_serving_benches(command, flags);
}

}  // namespace yonder::cli
