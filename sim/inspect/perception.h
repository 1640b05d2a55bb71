// Why a body does or does not notice those around it. The verdicts of sight come from the code that
// looks, and this puts them into words.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "sim/senses/senses.h"
#include "sim/state/sector_state.h"

namespace yonder::inspect {

constexpr std::size_t max_sensed = 64;

enum class Hearing : std::uint8_t {
  heard,
  not_listening,
  of_no_concern,
  silent,
  too_far,
  not_running,
};

struct Sensed {
  BodyHandle who;
  float distance_m = 0;
  float degrees_off = 0;
  senses::Sighting sight = senses::Sighting::seen;
  std::string sight_reason;
  Hearing hearing = Hearing::heard;
  std::string hearing_reason;
  float earshot_m = 0;  // for their running
};

struct SensesReport {
  std::vector<Sensed> around;  // enemies first, and then the nearest
  std::size_t total = 0;       // before the limit
};

// Of those whom it knows of, and all who are as near as it or a player could see.
SensesReport report_senses(const SectorState& state, const Body& body);
std::string gaze_in_words(const Moment& now, const Body& body);

}  // namespace yonder::inspect
