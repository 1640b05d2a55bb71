#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string_view>

namespace yonder {

// In the order in which a tick runs them.
enum class TickPhase : std::uint8_t {
  inputs,
  waking,
  far_events,
  perception,
  decisions,
  movement,
  fights,
  scenarios,
  upkeep,
  frame,
};

constexpr std::array<std::string_view, 10> tick_phase_names{
    "inputs",   "waking", "far_events", "perception", "decisions",
    "movement", "fights", "scenarios",  "upkeep",     "frame"};

// Told as each phase ends, so that someone who has a clock can time them.
using PhaseEnded = std::function<void(TickPhase)>;

}  // namespace yonder
