// World flags. Conditions read only local facts, so every sector keeps a copy of all the flags, and
// mails its copy to the others when it has changed one. Of two values the later wins, everywhere,
// so the copies agree once mail has settled, in whatever order it came.
#pragma once

#include <string>
#include <vector>

#include "sim/state/changes.h"
#include "sim/state/moment.h"

namespace yonder::society {

void found_flags(const Moment& now, std::vector<Record>& records);

// By each flag's slot. A stored value that no longer suits its flag reads as the initial one.
std::vector<float> flag_values(const World& world, const FlagsRecord* copy);

void set_flag(const Moment& now, FlagsRecord& copy, const std::string& name, std::string value);
// For an event's beginning and end. A released flag has the value of the latest event, in any
// sector, that still holds it, or else its initial one.
void hold_flag(const Moment& now, FlagsRecord& copy, const EventDef& event, const EventFlag& flag);
void release_flag(const Moment& now, FlagsRecord& copy, const EventDef& event,
                  const EventFlag& flag);

void receive(const Moment& now, Changes& changes, FlagsRecord& copy, const FlagNews& news);
void receive(const Moment& now, Changes& changes, FlagsRecord& copy, const FlagsWanted& request);

// Tells the other sectors of its changes. A copy that is new to a running world asks for the flags.
void share_flags(const Moment& now, Changes& changes, FlagsRecord& copy);

}  // namespace yonder::society
