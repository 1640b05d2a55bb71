#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <fstream>
#include <limits>
#include <set>

#include "tools/chronicle/chronicle.h"
#include "tools/chronicle/page.h"
#include "tools/cli/commands.h"
#include "tools/cli/open_world.h"

namespace yonder::cli {
namespace {

using chronicle::Chronicle;
using Json = nlohmann::ordered_json;

constexpr std::int64_t max_days = 100'000;
constexpr std::size_t max_warnings = 100;

struct SimulateFlags {
  std::string world;
  std::int64_t days = 0;
  std::int64_t seed = -1;
  bool no_pools = false;
  std::string html;
  bool json = false;
};

void print_json(const World& world, const Chronicle& run) {
  const chronicle::Interregnum* longest = longest_essential_vacancy(world, run);
  const Json report{
      {"hash", fmt::format("{:016x}", run.hash)},
      {"deaths", run.deaths.size()},
      {"successions", run.successions.size()},
      {"population_start", run.censuses.front().people},
      {"population_end", run.censuses.back().people},
      {"people_died", people_died(run)},
      {"first_people_dead_percent", first_people_dead_percent(run)},
      {"deaths_by_cause", deaths_by_cause(run)},
      {"successions_by_step", successions_by_step(run)},
      {"events", occurrences_by_event(world, run)},
      {"longest_essential_vacancy_days", longest ? chronicle::days_in(longest->length) : 0},
      {"longest_essential_vacancy_role", longest ? Json(world.roles[longest->role].name) : Json()},
      {"violations", run.violations}};
  fmt::print("{}\n", report.dump());
}

std::string in_brackets(const chronicle::Counts& counts) {
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [name, count] : counts) parts.push_back(fmt::format("{} {}", name, count));
  return parts.empty() ? "" : fmt::format(" ({})", fmt::join(parts, ", "));
}

void print_text(const World& world, const Chronicle& run) {
  fmt::print("{} at {}\n", world.name, to_string(run.censuses.back().at));
  fmt::print("  people       {}, from {}, of whom {:.0f}% died\n", run.censuses.back().people,
             run.censuses.front().people, first_people_dead_percent(run));
  fmt::print("  deaths       {}, with {} of people{}\n", run.deaths.size(), people_died(run),
             in_brackets(deaths_by_cause(run)));
  fmt::print("  successions  {}{}\n", run.successions.size(),
             in_brackets(successions_by_step(run)));
  fmt::print("  events       {}{}\n", run.occurrences.size(),
             in_brackets(occurrences_by_event(world, run)));
  if (const chronicle::Interregnum* longest = longest_essential_vacancy(world, run)) {
    fmt::print("  vacancies    {:.1f} days at most for an essential post ({}, from {})\n",
               chronicle::days_in(longest->length), world.roles[longest->role].name,
               to_string(longest->since));
  }
  fmt::print("  violations   {}\n  hash         {:016x}\n", run.violations.size(), run.hash);
  for (const std::string& violation : run.violations) fmt::print("violation: {}\n", violation);
}

int simulate(const SimulateFlags& flags) {
  World world = *open_world(flags.world);
  if (flags.no_pools)
    for (const PoolRef pool : world.pools.refs()) world.pools[pool].size = 0;
  // Opened first, so that a wrong path does not waste a long run.
  std::ofstream page;
  if (!flags.html.empty()) page.open(flags.html, std::ios::binary);
  if (!page) throw std::runtime_error("cannot write " + flags.html);

  std::set<std::string> warned;
  const Chronicle run =
      chronicle::record(world, flags.seed < 0 ? world.seed : flags.seed, flags.days,
                        [&](GameTime time, const std::string& report) {
                          if (warned.size() < max_warnings && warned.insert(report).second)
                            fmt::print(stderr, "warning: {}: {}\n", to_string(time), report);
                        });
  if (page.is_open() && !(page << page_of(world, run) << std::flush))
    throw std::runtime_error("cannot write " + flags.html);
  (flags.json ? print_json : print_text)(world, run);
  return run.violations.empty() ? exit_ok : exit_failed;
}

}  // namespace

void add_simulate(CommandLine program) {
  const auto flags = std::make_shared<SimulateFlags>();
  program.subcommand("simulate", "Run a world with no players and no database, as fast as it goes")
      .text("WORLD", flags->world, "The world's folder", Need::required)
      .number("--days", flags->days, 0, max_days, "Days of the world's calendar", Need::required)
      .number("--seed", flags->seed, 0, std::numeric_limits<std::int64_t>::max(),
              "In place of the world's own seed")
      .flag("--no-pools", flags->no_pools, "Leave every pool empty, so that no wanderer comes")
      .text("--html", flags->html, "Write a chronicle with charts to this file")
      .flag("--json", flags->json, "Print one JSON object")
      .runs([flags] { return simulate(*flags); });
}

}  // namespace yonder::cli
