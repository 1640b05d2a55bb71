// Whom a vacant post asks. It knows nobody's fate, so it takes them from content, and lets the dead
// and the unwilling refuse. An address is a person's id, or that of a post that they hold.
#pragma once

#include "sim/state/record_book.h"
#include "sim/state/world.h"

namespace yonder::society {

constexpr std::int32_t max_asked_in_a_step = 32;

// Reaches whoever has a founder's berth today.
RecordId address_of(const World& world, const PersonDef& founder);

// The next heir, kinsman or deputy, by how many the post has asked. None when there are no more.
RecordId candidate_for(const World& world, const PostRecord& post, Step step);

// Someone who came to a post of this sector and has no dwelling, or none. Each is found only once.
// The successor of the dwelling's own last holder comes first.
RecordId take_lodger(const World& world, RecordBook& records, const PostRecord& dwelling);

}  // namespace yonder::society
