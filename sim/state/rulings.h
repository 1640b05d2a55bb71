// What limits, claims and listeners' channels have allowed or held back, in the words of the code
// that decided. They are for operators: no rule reads them, and they are no part of the hash.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "sim/core/ids.h"
#include "sim/core/time.h"

namespace yonder {

constexpr std::size_t max_rulings_per_tick = 1024;  // the rest are only counted

struct Ruling {
  std::string what;  // as in Occurrences: "turn", "error", or what held something back
  std::string explanation;
  std::string scenario;  // empty for a line that no scenario said
  std::string line;      // only for "chatter"
  // Each of these may be none.
  RecordId actor;          // the carrier or the speaker
  RecordId subject;        // of the turn or the claim; for a line, its listener
  RecordId holder;         // who had the turn, the claim or the listener's ear
  GameTime until = never;  // when that ends, if it is known
  std::int64_t times = 1;
};

}  // namespace yonder
