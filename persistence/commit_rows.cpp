#include "persistence/commit_rows.h"

#include <absl/container/flat_hash_set.h>
#include <fmt/core.h>

#include <ranges>

namespace yonder {

void require_known_types(std::span<const Row> rows) {
  for (const Row& row : rows)
    if (table_of(row.id.type()).empty())
      throw StoreRefused(fmt::format("{} is not the id of any type of record", row.id.value));
}

std::vector<const Row*> pointers_to(std::span<const Row> rows) {
  require_known_types(rows);
  std::vector<const Row*> pointers;
  pointers.reserve(rows.size());
  for (const Row& row : rows) pointers.push_back(&row);
  return pointers;
}

std::vector<const Row*> last_states(const Commit& commit) {
  std::vector<const Row*> rows;
  absl::flat_hash_set<RecordId> seen;
  for (const RecordId id : commit.destroyed)
    if (can_be_destroyed(id.type())) seen.insert(id);
  const auto keep = [&](const Row& row) {
    if (is_owned(row.id.type()) && seen.insert(row.id).second) rows.push_back(&row);
  };
  for (const Handover& handover : std::views::reverse(commit.handovers)) keep(handover.row);
  for (const Row& row : std::views::reverse(commit.rows)) keep(row);
  return rows;
}

}  // namespace yonder
