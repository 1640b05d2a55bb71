#include "tools/bench/scenarios.h"

#include <bench_scripts.h>
#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "sim/far/spawns.h"
#include "sim/sector/sector.h"
#include "sim/state/sector_state.h"
#include "tools/bench/content_folder.h"

namespace yonder::bench {
namespace {

constexpr Tick round_ticks = 30 * ticks_per_second;
constexpr Tick ticks_between_commits = 2;
constexpr Tick ticks_between_shots = 2 * ticks_per_second;
constexpr int npcs_per_group = 8;
constexpr int groups_across = 12;
constexpr int groups_apart_m = 12'000;

constexpr const char* settings = R"(format: 1
name: crowd
players: {kind: pilot, start: {map: void, x: 0, z: 0}}
combat: {sight: 3000, tracking: 6000, leash: 4000}
scenarios: {events: [mayday]}
)";
constexpr const char* kinds = R"(
pilot: {{faction: pilots, health: 1000000, damage: {}, skills: [cannon]}}
idler: &ship {{faction: civilians, health: 200, shield: 100, damage: 15, walk_speed: 150,
              run_speed: 300, corpse: 1s, skills: [cannon], graph: stay, scenarios: [{}]}}
walker: {{<<: *ship, graph: roam}}
red: {{<<: *ship, faction: red, graph: fight}}
blue: {{<<: *ship, faction: blue, graph: fight}}
)";
constexpr const char* fight_graph = R"(root:
  rules:
    - {when: not self.in_combat and self.sees_enemy, do: engage, fall_through: true}
    - {when: self.in_combat, do: choose_target, fall_through: true}
    - {when: self.has_target, do: attack}
    - do: {wait: 1s}
)";
// With no rates, every fight has its call.
constexpr const char* scenarios = R"(
call_for_help:
  parameters: {below: 70%, radius: 5000, rally: 0, clear: 3000, per_second: 8, cap: 30000}
  money: credits
  on_sleep: stay_awake
greeting: {parameters: {range: 1200, pause: 1}, limit: {cooldown: 20s}}
mayday: {parameters: {shaken_for: 60}}
)";
constexpr const char* lines_file = R"(
call_for_help: "Help! {attacker}!"
help_acknowledged: "I see you, {helper}."
help_thanked: "{amount} for you, {helper}."
greeting: "Hello, {pilot}."
cold_greeting: "Go away, {pilot}."
)";

Vec3 centre_of(int group) {
  const int column = group % groups_across - groups_across / 2;
  const int row = group / groups_across - groups_across / 2;
  return Vec3(column, 0, row) * static_cast<float>(groups_apart_m);
}

std::shared_ptr<const World> load_crowd(const CrowdPlan& plan, bool with_scenarios) {
  const ContentFolder folder;
  folder.append("world.yaml", settings);
  folder.append("kinds.yaml", fmt::format(kinds, plan.players_damage,
                                          with_scenarios ? "call_for_help, greeting, mayday" : ""));
  folder.append("factions.yaml",
                "pilots:\ncivilians:\nred: {enemies: [blue]}\nblue: {enemies: [red]}\n");
  folder.append("skills.yaml", "cannon: {range: 3000, cooldown: 1s, spread: 20%}\n");
  folder.append("items.yaml", "credits: {currency: true}\n");
  folder.append("roles.yaml", "survivor: {}\n");
  folder.append("lines.yaml", lines_file);
  folder.append("graphs/fight.yaml", fight_graph);
  folder.append("graphs/roam.yaml", "root: {wander: 1000}\n");
  folder.append("graphs/stay.yaml", "root: {wait: 1s}\n");
  folder.append("scenarios.yaml", scenarios);
  folder.append("scenarios/call_for_help.lua", call_for_help_lua);
  folder.append("scenarios/greeting.lua", greeting_lua);
  folder.append("scenarios/mayday.lua", mayday_lua);
  folder.append("space/void.yaml",
                "size: [160000, 8000, 160000]\ncell: 4000\nview: 6000\nspawns:\n");
  const int peaceful = npcs_per_group - 2 * plan.duels;
  for (int group = 0; group < plan.groups; ++group) {
    const Vec3 at = centre_of(group);
    for (const auto& [kind, count] : {std::pair("red", plan.duels),
                                      {"blue", plan.duels},
                                      {"walker", peaceful - peaceful / 3},
                                      {"idler", peaceful / 3}}) {
      if (count == 0) continue;
      folder.append(
          "space/void.yaml",
          fmt::format(
              "  {0}_{1}: {{of: {0}, count: {2}, at: [{3}, 0, {4}], spread: 700, respawn: 3s}}\n",
              kind, group, count, at.x, at.z));
    }
  }
  return folder.load();
}

