#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <limits>
#include <set>

#include "sim/driver/driver.h"
#include "sim/inspect/violations.h"
#include "tools/cli/commands.h"
#include "tools/cli/open_world.h"

namespace yonder::cli {
namespace {

constexpr std::int64_t max_days = 100'000;
constexpr std::size_t max_warnings = 100;

struct Flags {
  std::string world;
  std::int64_t days = 0;
  std::int64_t seed = -1;
  bool json = false;
};

struct Census {
  std::int64_t population = 0;
  std::int64_t successions = 0;
};

Census census_of(const Driver& driver) {
  Census census;
  for (const Record& record : driver.records()) {
    if (const auto* person = std::get_if<PersonRecord>(&record))
      census.population += person->health.alive() ? 1 : 0;
    if (const auto* post = std::get_if<PostRecord>(&record))
      census.successions += post->successions;
  }
  return census;
}

int run(const Flags& flags) {
  const std::shared_ptr<const World> world = open_world(flags.world);
  Driver driver(*world, flags.seed < 0 ? world->seed : flags.seed);
  std::set<std::string> warned;
  driver.observer = [&](SectorRef, const Outputs& outputs, const Changes&) {
    for (const std::string& report : outputs.reports)
      if (warned.size() < max_warnings && warned.insert(report).second)
        fmt::print(stderr, "warning: {}: {}\n", to_string(driver.time()), report);
  };

  driver.settle();
  const Census before = census_of(driver);
  driver.run_until(driver.time() + flags.days * game_day);
  driver.settle();
  const Census after = census_of(driver);
  const std::string hash = fmt::format("{:016x}", driver.hash());
  const std::vector<std::string> violations =
      inspect::violations(driver.records(), driver.ledger(), driver.transfers());

  if (flags.json) {
    const nlohmann::ordered_json report{{"hash", hash},
                                        {"deaths", driver.ledger().size()},
                                        {"successions", after.successions},
                                        {"population_start", before.population},
                                        {"population_end", after.population},
                                        {"violations", violations}};
    fmt::print("{}\n", report.dump());
  } else {
    fmt::print("{} at {}\n  people       {}, from {}\n  deaths       {}\n  successions  {}\n",
               world->name, to_string(driver.time()), after.population, before.population,
               driver.ledger().size(), after.successions);
    fmt::print("  violations   {}\n  hash         {}\n", violations.size(), hash);
    for (const std::string& violation : violations) fmt::print("violation: {}\n", violation);
  }
  return violations.empty() ? exit_ok : exit_failed;
}

}  // namespace

void add_simulate(CommandLine program) {
  const auto flags = std::make_shared<Flags>();
  program.subcommand("simulate", "Run a world with no players and no database, as fast as it goes")
      .text("WORLD", flags->world, "The world's folder", Need::required)
      .number("--days", flags->days, 0, max_days, "Days of the world's calendar", Need::required)
      .number("--seed", flags->seed, 0, std::numeric_limits<std::int64_t>::max(),
              "In place of the world's own seed")
      .flag("--json", flags->json, "Print one JSON object")
      .runs([flags] { return run(*flags); });
}

}  // namespace yonder::cli
