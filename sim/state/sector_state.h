#pragma once

#include <absl/container/flat_hash_map.h>

#include <deque>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "sim/core/random.h"
#include "sim/graph/trace.h"
#include "sim/state/admissions.h"
#include "sim/state/cells.h"
#include "sim/state/changes.h"
#include "sim/state/due_queue.h"
#include "sim/state/events.h"
#include "sim/state/inputs.h"
#include "sim/state/itineraries.h"
#include "sim/state/moment.h"
#include "sim/state/neighbours.h"
#include "sim/state/record_book.h"
#include "sim/state/spaces.h"
#include "sim/state/teamwork.h"

namespace yonder {

namespace combat {
struct Reasons;
}
namespace far {
struct Strife;
}
namespace movement {
struct Crowd;
}

// Everything that a sector knows. The layers that join domains together take it whole; a domain is
// handed only the parts that it reads and writes.
struct SectorState {
  Moment now;
  Spaces spaces{now.world.atlas};

  RecordBook records;
  DueQueue due;
  Residents residents;
  Itineraries itineraries{now.world.atlas};

  std::shared_ptr<far::Strife> strife;  // far meetings and fights; null if there can be none

  NearCells near_cells;
  std::map<CellKey, Pin::As> pins;
  PinnedCells pinned;
  std::vector<RecordId> kept_awake;  // by their scenarios: the cells that they are in stay near
  Bodies bodies;
  Neighbours neighbours;
  std::shared_ptr<movement::Crowd> crowd;  // scratch memory; no part of the hash
  Battlefield battlefield;
  Teamwork teamwork;
  Dealings dealings;
  OpenQuestions questions;
  Admissions admissions;
  Random random;  // for bodies; rolls that must last derive from the seed and a record

  std::vector<float> blackboard = now.world.commons().make_sector_board();
  std::vector<float> flags;  // what its FlagsRecord says, by each flag's slot
  // Both are of those being watched, and no part of the hash.
  absl::flat_hash_map<RecordId, graph::Trace> traces;
  absl::flat_hash_map<RecordId, std::shared_ptr<combat::Reasons>> reasons;

  std::deque<Command> commands;  // waiting for the budget
  std::deque<Mail> inbox;        // waiting for the calendar

  Events events;
  Frame frame;
  Changes changes;
  std::vector<std::string> reports;  // of content that misbehaved, for the log
};

}  // namespace yonder
