// Lines and questions, from a body to players.
#pragma once

#include <cstdint>

#include "sim/state/sector_state.h"

namespace yonder::verbs {

using yonder::LineParameters;

struct Audience {
  enum class Reach : std::uint8_t { player, radius, sector };
  Reach reach = Reach::player;
  RecordId player;     // anywhere in the sector
  float radius_m = 0;  // on the speaker's map, in three dimensions, with its edge
};

struct Speech {
  LineRef line;
  LineParameters parameters;
  Audience audience;
  std::uint32_t withheld = 0;  // of a question: a bit for each answer that is not on offer
};

struct Reception {
  int heard = 0;
  int suppressed = 0;  // chatter, for listeners whose channel was busy
};

// Throws std::invalid_argument unless each parameter of the line has a value that is plain text of
// a bounded length. A speech that has passed cannot fail.
void check_parameters(const LineDef& line, const LineParameters& parameters);

Reception say(SectorState& state, const Body& speaker, const Speech& speech);

// Returns the question's number. That is zero, and nothing is said, unless the line has answers and
// the audience is one living player of this sector with room for another question. Unless it is
// withdrawn, it ends in exactly one `events.replied`.
std::int64_t ask(SectorState& state, const Body& speaker, const Speech& speech, Tick deadline);
// Does nothing to one that has ended.
void withdraw(SectorState& state, std::int64_t question);

Answer perform(SectorState& state, Body& body, const command::Reply& order);
// For a stream that may not have been there when they were asked.
void repeat_questions(SectorState& state, RecordId player);
// Ends those whose time is up, or whose player is dead or gone.
void look_after_questions(SectorState& state);

}  // namespace yonder::verbs