// One sector, stepped and collected as a shard would. Each player shoots at its group's first red.
class Crowd {
 public:
  Crowd(const CrowdPlan& plan, bool with_scenarios)
      : world_(load_crowd(plan, with_scenarios)), sector_(start(), founders(plan)) {
    run();
  }

  // Returns the microseconds of a tick.
  double run() {
    double spent_ns = 0;
    for (Tick tick = 0; tick < round_ticks; ++tick) {
      const Inputs inputs{.time = sector_.time() + world_->calendar.span_of_ticks(1),
                          .commands = orders()};
      const double began_ns = thread_cpu_ns();
      const Outputs outputs = sector_.step(inputs);
      const Changes changes =
          tick % ticks_between_commits == 0 ? sector_.take_changes() : Changes();
      spent_ns += thread_cpu_ns() - began_ns;
      count(outputs, changes);
    }
    return spent_ns / 1000 / round_ticks;
  }

  std::int64_t ticks = 0;
  std::int64_t blows = 0;
  std::int64_t deaths = 0;
  std::int64_t lines_heard = 0;
  std::int64_t payments = 0;
  std::vector<std::string> reports;

 private:
  Moment start() const { return {*world_, world_->seed, SectorRef{0}, 0, world_->calendar.start}; }

  std::vector<Record> founders(const CrowdPlan& plan) {
    std::vector<Record> records = founding_records(start());
    for (int group = 0; group < plan.groups; ++group) {
      PlayerRecord player = new_player(*world_, fmt::format("pilot {}", group));
      player.location.position = centre_of(group) + Vec3{0, 900, 0};
      player.online = true;
      quarries_.emplace_back(player.id, far::monster_id(fmt::format("void#red_{}", group), 0));
      records.emplace_back(std::move(player));
    }
    return records;
  }

  std::vector<Command> orders() const {
    std::vector<Command> commands;
    const RecordBook& records = sector_.state().records;
    for (std::size_t nth = ticks % ticks_between_shots; nth < quarries_.size();
         nth += ticks_between_shots) {
      const auto& [player, quarry] = quarries_[nth];
      commands.push_back({.player = player, .action = command::UseSkill{SkillRef{0}, quarry}});
      commands.push_back(
          {.player = player,
           .action = command::Acknowledge{records.get<PlayerRecord>(player).last_receipt}});
    }
    return commands;
  }

  void count(const Outputs& outputs, const Changes& changes) {
    ++ticks;
    for (const CellChanges& cell : outputs.frame.cells) blows += std::ssize(cell.strikes);
    deaths += std::ssize(changes.deaths);
    lines_heard += std::ssize(outputs.frame.lines);
    payments += std::ranges::count(changes.transfers, "scenario:call_for_help", &Transfer::reason);
    reports.insert(reports.end(), outputs.reports.begin(), outputs.reports.end());
  }

  std::shared_ptr<const World> world_;
  std::vector<std::pair<RecordId, RecordId>> quarries_;  // by player
  Sector sector_;
};

}  // namespace

Report measure_scenarios(int rounds, const CrowdPlan& plan) {
  Crowd ours(plan, /*with_scenarios=*/true);
  Crowd baseline(plan, /*with_scenarios=*/false);
  Report report =
      compare(rounds, "µs a tick", [&] { return ours.run(); }, [&] { return baseline.run(); });
  const auto per_second = [&](std::int64_t count) {
    return static_cast<double>(count * ticks_per_second) / static_cast<double>(ours.ticks);
  };
  report.figures = {{"blows_per_s", per_second(ours.blows)},
                    {"deaths_per_s", per_second(ours.deaths)},
                    {"lines_per_s", per_second(ours.lines_heard)},
                    {"payments_per_s", per_second(ours.payments)}};
  if (!ours.reports.empty()) report.faults.push_back(ours.reports.front());
  report.fault_if(ours.payments == 0, "no helper was paid");
  report.fault_if(ours.blows != baseline.blows, "the two sectors fought different fights");
  return report;
}

}  // namespace yonder::bench
