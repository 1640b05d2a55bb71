// When one far record first notices another, by the rules that near senses use.
#pragma once

#include "sim/far/strife/strife.h"

namespace yonder::far {

struct Sighting {
  GameTime at = never;
  bool certain = true;  // otherwise the search only stopped there, and must go on from there
};

// Both are watched. It looks no further than `before`.
Sighting first_sighting(SectorState& state, RecordId noticer, RecordId other, GameTime from,
                        GameTime before);

// Whether it is a person whose errand ignores combat.
bool is_heedless(const SectorState& state, RecordId id);

// Whether no far fight may begin there and then: the cell is near, or was before a restart.
bool is_spared(const SectorState& state, Location location, GameTime time);

// In meetings.cpp: books the record's next meeting.
void look_out(SectorState& state, RecordId id, GameTime from);

}  // namespace yonder::far
