// What the rows of a commit come to, for every Store.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "persistence/store.h"

namespace yonder {

// The types that a sector owns and rewrites. Deaths and acts are only ever added.
inline constexpr std::array owned_types{
    RecordType::player, RecordType::person, RecordType::monster,   RecordType::post,
    RecordType::pool,   RecordType::flags,  RecordType::container, RecordType::party,
    RecordType::event,  RecordType::news,   RecordType::scenario,  RecordType::gazette,
    RecordType::round,  RecordType::inquest};

constexpr bool is_owned(RecordType type) {
  return std::ranges::find(owned_types, type) != owned_types.end();
}

constexpr bool can_be_destroyed(RecordType type) {
  return type == RecordType::container || type == RecordType::party;
}

// Throws StoreRefused for a row that belongs in no table.
void require_known_types(std::span<const Row> rows);

// Likewise.
std::vector<const Row*> pointers_to(std::span<const Row> rows);

// The state in which the commit leaves each record that it writes and does not destroy.
std::vector<const Row*> last_states(const Commit& commit);

}  // namespace yonder
