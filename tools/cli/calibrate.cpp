#include "tools/calibration/calibrate.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <limits>
#include <stdexcept>

#include "tools/cli/commands.h"
#include "tools/cli/open_world.h"

namespace yonder::cli {
namespace {

using calibration::Bout;
using calibration::Journey;
using calibration::Report;
using Json = nlohmann::ordered_json;

constexpr std::int64_t max_seeds = 100'000;
constexpr std::int64_t max_trials = 1000;

struct CalibrateFlags {
  std::string world;
  std::int64_t seeds = calibration::Plan().seeds;
  std::int64_t match_ups = calibration::Plan().match_ups;
  std::int64_t journeys = calibration::Plan().journeys;
  std::int64_t seed = -1;
  bool json = false;
};

Json json_of(const calibration::Tally& tally) {
  return {{"fights", tally.fights},
          {"win_rates", {tally.rate(0), tally.rate(1)}},
          {"deaths_per_fight", static_cast<double>(tally.deaths) / tally.fights}};
}

Json json_of(const Report& report) {
  Json json{{"within_tolerance", report.within_tolerance()},
            {"win_rate_gap_points", report.worst_win_gap() * 100},
            {"travel_time_gap_percent", report.worst_travel_gap() * 100},
            {"match_ups", Json::array()},
            {"journeys", Json::array()}};
  for (const Bout& bout : report.bouts) {
    json["match_ups"].push_back({{"name", bout.name},
                                 {"close", bout.close()},
                                 {"group", bout.group},
                                 {"healer", bout.healer},
                                 {"ranged", bout.ranged},
                                 {"near", json_of(bout.near)},
                                 {"far", json_of(bout.far)},
                                 {"gap_points", bout.gap() * 100}});
  }
  const auto seconds = [](std::optional<double> time) { return time ? Json(*time) : Json(); };
  for (const Journey& journey : report.journeys) {
    json["journeys"].push_back({{"from", journey.from},
                                {"to", journey.to},
                                {"near_seconds", seconds(journey.near_s)},
                                {"far_seconds", seconds(journey.far_s)},
                                {"gap_percent", journey.gap() * 100}});
  }
  return json;
}

void print_bouts(const Report& report) {
  const auto rates = [](const calibration::Tally& tally) {
    return fmt::format("{:3.0f}:{:<3.0f}", tally.rate(0) * 100, tally.rate(1) * 100);
  };
  fmt::print("   near      far    gap   wins of each side, in percent\n");
  for (const Bout& bout : report.bouts) {
    fmt::print("{}  {}  {:5.1f}{}  {}\n", rates(bout.near), rates(bout.far), bout.gap() * 100,
               bout.gap() > calibration::win_tolerance ? '!' : ' ', bout.name);
  }
  const auto count = [&](auto wanted) { return std::ranges::count_if(report.bouts, wanted); };
  fmt::print("{} match-ups: {} close, {} of groups, {} with a healer, {} with a ranged fighter\n\n",
             report.bouts.size(), count(&Bout::close), count(&Bout::group), count(&Bout::healer),
             count(&Bout::ranged));
}

void print_journeys(const Report& report) {
  const auto seconds = [](std::optional<double> time) {
    return time ? fmt::format("{:.1f}", *time) : "never";
  };
  fmt::print("   near      far    gap   seconds, and the gap in percent\n");
  for (const Journey& journey : report.journeys) {
    fmt::print("{:>7}  {:>7}  {:5.1f}{}  {} to {}\n", seconds(journey.near_s),
               seconds(journey.far_s), journey.gap() * 100,
               journey.gap() > calibration::travel_tolerance ? '!' : ' ', journey.from, journey.to);
  }
  fmt::print("{} journeys\n\n", report.journeys.size());
}

int run(const CalibrateFlags& flags) {
  const std::shared_ptr<const World> world = open_world(flags.world);
  const Report report =
      calibration::calibrate(*world, {.seed = flags.seed < 0 ? world->seed : flags.seed,
                                      .seeds = static_cast<std::int32_t>(flags.seeds),
                                      .match_ups = static_cast<std::int32_t>(flags.match_ups),
                                      .journeys = static_cast<std::int32_t>(flags.journeys)});
  if (report.bouts.empty() && report.journeys.empty()) {
    throw std::runtime_error(
        "nothing to compare: it takes a kind that starts fights, or a person and two places");
  }
  if (flags.json) {
    fmt::print("{}\n", json_of(report).dump());
  } else {
    print_bouts(report);
    print_journeys(report);
    fmt::print("{}: win rates differ by up to {:.1f} points, and travel times by up to {:.1f}%\n",
               report.within_tolerance() ? "within tolerance" : "beyond tolerance",
               report.worst_win_gap() * 100, report.worst_travel_gap() * 100);
  }
  return report.within_tolerance() ? exit_ok : exit_failed;
}

}  // namespace

void add_calibrate(CommandLine program) {
  const auto flags = std::make_shared<CalibrateFlags>();
  program.subcommand("calibrate", "Compare a world's fights and journeys, near and far")
      .text("WORLD", flags->world, "The world's folder", Need::required)
      .number("--seeds", flags->seeds, 1, max_seeds, "Near fights in each match-up")
      .number("--match-ups", flags->match_ups, 0, max_trials, "How many to draw; a third are close")
      .number("--journeys", flags->journeys, 0, max_trials, "How many to draw")
      .number("--seed", flags->seed, 0, std::numeric_limits<std::int64_t>::max(),
              "Draws other match-ups and journeys, in place of the world's own seed")
      .flag("--json", flags->json, "Print one JSON object")
      .runs([flags] { return run(*flags); });
}

}  // namespace yonder::cli
