// Who owns which sector, and what operators have ordered.

#include <algorithm>

#include "tests/memory/memory_database.h"

namespace yonder::test {
namespace {

// `owner` is null for nobody.
void begin_epoch(MemoryTables::SectorRow& sector, const ShardEntry* owner) {
  Ownership& ownership = sector.ownership;
  ownership.owner = owner == nullptr ? 0 : owner->pulse.shard;
  ++ownership.epoch;
  sector.last_commit = 0;
  if (owner != nullptr && ownership.move && ownership.move->to_shard == owner->identity.name)
    ownership.move.reset();
}

}  // namespace

MemoryTables::SectorRow* MemoryDatabase::find_sector(const std::string& name) {
  const auto found = tables_.sectors.find(name);
  return found == tables_.sectors.end() ? nullptr : &found->second;
}

MemoryTables::SectorRow* MemoryDatabase::behind_fence(const Lease& lease) {
  SectorRow* sector = find_sector(lease.sector);
  if (sector == nullptr) return nullptr;
  return sector->ownership.epoch == lease.epoch && sector->ownership.owner != 0 ? sector : nullptr;
}

ClusterSurvey MemoryDatabase::survey() {
  ClusterSurvey seen{.world = tables_.world ? tables_.world->name : "", .shards = shards()};
  seen.sectors.reserve(tables_.sectors.size());
  for (const auto& [name, sector] : tables_.sectors) seen.sectors.push_back(sector.ownership);
  return seen;
}

std::optional<Lease> MemoryDatabase::take(ShardId taker, const std::string& sector,
                                          std::optional<Pulse> seen) {
  SectorRow* row = find_sector(sector);
  const auto shard = tables_.shards.find(taker);
  if (row == nullptr || shard == tables_.shards.end()) return std::nullopt;
  Ownership& ownership = row->ownership;
  const Pulse pulse = seen.value_or(Pulse{});
  if (!ownership.quarantine.empty() || ownership.owner != pulse.shard) return std::nullopt;
  if (pulse.shard != 0 && pulse.shard != taker &&
      tables_.shards.at(pulse.shard).entry.pulse != pulse)
    return std::nullopt;

  begin_epoch(*row, &shard->second.entry);
  ownership.generation = std::max(ownership.generation, shard->second.entry.generation);
  for (auto& [id, mail] : tables_.mail) {
    const std::string* to = mail.parked ? destination(mail.row) : nullptr;
    if (to != nullptr && *to == sector) mail.parked.reset();
  }
  return Lease{sector, ownership.epoch};
}

void MemoryDatabase::hand_over(const Lease& lease, ShardId heir) {
  SectorRow* row = find_sector(lease.sector);
  if (row == nullptr || row->ownership.epoch != lease.epoch) return;
  const auto shard = tables_.shards.find(heir);
  begin_epoch(*row, shard == tables_.shards.end() ? nullptr : &shard->second.entry);
  hint_placement();
}

void MemoryDatabase::blame(const Lease& lease, const std::string& why) {
  SectorRow* row = find_sector(lease.sector);
  if (row == nullptr || row->ownership.epoch != lease.epoch || row->struck_epoch == lease.epoch ||
      !row->ownership.quarantine.empty())
    return;
  row->strikes = row->struck_at && clock_() - *row->struck_at < strikes_last ? row->strikes + 1 : 1;
  row->struck_at = clock_();
  row->struck_epoch = lease.epoch;
  if (row->strikes >= strikes_to_quarantine) {
    row->ownership.quarantine = quarantine_reason(why);
    begin_epoch(*row, nullptr);
  }
  hint_placement();
}

bool MemoryDatabase::order_move(const std::string& sector, const std::optional<MoveOrder>& order) {
  return update_and_hint(sector, [&](SectorRow& row) {
    row.ownership.move = order && !order->to_shard.empty() ? order : std::nullopt;
  });
}

bool MemoryDatabase::pin(const std::string& sector, const std::string& shard_name) {
  return update_and_hint(sector, [&](SectorRow& row) { row.ownership.pinned_to = shard_name; });
}

bool MemoryDatabase::lift_quarantine(const std::string& sector) {
  return update_and_hint(sector, [](SectorRow& row) {
    row.ownership.quarantine.clear();
    row.strikes = 0;
  });
}

bool MemoryDatabase::update_and_hint(const std::string& sector,
                                     const std::function<void(SectorRow&)>& change) {
  SectorRow* row = find_sector(sector);
  if (row == nullptr) return false;
  change(*row);
  hint_placement();
  return true;
}

}  // namespace yonder::test
