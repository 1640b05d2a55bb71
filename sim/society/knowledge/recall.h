// Where a person has been, and with whom. A sector's rounds hold that for those who are in it, and
// a traveller takes their own share along.
#pragma once

#include <string>
#include <vector>

#include "sim/state/moment.h"
#include "sim/state/record_book.h"

namespace yonder::society {

bool keeps_rounds(const Moment& now);

// Of this sector's round at that time, which takes the place of the oldest.
RecordId round_id(const Moment& now, GameTime at);

// The truth, as far back as they remember, oldest first.
std::vector<Recollection> trail_of(const Moment& now, const RecordBook& records,
                                   const PersonRecord& person);
// Makes the same of the recollections that they carry, in place.
void bring_up_to_date(const Moment& now, const RecordBook& records, RecordId person,
                      std::vector<Recollection>& trail);

// Where they say that they were at a time of that recollection. Empty when they tell the truth.
std::string false_place(const World& world, const PersonRecord& person, const Recollection& truth,
                        GameTime time);

}  // namespace yonder::society
