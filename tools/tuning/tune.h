// Finds a vehicle's gains on one course, and judges them on others.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "sim/state/world.h"
#include "tools/tuning/first_guess.h"
#include "tools/tuning/trial.h"

namespace yonder::tuning {

struct Settings {
  std::int32_t laps = 3000;
  std::uint64_t seed = 1;
  Guess guess = Guess::step_response;
  std::shared_ptr<const CourseDef> course;  // by default, one that is made to suit the vehicle
  std::function<void(std::int32_t lap, float error_m)> progress;
};

// A lap by the first guess, and one by the tuned gains.
struct Comparison {
  std::string name;
  LapPlan plan;
  Tracking before;
  Tracking after;
  std::vector<TrialTick> trace_before;
  std::vector<TrialTick> trace_after;

  // The share of the error that has gone.
  float cut() const { return before.error_m() > 0 ? 1 - after.error_m() / before.error_m() : 0; }
};

struct Tuned {
  std::string kind;
  Guess guess = Guess::step_response;
  VehicleGains first_guess;
  VehicleGains gains;
  std::vector<float> errors_m;  // the best so far, after each lap
  Comparison tuned_on;
  // A second test course, and then each other course that the kind patrols.
  std::vector<Comparison> unseen;

  bool is_sound() const { return unseen.front().cut() >= 0; }
};

// The kind must be a vehicle.
Tuned tune(const World& world, KindRef kind, const Settings& settings);

std::string name_of(Guess guess);

// Replaces gains.yaml, keeping the gains of the world's other kinds. Throws if it cannot.
void write_gains(const std::filesystem::path& folder, const World& world,
                 std::span<const Tuned> tuned);

// One HTML file that needs nothing else.
std::string page_of(std::span<const Tuned> tuned);

}  // namespace yonder::tuning
