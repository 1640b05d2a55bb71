#include "tools/tuning/tune.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <limits>
#include <stdexcept>

#include "formats/value.h"
#include "tools/cli/commands.h"
#include "tools/cli/open_world.h"
#include "tools/tuning/plots.h"

namespace yonder::cli {
namespace {

constexpr std::int64_t max_tuning_laps = 1'000'000;

struct TuneFlags {
  std::string world;
  std::vector<std::string> kinds;
  std::string course;
  std::string guess = "step";
  std::string plot = "tuning.html";
  std::int64_t laps = tuning::Settings().laps;
  std::int64_t seed = -1;
  bool dry_run = false;
  bool json = false;
};

std::vector<KindRef> kinds_to_tune(const World& world, const std::vector<std::string>& wanted) {
  std::vector<KindRef> kinds;
  std::vector<std::string> names;
  for (const KindRef kind : world.kinds.refs()) {
    if (!world.kinds[kind].vehicle) continue;
    names.push_back(world.kinds[kind].name);
    if (wanted.empty() || std::ranges::count(wanted, names.back()) > 0) kinds.push_back(kind);
  }
  if (names.empty()) throw std::runtime_error("nothing to tune: no kind has a 'vehicle'");
  for (const std::string& name : wanted)
    if (std::ranges::count(names, name) == 0)
      throw UsageError("--kind: " + formats::unknown_name("vehicle", name, names));
  return kinds;
}

tuning::Settings tuning_settings(const World& world, const TuneFlags& flags) {
  tuning::Settings settings{.laps = static_cast<std::int32_t>(flags.laps),
                            .seed = flags.seed < 0 ? world.seed : flags.seed};
  if (flags.guess == "ultimate")
    settings.guess = tuning::Guess::ultimate_sensitivity;
  else if (flags.guess != "step")
    throw UsageError("--guess is 'step' or 'ultimate'");
  std::vector<std::string> names;
  for (const auto& course : world.courses) {
    names.push_back(course->name);
    if (course->name == flags.course) settings.course = course;
  }
  if (!flags.course.empty() && !settings.course)
    throw UsageError("--course: " + formats::unknown_name("course", flags.course, names));
  return settings;
}

nlohmann::ordered_json tuning_as_json(const tuning::Tuned& tuned) {
  using Object = nlohmann::ordered_json;
  const auto of_pid = [](const PidGains& it) {
    return Object{{"p", it.p}, {"i", it.i}, {"d", it.d}};
  };
  const auto of_gains = [&](const VehicleGains& it) {
    return Object{{"speed", of_pid(it.speed)},
                  {"steering", of_pid(it.steering)},
                  {"look_ahead", it.look_ahead_s}};
  };
  const auto of_lap = [](const tuning::Comparison& lap) {
    return Object{{"course", lap.name},
                  {"error_before_m", lap.before.error_m()},
                  {"error_after_m", lap.after.error_m()},
                  {"cut_percent", lap.cut() * 100}};
  };
  Object json{{"kind", tuned.kind},
              {"sound", tuned.is_sound()},
              {"method", tuning::name_of(tuned.guess)},
              {"first_guess", of_gains(tuned.first_guess)},
              {"gains", of_gains(tuned.gains)},
              {"tuned_on", of_lap(tuned.tuned_on)}};
  for (const tuning::Comparison& lap : tuned.unseen) json["unseen"].push_back(of_lap(lap));
  return json;
}

void print_tuning(const tuning::Tuned& tuned) {
  const auto print_lap = [](const tuning::Comparison& lap, std::string_view note) {
    fmt::print("  {:8.3f} m to {:8.3f} m  {:3.0f}% less  {}{}\n", lap.before.error_m(),
               lap.after.error_m(), lap.cut() * 100, lap.name, note);
  };
  fmt::print("{}: tracking error, from a first guess by {}\n", tuned.kind,
             tuning::name_of(tuned.guess));
  print_lap(tuned.tuned_on, ", on which it was tuned");
  for (const tuning::Comparison& lap : tuned.unseen) print_lap(lap, "");
  if (!tuned.is_sound())
    fmt::print("  worse on the second test course, so these gains are not kept\n");
}

int tune_vehicles(const TuneFlags& flags) {
  const std::shared_ptr<const World> world = open_world(flags.world);
  tuning::Settings settings = tuning_settings(*world, flags);
  std::vector<tuning::Tuned> all;
  nlohmann::ordered_json json;
  for (const KindRef kind : kinds_to_tune(*world, flags.kinds)) {
    settings.progress = [&](std::int32_t lap, float error_m) {
      if (lap % std::max(settings.laps / 10, 1) == 0)
        fmt::print(stderr, "{}: lap {} of {}, error {:.3f} m\n", world->kinds[kind].name, lap,
                   settings.laps, error_m);
    };
    all.push_back(tuning::tune(*world, kind, settings));
    json["kinds"].push_back(tuning_as_json(all.back()));
    if (!flags.json) print_tuning(all.back());
  }
  const std::string page = tuning::page_of(all);
  const bool all_sound =
      std::erase_if(all, [](const tuning::Tuned& it) { return !it.is_sound(); }) == 0;
  const bool writes = !flags.dry_run && !all.empty();
  if (writes) tuning::write_gains(flags.world, *world, all);
  tuning::save_page(flags.plot, page);
  json["written"] = writes;
  if (flags.json)
    fmt::print("{}\n", json.dump());
  else
    fmt::print("wrote {}{}\n", writes ? "gains.yaml and " : "", flags.plot);
  return all_sound ? exit_ok : exit_failed;
}

}  // namespace

void add_tune(CommandLine program) {
  const auto flags = std::make_shared<TuneFlags>();
  program.subcommand("tune", "Find the gains of a world's vehicles, and write them to gains.yaml")
      .text("WORLD", flags->world, "The world's folder", Need::required)
      .texts("--kind", flags->kinds, "Tune only this vehicle; may be repeated")
      .number("--laps", flags->laps, 1, max_tuning_laps, "How many gains to try, at a lap each")
      .text("--guess", flags->guess, "By 'step' response or 'ultimate' sensitivity")
      .text("--course", flags->course, "Tune on this course of the world, and not on a test course")
      .number("--seed", flags->seed, 0, std::numeric_limits<std::int64_t>::max(),
              "Draws other test courses and changes, in place of the world's own seed")
      .text("--plot", flags->plot, "The HTML file for the plots of before and after")
      .flag("--dry-run", flags->dry_run, "Leave gains.yaml as it is")
      .flag("--json", flags->json, "Print one JSON object")
      .runs([flags] { return tune_vehicles(*flags); });
}

}  // namespace yonder::cli
