// A restless player who seeks out walls, and what their predicting client got wrong.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <string>
#include <vector>

namespace yonder::test {

enum class Flaw : std::uint8_t { none, ignores_walls, ignores_at_tick };

struct Walk {
  std::filesystem::path world;
  std::string map;
  int ticks = 4000;
  int move_to_percent = 0;  // of the commands; the rest steer or stop
  std::chrono::milliseconds jitter{0};
  int guessed_round_trip_ticks = 3;
  Flaw flaw = Flaw::none;
  std::uint64_t seed = 1;
};

struct Findings {
  // For each update, how far it moved the predicted position.
  std::vector<double> corrections_m;
  // For each tick, how far the position first shown was from the one that the sector came to.
  std::vector<double> errors_m;
  int commands = 0;
  int bent_paths = 0;  // MoveTos for which the server chose a path with a corner
  int last_lead_ticks = 0;

  // Steps in which the sector's body was steered at a closed tile,
  int slid = 0;      // and moved along it,
  int cornered = 0;  // or could not move;
  int at_water = 0;  // and those of either sort at which the tile was water.
};

// Plays over a round trip of 150 ms.
Findings play(const Walk& walk);

double percentile(std::vector<double> values, double percent);
std::ostream& operator<<(std::ostream& out, const Findings& findings);

}  // namespace yonder::test
