#include "tools/bench/serving/play.h"

#include <fmt/core.h>

#include <algorithm>

#include "tools/bench/drawn_map.h"
#include "tools/bench/serving/deployment.h"
#include "tools/bench/serving/prowling.h"
#include "tools/bots/swarm.h"

namespace yonder::bench::serving {
namespace {

constexpr int starts_along_a_side = 3;

int parts_of(int whole, int part) {
  return (whole + part - 1) / part;
}

// A ring of sectors, each with two gates to either neighbour, and starts all over.
void write_marches(const ContentFolder& folder, const PlayPlan& plan) {
  const int sectors = std::max(2, parts_of(plan.bots, plan.bots_per_sector));
  const auto name_of = [&](int sector) { return fmt::format("march_{}", sector % sectors); };
  const int low = plan.side_m / 4;
  const int high = plan.side_m - low;
  std::string starts;
  for (int sector = 0; sector < sectors; ++sector) {
    DrawnMap meadow(plan.side_m, plan.side_m);
    meadow.add_spawn("wolf", {1, 1, plan.side_m - 2}, plan.bots_per_sector, "10s");
    for (const int z : {low, high}) {
      meadow.add_portal(high, z, name_of(sector + 1), low + 3, z);
      meadow.add_portal(low, z, name_of(sector + sectors - 1), high - 3, z);
    }
    folder.append(fmt::format("maps/{}.tmx", name_of(sector)), meadow.as_tmx());
    const auto along = [&](int nth) {
      return plan.side_m * (2 * nth + 1) / (2 * starts_along_a_side);
    };
    for (int nth = 0; nth < starts_along_a_side * starts_along_a_side; ++nth)
      starts +=
          fmt::format("    camp_{}_{}: {{map: {}, x: {}, z: {}}}\n", sector, nth, name_of(sector),
                      along(nth % starts_along_a_side), along(nth / starts_along_a_side));
  }
  folder.append("world.yaml",
                "format: 1\nname: marches\nplayers:\n  kind: adventurer\n"
                "  experience: {levels: 10, first: 100, growth: 40%}\n"
                "  start: {map: march_0, x: 5, z: 5}\n  starts:\n" +
                    starts);
  folder.append("kinds.yaml", R"(
adventurer: {faction: players, health: 150, damage: 12, healing: 3%, run_speed: 5,
             skills: [strike], carries: {coin: 60}, wears: [boots]}
wolf: {faction: wild, health: 60, damage: 5, run_speed: 5.5, sight: 14, graph: prowler,
       skills: [strike], loot: beast, experience: 25}
)");
  folder.append("factions.yaml", "players:\nwild: {enemies: [players]}\n");
  folder.append("items.yaml",
                "coin: {currency: true}\nboots: {slot: feet, price: 4}\n"
                "pelt: {stack: 20, price: 6}\n");
  folder.append("loot.yaml", "beast: [{item: pelt, count: [1, 2]}]\n");
  write_prowling(folder);
}

std::int64_t trades_of(const bots::Tally& tally) {
  const auto found = tally.items_moved.find("trade");
  return found == tally.items_moved.end() ? 0 : found->second / 2;
}

void add_figures(const bots::Tally& tally, Report& report) {
  const bots::Flow& flow = tally.flow_in_play;
  const double bot_seconds = std::max(
      static_cast<double>(tally.connected) * std::chrono::duration<double>(tally.played).count(),
      1.0);
  const auto add = [&](const char* key, auto figure, double per = 1) {
    report.figures.emplace_back(key, static_cast<double>(figure) / per);
  };
  add("connected", tally.connected);
  add("dropped", tally.dropped);
  add("latency_ms_p50", bots::percentile_ms(tally.timings.answers, 0.5));
  add("gate_ms_p99", bots::percentile_ms(tally.timings.gates, 0.99));
  add("kills", tally.kills);
  add("trades", trades_of(tally));
  add("handoffs", tally.handoffs);
  add("commands_per_bot_second", flow.commands, bot_seconds);
  add("updates_per_bot_second", flow.updates, bot_seconds);
  add("bytes_per_bot_second", flow.bytes, bot_seconds);
  add("entities_in_view", flow.entities, std::max(static_cast<double>(flow.updates), 1.0));
  add("lowest_tempo_percent", tally.lowest_tempo_percent);
}

void add_faults(const PlayPlan& plan, const bots::Tally& tally, Report& report) {
  for (const auto& [why, count] : tally.failures)
    report.faults.push_back(fmt::format("{} of the bots failed: {}", count, why));
  report.fault_if(tally.connected != plan.bots, "not every bot joined");
  report.fault_if(tally.resumed > 0, "a bot lost its stream");
  report.fault_if(tally.receipts_missed + tally.receipts_doubled > 0,
                  "a receipt was missed or doubled");
  report.fault_if(tally.kills == 0, "no bot killed");
  report.fault_if(!tally.items_moved.contains("trade"), "no bots traded");
  report.fault_if(tally.handoffs == 0, "no bot crossed a gate");
}

}  // namespace

Report measure_play(const PlayPlan& plan) {
  const ContentFolder world;
  write_marches(world, plan);
  const Deployment servers(plan.program, world.path(), plan.split);
  bots::SwarmPlan swarm{.gateways = {servers.game_address()},
                        .count = plan.bots,
                        .length = plan.length,
                        .connections = parts_of(plan.bots, plan.bots_per_connection),
                        .every_turn = plan.every_turn};

  const std::map<std::string, Consumption> idle = servers.consumption();
  std::map<std::string, Consumption> start;
  std::map<std::string, Consumption> finish;
  swarm.on_start = [&] { start = servers.consumption(); };
  swarm.on_finish = [&] { finish = servers.consumption(); };
  std::atomic<bool> all_is_done = false;
  swarm.on_receipt = [&, killed = false, traded = false, crossed = false](
                         const v1::Welcome& /*welcome*/, const v1::Receipt& receipt) mutable {
    killed |= receipt.has_killed();
    traded |= receipt.items_moved().reason() == "trade";
    crossed |= receipt.has_crossed();
    all_is_done = killed && traded && crossed;
  };
  if (plan.ends_once_all_is_done) swarm.stop = &all_is_done;
  const bots::Tally tally = bots::run_swarm(swarm);

  Report report{bots::percentile_ms(tally.timings.answers, 0.99), longest_answer_ms, "ms at p99"};
  add_figures(tally, report);
  const double seconds = std::max(std::chrono::duration<double>(tally.played).count(), 1.0);
  for (const auto& [name, took] : finish) {
    report.figures.emplace_back(name + "_cores", (took.cpu_s - start.at(name).cpu_s) / seconds);
    if (took.resident_bytes > 0)
      report.figures.emplace_back(name + "_bytes_per_bot",
                                  (took.resident_bytes - idle.at(name).resident_bytes) / plan.bots);
  }
  add_faults(plan, tally, report);
  return report;
}

}  // namespace yonder::bench::serving
