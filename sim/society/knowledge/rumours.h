// News in people's heads. It is never written out of them: what has faded is passed over, and makes
// way for the next.
#pragma once

#include <vector>

#include "sim/state/moment.h"
#include "sim/state/record_book.h"

namespace yonder::society {

GameTime fades_at(const World& world, const Rumour& rumour);

// That has not faded.
std::vector<const Rumour*> news_known_to(const Moment& now, const PersonRecord& person);

// Of two accounts of one death: one that names the culprit, and then the nearer to its source.
bool is_better(const Rumour& one, const Rumour& other);

// Does nothing when they know as much already, or it is about what they did themselves.
void learn(const Moment& now, RecordBook& records, RecordId person, const Rumour& rumour);

// Those of a gathering who are aware tell each other what they know.
void gossip(const Moment& now, RecordBook& records, const Gathering& gathering);

// They saw a killing, and have told no guard.
bool has_crime_to_report(const Moment& now, const PersonRecord& person);

Affairs& change_affairs(RecordBook& records, RecordId person);

}  // namespace yonder::society
