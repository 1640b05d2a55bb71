// The one place where counts change. Each change writes its rows of the ledger and its players'
// receipts in the same tick, so all three are committed together.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/state/changes.h"
#include "sim/state/moment.h"
#include "sim/state/record_book.h"

namespace yonder::items {

struct Books {
  const Moment& now;
  RecordBook& records;
  Changes& changes;
};

struct Move {
  RecordId giver;  // none for the source that the reason names
  RecordId taker;  // none for the sink
  Stack stack;
};

// A holder is a player, a person or a container of this sector.
const Belongings& held_by(const RecordBook& records, RecordId holder);
// For what is worn, and when it was stocked.
Belongings& change_belongings(RecordBook& records, RecordId holder);

std::vector<Move> moves_of(RecordId giver, RecordId taker, std::span<const Stack> stacks);

// All or nothing. Each giver must hold what it gives beforehand, and stops wearing what it then
// lacks. Room is judged by the outcome.
[[nodiscard]] Refusal transfer(const Books& books, std::span<const Move> moves,
                               const std::string& reason);
// For moves that cannot be refused.
void must_transfer(const Books& books, std::span<const Move> moves, const std::string& reason);

// Whether the holder would have room, after giving the one and taking the other.
bool can_swap(const Books& books, RecordId holder, std::span<const Stack> given,
              std::span<const Stack> taken);

// From a source, whether or not the holder has room: what was earned is not lost to a full bag.
void bestow(const Books& books, RecordId holder, Stack stack, const std::string& reason);

// Brings the holder up to these counts from a source, as far as it has room.
void top_up(const Books& books, RecordId holder, std::span<const Stack> wanted,
            const std::string& reason);

}  // namespace yonder::items
