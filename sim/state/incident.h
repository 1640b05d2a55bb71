// Something that has just happened, of which operators may like to hear. No rule reads one.
#pragma once

#include <cstdint>
#include <string>

#include "sim/core/ids.h"
#include "sim/space/atlas.h"

namespace yonder {

enum class IncidentType : std::uint8_t {
  death,
  login,
  logout,
  gate,
  spawn,
  fight,
  evade,
  vacancy,
  succession,
  world_event,
  line,
  chat,
  scenario,
  suppression,
  act,
  report,
  strike,
  quest,
  crime,
};

struct Incident {
  IncidentType type = IncidentType::report;
  RecordId subject;  // either may be none
  RecordId other;
  std::string name;  // of the content that it is about
  std::string detail;
  // These are noted at once, since their records may not stay.
  std::string subject_name;
  std::string other_name;
  Location where;  // its map may be none
};

}  // namespace yonder
