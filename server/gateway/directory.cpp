#include "server/gateway/directory.h"

#include <utility>

#include "server/link/translation.h"

namespace yonder {
namespace {

constexpr std::chrono::seconds longest_transit{10};

}  // namespace

void Directory::add(RecordId player, const std::string& name_key) {
  Entry& entry = entries_[player];
  entry.name_key = name_key;
  ++entry.vouchers;
  players_[name_key] = player;
}

void Directory::remove(RecordId player) {
  const auto entry = entries_.find(player);
  if (entry == entries_.end() || --entry->second.vouchers > 0) return;
  // The name may have passed to a new character by now.
  if (find(entry->second.name_key) == player) players_.erase(entry->second.name_key);
  entries_.erase(entry);
}

void Directory::take(const RollCall& roll, Instant now) {
  expire(now);
  std::set<RecordId>& named = rolls_[roll.sector];
  std::set<RecordId> before;
  if (roll.complete) before = std::exchange(named, {});
  for (const RecordId player : roll.in_transit) {
    if (named.erase(player) + before.erase(player) == 0) continue;
    // The journey vouches in the sector's place.
    if (!in_transit_until_.insert_or_assign(player, now + longest_transit).second) remove(player);
  }
  for (const RecordId player : roll.logged_out) {
    if (named.erase(player) > 0) remove(player);
    end_transit(player);
  }
  for (const auto& [player, name_key] : roll.present) {
    if (named.insert(player).second) add(player, name_key);
    end_transit(player);
  }
  for (const RecordId player : before) remove(player);
}

void Directory::expire(Instant now) {
  std::erase_if(in_transit_until_, [&](const auto& entry) {
    if (now < entry.second) return false;
    remove(entry.first);
    return true;
  });
}

void Directory::adopt(const Translation& translate) {
  for (auto& [sector, named] : std::exchange(rolls_, {})) {
    if (const SectorRef kept = translate(sector))
      rolls_[kept] = std::move(named);
    else
      for (const RecordId player : named) remove(player);
  }
}

RecordId Directory::find(const std::string& name_key) const {
  const auto found = players_.find(name_key);
  return found == players_.end() ? RecordId{} : found->second;
}

void Directory::end_transit(RecordId player) {
  if (in_transit_until_.erase(player) > 0) remove(player);
}

}  // namespace yonder
