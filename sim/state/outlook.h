#pragma once

#include <span>

#include "sim/graph/vocabulary.h"
#include "sim/state/moment.h"

namespace yonder {

class RecordBook;
struct PersonRecord;

// All that a condition with no body can reach.
struct Outlook : graph::Agent {
  const Moment& now;
  // What it is asked about. For a schedule's entry that is its beginning, which may lie a day
  // before the latest news, or a day ahead.
  GameTime time;
  const PersonRecord* person = nullptr;  // null for a condition about the world alone
  // A sector that is only being founded has neither: flags then read as their initial values.
  std::span<const float> flags;
  const RecordBook* records = nullptr;
};

}  // namespace yonder
